"""A list of word types, without a Python object for any of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from freshner.kernels.compiled import Bytes, Codes, Ids, Ints, Keys, kernel
from freshner.kernels.simd_text import SIMD_CODES, copy_codes, weighted_sum
from freshner.text import characters
from freshner.text.keys import word_keys
from freshner.text.typography import fold

# As a rule a word comes so many times in a long text. A table for that stays in the cache.
_REPEATS, _FEW = 5, 32_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Vocabulary:
    def __init__(self, codes: Codes, ends: Ints | None = None) -> None:
        self.codes = codes  # The words end to end, each closed by a zero.
        self.ends = np.flatnonzero(codes == 0) if ends is None else ends  # Where the zeros are.

    @classmethod
    def of(cls, words: Iterable[str]) -> "Vocabulary":
        return cls(characters.code_points("".join(f"{word}\0" for word in words)))

    @classmethod
    def joined(cls, parts: Sequence["Vocabulary"]) -> "Vocabulary":
        origins = np.cumsum([0, *(len(part.codes) for part in parts)])
        ends = [part.ends + origin for part, origin in zip(parts, origins, strict=False)]
        return cls(np.concatenate([part.codes for part in parts]), np.concatenate(ends))

    @classmethod
    def cut(cls, codes: Codes, starts: Ints, ends: Ints) -> "Vocabulary":
        """A word for each `codes[start:end]`, as it stands."""
        return cls(*_gather(codes, starts, ends))

    @classmethod
    def intern(cls, codes: Codes, starts: Ints, ends: Ints) -> tuple["Vocabulary", Ids]:
        """The distinct words among these tokens, typography folded, and each token's type."""
        if len(codes) < ends.max(initial=0) + SIMD_CODES:
            codes = np.pad(codes, (0, SIMD_CODES))
        tokens, as_written = distinct(_quick_keys(codes, starts, ends))
        written = cls.cut(codes, starts[tokens], ends[tokens])
        if not len(places := characters.foldable(written.codes)):
            return written, as_written
        # Only the words with such a character become a string.
        odd = np.unique(np.searchsorted(written.ends, places))
        text = fold(characters.text_of(written.take(odd).codes))
        folded, order = cls(characters.code_points(text)), np.arange(len(written))
        order[odd] = len(written) + np.arange(len(odd))
        keys = np.concatenate((written.keys, folded.keys))[order]
        kept, types = distinct(keys)
        vocabulary = cls.joined([written, folded]).take(order[kept])
        vocabulary.keys = keys[kept]
        return vocabulary, types.take(as_written)

    def __len__(self) -> int:
        return len(self.ends)

    @cached_property
    def starts(self) -> Ints:
        starts = np.zeros(len(self), np.int64)
        starts[1:] = self.ends[:-1] + 1
        return starts

    @cached_property
    def keys(self) -> Keys:
        return word_keys(self.codes, self.starts, self.ends)

    @cached_property
    def kinds(self) -> Bytes:
        """The kind of each character in `codes`."""
        return characters.kinds_of(self.codes)

    @cached_property
    def lower_case(self) -> "Vocabulary":
        """The same types in the same order, so some words may now be there twice."""
        return Vocabulary(characters.lower_case(self.codes), self.ends)

    def words(self) -> list[str]:
        return characters.text_of(self.codes).split("\0")[:-1]

    def take(self, types: Ints | Ids) -> "Vocabulary":
        return self.cut(self.codes, self.starts[types], self.ends[types])

    def distinct(self) -> tuple["Vocabulary", Ids]:
        """Each word once, and the new type of each old one."""
        kept, types = distinct(self.keys)
        return (self if len(kept) == len(self) else self.take(kept)), types


def distinct(keys: Keys) -> tuple[Ints, Ids]:
    """The first place of each distinct key, and the number of each key."""
    firsts, ids = _distinct(keys, min(len(keys), max(len(keys) // _REPEATS, _FEW)))
    return (firsts, ids) if len(ids) == len(keys) else _distinct(keys, len(keys))


@kernel
def _distinct(keys: Keys, most: int) -> tuple[Ints, Ids]:
    """It stops short if more than `most` are distinct."""
    shift = np.uint64(63)
    while 1 << (64 - int(shift)) < 2 * most + 2:
        shift -= np.uint64(1)
    slots = np.zeros(1 << (64 - int(shift)), np.int32)  # Each holds a key's number, plus one.
    seen, firsts = np.empty(most + 1, np.uint64), np.empty(most, np.int64)
    ids, count = np.empty(len(keys), np.int32), 0
    for place in range(len(keys)):
        seen[0] = key = keys[place]  # So an empty slot ends the search too.
        slot = key * _MIXER >> shift
        while seen[np.uint32(slots[slot])] != key:
            slot = (slot + np.uint64(1)) & np.uint64(len(slots) - 1)
        if not slots[slot]:
            if count == most:
                return firsts, ids[:place]
            firsts[count], count = place, count + 1
            slots[slot], seen[count] = count, key
        ids[place] = slots[slot] - 1
    return firsts[:count], ids


@kernel
def _quick_keys(codes: Codes, starts: Ints, ends: Ints) -> Keys:
    """Hashes that are never stored, and so can be quicker than `word_keys`."""
    keys = np.empty(len(starts), np.uint64)
    for word in range(len(starts)):
        at, end = starts[word], ends[word]
        key = weighted_sum(codes, at, end - at)
        while (at := at + SIMD_CODES) < end:
            key = (key ^ key >> np.uint64(29)) * _MIXER + weighted_sum(codes, at, end - at)
        keys[word] = key
    return keys


@kernel
def _gather(codes: Codes, starts: Ints, ends: Ints) -> tuple[Codes, Ints]:
    """The slices end to end, and the zeros that close them. A zero within one becomes a space."""
    zeros, size = np.empty(len(starts), np.int64), 0
    for word in range(len(starts)):
        size += ends[word] - starts[word] + 1
        zeros[word] = size - 1
    gathered, to = np.empty(size + SIMD_CODES, np.uint32), 0
    for word in range(len(starts)):
        at, end = starts[word], ends[word]
        while at < end and at + SIMD_CODES <= len(codes):
            copy_codes(gathered, to + at - starts[word], codes, at)
            at += SIMD_CODES
        for rest in range(at, end):
            gathered[to + rest - starts[word]] = codes[rest] if codes[rest] else 32
        gathered[zeros[word]], to = 0, zeros[word] + 1
    return gathered[:size], zeros
