"""How alike the texts of each two periods are, whatever the tagger."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product, starmap
from statistics import fmean

from freshner import progress
from freshner.dates import Period
from freshner.document import Document
from freshner.drift.cbdf import all_splits, distance
from freshner.drift.extracts import SAMPLE_WORDS, UNITS, draw, sliced
from freshner.drift.overlap import Item, Overlap, contexts_in, mean_overlap, names_in, shared_part
from freshner.notes import Note
from freshner.parallel.threads import map_in_order
from freshner.workflows.study.design import Design

Pair = tuple[Period, Period]  # Train, test.

_WORDS = UNITS["words"]


@dataclass(frozen=True)
class Similarity:
    cbdf: Mapping[Pair, float]  # Empty if a period is too small.
    sample_words: int | None
    names: Mapping[Pair, Overlap]
    contexts: Mapping[Pair, float | None]
    notes: tuple[Note, ...]


def measure_similarity(design: Design, seed: int, jobs: int | None) -> Similarity:
    """CBDF is taken on the unlabeled text if there is any, and else on the labelled text."""
    names = {
        pair: mean_overlap(starmap(Overlap.of, folds))
        for pair, folds in _counted(design, lambda documents: Counter(names_in(documents)))
    }
    contexts = {
        pair: _mean(starmap(shared_part, folds)) for pair, folds in _counted(design, contexts_in)
    }
    texts = design.text or design.periods
    samples = {
        period: draw(documents, _WORDS, SAMPLE_WORDS, seed, jobs)
        for period, documents in texts.items()
    }
    smallest = min(samples, key=lambda period: samples[period].size)
    size = _WORDS.sample_size(samples[smallest].size)
    if size < _WORDS.fewest:
        note = Note(
            "no_cbdf",
            "There is no CBDF, which needs {needed:,} words from every period: "
            "{period} has fewer. Choose longer periods, or give more text with `text=`.",
            needed=_WORDS.fewest,
            period=smallest.name,
        )
        return Similarity({}, None, names, contexts, (note,))

    splits = all_splits()

    def cbdf(pair: Pair) -> float:
        return distance(*sliced(samples[pair[0]], samples[pair[1]], size)[1:], splits).mean

    pairs, distances = list(combinations_with_replacement(samples, 2)), {}
    with progress.step("Comparing the periods", len(pairs)) as advance:
        for (a, b), mean in zip(pairs, map_in_order(cbdf, pairs, jobs), strict=True):
            distances[a, b] = distances[b, a] = mean
            advance(1)
    return Similarity(distances, size, names, contexts, ())


def _counted(
    design: Design, count: Callable[[Sequence[Document]], Counter[Item]]
) -> Iterator[tuple[Pair, list[tuple[Counter[Item], Counter[Item]]]]]:
    """For each fold of each pair: what the tagger learned from, and what it was tested on."""
    folds = [
        [
            {period: count(documents) for period, documents in side.items()}
            for side in (f.training, f.test)
        ]
        for f in design.folds
    ]
    for a, b in product(design.periods, repeat=2):
        yield (a, b), [(training[a], test[b]) for training, test in folds]


def _mean(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None
