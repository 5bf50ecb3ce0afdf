"""Tables of texts: a header somewhere near the top, and under it a document to a row."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

import msgspec

from freshner.errors import InputError
from freshner.io.exports import ANNOTATION_KEYS
from freshner.io.faults import Warnings
from freshner.io.options import ReadOptions
from freshner.io.parsing import brackets
from freshner.io.parsing.records import Record

Row = Sequence[str]

TITLE_ROWS = 30  # How far down a header may be, in rows that are not empty.
_LITERAL_CHARACTERS = 500_000  # Python's parser takes hundreds of bytes for each.
_LIST_KEYS = ANNOTATION_KEYS | {"spans", "sentences", "ignore", "labelled_for"}


def is_header(row: Row, options: ReadOptions) -> bool:
    headings = [options.text_field] if options.text_field else ["text", brackets.HEADING]
    return not {*map(_plain, headings)}.isdisjoint(map(_plain, row))


def header_among(rows: Iterable[Row], options: ReadOptions) -> int | None:
    """The rank of the header. A title may be the word "Text", so one among others is preferred."""
    filled = ((at, row) for at, row in enumerate(rows) if _filled(row))
    found = [(at, row) for at, row in islice(filled, TITLE_ROWS) if is_header(row, options)]
    return min(found, key=lambda pair: _filled(pair[1]) == 1)[0] if found else None


def no_header(rows: Iterable[Row], options: ReadOptions, place: str) -> InputError:
    widest = max(islice(filter(_filled, rows), TITLE_ROWS), key=_filled, default=())
    return InputError(
        f"no column is headed {options.text_field or 'text'!r}. The first full row is "
        f"{[cell.strip() for cell in widest]!r:.200}. Name the text's column with `text_field=`, "
        "or add a header. If a row is a token and its tag, give a text file and `format='conll'`.",
        place,
    )


def records_under(
    header: tuple[str, Row],
    rows: Iterable[tuple[str, Row]],
    options: ReadOptions,
    warnings: Warnings,
) -> Iterator[tuple[str, Record]]:
    """Each row's place and record. An empty cell is a missing key, or under `date` null."""
    keys, text_key = _keys(*header, options), options.text_field or "text"
    if is_marked := text_key not in keys:  # Then `is_header` found the other heading.
        text_key = brackets.HEADING
    heading = [_plain(cell) for cell in header[1] if cell.strip()]
    blank: Record = {"date": None} if "date" in keys and not options.date_field else {}
    # Label Studio heads the names with whatever the project calls them.
    lists = _LIST_KEYS.union(keys if "annotation_id" in keys else ())
    textless, first_textless = 0, ""
    for place, row in rows:
        cells = [cell for cell in row if cell.strip()]
        if not cells or (len(cells) == len(heading) and list(map(_plain, cells)) == heading):
            continue
        if _filled(row[len(keys) :]):
            problem = (
                f"the row has more cells than the header's {len(keys)}: {list(row)!r:.120}. Put "
                "quotes around a text that holds the separator, or give each column a heading."
            )
            warnings.skip(InputError(problem, place))
            continue
        record = {key: cell for key, cell in zip(keys, row, strict=False) if cell.strip()}
        if text_key not in record and "tokens" not in record:
            textless, first_textless = textless + 1, first_textless or place
            continue
        values = blank | {
            k: cell if k == text_key else _value(cell, k in lists) for k, cell in record.items()
        }
        if is_marked:
            try:
                values |= brackets.unmarked(str(values.pop(text_key, "")), place)
            except InputError as error:
                warnings.skip(error)
                continue
        yield place, values
    if textless:
        message = f"rows left out for having no text, of which this is the first: {textless}."
        warnings.give(message, first_textless)


def _keys(place: str, header: Row, options: ReadOptions) -> list[str]:
    """The headings, with those that freshner knows in its own spelling."""
    text, date = options.text_field or "text", options.date_field or "date"
    identifier = options.id_field or "id"
    known = {_plain(key): key for key in ("id", "spans", brackets.HEADING, identifier, date, text)}
    width = max(at for at, cell in enumerate(header, 1) if cell.strip())
    keys: dict[str, None] = {}
    for number, cell in enumerate(header[:width], 1):
        key = known.get(_plain(cell), cell.strip() or f"column {number}")
        if key in keys and key in (text, date):
            raise InputError(f"two columns are headed {key!r}. Rename one.", place)
        keys[f"{key} {number}" if key in keys else key] = None
    return list(keys)


def _value(cell: str, may_be_list: bool) -> object:
    """Annotation tools put a list of names into a cell as JSON, and pandas as Python prints it."""
    if may_be_list and cell.startswith("["):
        with suppress(ValueError, RecursionError):
            return msgspec.json.decode(cell)
        if len(cell) <= _LITERAL_CHARACTERS:
            with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                # NumPy prints no commas, so Python would read its ['a' 'b'] as ['ab'].
                if repr(value := ast.literal_eval(cell)) == cell:
                    return value
    return cell.strip()


def _plain(heading: str) -> str:
    return " ".join(heading.lstrip("\ufeff").split()).casefold()


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)
