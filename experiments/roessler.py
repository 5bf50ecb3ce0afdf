"""Rössler (2004), "Corpus-based Learning of Lexical Resources for German Named Entity Recognition".

Prints Markdown tables: the paper's Table 2 and its open questions on GermEval 2014, one sense per
discourse, the discourse level's effect, and the growth of ambiguity. `switches` is not the paper's:
it turns off each part of the default tagger in turn, on the dev set.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import freshner
from freshner import Document

LABELS = ("PER", "LOC", "ORG")
PAST_THE_PAPER = ("case_counts", "vectors", "guesses", "parts")
PAPER = dict.fromkeys((*PAST_THE_PAPER, "bootstrap"), False)

# Each row's settings, and whether it reads the unlabeled text.
ROWS = {
    "Weak classifier": ({"blind": True, "discourse": False, "coordination": False}, False),
    "f1–f3": ({}, False),
    "+ lexicon": ({}, True),
    "+ bootstrap": ({"bootstrap": True}, True),
    "Lexicon, from a classifier that sees the word": ({"blind_first": False}, True),
    "Lexicon, of label frequencies": ({"decision_values": False}, True),
}
SWITCHES = ("lexicon", "bootstrap", "blind_first", "decision_values", *PAST_THE_PAPER)
SIZES = (50_000, 100_000, 200_000, 400_000)

Row = Sequence[object]


def table_2(data: Path) -> Iterator[Row]:
    train, dev, test = (germeval(data, part) for part in ("train", "dev", "test"))
    yield "SVM", *(f"{label} P / R / F1" for label in LABELS), "F1 of all three"
    for name, (settings, reads) in ROWS.items():
        text = data / "german-text" if reads else None
        model = freshner.train(train, dev=dev, text=text, method="svm", settings=PAPER | settings)
        yield name, *cells(freshner.evaluate(model, test))
        if settings.get("blind"):
            yield f"{name}, per token", *cells(freshner.evaluate(model, test, metric="token"))


def discourse(data: Path) -> Iterator[Row]:
    yield (
        "Corpus",
        "One sense: forms",
        "Occurrences",
        "SVM, local",
        "+ dynamic lexicon",
        "+ coordination",
    )
    for name, documents in with_documents(data).items():
        scores = []
        for repeats, lists in ((False, False), (True, False), (True, True)):
            settings = {"discourse": repeats, "coordination": lists}
            # Every fifth document is the test text.
            train = [document for number, document in enumerate(documents) if number % 5]
            model = freshner.train(train, dev=documents[::5], method="svm", settings=settings)
            scores.append(percent(freshner.info(model).dev.f1))
        yield name, *map(percent, one_sense(map(model.tokenized, documents))), *scores


def ambiguity(data: Path) -> Iterator[Row]:
    """Of the word forms that are seen in a name, the share that are seen in another class too."""
    yield "Tokens", "Word forms in names", "Ambiguous"
    documents = germeval(data, "train")
    for size in SIZES:
        senses = senses_of(islice((t for d in documents for t in labelled_tokens(d)), size))
        yield (
            f"{size:,}",
            f"{len(senses):,}",
            percent(sum(len(s) > 1 for s in senses) / len(senses)),
        )


def switches(data: Path) -> Iterator[Row]:
    yield "CRF", "Dev F1", "PER"
    train, dev = (data / "germeval2014" / f"{part}.conll" for part in ("train", "dev"))
    for name, settings in {"Default": {}, **{f"{s}=off": {s: False} for s in SWITCHES}}.items():
        model = freshner.train(train, dev=dev, text=data / "german-text", settings=settings)
        scores = freshner.info(model).dev
        yield name, percent(scores.f1), percent(scores.per_label["PER"].f1)


def germeval(data: Path, part: str) -> list[Document]:
    """Without the labels that the paper lacks: OTH, and derived or partial names."""
    return [
        replace(document, spans=[span for span in document.spans if span.label in LABELS])
        for document in freshner.read(data / "germeval2014" / f"{part}.conll")
    ]


def with_documents(data: Path) -> dict[str, list[Document]]:
    paths = {
        "HIPE 2020": data / "hipe2020",
        "Público": data / "cetempublico" / "publico-1991-1998.jsonl",
        "Folha": data / "cetempublico" / "folha-1994.jsonl",
    }
    return {name: list(freshner.read(path)) for name, path in paths.items()}


def one_sense(documents: Iterable[Document]) -> tuple[float, float]:
    """Of the word forms that recur in a document and are in a name there: the share with only one
    class, and the share of their occurrences that have their commonest class.

    Only capitalised forms count, or every "of" within a name would be ambiguous.
    """
    recurring = [
        classes
        for document in documents
        for classes in senses_of(t for t in labelled_tokens(document) if t[0][0].isupper())
        if classes.total() > 1
    ]
    alone = sum(len(classes) == 1 for classes in recurring) / len(recurring)
    return alone, sum(max(c.values()) for c in recurring) / sum(c.total() for c in recurring)


def labelled_tokens(document: Document) -> Iterator[tuple[str, str | None]]:
    labels = {at: span.label for span in document.spans for at in range(span.start, span.end)}
    return ((document.text[start:end], labels.get(start)) for start, end in document.tokens)


def senses_of(tokens: Iterable[tuple[str, str | None]]) -> list[Counter[str | None]]:
    """For each word form that is seen in a name, how often it has each label, or none."""
    senses: dict[str, Counter[str | None]] = defaultdict(Counter)
    for word, label in tokens:
        senses[word][label] += 1
    return [classes for classes in senses.values() if any(classes)]


def cells(scores) -> list[str]:
    by_label = (scores.per_label[label] for label in LABELS)
    triples = [" / ".join(map(percent, (s.precision, s.recall, s.f1))) for s in by_label]
    return [*triples, "{} ({}–{})".format(*map(percent, (scores.f1, *scores.f1_interval)))]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def main() -> None:
    parts = {part.__name__: part for part in (table_2, discourse, ambiguity, switches)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="holds germeval2014/, german-text/, hipe2020/ and cetempublico/"
    )
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.only:
        for number, row in enumerate(parts[name](options.data)):
            print(f"| {' | '.join(map(str, row))} |", flush=True)
            if not number:
                print("|---" + "|--:" * (len(row) - 1) + "|")
        print()


if __name__ == "__main__":
    main()
