"""Excel workbooks. Each visible sheet with a column of texts is read as its CSV would be."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.exports import documents_in
from freshner.io.options import ReadOptions
from freshner.io.parsing.records import Record
from freshner.io.reading.files import UNREADABLE, InputFile
from freshner.io.rows import Row, header_among, no_header, records_under

SUFFIXES = (".xlsx", ".xlsm")

_WAY_OUT = "Save it as CSV, which is read a row at a time."
# A cell that is not empty, as in <c r="B7" t="s">.
_CELL = re.compile(rb"""[<:]c\s(?:[^<>]*\s)?r=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*(?<!/)>""")
_BLOCK_BYTES = 1 << 20
_TAG_BYTES = 200  # Of a block, searched again with the next in case a tag was cut in two.


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    sheets = sheets_in(file)
    headers = {name: header_among(rows, options) for name, rows in sheets.items()}
    if sheets and all(at is None for at in headers.values()):
        longest = max(sheets.values(), key=len)
        raise no_header(longest, options, str(file))

    def records() -> Iterator[tuple[str, Record]]:
        for name, at in headers.items():
            if at is None:
                file.warn(f"the sheet {name!r} has no column of texts, and is left out.")
                continue
            sheet = f"{file}, sheet {name!r}" if len(sheets) > 1 else str(file)
            numbered = enumerate(sheets[name][at:], at + 1)
            rows = ((f"{sheet}, row {number}", row) for number, row in numbered)
            yield from records_under(next(rows), rows, options, file.warnings)

    return documents_in(records, options, str(file), file.warnings)


def sheets_in(file: InputFile) -> dict[str, list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with file.binary() as stream:
        content = io.BytesIO(stream.read(limits.LOADED_BYTES + 1))
    sheets: dict[str, list[Row]] = {}
    try:
        _check_size(content, str(file))
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        for sheet in book.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                file.warn(f"the sheet {sheet.name!r} is hidden, and is left out.")
            elif rows := book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False):
                sheets[sheet.name] = [[_spelled(cell) for cell in row] for row in rows]
    except InputError:
        raise
    except (CalamineError, ValueError, OverflowError, *UNREADABLE) as error:
        raise InputError(f"cannot be read as a workbook: {error}. {_WAY_OUT}", str(file)) from None
    return sheets


def _check_size(content: io.BytesIO, place: str) -> None:
    if content.seek(0, io.SEEK_END) > limits.LOADED_BYTES:
        raise limits.too_big_to_load(place, _WAY_OUT)
    if not zipfile.is_zipfile(content):
        raise InputError(
            "is cut off, locked with a password, or not an .xlsx workbook. "
            "Save it again as .xlsx or CSV. If it is CSV already, give `format='csv'`.",
            place,
        )
    with zipfile.ZipFile(content) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.LOADED_BYTES:
            raise limits.too_big_to_load(place, _WAY_OUT)
        cells = 0
        for part in archive.infolist():
            with archive.open(part) as stream:
                cells += _area(stream)
    if cells > limits.SHEET_CELLS:
        raise InputError(
            f"its sheets reach over {cells:,} cells, and the limit is {limits.SHEET_CELLS:,}. "
            f"Delete any stray cell far below or beside the table. Or: {_WAY_OUT}",
            place,
        )


def _area(stream: IO[bytes]) -> int:
    """The rectangle from A1 to the farthest cells. A sheet's own record of it may be stale."""
    height, columns, tail = 0, set(), b""
    while block := stream.read(_BLOCK_BYTES):
        cells = _CELL.findall(tail + block)
        height = max([height, *(int(row) for _, row in cells)])
        columns |= {column.upper() for column, _ in cells}
        tail = block[-_TAG_BYTES:]
    width = 0
    for letter in max(columns, key=lambda column: (len(column), column), default=b""):
        width = 26 * width + letter - ord("A") + 1
    return height * width


def _spelled(cell: object) -> str:
    match cell:
        case float() if cell.is_integer():
            return str(int(cell))
        case datetime.datetime():
            return cell.isoformat().removesuffix("T00:00:00")
    return str(cell)
