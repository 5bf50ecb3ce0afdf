"""CSV that a spreadsheet opens whole, and in which it runs nothing."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

logger = logging.getLogger(__name__)

Rows = Sequence[Sequence[object]]

ROWS = 1_048_576  # In Excel and in LibreOffice.
# Where the separator is the semicolon, a spreadsheet starts a new cell after each.
_FORMULA = re.compile(r'(?:^|;)(?=[ "]*[=+\-@＝＋－＠])')
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Table(NamedTuple):
    header: Sequence[str]
    groups: Iterable[Rows]  # Each group of rows is written as soon as it comes.


def write(header: Sequence[str], groups: Iterable[Rows], separator: str = ",") -> Iterator[bytes]:
    # Without the mark, Excel garbles accents.
    yield "\ufeff".encode() + _lines([header], separator)
    count = 1
    for rows in groups:
        count += len(rows)
        yield _lines(rows, separator)
    if count > ROWS:
        logger.warning(
            "The table has %s rows, and a spreadsheet opens only the first %s. "
            "Write it in parts, with `since=` and `until=`.",
            f"{count:,}", f"{ROWS:,}",
        )  # fmt: skip


def inert(text: str, guard: str = "'") -> str:
    """On one line, and with `guard` before what a spreadsheet would run."""
    return _FORMULA.sub(lambda start: start[0] + guard, on_one_line(text))


def on_one_line(text: str) -> str:
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


def _lines(rows: Rows, separator: str) -> bytes:
    cells = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(cells)
    return buffer.getvalue().encode()
