"""Reading on a thread of its own, so that the caller can tell when the input pauses."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic, TypeVar

Item = TypeVar("Item")

_ROOM = 2_000_000  # In the units of `size`. The thread waits when this much is untaken.


class ReadAhead(Generic[Item]):
    """The items of an iterator. An error in it is raised after the items that came before."""

    def __init__(self, items: Iterator[Item], size: Callable[[Item], int]) -> None:
        # The caller waits for the first item itself, so an early error needs no thread.
        self._ready = deque(islice(items, 1))
        self._arrived: list[Item] = []
        self._size = 0
        self._is_over = False
        self._error: BaseException | None = None
        self._change = threading.Condition()
        threading.Thread(target=self._read, args=(items, size), daemon=True).start()

    def has_more(self) -> bool:
        """Waits for the next item, or for the end."""
        if not self._ready:
            self._take(None)
        if not self._ready and self._error:
            raise self._error
        return bool(self._ready)

    def take(self) -> Item:
        """The item that `has_more` waited for."""
        return self._ready.popleft()

    def until_pause(self, seconds: float, per: float = math.inf) -> Iterator[Item]:
        """The next items, until the end or until `seconds` of waiting bring less than `per`."""
        waited, taken = 0.0, 0
        while True:
            while self._ready:
                yield self._ready.popleft()
            began = time.monotonic()
            taken += self._take(max(seconds - waited, 0))
            waited += time.monotonic() - began
            if not self._ready:
                return
            if taken >= per:
                waited, taken = 0.0, 0

    @property
    def has_ended(self) -> bool:
        return self._is_over and not self._arrived and not self._ready

    def close(self) -> None:
        with self._change:
            self._is_over = True
            self._change.notify()

    def _take(self, seconds: float | None) -> int:
        """Makes ready what has arrived, and gives its size."""
        with self._change:
            self._change.wait_for(lambda: self._arrived or self._is_over, seconds)
            size, self._size = self._size, 0
            self._ready, self._arrived = deque(self._arrived), []
            self._change.notify()
        return size

    def _read(self, items: Iterator[Item], size: Callable[[Item], int]) -> None:
        try:
            for item in items:
                with self._change:
                    self._arrived.append(item)
                    self._size += size(item)
                    self._change.notify()
                    while self._size >= _ROOM and not self._is_over:
                        self._change.wait()
                if self._is_over:
                    return
        except BaseException as error:
            self._error = error
        finally:
            self.close()
