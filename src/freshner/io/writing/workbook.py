"""Tables as an Excel workbook, in which text is never a formula or a link."""

import datetime
import math
import shutil
import tempfile
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from freshner.errors import InputError
from freshner.io.writing import sheet

_CELL_CHARACTERS = 32_767  # In UTF-16, where an emoji is two.
_LARGEST_NUMBER = 10**15  # Excel keeps 15 digits, and would round a longer id.
_CREATED = datetime.datetime(1980, 1, 1, tzinfo=datetime.UTC)  # So that the bytes never vary.
_WIDTHS = {  # In characters.
    **dict.fromkeys(("name", "spelling", "entity", "automatic"), 34),
    **dict.fromkeys(("context", "marked_text", "about"), 100),
}
_USUAL_WIDTH = 12


def write(tables: Mapping[str, sheet.Table], file: BinaryIO, *, shares: bool = False) -> None:
    """A sheet for each table, under its name. Rows wait in a temporary folder, not in memory.

    With `shares`, floats are shown as percentages.
    """
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with tempfile.TemporaryDirectory(prefix="freshner-") as folder:
        path = Path(folder, "workbook.xlsx")  # A zip written straight to a pipe has other bytes.
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        try:
            with Workbook(path, options) as book:
                book.set_properties({"created": _CREATED})
                for name, table in tables.items():
                    _add_sheet(book, name, table, shares)
        except FileCreateError as error:
            raise error.args[0] from None  # The OSError that it wraps, such as a full disk.
        with path.open("rb") as packed:
            shutil.copyfileobj(packed, file)


def _add_sheet(book: Any, name: str, table: sheet.Table, shares: bool) -> None:
    page = book.add_worksheet(name)
    text = book.add_format({"quote_prefix": True})  # It stays text when the cell is edited, too.
    bold = book.add_format({"bold": True, "quote_prefix": True})
    formats = {float: book.add_format({"num_format": "0.0%"})} if shares else {}
    for column, heading in enumerate(table.header):
        page.set_column(column, column, _WIDTHS.get(heading, _USUAL_WIDTH))
        page.write_string(0, column, _fitting(heading, 1), bold)
    page.freeze_panes(1, int(table.header[0] == "name"))
    for number, row in enumerate(chain.from_iterable(table.groups), 1):
        if number >= sheet.ROWS:
            raise InputError(
                f"the table has more than the {sheet.ROWS:,} rows that a workbook's sheet holds. "
                "Write it as .csv, or in parts with `since=` and `until=`."
            )
        for column, cell in enumerate(row):
            if cell is None or cell == "":
                continue
            if isinstance(cell, int | float) and math.fabs(cell) < _LARGEST_NUMBER:
                page.write_number(number, column, cell, formats.get(type(cell)))
            else:
                page.write_string(number, column, _fitting(str(cell), number + 1), text)


def _fitting(cell: str, row: int) -> str:
    line = sheet.on_one_line(cell)
    if (length := len(line.encode("utf-16-le")) // 2) > _CELL_CHARACTERS:
        raise InputError(
            f"{line[:40]!r}... has {length:,} characters, and a workbook's cell holds "
            f"{_CELL_CHARACTERS:,}. Split the document, or write it as .jsonl.",
            f"row {row:,}",
        )
    return line
