"""A list of word types, without a Python object for any of them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from freshner.kernels.compiled import Bytes, Codes, Ids, Ints, Keys, kernel
from freshner.text import characters
from freshner.text.keys import KeyIndex, word_keys
from freshner.text.typography import fold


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
        keys = word_keys(codes, starts, ends)
        tokens, as_written = distinct(keys)
        written = cls.cut(codes, starts[tokens], ends[tokens])
        written.keys = keys[tokens]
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
    ids = KeyIndex(len(keys)).add(keys)
    return _firsts(ids), ids


@kernel
def _firsts(ids: Ids) -> Ints:
    places, count = np.empty(len(ids), np.int64), 0
    for place, number in enumerate(ids):
        places[count], count = place, count + (number == count)
    return places[:count]


@kernel
def _gather(codes: Codes, starts: Ints, ends: Ints) -> tuple[Codes, Ints]:
    """The slices end to end, and the zeros that close them. A zero within one becomes a space."""
    zeros, size = np.empty(len(starts), np.int64), 0
    for word in range(len(starts)):
        size += ends[word] - starts[word] + 1
        zeros[word] = size - 1
    gathered = np.zeros(size, np.uint32)
    at = np.uint64(0)
    for word in range(len(starts)):
        for i in range(np.uint64(starts[word]), np.uint64(ends[word])):
            gathered[at] = codes[i] if codes[i] else 32
            at += np.uint64(1)
        at += np.uint64(1)
    return gathered, zeros
