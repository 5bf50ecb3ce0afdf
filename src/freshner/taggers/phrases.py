"""Runs of tokens by key, and a list of such runs to look for in text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from freshner.kernels.compiled import Ids, Ints, Keys, Mask, kernel
from freshner.stored import Stored
from freshner.text.corpus import Corpus, ranges
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.names import Names

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def extended(keys: Keys, more: Keys) -> Keys:
    """The key of each run with one more word. The empty run's key is 0."""
    mixed = keys * _MIXER
    longer: Keys = (mixed ^ (mixed >> np.uint64(29))) + more
    return longer


def prefix_keys(words: Keys, bounds: Ints) -> Keys:
    """For runs of words laid end to end: the key of each word's run, up to that word."""
    keys, at, ends = words.copy(), bounds[:-1] + 1, bounds[1:]
    while (going_on := at < ends).any():
        at, ends = at[going_on], ends[going_on]
        keys[at] = extended(keys[at - 1], words[at])
        at += 1
    return keys


def word_keys_of(corpus: Corpus) -> Keys:
    return corpus.vocabulary.keys[corpus.types]


def run_keys(corpus: Corpus, starts: Ints, ends: Ints) -> Keys:
    """The same for the same words in any corpus. No run may be empty."""
    tokens, bounds = ranges(starts, ends)
    return prefix_keys(corpus.vocabulary.keys[corpus.types[tokens]], bounds)[bounds[1:] - 1]


@dataclass(frozen=True, eq=False)
class Phrases:
    """A trie, kept as the keys of its nodes."""

    keys: Keys  # (nodes,) Distinct. Every phrase, and every beginning of one.
    labels: Ids  # (nodes,) ABSENT where no phrase ends.

    @classmethod
    def of(cls, words: Keys, starts: Ints, ends: Ints, labels: Ids) -> "Phrases":
        """Runs of `words`. Of two that are the same, the later gives the label."""
        tokens, bounds = ranges(starts, ends)
        prefixes = prefix_keys(words[tokens], bounds)
        keys, nodes = np.unique(prefixes, return_inverse=True)
        at_nodes = np.full(len(keys), ABSENT, np.int32)
        at_nodes[nodes[bounds[1:] - 1]] = labels
        return cls(keys, at_nodes)

    @classmethod
    def restore(cls, stored: Stored, labels: int) -> "Phrases":
        keys = stored.array("phrases.keys", np.uint64, None)
        at_nodes = stored.array("phrases.labels", np.int32, len(keys))
        if np.any((at_nodes < ABSENT) | (at_nodes >= labels)):
            raise ValueError("a phrase has a label that the tagger lacks")
        return cls(keys, at_nodes)

    def arrays(self) -> dict[str, Keys | Ids]:
        return {"phrases.keys": self.keys, "phrases.labels": self.labels}

    def find(self, corpus: Corpus) -> Names:
        """A phrase may run over the end of a sentence, since "St." may have been taken for one."""
        return self.among(word_keys_of(corpus), corpus.documents)

    def among(self, words: Keys, bounds: Ints) -> Names:
        """From left to right, the longest phrase that crosses none of the bounds."""
        limits = np.repeat(bounds[1:], np.diff(bounds))
        ends, labels = np.zeros(len(words), np.int64), np.zeros(len(words), np.int32)
        starts = np.flatnonzero(self._index.find(words) != ABSENT)
        keys, length = np.zeros(len(starts), np.uint64), 0
        while len(starts):
            keys, length = extended(keys, words[starts + length]), length + 1
            nodes = self._index.find(keys)
            whole = (nodes != ABSENT) & (self.labels[nodes] != ABSENT)
            ends[starts[whole]] = starts[whole] + length
            labels[starts[whole]] = self.labels[nodes[whole]]
            going_on = (nodes != ABSENT) & (starts + length < limits[starts])
            starts, keys = starts[going_on], keys[going_on]
        starts = np.flatnonzero(ends)
        found = Names(starts, ends[starts], labels[starts], np.ones(len(starts)))
        return found.take(_leftmost(found.starts, found.ends))

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex.of(self.keys)


@kernel
def _leftmost(starts: Ints, ends: Ints) -> Mask:
    """Of runs in order of their starts, those that overlap no run chosen before them."""
    chosen = np.zeros(len(starts), np.bool_)
    free = 0
    for run in range(len(starts)):
        if starts[run] >= free:
            chosen[run], free = True, ends[run]
    return chosen
