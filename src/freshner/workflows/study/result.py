"""What a study found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from freshner.dates import Period
from freshner.drift.correlation import correlate
from freshner.drift.decay import Decay, Verdict, fit_decay, verdict_on
from freshner.kernels.compiled import Doubles
from freshner.notebook import Displayed
from freshner.notes import Note
from freshner.results import Result, frame
from freshner.scoring.scores import Interval
from freshner.workflows.study.design import count_names
from freshner.workflows.study.freshness import Freshness, Mixed, MixedCell
from freshner.workflows.study.similarity import Similarity
from freshner.workflows.study.trials import Bench, Trial

if TYPE_CHECKING:
    import pandas

MEASURES = (
    "cbdf",
    "type_overlap",
    "token_overlap",
    "found_type_overlap",
    "found_token_overlap",
    "context_overlap",
)


@dataclass(frozen=True)
class Cell:
    train: str
    test: str
    gap: float  # Years, test − train.
    precision: float
    recall: float
    f1: float
    f1_interval: Interval | None
    accuracy: float | None
    clean_accuracy: float | None
    cbdf: float | None  # On the diagonal, the period's homogeneity.
    type_overlap: float | None  # Of the labelled names of the training and the test text.
    token_overlap: float | None
    found_type_overlap: float | None  # Of the names found in the unlabeled and the test text.
    found_token_overlap: float | None
    context_overlap: float | None  # Of the words beside the labelled names, by their shares.


@dataclass(frozen=True)
class Correlation:
    x: str  # A key of the cells. `gap` is taken without its sign.
    y: str
    r: float  # Pearson's, over the cells off the diagonal.
    interval: Interval


@dataclass(frozen=True)
class PeriodSummary:
    period: str
    documents: int
    names: int
    tested_names: int
    distinct_names: Mapping[str, int]  # Of each label, in its training sample.
    lookup_f1: float  # Within the period.


@dataclass(frozen=True)
class Study(Result, Displayed):
    periods: tuple[str, ...]
    cells: tuple[Cell, ...]  # Row by row: each training period against each test period.
    decay: Decay
    verdict: Verdict
    years: float  # Between the first period and the last.
    correlations: tuple[Correlation, ...]
    mixed_cells: tuple[MixedCell, ...]  # These two need unlabeled text.
    freshness: Freshness | None
    per_period: tuple[PeriodSummary, ...]
    labelled_tokens: int  # Labelled, of each tagger.
    text_tokens: int  # Unlabeled, of each tagger.
    sample_words: int | None  # Of each period, for CBDF.
    folds: int
    method: str
    settings: Mapping[str, Any]
    seed: int
    signature: str
    notes: tuple[Note, ...]

    @classmethod
    def of(
        cls, bench: Bench, trials: Sequence[Trial], similarity: Similarity, mixed: Mixed | None
    ) -> "Study":
        design, periods = bench.design, list(bench.design.periods)
        cells = tuple(
            _cell(train, test, trial, similarity)
            for train, trial in zip(periods, trials, strict=True)
            for test in periods
        )
        times = np.array([period.time for period in periods])
        decay, years = fit_decay(_matrix(cells, "f1"), times), float(np.ptp(times))
        return cls(
            periods=tuple(period.name for period in periods),
            cells=cells,
            decay=decay,
            verdict=verdict_on(decay, years),
            years=years,
            correlations=tuple(_correlations(cells)),
            mixed_cells=mixed.cells if mixed else (),
            freshness=mixed.freshness if mixed else None,
            per_period=tuple(_summary(bench, period) for period in periods),
            labelled_tokens=design.labelled_tokens,
            text_tokens=design.text_tokens,
            sample_words=similarity.sample_words,
            folds=len(design.folds),
            method=bench.method,
            settings=msgspec.structs.asdict(bench.settings),
            seed=bench.seed,
            signature=trials[0].scores[periods[0]].signature,
            notes=design.notes + similarity.notes,
        )

    def matrix(self, key: str = "f1") -> Doubles:
        """One key of the cells: (train periods, test periods), with NaN where it is None."""
        return _matrix(self.cells, key)

    def to_frame(self) -> "pandas.DataFrame":
        """A row per cell."""
        return frame([asdict(cell) for cell in self.cells])


def _cell(train: Period, test: Period, trial: Trial, similarity: Similarity) -> Cell:
    scores, names, found = trial.scores[test], similarity.names[train, test], trial.found[test]
    return Cell(
        train=train.name,
        test=test.name,
        gap=round(test.time - train.time, 6),
        precision=scores.precision,
        recall=scores.recall,
        f1=scores.f1,
        f1_interval=scores.f1_interval,
        accuracy=scores.accuracy,
        clean_accuracy=scores.clean_accuracy,
        cbdf=similarity.cbdf.get((train, test)),
        type_overlap=names.types,
        token_overlap=names.tokens,
        found_type_overlap=found.types,
        found_token_overlap=found.tokens,
        context_overlap=similarity.contexts[train, test],
    )


def _summary(bench: Bench, period: Period) -> PeriodSummary:
    documents, baseline = bench.design.periods[period], bench.baseline(period)
    return PeriodSummary(
        period.name, len(documents), count_names(documents), baseline.gold,
        bench.distinct_names(period), baseline.f1,
    )  # fmt: skip


def _correlations(cells: Sequence[Cell]) -> Iterator[Correlation]:
    pairs = [("gap", key) for key in ("f1", *MEASURES)] + [(key, "f1") for key in MEASURES]
    for x, y in pairs:
        if found := correlate(abs(_matrix(cells, x)), _matrix(cells, y)):
            yield Correlation(x, y, *found)


def _matrix(cells: Sequence[Cell], key: str) -> Doubles:
    values = np.array([getattr(cell, key) for cell in cells], float)
    return values.reshape(round(len(cells) ** 0.5), -1)
