"""What the lines of a column file mean. This is the plain kind, and `standards` has the others."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.io.columns.layout import DOCUMENT_MARKER, Layout, Row, layout_of
from freshner.io.columns.tokens import spelling_of
from freshner.io.options import ReadOptions
from freshner.io.parsing.label_case import LabelCase
from freshner.io.parsing.spans import trimmed
from freshner.io.parsing.tags import (
    OUTSIDE,
    UNKNOWN,
    Stack,
    Tag,
    TaggedText,
    numbered_tag,
    parse_stack,
)
from freshner.io.reading.files import InputFile

MARKER = re.compile(rf'[\s"\ufeff]*{DOCUMENT_MARKER}|"?# ?newdoc\b(?!"?\t\S)')
FIELD = re.compile(r"# ?([^\W\d][\w:. -]{0,80}?) {1,80}= *+(.*\S|)\s*+")

_REMEMBERED = 4096  # Spellings of tags.


class Dialect:
    """Reads one file. Its errors have no place, which the reader adds."""

    marker = MARKER  # A line that starts a document.
    marks_documents = True  # If not, a blank line ends one, even in a file that has markers.
    unknown_tags = "tokens tagged _ are neither scored nor learned from. O means no name."

    def __init__(self, file: InputFile, options: ReadOptions, sample: Sequence[str]) -> None:
        self._file = file
        self._options = options
        self._case = LabelCase(options.map)
        self._stacks: dict[str, Stack] = {}
        self.empty_rows = 0
        self.layout = self._layout(sample)
        self._spelling = spelling_of(self.layout.tokens or ["word"])

    @classmethod
    def shows_in(cls, lines: Sequence[str]) -> bool:
        """Whether a file that begins so is surely of this kind."""
        return False

    def add(self, row: Row, line: str, text: TaggedText) -> None:
        layout, spelling = self.layout, self._spelling
        if spelling.has_spaces and len(row) == layout.width - 1 and line[0].isspace():
            row = ["", *row]  # The space was taken for a separator.
        self._require(layout.fits(row), line)
        stack = UNKNOWN if layout.tag is None else self._stack(row[layout.tag])
        if token := spelling.token(row[layout.token].strip()) or " " * spelling.has_spaces:
            text.add(token, stack, spelling.gap if len(token) == 1 else " ")
        else:
            self.empty_rows += 1

    def end_sentence(self, text: TaggedText) -> None:
        text.end_line()

    def is_comment(self, line: str, in_sentence: bool) -> bool:
        """`#` may also be a token, or begin a hashtag."""
        layout = self.layout
        row, line = layout.split(line), layout.unquoted(line)
        if not line.startswith("#"):
            return False
        if FIELD.fullmatch(line) or layout.token > 0:  # In the second case, no token starts a line.
            return True
        if layout.tag is None:
            return line.startswith("# ") and len(line.split()) > 1
        spelling = row[layout.tag] if layout.fits(row) else ""
        numbered = self._options.tag_names and spelling.isdecimal()
        if parse_stack(spelling) or spelling in (layout.outside, *layout.bare_labels) or numbered:
            return False
        return line.startswith("# ") or not in_sentence

    def fields(self, line: str) -> dict[str, str]:
        """What a comment or a marker says of the next document."""
        found = FIELD.fullmatch(self.layout.unquoted(line))
        return {found[1]: found[2]} if found else {}

    def hear(self, comment: str) -> None:
        """For a dialect whose rows depend on the comments above them."""

    def finished(self, document: Document, fields: Mapping[str, Any]) -> Document:
        if not self._spelling.has_spaces:
            return document
        text, spans = document.text, document.spans
        names = ((*trimmed(text, span.start, span.end), span.label) for span in spans or ())
        spans = spans and [Span(start, end, label) for start, end, label in names if start < end]
        return replace(document, spans=spans, tokens=None)

    def _layout(self, sample: Sequence[str]) -> Layout:
        return layout_of(sample, self._options, str(self._file))

    def _require(self, fits: bool, line: str) -> None:
        if not fits:
            raise InputError(
                f"the row {line.strip()!r:.80} does not have as many columns as the others "
                f"({self.layout.width}). Give each token its tag. If a token has spaces, part "
                "columns by tabs."
            )

    def _stack(self, spelling: str) -> Stack:
        if (stack := self._stacks.get(spelling)) is None:
            stack = self._checked(self._parsed(spelling))
            if len(self._stacks) < _REMEMBERED:
                self._stacks[spelling] = stack
        return stack

    def _checked(self, stack: Stack) -> Stack:
        for tag in stack:
            if tag.label and self._options.wants_labels:
                self._case.check(tag.label)
        return self._case.unified(stack)

    def _parsed(self, spelling: str) -> Stack:
        layout, names = self.layout, self._options.tag_names
        if spelling == layout.outside and not (names and spelling.isdecimal()):
            return OUTSIDE
        if spelling.isdecimal():
            return numbered_tag(spelling, names)
        if spelling not in layout.bare_labels and (stack := parse_stack(spelling)):
            return stack
        if spelling and layout.bare_labels:
            return (Tag(spelling),)
        raise InputError(
            f"{spelling!r:.60} is not a tag such as B-PER, I-PER or O. "
            "Correct it, or name another column with `tag_column=`."
        )
