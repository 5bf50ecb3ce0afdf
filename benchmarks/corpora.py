"""freshner beside python-crfsuite on every other labelled corpus: default settings, no --text.

A corpus without a test set of its own gives every fifth document to be one. Both systems get the
same tokens.
"""

import argparse
import logging
import re
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from processes import Freshner, Peer, f1

import freshner
from freshner import Document, Span

SYSTEMS = (Peer("python-crfsuite", "peer_crfsuite.py"), Freshner())
CORPORA = {
    "Público, news": "cetempublico/publico-1991-1998.jsonl",
    "Folha, news": "cetempublico/folha-1994.jsonl",
    "First HAREM": "formats/harem-first.txt",
    "Second HAREM": "formats/harem-second.xml",
    "LeNER-Br, law": "formats/lener-br-dev.conll",
    "Universal NER, German": "formats/universalner-de.iob2",
    "Europeana, OCR": "formats/europeana-onb.bio",
    "Broad Twitter Corpus": "formats/tweets.conll",
}


def splits(data: Path) -> Iterator[tuple[str, list[Document], list[Document]]]:
    hipe = [documents(data / "hipe2020" / f"de-{part}.tsv") for part in ("train", "test")]
    yield "HIPE, OCR", *hipe
    for name, path in CORPORA.items():
        whole = documents(data / path)
        yield name, [d for number, d in enumerate(whole) if number % 5], whole[::5]
    whole = [lower_case(document) for document in documents(data / CORPORA["Público, news"])]
    yield "Público in lower case", [d for number, d in enumerate(whole) if number % 5], whole[::5]


def documents(path: Path) -> list[Document]:
    """With tokens and sentences, as a column file has them."""
    encoding = "latin-1" if "harem" in path.name else None
    with TemporaryDirectory() as folder:
        freshner.convert(freshner.read(path, encoding=encoding), columns := Path(folder, "a.conll"))
        lines = columns.read_text(encoding="utf-8")
        if "\n\n" not in lines.strip():  # Europeana marks no sentences.
            pieces = re.sub(r"(.*\n){200,}?.*\sO\n", r"\g<0>\n", lines)
            columns.write_text(pieces, encoding="utf-8")
        return list(freshner.read(columns))


def lower_case(document: Document) -> Document:
    spans = [Span(span.start, span.end, span.label) for span in document.spans]
    text = "".join(letter.lower()[0] for letter in document.text)
    return Document(text, spans, tokens=document.tokens, sentences=document.sentences)


def measure(train: list[Document], test: list[Document], work: Path) -> Iterator[float]:
    freshner.convert(train, labelled := work / "train.jsonl")
    freshner.convert(test, gold := work / "test.jsonl")
    for system in SYSTEMS:
        system.train(labelled, None, model := work / system.name)
        system.tag(model, gold, tagged := work / "tagged.jsonl")
        yield 100 * f1(gold, tagged)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    logging.disable(logging.WARNING)
    print("| Corpus | Training names | python-crfsuite | freshner | Ahead by |")
    print("|---|--:|--:|--:|--:|")
    leads = []
    for name, train, test in splits(parser.parse_args().data):
        with TemporaryDirectory() as work:
            peer, ours = measure(train, test, Path(work))
        leads.append(ours - peer)
        names = sum(len(document.spans) for document in train)
        print(f"| {name} | {names:,} | {peer:.1f} | {ours:.1f} | {ours - peer:+.1f} |", flush=True)
    print(f"| Mean | | | | {fmean(leads):+.1f} |")


if __name__ == "__main__":
    main()
