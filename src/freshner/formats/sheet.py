"""CSV that a spreadsheet opens whole, and in which it runs nothing."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence

logger = logging.getLogger(__name__)

Rows = Sequence[Sequence[object]]

_SHEET_ROWS = 1_048_576  # In Excel and in LibreOffice.
# Where the separator is the semicolon, a spreadsheet starts a new cell after each.
_FORMULA = re.compile(r'(?:^|;)(?=[ "]*[=+\-@＝＋－＠])')
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def write(header: Sequence[str], groups: Iterable[Rows]) -> Iterator[bytes]:
    """Each group of rows is written as soon as it comes."""
    yield "\ufeff".encode() + _lines([header])  # Without the mark, Excel garbles accents.
    count = 1
    for rows in groups:
        count += len(rows)
        yield _lines(rows)
    if count > _SHEET_ROWS:
        logger.warning(
            "The table has %s rows, and a spreadsheet opens only the first %s. "
            "Write it in parts, with --since and --until.",
            f"{count:,}", f"{_SHEET_ROWS:,}",
        )  # fmt: skip


def inert(text: str, guard: str = "'") -> str:
    """On one line, and with `guard` before what a spreadsheet would run."""
    line = _CONTROLS.sub("\ufffd", " ".join(text.split()))
    return _FORMULA.sub(lambda start: start[0] + guard, line)


def _lines(rows: Rows) -> bytes:
    cells = ([inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(buffer := io.StringIO()).writerows(cells)
    return buffer.getvalue().encode()
