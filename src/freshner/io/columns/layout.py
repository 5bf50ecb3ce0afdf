"""The layout of a column file, worked out from its first rows."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from typing import TypeVar

from freshner.errors import InputError
from freshner.io.options import ReadOptions
from freshner.io.parsing.tags import OUTSIDE, UNKNOWN, may_be_outside, outside_in, parse_stack
from freshner.io.reading.files import InputFile

Item = TypeVar("Item")
Row = list[str]
Split = Callable[[str], Row]

DOCUMENT_MARKER = "-DOCSTART-"
SAMPLE_LINES = 2000  # Enough to meet some names, and the end of a first document.

_SAMPLE_EDGE = 1000  # Characters sampled at each end of a long line.
_NEARLY_ALL = 0.9  # A few broken rows must not hide the layout: the reader reports them by line.
_LEAST_OUTSIDE = 0.25  # Bare tags look like any other words, save that many of them are O.
_CONVINCING_ROWS = 10  # Fewer lines of prose may line up by chance, so their tags need capitals.
_TITLE_ROWS = 10  # How far down a header may be.
_BARE_TAG = re.compile(r"[^\W\d_][\w|/.:$ -]*")
_ENDS_IN_LETTER = re.compile(r"\w\w[-_][A-Z]$")  # Among bare labels, TYPE_B is one of them.
_PHRASE_LABELS = {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "NC", "VC", "PC"}
_TOKEN_HEADERS = {"word", "words", "token", "tokens", "form", "text"}
_TAG_HEADERS = {"tag", "tags", "label", "labels", "ner", "ne", "nertag", "nertags", "entity", "bio"}
_SENTENCE_HEADERS = {"sentence", "sentenceid", "sentenceidx", "sentid", "sent"}


@dataclass(frozen=True, slots=True)
class Layout:
    """Columns count from 0 here, and from 1 in options and messages."""

    split: Split
    width: int
    token: int
    tag: int | None  # None in a file of tokens alone.
    sentence: int | None = None  # A column that numbers the sentences.
    header: Row | None = None
    bare_labels: frozenset[str] = frozenset()  # Those seen, if tags have no B- or I-.
    outside: str = "O"  # The file's tag for no name.
    tokens: Sequence[str] = ()  # The first cells of their column.
    has_remarks: bool = False  # Whether rows may differ in width under any separator.

    def fits(self, row: Row) -> bool:
        # Only a separator other than the space shows where a column is empty or extra.
        if not self.has_remarks and (self.split is _split_at_spaces or self.tag is None):
            return len(row) == self.width
        return len(row) > max(self.token, self.tag or 0)

    def unquoted(self, line: str) -> str:
        """A comment as it was before a spreadsheet quoted and padded it."""
        return "\t".join(self.split(line)) if isinstance(self.split, partial) else line


@dataclass(frozen=True, slots=True)
class _Table:
    split: Split
    header: Row | None
    written: list[tuple[str, ...]]
    outside: list[str]  # Each column's tag for no name.
    columns: list[tuple[str, ...]]  # With that tag as O.

    @classmethod
    def of(cls, split: Split, header: Row | None, written: list[tuple[str, ...]]) -> "_Table":
        are_pairs = len(written) == 2 and nearly_all(lambda cell: " " not in cell, written[0])
        outside = [_outside_of(column, are_pairs) for column in written]
        columns = [
            tuple("O" if cell == tag else cell for cell in column)
            for column, tag in zip(written, outside, strict=True)
        ]
        return cls(split, header, written, outside, columns)


def sample_of(file: InputFile) -> list[str]:
    """The first lines. Without its middle, one with a huge token still shows its columns."""
    return [
        line if len(line) <= 2 * _SAMPLE_EDGE else line[:_SAMPLE_EDGE] + line[-_SAMPLE_EDGE:]
        for _, line in islice(file.lines(), SAMPLE_LINES)
    ]


def has_tags(lines: Iterable[str]) -> bool:
    """Whether these lines are surely tokens and tags, and not prose or some other table."""
    tables = _tables(lines, None)
    if any(map(_holds_texts, tables)):
        return False
    columns = (table.columns[at] for table in tables for at in _tag_columns(table))
    return any(
        any(cell == "O" or _begins_name(cell) for cell in column)
        and (len(column) >= _CONVINCING_ROWS or all(map(_is_capitalised, column)))
        for column in columns
        if len(column) > 1
    )


def layout_of(lines: Sequence[str], options: ReadOptions, place: str) -> Layout:
    tables = _tables(lines, options.tag_column)
    if not tables:
        raise InputError(
            "there are no rows with a regular number of columns. "
            "If this is not a file of one token to a row, name its format with `format=`.",
            place,
        )
    table = max(tables, key=lambda table: (bool(_tag_columns(table)), len(table.columns) > 1))
    header, columns = table.header, table.columns
    tag = _tag_column(table, options, place)
    others = [at for at in range(len(columns)) if at != tag]
    if not others:
        raise InputError("`tag_column=` names the only column, which leaves no tokens.", place)
    token = _headed(header, _TOKEN_HEADERS)
    if token not in others:
        token = next((at for at in others if not _holds_numbers(columns[at])), others[0])
    if _are_only_tags(columns[token]) and options.tag_column is None:
        raise InputError(
            f"column {token + 1} holds tags, where the tokens should be. Add a column of tokens.",
            place,
        )
    labels = [cell for cell in columns[tag] if cell.upper() != "O"] if tag is not None else []
    unread = [label for label in labels if not parse_stack(label)]
    bare = [label for label in labels if not parse_stack(label) or _ENDS_IN_LETTER.search(label)]
    return Layout(
        table.split,
        len(columns),
        token,
        tag,
        _headed(header, _SENTENCE_HEADERS),
        header,
        frozenset(bare if 2 * len(unread) > len(labels) else ()),
        "O" if tag is None else table.outside[tag],
        table.written[token],
    )


def column_named(choice: int | str, header: Row | None, width: int, place: str) -> int:
    """The column that `tag_column` means."""
    names = [name.casefold() for name in header or ()]
    if str(choice).casefold() in names:
        return names.index(str(choice).casefold())
    if str(choice).isdecimal() and 1 <= int(choice) <= width:
        return int(choice) - 1
    raise InputError(
        f"there is no column {choice!r}. `tag_column=` takes a number from 1 to {width}"
        + (f", or one of {', '.join(header)}." if header else "."),
        place,
    )


def _tag_column(table: _Table, options: ReadOptions, place: str) -> int | None:
    columns = table.columns
    if options.tag_column is not None:
        return column_named(options.tag_column, table.header, len(columns), place)
    if len(columns) == 1:
        return None
    found = _tag_columns(table)
    if not found and _holds_numbers(columns[-1]):
        return len(columns) - 1
    if not found:
        raise InputError(
            f"no column holds tags such as B-PER and O; the first row is "
            f"{[column[0] for column in columns]!r:.100}. Name the column with `tag_column=`. "
            "If this is a table of texts, give `format='csv'` and `text_field=`.",
            place,
        )
    if not all(_is_nested(columns[at], columns[found[0]]) for at in found[1:]):
        raise InputError(
            f"columns {' and '.join(str(at + 1) for at in found)} hold different tags. "
            "Choose one with `tag_column=`.",
            place,
        )
    return found[0]


def _tag_columns(table: _Table) -> list[int]:
    """The columns that may hold the names. One that shows some beats one that shows none."""
    columns = table.columns
    headed = _headed(table.header, _TAG_HEADERS)
    if headed is not None and headed < len(columns) and _holds_tags(columns[headed]):
        return [headed]
    found = [at for at in range(1, len(columns)) if _holds_tags(columns[at])]
    found = [at for at in found if not holds_phrases(columns[at])] or found
    if not found and len(columns) > 1 and _are_only_tags(columns[0]):
        return [0]
    with_names = [at for at in found if any(map(_marks_name, columns[at]))]
    return with_names or [at for at in found if "O" in columns[at]][:1] or found[-1:]


def rows_in(lines: Iterable[str]) -> tuple[Split, list[Row]]:
    """The separator that gives a file of known columns the most of them, and its rows."""
    lines = _body(lines)
    candidates = splits(lines)
    if candidates[0] is _split_at_spaces and lines:
        candidates.sort(key=lambda split: -len(split(lines[0])))
    return candidates[0], list(filter(None, map(candidates[0], lines)))


def _body(lines: Iterable[str]) -> list[str]:
    lines = [line for line in lines if line.strip() and DOCUMENT_MARKER not in line]
    return [line for line in lines if not line.startswith(("#", '"#'))] or [
        line for line in lines if not line.startswith("# ")
    ]


def _tables(lines: Iterable[str], tag_column: int | str | None) -> list[_Table]:
    """The lines as a table, under each separator that gives nearly all of them one width."""
    lines = _body(lines)
    tables = []
    for split in splits(lines):
        rows = [row for row in map(split, lines) if row]
        if split is _split_at_spaces and _has_rows_of_spaces(lines, rows):
            rows = [["", *row] if len(row) == 1 else row for row in rows]
        above_tags = takewhile(lambda row: not any(map(parse_stack, row[1:])), rows[:_TITLE_ROWS])
        header = next((row for row in above_tags if _is_header(row, tag_column)), None)
        if header:
            rows = rows[rows.index(header) + 1 :]
        if width := _width(rows, split):
            full = [row[:width] for row in rows if len(row) >= width]
            tables.append(_Table.of(split, header, list(zip(*full, strict=True))))
    return tables


def _has_rows_of_spaces(lines: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether a row is a character and its tag, and some of the characters are spaces."""
    alone = [line for line in lines if len(line.split()) == 1]
    is_character = [len(row[0]) == 1 for row in rows if len(row) > 1]
    return bool(is_character) and all(is_character) and all(line[0] == " " for line in alone)


