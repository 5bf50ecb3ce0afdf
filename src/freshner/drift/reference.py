"""Has a text moved further from a tagger's reference than the reference varies by itself?

CBDF grows with the size of the sample and of the pieces that are shuffled. So both texts are
sampled alike, in passages that keep a document's words together, and compared at one size.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from freshner.dates import Date
from freshner.drift.cbdf import FREQUENT_WORDS, cbdf
from freshner.kernels.compiled import Doubles, Ids, Ints, Mask
from freshner.text.characters import in_words
from freshner.text.corpus import Corpus, bounds_of, owners, ranges
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.vocabulary import Vocabulary

SAMPLE_WORDS = 200_000
PASSAGE_WORDS = 2_000
ENOUGH_WORDS = 20_000  # A document gives a second passage only to a sample smaller than this.
FEWEST_WORDS = 4_000

_DRAWS = 40
_DEVIATIONS = 2  # Of a single draw. The mean of the draws varies far less.
_COLUMNS = 4 * FREQUENT_WORDS
_FEWEST_PERIODS, _MOST_PERIODS = 3, 24
# Multiples of a period's length, nearest first, in case the reference has too few of that length.
_LENGTHS = (1, 2, 1 / 2, 3, 1 / 4, 6, 12)
_COMMONEST = 100
# Text in the same language keeps far more of these words' share, whatever its topic.
_FOREIGN = 0.4


@dataclass(frozen=True, eq=False)
class Passages:
    """The passages with the lowest sort keys. The samples of batches add up to that of all."""

    vocabulary: Vocabulary
    types: Ids  # The passages end to end.
    bounds: Ints  # (passages + 1,)
    sort_keys: Doubles  # (passages,) Its number in its document, plus a hash below 1.
    times: Doubles  # (passages,) Its document's date in years, or NaN.

    @classmethod
    def none(cls) -> "Passages":
        types, bounds = np.zeros(0, np.int32), np.zeros(1, np.int64)
        return cls(Vocabulary.of([]), types, bounds, np.zeros(0), np.zeros(0))

    @classmethod
    def of(cls, corpus: Corpus, counted: Mask, dates: Sequence[Date | None]) -> "Passages":
        """From the words among the `counted` tokens. `dates` are the documents'."""
        vocabulary = corpus.vocabulary
        is_word = in_words(vocabulary.kinds[vocabulary.starts])
        tokens = np.flatnonzero(counted & is_word[corpus.types])
        if not len(tokens):
            return cls.none()
        types, documents = corpus.types[tokens], np.searchsorted(tokens, corpus.documents)
        pieces = -(-np.diff(documents) // PASSAGE_WORDS)
        numbers = ranges(np.zeros_like(pieces), pieces)[0]
        starts = np.repeat(documents[:-1], pieces) + numbers * PASSAGE_WORDS
        sort_keys = numbers + np.add.reduceat(vocabulary.keys[types], starts) / 2**64
        times = np.repeat([date.time if date else np.nan for date in dates], pieces)
        return cls(vocabulary, types, np.append(starts, len(types)), sort_keys, times)

    @property
    def words(self) -> int:
        return len(self.types)

    def commonest(self, count: int) -> list[str]:
        """Of the words without capitals or digits."""
        words, counts = self.vocabulary.words(), np.bincount(self.types)
        ranked = (words[at] for at in np.argsort(-counts, kind="stable").tolist())
        return list(islice((w for w in ranked if w.isalpha() and w == w.lower()), count))

    def __add__(self, other: "Passages") -> "Passages":
        both = Passages(
            Vocabulary.joined([self.vocabulary, other.vocabulary]),
            np.concatenate((self.types, other.types + len(self.vocabulary))),
            np.concatenate((self.bounds[:-1], other.bounds + self.words)),
            np.concatenate((self.sort_keys, other.sort_keys)),
            np.concatenate((self.times, other.times)),
        )
        order = np.argsort(both.sort_keys, kind="stable")
        before = bounds_of(np.diff(both.bounds)[order])[:-1]
        return both.take(
            order[before < np.where(both.sort_keys[order] < 1, SAMPLE_WORDS, ENOUGH_WORDS)]
        )

    def as_bags(self) -> "Passages":
        """The same counts, from which the text cannot be read back."""
        by_key = np.argsort(self.vocabulary.keys)
        types = np.argsort(by_key).astype(np.int32)[self.types]
        order = np.lexsort((types, owners(self.bounds, np.arange(self.words))))
        return replace(self, vocabulary=self.vocabulary.take(by_key), types=types[order])

    def take(self, passages: Ints) -> "Passages":
        tokens, bounds = ranges(self.bounds[passages], self.bounds[passages + 1])
        types = self.types[tokens]
        used = np.bincount(types, minlength=len(self.vocabulary)) > 0
        vocabulary, distinct = self.vocabulary.take(np.flatnonzero(used)).distinct()
        types = distinct[np.cumsum(used) - 1][types]
        return Passages(vocabulary, types, bounds, self.sort_keys[passages], self.times[passages])


@dataclass(frozen=True)
class Drift:
    cbdf: float
    within: float  # The distance between two samples of one side.
    limit: float  # What a period of the reference would rarely exceed.
    sample_words: int  # On each side of each draw.


def drift(reference: Passages, text: Passages, seed: int, swing: float = 0) -> Drift | None:
    """None if either is too small. `swing` comes from `usual_swing`.

    Each draw takes two samples from each side, with no passage in both. If the sides had one
    source, the distance across would be the mean of the two distances within.
    """
    if (smaller := min(reference.words, text.words)) < FEWEST_WORDS:
        return None
    random, size = np.random.default_rng(seed), smaller // 2
    vocabulary, joint = Vocabulary.joined([reference.vocabulary, text.vocabulary]).distinct()
    sides = joint[reference.types], joint[text.types + len(reference.vocabulary)]
    shares = np.add(*(np.bincount(side, minlength=len(vocabulary)) / len(side) for side in sides))
    columns = np.full(len(vocabulary), _COLUMNS)
    frequent = np.lexsort((vocabulary.keys, -shares))[:_COLUMNS]
    columns[frequent] = np.argsort(np.argsort(vocabulary.keys[frequent]))  # Ties go by chance.
    words = [columns[side] for side in sides]

    def two_samples(words: Ints, bounds: Ints) -> list[Ints]:
        order = random.permutation(len(bounds) - 1)
        mixed = words[ranges(bounds[order], bounds[order + 1])[0]]
        return [np.bincount(end, minlength=_COLUMNS + 1) for end in (mixed[:size], mixed[-size:])]

    across, within = np.empty(_DRAWS), np.empty((_DRAWS, 2))
    for draw in range(_DRAWS):
        a, b = two_samples(words[0], reference.bounds), two_samples(words[1], text.bounds)
        across[draw], within[draw] = cbdf(a[0], b[0]), (cbdf(a[0], a[1]), cbdf(b[0], b[1]))
    limit = within.mean() + _DEVIATIONS * within.std(axis=0).max()
    return Drift(float(across.mean()), float(within.mean()), float(limit + swing * size), size)


def usual_swing(reference: Passages, years: float, seed: int) -> float:
    """How far a period of so many years may lie from the rest of the reference, per word sampled.

    Each month has its own topics, so it differs from any other text by more than chance. That
    excess of CBDF grows in proportion to the sample. It is 0 if the reference has too few periods.
    """
    sizes = np.diff(reference.bounds)
    for length in _LENGTHS:
        periods = np.floor(reference.times / (length * years))
        numbers = np.unique(periods[~np.isnan(periods)])
        full = [n for n in numbers if sizes[periods == n].sum() >= FEWEST_WORDS]
        if len(full) >= _FEWEST_PERIODS:
            break
    else:
        return 0
    excess = []
    for number in full[-_MOST_PERIODS:]:
        rest, period = (
            reference.take(np.flatnonzero(side)) for side in (periods != number, periods == number)
        )
        if moved := drift(rest, period, seed):
            excess.append((moved.cbdf - moved.within) / moved.sample_words)
    return max(0, float(np.mean(excess) + _DEVIATIONS * np.std(excess, ddof=1)))


def is_within(reference: Passages, text: Passages) -> bool:
    """Whether most of the text is in the reference. A passage has the same sort key in both."""
    comparable = text.sort_keys[text.sort_keys <= reference.sort_keys.max(initial=0)]
    return bool(2 * np.isin(comparable, reference.sort_keys).sum() > len(comparable))


def is_foreign(reference: Passages, text: Passages) -> bool:
    """Whether the text lacks the reference's commonest words, as another language would."""
    if min(reference.words, text.words) < PASSAGE_WORDS // 10:
        return False
    counts = np.bincount(reference.types)
    commonest = np.argsort(-counts, kind="stable")[:_COMMONEST]
    index = KeyIndex.of(reference.vocabulary.lower_case.keys[commonest])
    usual, found = (
        np.mean(index.find(side.vocabulary.lower_case.keys)[side.types] != ABSENT)
        for side in (reference, text)
    )
    return bool(found < _FOREIGN * usual)
