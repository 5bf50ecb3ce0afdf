"""How well spellings are merged: B-cubed over all mentions, against their Wikidata ids.

An entity is known by its name and label. Mentions without an id are merged, and not scored. The
rules were tuned on the even documents of `linked`, and on HIPE's training and dev sets.
"""

import argparse
import json
import logging
import lzma
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean, harmonic_mean
from tempfile import TemporaryDirectory

import freshner
from freshner import Document, Span

Linked = list[tuple[Document, list[str | None]]]  # Each document, and the id of each of its spans.


def corpora(data: Path) -> Iterator[tuple[str, Linked]]:
    for name, file in (("MSNBC", "msnbc"), ("Wiki-Fair", "wiki-fair")):
        whole = linked(data / "linked" / f"{file}.jsonl.xz")
        yield name, whole
        yield f"{name}, unseen half", whole[1::2]
    parts = {part: hipe(data / "hipe2020" / f"de-{part}.tsv") for part in ("train", "dev", "test")}
    yield "HIPE-2020, German", [pair for part in parts.values() for pair in part]
    yield "HIPE-2020, unseen test set", parts["test"]


def linked(path: Path) -> Linked:
    with lzma.open(path) as lines:
        records = list(map(json.loads, lines))
    return [
        (
            Document(r["text"], [Span(s["start"], s["end"], s["label"]) for s in r["spans"]]),
            [span["wikidata"] for span in r["spans"]],
        )
        for r in records
    ]


def hipe(path: Path) -> Linked:
    """The reader drops NEL-LIT, so each name gets the id on the row of its first token."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    links = iter([row[7] for row in rows if len(row) > 9 and row[0]])
    found = []
    for document in freshner.read(path):
        at = {start: next(links) for start, _ in document.tokens}
        spans = [span for span in document.spans if span.label != "time"]
        ids = [at[span.start] if at[span.start].startswith("Q") else None for span in spans]
        found.append((replace(document, spans=spans), ids))
    assert next(links, None) is None
    return found


def entities(corpus: Linked) -> list[tuple[str, str]]:
    with TemporaryDirectory() as folder:
        freshner.trends([d for d, _ in corpus], mentions=(path := Path(folder, "mentions.jsonl")))
        records = map(json.loads, path.read_bytes().splitlines())
    return [
        (written["entity"], written.get("entity_label", written["label"]))
        for (document, _), record in zip(corpus, records, strict=True)
        for by_place in [
            {
                (s["start"], s["end"]): s
                for s in record["spans"] + record.get("overlapped_spans", [])
            }
        ]
        for written in (by_place[span.start, span.end] for span in document.spans)
    ]


def b_cubed(ids: Sequence[str | None], found: Sequence[Hashable]) -> tuple[float, float, float]:
    pairs = [pair for pair in zip(ids, found, strict=True) if pair[0]]
    both, true, predicted = Counter(pairs), *map(Counter, zip(*pairs, strict=True))
    precision = fmean(both[pair] / predicted[pair[1]] for pair in pairs)
    recall = fmean(both[pair] / true[pair[0]] for pair in pairs)
    return precision, recall, harmonic_mean((precision, recall))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    logging.disable(logging.WARNING)
    print(
        "| Corpus | Mentions | Exact spelling: precision | F1 | Entities: precision | Recall | F1 |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, corpus in corpora(parser.parse_args().data):
        ids = [link for _, links in corpus for link in links]
        exact = b_cubed(ids, [(s.text, s.label) for document, _ in corpus for s in document.spans])
        scores = (exact[0], exact[2], *b_cubed(ids, entities(corpus)))
        cells = " | ".join(f"{100 * score:.1f}" for score in scores)
        print(f"| {name} | {sum(map(bool, ids)):,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
