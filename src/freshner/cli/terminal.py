"""Results go to standard output. Messages and progress go to standard error."""

import logging
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from freshner.cli.flags import respelled

if TYPE_CHECKING:
    from freshner.results import Result

out = Console(highlight=False, markup=False, emoji=False)
err = Console(highlight=False, markup=False, emoji=False, stderr=True)
_logger = logging.getLogger("freshner")

_SHOWN_OF_A_KIND = 5
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str) -> str:
    """Users' text with nothing in it that a terminal would obey. Offsets are kept."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def say(message: str) -> None:
    _logger.info(message)


def be_quiet(asked: bool) -> None:
    if asked:
        _logger.setLevel(logging.WARNING)


def complain(message: str) -> None:
    err.print(Text.assemble(("Error: ", "bold red"), plain(respelled(message))), soft_wrap=True)


def print_json(result: "Result") -> None:
    from freshner.results import json_of

    sys.stdout.buffer.write(json_of(result))
    sys.stdout.buffer.flush()


@contextmanager
def showing_messages() -> Iterator[None]:
    handler, level = _Messages(), _logger.level
    _logger.addHandler(handler)
    _logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        _logger.removeHandler(handler)
        _logger.setLevel(level)
        handler.count_the_rest()


class _Messages(logging.Handler):
    """Shows the first few warnings of each kind, and counts the others."""

    def __init__(self) -> None:
        super().__init__()
        self._counts: Counter[str] = Counter()
        self._last_shown: dict[str, str] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno < logging.WARNING:
            _show("", record.getMessage())
            return
        kind = getattr(record, "kind", f"{record.name}:{record.lineno}")
        self._counts[kind] += 1
        if self._counts[kind] <= _SHOWN_OF_A_KIND:
            self._last_shown[kind] = record.getMessage()
            _show("Warning: ", record.getMessage())

    def count_the_rest(self) -> None:
        for kind, count in self._counts.items():
            if (rest := count - _SHOWN_OF_A_KIND) > 0:
                _show("Warning: ", f"{rest:,} more like this: {self._last_shown[kind]}")


def _show(heading: str, message: str) -> None:
    err.print(Text.assemble((heading, "yellow"), plain(respelled(message))), soft_wrap=True)
