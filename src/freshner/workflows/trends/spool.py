"""Room on disk for what grows with the text, and counts that grow only with their keys."""

import pickle
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Generic, TypeVar

import numpy as np

from freshner.kernels.compiled import Ints

Item = TypeVar("Item")

_SMALL_TALLY = 500_000  # Keys that may wait before they are summed.


class Spool(Generic[Item]):
    """A list in a temporary file that has no name, and is gone when `stack` closes."""

    def __init__(self, stack: ExitStack) -> None:
        self._file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._bounds = array("q", [0])

    def append(self, item: Item) -> None:
        self.extend([item])

    def extend(self, items: Iterable[Item]) -> None:
        self._file.seek(self._bounds[-1])
        for item in items:
            size = self._file.write(pickle.dumps(item, pickle.HIGHEST_PROTOCOL))
            self._bounds.append(self._bounds[-1] + size)

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, number: int) -> Item:
        self._file.seek(start := self._bounds[number])
        item: Item = pickle.loads(self._file.read(self._bounds[number + 1] - start))
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))


class Tally:
    """How often each whole number was added."""

    def __init__(self) -> None:
        self._keys, self._counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._waiting: list[Ints] = []
        self._size = 0

    def add(self, keys: Ints) -> None:
        self._waiting.append(keys)
        self._size += len(keys)
        if self._size > max(_SMALL_TALLY, len(self._keys)):
            self.totals()

    def totals(self) -> tuple[Ints, Ints]:
        """The keys in order, and their counts."""
        if self._waiting:
            new, counts = np.unique(np.concatenate(self._waiting), return_counts=True)
            self._keys, places = np.unique(np.append(self._keys, new), return_inverse=True)
            self._counts = np.bincount(places, np.append(self._counts, counts)).astype(np.int64)
            self._waiting, self._size = [], 0
        return self._keys, self._counts


def distinct(keys: Ints) -> Ints:
    """In order. On keys that are mostly distinct, sorting is many times faster than `np.unique`."""
    ordered = np.sort(keys)
    kept: Ints = ordered[np.diff(ordered, prepend=-1) != 0]
    return kept
