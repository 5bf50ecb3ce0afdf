"""Results go to standard output. Messages and progress go to standard error."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

if TYPE_CHECKING:
    from freshner.results import Result

out = Console(highlight=False, markup=False, emoji=False)
err = Console(highlight=False, markup=False, emoji=False, stderr=True)
_logger = logging.getLogger("freshner")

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
    err.print(Text.assemble(("Error: ", "bold red"), plain(message)), soft_wrap=True)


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


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        heading = "Warning: " if record.levelno >= logging.WARNING else ""
        err.print(Text.assemble((heading, "yellow"), plain(record.getMessage())), soft_wrap=True)
