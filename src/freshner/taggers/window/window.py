"""The linear model over words −3..+2, and its sums.

    score(token i, tag y) = Σ over k in −3..+2 of  row[type(i + k)][k, y]

A row lists k from +2 down to −3, which is the order of the tokens that it speaks for. So a word's
whole contribution is one addition of its row to one stretch of the scores.

Training works in floats. Tagging works in 16-bit integers, which halves the memory that it reads.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from freshner.kernels.compiled import Floats, Ids, Ints, Keys, Shorts, kernel
from freshner.kernels.simd_int16 import SIMD_INT16, padded, prefetch, sum_block, sum_rows
from freshner.lexicon.lexicon import ENTRY_UNITS
from freshner.taggers.window.features import TypeFeatures

BEFORE, AFTER = 3, 2
WIDTH = BEFORE + 1 + AFTER
CENTRE = AFTER  # The part of a row that speaks for the word itself.

UNITS = 128  # To a nat, in rows and scores.
_FEATURE_UNITS = 512  # Finer, since a row sums some fifty weights.
_ENTRY_WEIGHT_UNITS = 2048
_LARGEST_PART = 32 * UNITS  # So six parts and the discourse level's bonuses fit in 16 bits.
_AHEAD = 14  # Tokens. Rows are asked for so early, since those of rare words are not in the cache.


@dataclass(frozen=True, eq=False)
class Weights:
    """row = Σ features + [entry, max(0, entry @ hidden)] @ entries"""

    keys: Keys  # Of the wide features, then of the narrow ones.
    wide: Shorts  # (features, WIDTH × tags)
    narrow: Shorts  # (features, tags) These speak only for the word itself.
    hidden: Floats  # (the lexicon's columns, units)
    entries: Floats  # (the lexicon's columns + units, WIDTH × tags)
    transitions: Floats  # (tags, tags), from and to.

    @classmethod
    def of(
        cls, keys: Keys, features: Floats, hidden: Floats, entries: Floats, transitions: Floats
    ) -> "Weights":
        """From what a learner found, in nats."""
        whole = np.rint(features * _FEATURE_UNITS).clip(-(2**15), 2**15 - 1).astype(np.int16)
        centre = whole[:, centre_part(len(transitions))]
        wide = np.count_nonzero(whole, axis=1) > np.count_nonzero(centre, axis=1)
        narrow = ~wide & centre.any(axis=1)
        keys = np.concatenate((keys[wide], keys[narrow]))
        hidden, entries = (_rounded(part, _ENTRY_WEIGHT_UNITS) for part in (hidden, entries))
        return cls(keys, whole[wide], centre[narrow], hidden, entries, transitions)

    def rows(self, types: TypeFeatures) -> Shorts:
        """(types + 1, WIDTH × tags). A row does not depend on which others are asked for.

        BLAS orders a sum by the company that it is in. But these factors are rounded so that
        every sum under 64 is exact in single precision, and then the order makes no difference.
        """
        units = _rounded(np.maximum(types.entries @ self.hidden, 0), ENTRY_UNITS)
        of_entries = types.entries @ self.entries[: len(self.hidden)]
        of_entries += units @ self.entries[len(self.hidden) :]
        sums = sum_rows(self._padded[0], types.features, types.bounds)
        narrow_sums = sum_rows(self._padded[1], types.features - len(self.wide), types.bounds)
        sums[:, centre_part(len(self.transitions))] += narrow_sums
        return _in_units(sums, of_entries)

    @cached_property
    def _padded(self) -> tuple[Shorts, Shorts]:
        return padded(self.wide), padded(self.narrow)


def _rounded(values: Floats, units: int) -> Floats:
    rounded: Floats = np.rint(values * np.float32(units)) / np.float32(units)
    return rounded


def centre_part(tags: int) -> slice:
    return slice(CENTRE * tags, (CENTRE + 1) * tags)


@kernel
def sum_features(bounds: Ints, features: Ids, weights: Floats) -> Floats:
    rows = np.zeros((len(bounds) - 1, weights.shape[1]), np.float32)
    for word in range(len(rows)):
        for at in range(bounds[word], bounds[word + 1]):
            feature = np.uint64(features[at])
            for i in range(np.uint64(rows.shape[1])):
                rows[word, i] += weights[feature, i]
    return rows


@kernel
def _in_units(of_features: Shorts, of_entries: Floats) -> Shorts:
    whole, largest = np.empty_like(of_features), np.float32(_LARGEST_PART)
    for word in range(len(whole)):
        for i in range(whole.shape[1]):
            units = np.float32(of_features[word, i]) * np.float32(UNITS / _FEATURE_UNITS)
            units += of_entries[word, i] * np.float32(UNITS)
            whole[word, i] = np.rint(min(max(units, -largest), largest))
    return whole


@kernel
def whole_scores(table: Shorts, tags: int, words: Ids, edge: int, sentences: Ints) -> Shorts:
    """`window_scores` for tagging, from rows that are `padded`."""
    width, parts = WIDTH * tags, np.empty(len(words) + WIDTH, np.int64)
    scores = np.empty(len(words) * tags + SIMD_INT16, np.int16)
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        # A word's part for a token begins at its number in `parts`, plus token × tags.
        for word in range(start - BEFORE, end + AFTER):
            row = words[word] if start <= word < end else edge
            parts[word - start + BEFORE] = row * width + (AFTER - word) * tags
        for token in range(start, end):
            later, first = words[min(token + _AHEAD, len(words) - 1)] * width, token - start
            for column in range(0, width + SIMD_INT16, SIMD_INT16):
                prefetch(table, later + column)
            for at in range(token * tags, (token + 1) * tags, SIMD_INT16):
                sum_block(scores, at, table, at, parts, first, first + WIDTH)
    return scores[: len(words) * tags].reshape(len(words), tags)


@kernel
def window_scores(rows: Floats, words: Ids, edge: int, sentences: Ints) -> Floats:
    """(tokens, tags). words: (tokens,), their rows. Row `edge` stands beyond a sentence's ends."""
    tags = rows.shape[1] // WIDTH
    scores = np.zeros(len(words) * tags, rows.dtype)
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        for word in range(start - BEFORE, end + AFTER):
            row = words[word] if start <= word < end else edge
            first, stop = max(start, word - AFTER), min(end, word + BEFORE + 1)
            # Numba tests a signed index for being negative, and that keeps a loop scalar.
            target, source = np.uint64(first * tags), np.uint64((first - word + AFTER) * tags)
            for i in range(np.uint64((stop - first) * tags)):
                scores[target + i] += rows[row, source + i]
    return scores.reshape(len(words), tags)


@kernel
def row_gradients(gradients: Floats, words: Ids, edge: int, sentences: Ints) -> Floats:
    """The transpose of `window_scores`: from (tokens, tags) to (edge + 1, WIDTH × tags)."""
    tags = gradients.shape[1]
    flat = gradients.reshape(-1)
    rows = np.zeros((edge + 1, WIDTH * tags), np.float32)
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        for word in range(start - BEFORE, end + AFTER):
            row = words[word] if start <= word < end else edge
            first, stop = max(start, word - AFTER), min(end, word + BEFORE + 1)
            source, target = np.uint64(first * tags), np.uint64((first - word + AFTER) * tags)
            for i in range(np.uint64((stop - first) * tags)):
                rows[row, target + i] += flat[source + i]
    return rows
