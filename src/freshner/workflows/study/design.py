"""Which documents each tagger of a study learns from and is tested on."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean, median

from freshner.data.periods import Periods, field_of, holes, require_successive, shuffled_by_period
from freshner.data.splits import count_tokens, first_tokens
from freshner.dates import Period
from freshner.document import Document
from freshner.errors import InputError
from freshner.notes import Note
from freshner.workflows.study.labels import first_readings, labels_in
from freshner.workflows.study.text import equal_text

MOST_PERIODS = 100  # The work grows with the square of their number.
PARTS = 5  # Each fold tests on one part of every period, and trains on the others.

_ENOUGH_TEST_NAMES = 1500  # Folds are added until every period is tested on this many.
_FEWEST_NAMES = 10  # With fewer, or in one document, a period cannot be both learned and tested.
_NEED = f"{_FEWEST_NAMES} names in two or more documents"
_LOPSIDED = 4  # A period this many times smaller than the median one starves all the taggers.
_MISPLACED = 0.25  # A gap that is wrong by this share of a period bends the slope.


@dataclass(frozen=True)
class Fold:
    training: Periods
    test: Periods


@dataclass(frozen=True)
class Design:
    periods: Periods  # In order of time, each with its labelled documents shuffled.
    folds: Sequence[Fold]
    labelled_tokens: int  # The same for all, or the matrix would measure size and not age.
    text: Periods  # The unlabeled text, if there is any.
    text_tokens: int  # Of each period.
    labels: frozenset[str]
    metric: str
    notes: tuple[Note, ...]  # What a reader of the results must know about the data.

    @classmethod
    def of(
        cls,
        labelled: Sequence[Document],
        text: Iterable[Document] | None,
        by: str,
        metric: str,
        seed: int,
    ) -> "Design":
        every = shuffled_by_period(labelled, by, seed)
        documents = [document for members in every.values() for document in members]
        periods = _usable(every, by)
        require_successive(periods, by)
        labels = labels_in(
            (document for members in periods.values() for document in members), metric
        )

        names = {period.name: count_names(members) for period, members in periods.items()}
        parts = range(min(PARTS, math.ceil(PARTS * _ENOUGH_TEST_NAMES / min(names.values()))))
        budget = min(
            count_tokens(_others(members, part)) for members in periods.values() for part in parts
        )
        folds = [_fold(periods, part, budget, metric) for part in parts]
        samples, sizes = (
            ({}, {}) if text is None else equal_text(text, documents, [*periods], by, seed)
        )

        notes = (
            *_left_out(len(labelled) - len(documents), every, periods, by),
            *_off_centre(periods, by),
            *_lopsided(names, "labelled text", "names"),
            *_lopsided(sizes, "unlabeled text", "tokens"),
            *_unlearned(folds, labels, metric),
        )
        text_tokens = min(sizes.values(), default=0)
        return cls(periods, folds, budget, samples, text_tokens, labels, metric, notes)

    def tested(self, period: Period) -> list[Document]:
        """Fold after fold."""
        return [document for fold in self.folds for document in fold.test[period]]


def count_names(documents: Iterable[Document]) -> int:
    return sum(len(document.spans or ()) for document in documents)


def _usable(periods: Periods, by: str) -> Periods:
    usable = {
        period: members
        for period, members in periods.items()
        if len(members) > 1 and count_names(members) >= _FEWEST_NAMES
    }
    if len(usable) < 2:
        way_out = "Choose shorter periods" if len(periods) < 2 else "Choose longer periods"
        raise InputError(
            f"`by={by!r}` gives {len(periods)} period(s), and {len(usable)} with {_NEED}. "
            "Near-copies count once. A study needs two periods, and four for a verdict. "
            f"{way_out}, or label more text."
        )
    if len(usable) > MOST_PERIODS:
        raise InputError(
            f"`by={by!r}` gives {len(usable)} periods, and the limit is {MOST_PERIODS}. "
            "Choose longer periods, or fewer with `since=` and `until=`."
        )
    return usable


def _fold(periods: Periods, part: int, budget: int, metric: str) -> Fold:
    training = {
        period: first_readings(first_tokens(_others(members, part), budget), metric)
        for period, members in periods.items()
    }
    if empty := [period.name for period, sample in training.items() if not count_names(sample)]:
        raise InputError(
            f"a sample of {budget:,} tokens from {empty[0]} has no names to learn from. "
            "Choose longer periods with `by=`, or label more text."
        )
    return Fold(training, {period: members[part::PARTS] for period, members in periods.items()})


def _others(documents: Sequence[Document], part: int) -> list[Document]:
    return [document for number, document in enumerate(documents) if number % PARTS != part]


def _left_out(copies: int, every: Periods, usable: Periods, by: str) -> Iterator[Note]:
    if copies:
        template = "Left out, since most of their text repeats another's: {n:,} of the documents."
        yield Note("copies_left_out", template, n=copies)
    if small := [period.name for period in every if period not in usable]:
        template = f"Left out, since a period needs {_NEED}: {{periods}}."
        yield Note("periods_left_out", template, periods=small)
    if empty := [f"between {a.name} and {b.name}" for a, b in holes([*every], by)]:
        template = "There is no labelled text {between}. The gaps allow for that."
        yield Note("missing_periods", template, between=", or ".join(empty))


def _off_centre(periods: Periods, by: str) -> Iterator[Note]:
    """Gaps run between the middles of periods, which misleads if one is only partly filled."""
    if field_of(by) is not None:
        return
    offsets = {
        period.name: fmean(document.date.time for document in members if document.date)
        - period.time
        for period, members in periods.items()
    }
    length, usual = min(b.time - a.time for a, b in pairwise(periods)), median(offsets.values())
    if odd := [
        name for name, offset in offsets.items() if abs(offset - usual) > _MISPLACED * length
    ]:
        yield Note(
            "off_centre",
            "The text of {periods} lies toward one end of its period. Gaps run between the "
            "middles of periods, so its gaps are not those of its text. Choose periods that the "
            "dates fill evenly, with `by=`, `since=` or `until=`.",
            periods=odd,
        )


def _lopsided(sizes: Mapping[str, int], what: str, unit: str) -> Iterator[Note]:
    if sizes and min(sizes.values()) * _LOPSIDED < median(sizes.values()):
        smallest = min(sizes, key=sizes.__getitem__)
        yield Note(
            "small_period",
            "Every tagger gets only as much {what} as {period} can give, and it has just "
            "{size:,} {unit}. Leave it out with `since=` or `until=`, or choose other periods.",
            what=what, period=smallest, size=sizes[smallest], unit=unit,
        )  # fmt: skip


def _unlearned(folds: Sequence[Fold], labels: frozenset[str], metric: str) -> Iterator[Note]:
    lacking: dict[str, set[Period]] = {}
    for fold in folds:
        for period, sample in fold.training.items():
            for label in labels - labels_in(sample, metric):
                lacking.setdefault(label, set()).add(period)
    for label, periods in sorted(lacking.items()):
        yield Note(
            "unlearned_label",
            "A training sample has no {label} in {periods}, so its tagger finds none. "
            "Choose longer periods, or leave the label out with `labels=`.",
            label=label,
            periods=[period.name for period in sorted(periods)],
        )
