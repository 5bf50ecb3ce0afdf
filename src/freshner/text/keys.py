"""A word's key, and a hash table of keys.

A key is a 64-bit hash, and stands for its word across batches and in stored models. Among ten
million words, the chance that any two share one is three in a million.
"""

import numpy as np

from freshner.kernels.compiled import Codes, Ids, Ints, Keys, inner, kernel
from freshner.kernels.simd_int16 import prefetch

ABSENT = -1

_AHEAD = 8  # Keys.
_STRIDE = 8  # Characters.


@kernel
def word_keys(codes: Codes, starts: Ints, ends: Ints) -> Keys:
    """FNV-1a of each `codes[start:end]`, with the high bits folded into the low ones.

    It takes a fixed stride, since the end of a short loop is a branch that cannot be foreseen.
    """
    keys = np.empty(len(starts), np.uint64)
    for word in range(len(starts)):
        key, end = np.uint64(0xCBF29CE484222325), ends[word]
        for first in range(starts[word], end, _STRIDE):
            for step in range(_STRIDE):
                code = codes[np.uint64(min(first + step, end - 1))]
                change = key ^ (key ^ np.uint64(code)) * np.uint64(0x100000001B3)
                key ^= change & -np.uint64(first + step < end)
        keys[word] = key ^ (key >> np.uint64(32))
    return keys


class KeyIndex:
    """Numbers keys 0, 1, 2, ... in the order in which they are first added."""

    def __init__(self, capacity: int) -> None:
        self._slots = np.full(2 << capacity.bit_length(), ABSENT, np.int32)  # At most half full.
        self._keys = np.empty(capacity, np.uint64)
        self._size = 0

    @classmethod
    def of(cls, keys: Keys) -> "KeyIndex":
        index = cls(len(keys))
        index.add(keys)
        return index

    def __len__(self) -> int:
        return self._size

    @property
    def keys(self) -> Keys:
        return self._keys[: self._size]

    @property
    def room(self) -> int:
        return len(self._keys) - self._size

    def add(self, keys: Keys) -> Ids:
        """The number of each key, which is ABSENT only if there was no room for it."""
        ids, self._size = _probe(self._slots, self._keys, self._size, keys, len(self._keys))
        return ids

    def find(self, keys: Keys) -> Ids:
        """The number of each key, or ABSENT."""
        return _probe(self._slots, self._keys, self._size, keys, 0)[0]


@kernel
def _probe(slots: Ids, stored: Keys, size: int, keys: Keys, capacity: int) -> tuple[Ids, int]:
    """Linear probing. A key that is not there is added while `size` is under `capacity`."""
    ids = np.empty(len(keys), np.int32)
    mask = len(slots) - 1
    for i in range(len(keys)):
        # In a large table both look-ups miss the cache, so each is begun well ahead.
        prefetch(slots, _slot(keys[min(i + 2 * _AHEAD, len(keys) - 1)], mask))
        prefetch(stored, slots[_slot(keys[min(i + _AHEAD, len(keys) - 1)], mask)])
        slot = _slot(keys[i], mask)
        while slots[slot] != ABSENT and stored[slots[slot]] != keys[i]:
            slot = (slot + 1) & mask
        if slots[slot] == ABSENT and size < capacity:
            slots[slot] = size
            stored[size] = keys[i]
            size += 1
        ids[i] = slots[slot]
    return ids, size


@inner
def _slot(key: np.uint64, mask: int) -> int:
    return int(np.int64((key * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32))) & mask
