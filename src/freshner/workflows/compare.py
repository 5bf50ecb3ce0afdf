"""How far apart two corpora are, and which words and names set them apart."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

import numpy as np

from freshner import progress
from freshner.arguments import checked
from freshner.document import Document
from freshner.drift.cbdf import Distance, all_splits, chi_squared_terms, distance, random_splits
from freshner.drift.extracts import SAMPLE_WORDS, UNITS, Sample, Unit, sliced
from freshner.drift.overlap import Overlap, names_in
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, Source, documents_of, relabelled
from freshner.kernels.compiled import Ints
from freshner.parallel.executor import Executor, executor_for
from freshner.parallel.mapreduce import Number, sum_over
from freshner.results import Result, frame

if TYPE_CHECKING:
    import pandas

    from freshner.model.model import AnyModel, Model

MOST_NAMES = 1_000_000  # Of each side. Beyond that, the rarest are dropped.

_LISTED = 50


@dataclass(frozen=True)
class Difference:
    word: str
    a: int  # Its count on each side.
    b: int
    share: float  # Of χ².


@dataclass(frozen=True)
class Homogeneity:
    """The distance between two halves of one corpus."""

    a: Distance
    b: Distance


@dataclass(frozen=True)
class Totals:
    a: int
    b: int


@dataclass(frozen=True)
class Contrast(Result):
    cbdf: Distance
    homogeneity: Homogeneity
    on: str  # What CBDF counted, and so what `sample_words` and `words` hold: words or names.
    sample_words: int  # Drawn from each corpus.
    splits: int
    words: tuple[Difference, ...]  # Counted in the samples. The largest share of χ² is first.
    names: tuple[Difference, ...]  # Counted in the whole corpora, like all that follows.
    name_counts: Totals
    type_overlap: float | None  # None unless both sides have names.
    token_overlap: float | None

    def to_frame(self) -> "pandas.DataFrame":
        """A row per word."""
        return frame([asdict(word) for word in self.words])


@dataclass(frozen=True)
class _Side:
    sample: Sample
    names: Counter[str]
    mentions: int
    characters: int

    def merged(self, other: "_Side", size: int) -> "_Side":
        names = self.names + other.names
        return _Side(
            self.sample.merged(other.sample, size),
            Counter(dict(names.most_common(MOST_NAMES))) if len(names) > MOST_NAMES else names,
            self.mentions + other.mentions,
            self.characters + other.characters,
        )


@checked
def compare(
    a: Documents,
    b: Documents,
    *,
    model: "AnyModel | None" = None,
    map: Mapping[str, str] | None = None,
    on: str = "words",
    sample_words: int = SAMPLE_WORDS,
    splits: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Contrast:
    """The distance between two corpora, beside the distance within each.

    The names are the documents' own, or those that `model` finds. `on` is `words` or `names`, and
    at most `sample_words` of them are drawn from each side. `splits` asks for that many random
    splits in place of all 126. `cluster` is the address of a Dask scheduler.
    """
    _require_settings(on, sample_words, splits)
    renames = LabelMap.of(map)
    corpora = [documents_of(relabelled(side, renames)) for side in (a, b)]
    tagger = None
    if model is not None:
        from freshner.model.model import (  # Slow to import, and seldom needed.
            for_tagging,
            opened,
            with_map,
        )

        tagger = for_tagging(with_map(opened(model), renames))

    sides, executor = [], executor_for(jobs, cluster)
    for title, corpus in zip("AB", corpora, strict=True):
        sides.append(_read(corpus, title, tagger, UNITS[on], sample_words, seed, executor))
        _require_enough(sides[-1].sample, on, corpus.name if isinstance(corpus, Source) else title)
    samples, names = [side.sample for side in sides], [side.names for side in sides]

    size = UNITS[on].sample_size(sample_words, *(sample.size for sample in samples))
    words, in_a, in_b = sliced(samples[0], samples[1], size)
    halves = all_splits() if splits is None else random_splits(splits, seed)
    overlap = Overlap.of(*names)
    return Contrast(
        cbdf=distance(in_a, in_b, halves),
        homogeneity=Homogeneity(distance(in_a, in_a, halves), distance(in_b, in_b, halves)),
        on=on,
        sample_words=size,
        splits=len(halves),
        words=_leading(words.words(), in_a.sum(axis=0), in_b.sum(axis=0)),
        names=_leading_names(*names),
        name_counts=Totals(*(side.mentions for side in sides)),
        type_overlap=overlap.types,
        token_overlap=overlap.tokens,
    )


def _read(
    text: Iterable[Document],
    title: str,
    model: "Model | None",
    unit: Unit,
    size: int,
    seed: int,
    executor: Executor,
) -> _Side:
    def count(batch: list[Document], number: Number) -> _Side:
        batch = list(model.pipe(batch, jobs=1)) if model else batch
        names, characters = Counter(names_in(batch)), sum(len(d.text) for d in batch)
        return _Side(Sample.of(batch, number, unit, seed), names, names.total(), characters)

    with progress.step(f"Reading {title}", unit="characters") as advance:
        return sum_over(
            text,
            count,
            lambda a, b: a.merged(b, size),
            count([], (0, 0)),
            executor,
            lambda part: advance(part.characters),
        )


def _leading(words: Sequence[str], a: Ints, b: Ints) -> tuple[Difference, ...]:
    columns, terms = chi_squared_terms(a, b)
    order = np.argsort(-terms, kind="stable")[:_LISTED]
    return tuple(
        Difference(words[column], int(a[column]), int(b[column]), float(term / terms.sum()))
        for column, term in zip(columns[order], terms[order], strict=True)
        if term > 1e-9  # Less is rounding.
    )


def _leading_names(a: Counter[str], b: Counter[str]) -> tuple[Difference, ...]:
    if not a or not b:
        return ()
    names = sorted(a.keys() | b.keys())
    return _leading(names, *(np.array([*(side[name] for name in names), 0]) for side in (a, b)))


def _require_settings(on: str, sample_words: int, splits: int | None) -> None:
    if on not in UNITS:
        raise InputError(f"`on=` takes {' or '.join(UNITS)}, not {on!r}.")
    if sample_words < UNITS[on].fewest:
        raise InputError(
            f"a sample of {sample_words:,} {on} is too small for CBDF. "
            f"Give `sample_words={UNITS[on].fewest}` or more."
        )
    if splits is not None and splits < 2:
        raise InputError(f"`splits=` must be 2 or more, not {splits}. Leave it out to use all 126.")


def _require_enough(sample: Sample, on: str, place: str) -> None:
    unit = UNITS[on]
    if sample.size < unit.fewest:
        amount = f"about {sample.size:,}" if sample.size else f"fewer than {unit.per_extract}"
        way_out = "Give more text" + (", or a `model=` to find them." if on == "names" else ".")
        raise InputError(
            f"has {amount} {on}, too few for CBDF, which needs {unit.fewest:,} on each side. "
            + way_out,
            place,
        )
