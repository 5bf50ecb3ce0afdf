"""The kinds of column file, and those that differ only a little from the plain one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.columns.conllu import Conllu
from freshner.io.columns.dialect import Dialect
from freshner.io.columns.layout import (
    DOCUMENT_MARKER,
    Layout,
    Row,
    column_named,
    nearly_all,
    rows_in,
    splits,
)
from freshner.io.columns.webanno import WebAnno
from freshner.io.parsing.tags import OUTSIDE, Tag, TaggedText, parse_stack


class LabelStudio(Dialect):
    """One marker opens the whole file, and a blank line follows each task."""

    marks_documents = False

    @classmethod
    def shows_in(cls, lines: Sequence[str]) -> bool:
        first, *rows = [line.split() for line in lines if line.strip()] or [[]]
        return (
            first == [DOCUMENT_MARKER, "-X-", "O"]
            and not any(DOCUMENT_MARKER in row for row in rows)
            and nearly_all(lambda row: row[-3:-1] == ["-X-", "_"], rows)
        )


class OntoNotes(Dialect):
    """CoNLL-2012. A name runs from `(PERSON*` to `*)`."""

    marker = re.compile(r'["\ufeff]*#begin document\b(?: \((.*)\);?(?: part (\w+))?)?')

    _open: list[str]  # The labels of the names that have begun, the outermost first.

    _WORD, _NAMES = 3, 10
    _BRACKETS = re.compile(r"(?=.*[*)])((?:\([^()*]+)*+)\*?(\)*)")
    _ESCAPES: Mapping[str, str] = {"/.": ".", "/?": "?", "/-": "-"} | dict(
        zip(["-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"], "()[]{}", strict=True)
    )

    @classmethod
    def shows_in(cls, lines: Sequence[str]) -> bool:
        def is_word(row: Row) -> object:
            is_numbered = len(row) > cls._NAMES and row[2].isdecimal()
            return is_numbered and cls._BRACKETS.fullmatch(row[cls._NAMES])

        rows = rows_in(lines)[1]
        return bool(rows) and nearly_all(is_word, rows)

    def add(self, row: Row, line: str, text: TaggedText) -> None:
        self._require(len(row) > max(self._WORD, self._column), line)
        if not (found := self._BRACKETS.fullmatch(cell := row[self._column])):
            raise InputError(f"{cell!r:.60} is not such as (PERSON*, * or *). Correct it.")
        opened = found[1].split("(")[1:]
        stack = (*map(Tag, self._open), *(Tag(label, opens=True) for label in opened))
        self._open += opened
        if len(found[2]) > len(self._open):
            raise InputError(f"{cell!r:.60} closes a name that is not open. Correct it.")
        if len(self._open) > limits.DEPTH:
            raise limits.too_deep(None)
        del self._open[len(self._open) - len(found[2]) :]
        word = row[self._WORD]
        text.add(self._ESCAPES.get(word, word), self._checked(stack) or OUTSIDE)

    def end_sentence(self, text: TaggedText) -> None:
        text.end_line()
        if labels := self._open:
            self._open = []
            raise InputError(f"the sentence ends inside a {labels[0]:.40}. Close it with *).")

    def fields(self, line: str) -> dict[str, str]:
        found = self.marker.match(line)
        return {"id": "/".join(filter(None, found.groups()))} if found and found[1] else {}

    def _layout(self, sample: Sequence[str]) -> Layout:
        (split, rows), choice = rows_in(sample), self._options.tag_column
        self._open = []
        self._column = column_named(choice or self._NAMES + 1, None, len(rows[0]), str(self._file))
        return Layout(split, self._NAMES + 1, self._WORD, self._column)


class Hipe(Dialect):
    """Historical newspapers. A blank line ends an article, and a flag in MISC a sentence."""

    marker = re.compile(r'"?# (?:\w++:)?document_id *+=')
    marks_documents = False

    _NAMES = "NE-COARSE-LIT"
    _FIELD = re.compile(r"# (?:\w++:)?(\w++) *+=(.*)")
    _NOT_OF_THE_ARTICLE = ("id", "date", "applicable_columns")

    @classmethod
    def shows_in(cls, lines: Sequence[str]) -> bool:
        return any(map(cls._header, lines))

    def add(self, row: Row, line: str, text: TaggedText) -> None:
        layout, names = self.layout, self._names
        if self._header(line):
            return  # It recurs where files were joined.
        # Empty cells at a row's end are not counted, and MISC may be one.
        is_whole = len(row) >= self._flags or line.count("\t") >= self._flags
        fits = is_whole and layout.fits(row) and len(row) <= len(names)
        if not fits or not parse_stack(row[self._column]):
            raise InputError(
                f"the row of {row[0]!r:.60} needs {len(names)} columns, with a tag such as B-pers "
                f"or O under {names[self._column]}. Correct it, or give `tag_column=`."
            )
        flags = row[self._flags] if self._flags < len(row) else ""
        if token := row[layout.token]:
            text.add(token, self._stack(row[self._column]), "" if "NoSpaceAfter" in flags else " ")
        if "EndOfSentence" in flags:
            text.end_sentence()

    def is_comment(self, line: str, in_sentence: bool) -> bool:
        return self.layout.split(line)[0].startswith("# ")

    def fields(self, line: str) -> dict[str, str]:
        found = line.startswith(("#", '"#')) and self._FIELD.match(self.layout.split(line)[0])
        return {found[1].replace("document_id", "id"): found[2].strip()} if found else {}

    def finished(self, document: Document, fields: Mapping[str, Any]) -> Document:
        meta = {key: value for key, value in fields.items() if key not in self._NOT_OF_THE_ARTICLE}
        return replace(document, id=fields.get("id"), meta=meta)

    def _layout(self, sample: Sequence[str]) -> Layout:
        top = next((at for at, line in enumerate(sample) if self._header(line)), None)
        if top is None:
            raise InputError(
                f"a HIPE file starts with the columns TOKEN and {self._NAMES}. "
                "For other column files, give `format='conll'`.",
                str(self._file),
            )
        self._names = names = self._header(sample[top])
        rows = [line for line in sample[top:] if line.strip() and not line.startswith("# ")]
        split = max(splits(rows), key=lambda split: len(split(sample[top])) == len(names))
        choice = self._NAMES if self._options.tag_column is None else self._options.tag_column
        self._column = column_named(choice, names, len(names), str(self._file))
        self._flags = names.index("MISC") if "MISC" in names else self._column
        token, header = names.index("TOKEN"), split(sample[top])
        return Layout(split, len(names), token, self._column, header=header, has_remarks=True)

    @classmethod
    def _header(cls, line: str) -> Row:
        """The names of the columns, or none if the line is not a header."""
        if cls._NAMES not in (line := line.upper()):
            return []
        names = [cell.strip('" \r\n\ufeff') for cell in re.split("[\t,;]", line.rstrip())]
        return names if "TOKEN" in names and cls._NAMES in names else []


DIALECTS: Sequence[type[Dialect]] = (Hipe, WebAnno, OntoNotes, Conllu, LabelStudio)


def dialect_of(lines: Sequence[str]) -> type[Dialect] | None:
    """The kind of a file that begins with these lines, unless it is plain."""
    return next((dialect for dialect in DIALECTS if dialect.shows_in(lines)), None)