def _width(rows: Sequence[Row], split: Split) -> int:
    """How many columns nearly all rows have, or 0 if they do not agree."""
    if not rows:
        return 0
    widths = sorted(map(len, rows))
    odd_rows = 1 + int((1 - _NEARLY_ALL) * len(rows))
    width = widths[min(odd_rows, len(rows) // 2)]
    if width == 1:  # A few stray lines must not make a short file one of tokens alone.
        width = widths[len(rows) // 2]
    if split is _split_at_spaces and len(rows) - widths.count(width) > odd_rows:
        return 0
    return width  # Under other separators, some rows may carry remarks beyond it.


def splits(lines: Sequence[str]) -> list[Split]:
    """The separators that most lines have, likeliest first."""

    def common(mark: str) -> bool:
        return 2 * sum(mark in line for line in lines) > len(lines)

    if common("\t"):
        # A spreadsheet quotes the token ", and so never leaves it bare.
        cells = {cell for line in lines for cell in line.rstrip("\r\n").split("\t")}
        quoted = '"' not in cells and not cells.isdisjoint({'""""', '","', '"O"'})
        return [partial(_split_as_csv, "\t") if quoted else _split_at_tabs, _split_at_spaces]
    return [_split_at_spaces, *(partial(_split_as_csv, mark) for mark in ",;|" if common(mark))]


def _split_at_tabs(line: str) -> Row:
    line = line.rstrip()
    return [cell.strip() for cell in line.split("\t")] if line else []


def _split_at_spaces(line: str) -> Row:
    """Not `str.split`, which would also cut at a no-break space inside a token."""
    return [cell for cell in line.rstrip().replace("\t", " ").split(" ") if cell]


def _split_as_csv(separator: str, line: str) -> Row:
    try:
        row = [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]
    except csv.Error:
        return [line]
    while row and not row[-1]:
        row.pop()
    if row[:2] == ["", ""] and line.startswith(2 * separator) and len(row) == 3:
        return [separator, row[2]]  # The separator as a token, which nobody quoted.
    return row


def _is_header(row: Row, tag_column: int | str | None) -> bool:
    if isinstance(tag_column, str) and not tag_column.isdecimal():
        return tag_column.casefold() in map(str.casefold, row)
    token, tag = _headed(row, _TOKEN_HEADERS), _headed(row, _TAG_HEADERS)
    # With only one known name, capitals may be a bare tag, as in "Sony LABEL" or "Word PRODUCT".
    if token is None:
        return tag is not None and tag > 0 and not row[tag].isupper()
    return tag is not None or not (len(row) == 1 or row[-1].isupper() or row[-1].isdecimal())


def _headed(header: Row | None, names: set[str]) -> int | None:
    plain = [re.sub(r"[\W_]", "", cell).casefold() for cell in header or ()]
    return next((at for at, name in enumerate(plain) if name in names), None)


def nearly_all(test: Callable[[Item], object], cells: Sequence[Item]) -> bool:
    return sum(map(bool, map(test, cells))) >= _NEARLY_ALL * len(cells)


def _outside_of(column: Sequence[str], beside_words: bool) -> str:
    """Beside bare labels, a dash or a zero shows tags only if the one other column has words."""
    if (tag := outside_in(column)) and nearly_all(lambda c: c == tag or parse_stack(c), column):
        return tag
    labels = [cell for cell in column if not may_be_outside(cell)]
    if beside_words and labels and "O" not in labels and all(map(_BARE_TAG.fullmatch, labels)):
        tags = list(set(column).difference(labels))
        if len(tags) == 1 and 2 * len(labels) <= len(column) and all(map(str.isupper, labels)):
            return tags[0]
    return "O"


def _begins_name(cell: str) -> bool:
    return cell.startswith(("B-", "B_")) or (cell.endswith(("-B", "_B")) and len(cell) > 3)


def _holds_tags(column: Sequence[str]) -> bool:
    if nearly_all(parse_stack, column):
        return True
    mostly_outside = column.count("O") >= _LEAST_OUTSIDE * len(column)
    return mostly_outside and nearly_all(_BARE_TAG.fullmatch, column)


def _are_only_tags(column: Sequence[str]) -> bool:
    """Stricter than `_holds_tags`, for a column where tokens usually stand."""
    cells = column[1:]  # The first may be a heading.
    return "O" in cells and any(map(_begins_name, column)) and nearly_all(parse_stack, cells)


def _holds_texts(table: _Table) -> bool:
    """Whether a row is a text. Its class may look like a tag, as the grades B and O do."""
    at = _headed(table.header, {"text"})
    cells = table.columns[at] if at is not None and at < len(table.columns) else ()
    return 2 * sum(" " in cell for cell in cells) > len(cells)


def holds_phrases(column: Sequence[str]) -> bool:
    labels = [stack[0].label for stack in map(parse_stack, column) if stack and stack[0].label]
    return 2 * sum(label in _PHRASE_LABELS for label in labels) > len(labels)


def _holds_numbers(column: Sequence[str]) -> bool:
    return nearly_all(str.isdecimal, column)


def _is_capitalised(tag: str) -> bool:
    return tag[:2].isupper() or tag[-2:] in ("-B", "-I") or parse_stack(tag) == UNKNOWN


def _marks_name(cell: str) -> bool:
    return parse_stack(cell) not in (OUTSIDE, UNKNOWN)


def _is_nested(inner: Sequence[str], outer: Sequence[str]) -> bool:
    """Whether a column holds names inside another's, and not a second opinion on the same ones."""
    pairs = [pair for pair in zip(inner, outer, strict=True) if _marks_name(pair[0])]
    inside = nearly_all(_marks_name, [other for _, other in pairs])
    repeated = 2 * sum(one == other for one, other in pairs) > sum(map(_marks_name, outer))
    return inner == outer or (inside and not repeated)
