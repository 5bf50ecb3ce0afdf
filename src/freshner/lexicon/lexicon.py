"""All that the unlabeled text says of a word, as numbers that a linear model can weigh."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from freshner.kernels.compiled import Floats, Ids, Ints, Keys, Mask, kernel
from freshner.kernels.simd_int16 import prefetch
from freshner.lexicon.decisions import GRADES, TAGGED, Decisions
from freshner.lexicon.guesses import Guesses
from freshner.lexicon.parts import heads_and_tails
from freshner.lexicon.pretrained import Pretrained
from freshner.lexicon.vectors import VECTOR_UNITS
from freshner.text.characters import UPPER
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.vocabulary import Vocabulary

ENTRY_UNITS = 128  # An entry is rounded to so many steps to one, which makes sums of it exact.

# How much each part weighs as a feature, against 1 for an n-gram.
_VECTOR_LENGTH = 1.5
_PRETRAINED_LENGTH = 3.5
_GUESS_WEIGHT = 3.0
_LOG_SCALE = 10  # Brings the logarithm of a count near the range of a share.

_GIST_DIMENSIONS = 28
_AHEAD = 8  # Words.

_Block = tuple[NDArray[Any], Ids, float]  # A table, each word's row in it, and its weight.


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A part that is switched off has no columns."""

    keys: Keys  # (words,) The most frequent word first.
    counts: Floats  # (words, 1 or 0)
    decisions: Decisions
    vectors: NDArray[np.int8]  # (the first words, dimensions)
    pretrained: Pretrained
    guesses: Guesses  # From a word's features to its gist.
    parts: NDArray[np.int8]  # The gist of the first words, which may be another's head or tail.

    @classmethod
    def of(cls, keys: Keys, pretrained: Pretrained | None = None) -> "Lexicon":
        """A lexicon that says nothing yet of these words."""
        nothing, empty = np.zeros((len(keys), 0), np.float32), np.zeros((0, 0), np.int8)
        pretrained = pretrained or Pretrained.none()
        decisions = Decisions.none(len(keys))
        return cls(keys, nothing, decisions, empty, pretrained, Guesses(empty), empty)

    @cached_property
    def index(self) -> KeyIndex:
        return KeyIndex.of(self.keys)

    def describe(self, vocabulary: Vocabulary, features: Keys, bounds: Ints) -> Floats:
        """(types + 1, columns). `bounds` give each type's stretch of `features`.

        A word that the text lacks is described by its lower-case form. The last row is of zeros.
        """
        exact, lower = _found(self.index, vocabulary)
        words, each = _either(exact, lower), np.arange(len(vocabulary), dtype=np.int32)
        blocks: list[_Block] = [(self.vectors, words, _VECTOR_LENGTH / VECTOR_UNITS)]
        if self.counts.shape[1]:
            capital = vocabulary.kinds[vocabulary.starts] == UPPER
            blocks.append((_case(self.counts, exact, lower, capital), each, 1))
        if self.decisions.width:
            blocks += ((block, each, 1) for block in self._decisions(words))
        if self.guesses.table.size:
            blocks.append((self.guesses(features, bounds), each, _GUESS_WEIGHT))
        if len(self.parts):
            for part in heads_and_tails(vocabulary, self._common):
                blocks.append((self.parts, part, 1 / VECTOR_UNITS))
        if len(self.pretrained.keys):
            table, rows = self.pretrained.look_up(vocabulary)
            blocks.append((table, rows, _PRETRAINED_LENGTH / VECTOR_UNITS))
        return _side_by_side(blocks, len(vocabulary) + 1)

    def gist(self, words: Ids) -> Floats:
        """The strongest part of each entry: every other grade, and the first axes of the vector."""
        vectors = _side_by_side([(self.vectors, words, 1 / VECTOR_UNITS)], len(words))
        columns = [vectors[:, :_GIST_DIMENSIONS]]
        if self.decisions.width:
            counts, total = self.decisions.at_least(words)
            columns.append(_shares(counts[:, :, : GRADES - 1 : 2], total))
        return np.hstack(columns, dtype=np.float32)

    @cached_property
    def _common(self) -> KeyIndex:
        return KeyIndex.of(self.keys[: len(self.parts)])

    def _decisions(self, words: Ids) -> list[Floats]:
        """Per label: the share of occurrences with each grade or more, and the total tagged."""
        counts, total = self.decisions.at_least(words)
        sums = np.hstack((counts[:, :, TAGGED - 1], total))
        return [_shares(counts, total), (np.log1p(sums) / _LOG_SCALE).astype(np.float32)]


def places(index: KeyIndex, vocabulary: Vocabulary) -> Ids:
    """Of each word, or else of its lower-case form."""
    return _either(*_found(index, vocabulary))


def _either(exact: Ids, lower: Ids) -> Ids:
    return np.where(exact == ABSENT, lower, exact)


def _found(index: KeyIndex, vocabulary: Vocabulary) -> tuple[Ids, Ids]:
    return index.find(vocabulary.keys), index.find(vocabulary.lower_case.keys)


@kernel
def _case(counts: Floats, exact: Ids, lower: Ids, capital: Mask) -> Floats:
    """How common each word is, and whether a capitalised one is mostly seen in lower case."""
    case = np.zeros((len(exact), 4), np.float32)
    for word in range(len(exact)):
        as_written = 0 if exact[word] == ABSENT else counts[exact[word], 0]
        small = 0 if lower[word] == ABSENT else counts[lower[word], 0]
        case[word, 0], case[word, 1] = np.log1p(as_written) / _LOG_SCALE, as_written == 0
        if capital[word]:
            case[word, 2], case[word, 3] = small / (as_written + small + 1), small == 0
    return case


def _side_by_side(blocks: Sequence[_Block], count: int) -> Floats:
    entries, at = np.zeros((count, sum(block[0].shape[1] for block in blocks)), np.float32), 0
    for table, rows, weight in blocks:
        _fill(entries, at, table, rows, np.float32(weight * ENTRY_UNITS))
        at += table.shape[1]
    return entries


@kernel
def _fill(entries: Floats, at: int, table: NDArray[Any], rows: Ids, units: np.float32) -> None:
    """A row that the table lacks stays zero."""
    for word, row in enumerate(rows):
        prefetch(table, rows[min(word + _AHEAD, len(rows) - 1)] * table.shape[1])
        if 0 <= row < len(table):
            for i in range(np.uint64(table.shape[1])):
                whole = np.rint(np.float32(table[row, i]) * units)
                entries[word, np.uint64(at) + i] = whole / np.float32(ENTRY_UNITS)


def _shares(counts: Floats, total: Floats) -> Floats:
    """Adding one makes a rare word's shares modest. The root spreads the small ones."""
    words, labels, grades = counts.shape
    shares: Floats = np.sqrt(counts.reshape(words, labels * grades) / (total + 1))
    return shares
