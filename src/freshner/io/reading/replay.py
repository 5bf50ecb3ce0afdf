"""A pipe's bytes, for readers that look at the opening of a file before they read it through."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from freshner.io import limits
from freshner.io.faults import WholeFileError
from freshner.io.reading.read_ahead import ReadAhead

_FEED_SECONDS = 2.0  # `cat` and its like never keep a reader waiting this long.


class _EndOfOpeningError(Exception):
    """Ends a look ahead, which must not take bytes that the main reader would then miss."""


class Replay:
    """Keeps the opening in memory. Only one reader can go on past it."""

    def __init__(self, blocks: Iterator[bytes], place: str) -> None:
        self._blocks = ReadAhead(blocks, len)
        self._place = place
        self._opening = bytearray()
        self._readers = 0
        self._has_paused: bool | None = None
        self.is_past_opening = False

    @property
    def is_whole(self) -> bool:
        """Whether the pipe has ended, and the opening is all that it gave."""
        return self._blocks.has_ended and not self.is_past_opening

    def has_paused(self) -> bool:
        """Whether the writer takes its time within the opening. It waits to find that out."""
        if self._has_paused is None:
            blocks = self._blocks.until_pause(_FEED_SECONDS)
            while self._has_room and (block := next(blocks, b"")):
                self._opening += block
            self._has_paused = self._has_room and not self._blocks.has_ended
        return self._has_paused

    @contextmanager
    def reader(self) -> Iterator[BinaryIO]:
        """The bytes from the start. A reader opened within another gets only the opening."""
        blocks = self._from_start(looks_ahead=self._readers > 0)
        self._readers += 1
        try:
            with suppress(_EndOfOpeningError):
                yield io.BufferedReader(_Stream(blocks))
        finally:
            self._readers -= 1

    @property
    def _has_room(self) -> bool:
        return len(self._opening) < limits.PIPE_OPENING_BYTES

    def _from_start(self, looks_ahead: bool) -> Iterator[bytes]:
        at = 0
        while at < len(self._opening) or (self._has_room and self._blocks.has_more()):
            if at == len(self._opening):
                self._opening += self._blocks.take()
            block = bytes(self._opening[at : at + io.DEFAULT_BUFFER_SIZE])
            at += len(block)
            yield block
        if looks_ahead and not self._has_room:
            raise _EndOfOpeningError
        if self.is_past_opening:
            raise read_already(self._place)
        while self._blocks.has_more():
            self.is_past_opening = True
            yield self._blocks.take()


def read_already(place: str) -> WholeFileError:
    return WholeFileError(
        "is a pipe that has been read. To read it twice, save it to a file.", place
    )


class _Stream(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._blocks, b""))
        count = min(len(buffer), len(rest))
        buffer[:count], self._rest = rest[:count], rest[count:]
        return count
