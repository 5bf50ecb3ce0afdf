"""Long steps, drawn as bars on a terminal and as lines elsewhere."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from weakref import WeakSet

from freshner import progress
from freshner.cli.terminal import err, say

if TYPE_CHECKING:
    from rich.progress import Progress

_logger = logging.getLogger(__name__)
_bars: "WeakSet[Progress]" = WeakSet()

_WORTH_A_LINE = 1.0  # Seconds. A quicker step leaves no trace.
_BETWEEN_LINES = 10.0  # Seconds, where there is no terminal to draw a bar on.


@contextmanager
def showing_progress() -> Iterator[None]:
    try:
        with progress.listening(_step):
            yield
    finally:
        for bar in _bars:  # One in a generator outlives an error, and keeps the cursor hidden.
            bar.stop()


class _Step:
    def __init__(self, title: str, total: int | None, unit: str) -> None:
        self.title, self.total, self.unit = title, total, unit
        self.done = 0
        self.began = self.reported = time.monotonic()
        # When the first units came, and how many. They may be an earlier run's, so set no pace.
        self._first: tuple[float, int] | None = None

    def advance(self, done: int) -> None:
        self.done += done
        self._first = self._first or (time.monotonic(), self.done)

    def status(self) -> str:
        if self.total:
            return f"{self.done / self.total:.0%}{self._time_left(self.total)}"
        return f"{self.done:,} {self.unit}" if self.unit else ""

    def advance_in_lines(self, done: int) -> None:
        self.advance(done)
        if time.monotonic() - self.reported >= _BETWEEN_LINES:
            self.reported = time.monotonic()
            say(f"{self.title}: {self.status()}")

    def _time_left(self, total: int) -> str:
        since, first = self._first or (0, self.done)
        if not first < self.done < total:
            return ""
        seconds = (time.monotonic() - since) * (total - self.done) / (self.done - first)
        return f", {seconds / 60:.0f} min left" if seconds > 90 else f", {seconds:.0f} s left"


@contextmanager
def _step(title: str, total: int | None, unit: str) -> Iterator[progress.Advance]:
    if not _logger.isEnabledFor(logging.INFO):
        yield lambda done: None
        return
    step = _Step(title, total, unit)
    if sys.stderr.isatty():
        with _bar(step) as advance:
            yield advance
    else:
        yield step.advance_in_lines
    if (seconds := time.monotonic() - step.began) >= _WORTH_A_LINE:
        amount = f"{step.done:,} {unit} in " if unit else ""
        err.print(f"{title}: {amount}{seconds:.0f} s", style="dim")


@contextmanager
def _bar(step: _Step) -> Iterator[progress.Advance]:
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = (step.title, BarColumn(), "{task.description}", TimeElapsedColumn())
    with Progress(*columns, console=err, transient=True, redirect_stdout=False) as bar:
        _bars.add(bar)
        task = bar.add_task("", total=step.total)

        def advance(done: int) -> None:
            step.advance(done)
            bar.update(task, completed=step.done, description=step.status())

        yield advance
