"""Do 200 suggested sentences teach a tagger more than 200 random ones?

    python benchmarks/suggesting.py DATA freshner-demo/addresses.jsonl [--method crf]

A tagger is trained on old text. The new text's documents are dealt into two halves. Sentences are
chosen from one half and get their true labels, and the tagger is refreshed with them and with that
half's text. It is scored on the other half; then the halves change places.

DATA holds hipe2020/ and cetempublico/. `freshner demo` writes the model-labelled addresses.
"""

import argparse
import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

import freshner
from freshner import Document, Model, Span

SENTENCES = 200
DRAWS = 2  # Of the random sentences. Their counts are averaged.
RESAMPLES = 2000


def corpora(data: Path, addresses: Path) -> Iterator[tuple[str, list[Document], list[Document]]]:
    """Each with its old text and its new text."""
    speeches = list(freshner.read(addresses))
    yield "State of the Union", within(speeches, 0, 1924), within(speeches, 1985, 9999)
    hipe = list(freshner.read(*sorted((data / "hipe2020").glob("de-*.tsv"))))
    yield "HIPE", within(hipe, 0, 1847), within(hipe, 1848, 9999)
    papers = ("publico-1991-1998.jsonl", "folha-1994.jsonl")
    publico, folha = (list(freshner.read(data / "cetempublico" / name)) for name in papers)
    yield "Público to Folha", publico, folha


def within(documents: list[Document], first: int, last: int) -> list[Document]:
    return [d for d in documents if d.date and first <= d.date.first.year <= last]


def corrected(sentence: Document, pool: list[Document]) -> Document:
    """With the true names. One that the sentence cuts through is neither learned nor scored."""
    whole = pool[sentence.meta["excerpt_of"]]
    start = int(str(sentence.id).rpartition(":")[2])
    size = len(sentence.text)
    moved = [(s.start - start, s.end - start, s.label) for s in whole.spans or ()]
    spans = [Span(a, b, label) for a, b, label in moved if a >= 0 and b <= size]
    cut = [(a, b) for a, b, _ in moved if a < 0 or b > size]
    cut += [(a - start, b - start) for a, b in whole.ignore]
    ignore = [(max(a, 0), min(b, size)) for a, b in cut if a < size and b > 0]
    return replace(sentence, spans=spans, ignore=ignore)


def counts(model: Model, gold: list[Document]) -> np.ndarray:
    """(documents, 2): twice the names that are right, and the names on both sides."""
    rows = []
    for truth, tagged in zip(gold, model.pipe(gold, jobs=1), strict=True):
        true, found = (
            {
                (s.start, s.end, s.label)
                for s in document.spans or ()
                if not any(a < s.end and s.start < b for a, b in truth.ignore)
            }
            for document in (truth, tagged)
        )
        rows.append((2 * len(true & found), len(true) + len(found)))
    return np.array(rows, float)


def f1(sums: np.ndarray) -> np.ndarray:
    return 100 * sums[..., 0] / sums[..., 1]


def gain(before: np.ndarray, after: np.ndarray) -> str:
    """With a paired bootstrap over documents."""
    size = len(before)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    low, high = np.quantile(f1(draws @ after) - f1(draws @ before), (0.025, 0.975))
    return f"{f1(after.sum(axis=0)) - f1(before.sum(axis=0)):+.1f} ({low:+.1f} to {high:+.1f})"


def words(sentences: list[Document]) -> int:
    return sum(len(sentence.text.split()) for sentence in sentences)


def trial(model: Model, pool: list[Document], test: list[Document]):
    """The counts on `test` with no sentences, random ones, as many random words, and suggested."""
    pool = [replace(document, id=number) for number, document in enumerate(pool)]
    text = [replace(document, spans=None) for document in pool]

    def taught(sentences: list[Document]) -> np.ndarray:
        labelled = [corrected(sentence, pool) for sentence in sentences] or None
        return counts(freshner.refresh(model, text, labelled=labelled, jobs=1), test)

    suggested = freshner.suggest(model, text, SENTENCES, jobs=1)
    as_many, as_long = [], []
    for seed in range(DRAWS):
        drawn = freshner.suggest(model, text, 3 * SENTENCES, random=True, seed=seed, jobs=1)
        as_many.append(taught(drawn[:SENTENCES]))
        enough = next(n for n in range(len(drawn)) if words(drawn[:n]) >= words(suggested))
        as_long.append(taught(drawn[:enough]))
    return taught([]), np.mean(as_many, axis=0), np.mean(as_long, axis=0), taught(suggested)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("addresses", type=Path)
    parser.add_argument("--method", default="crf")
    arguments = parser.parse_args()
    logging.getLogger("freshner").setLevel(logging.ERROR)

    print("| F1 | No labels | Random | Suggested | Gain | Gain over as many random words |")
    print("|---|---|---|---|---|---|")
    for name, old, new in corpora(arguments.data, arguments.addresses):
        kept = [document for number, document in enumerate(old) if number % 5]
        model = freshner.train(kept, dev=old[::5], method=arguments.method, jobs=1)
        halves = trial(model, new[::2], new[1::2]), trial(model, new[1::2], new[::2])
        none, random, as_long, suggested = map(np.vstack, zip(*halves, strict=True))
        scores = " | ".join(f"{f1(tally.sum(axis=0)):.1f}" for tally in (none, random, suggested))
        gains = f"{gain(random, suggested)} | {gain(as_long, suggested)}"
        print(f"| {name} | {scores} | {gains} |", flush=True)


if __name__ == "__main__":
    main()
