"""WebAnno TSV 3, which INCEpTION writes too. A file is a document, and its header lists layers."""

import re
from collections.abc import Sequence

from freshner.document import Offsets
from freshner.errors import InputError
from freshner.io.columns.dialect import Dialect
from freshner.io.columns.layout import Layout, Row, column_named, rows_in
from freshner.io.parsing.tags import OUTSIDE, UNKNOWN, Tag, TaggedText

_LAYER = re.compile(r'"?#T_SP=([\w.|:]*)')
_OFFSETS = re.compile(r"([0-9]{1,12})-([0-9]{1,12})")
_STACKED = re.compile(r"(?:\\.|[^|])+")
_NUMBERED = re.compile(r"(.*?)(?<!\\)\[([0-9]+)\]")
_ESCAPE = re.compile(r"\\([][|_;*\\tnrf]|->)")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f"}
_BLANK = re.compile(r"\s*")
_TEXT = "#Text="
_FIRST_COLUMNS = ("number", "offsets", "token")
_BUILT_IN = ("de.tudarmstadt.", "org.dkpro.")  # Parts of speech, lemmas and the like.


class WebAnno(Dialect):
    marker = re.compile(r'["\ufeff]*#FORMAT=WebAnno TSV 3')
    unknown_tags = "names without a label are neither scored nor learned from."

    @classmethod
    def shows_in(cls, lines: Sequence[str]) -> bool:
        return any(map(cls.marker.match, lines))

    def add(self, row: Row, line: str, text: TaggedText) -> None:
        self._require(self.layout.fits(row), line)
        if not (found := _OFFSETS.fullmatch(row[1])):
            raise InputError(f"{row[1]!r:.60} is not a pair of offsets such as 0-4. Correct it.")
        start, end = int(found[1]), int(found[2])
        tag = self.layout.tag
        names = [] if tag is None else list(map(self._name, _STACKED.findall(row[tag])))
        if "." not in row[0]:
            is_known = tag is not None and all(label != "" for label, _ in names)
            self._token = _unescaped(row[2])
            if not self._token:
                raise InputError(f"the row {row[0]:.20} has no token. Correct it.")
            gap = self._gap(start)
            text.gap = gap if text.in_sentence else text.gap
            text.add(self._token, OUTSIDE if is_known else UNKNOWN)
            self._offsets, part = (start, end), (0, len(self._token))
        elif text.in_sentence and self._offsets[0] <= start <= end <= self._offsets[1]:
            part = self._part(start, end)
        else:
            raise InputError(f"the part {row[0]:.20} lies outside the token above it. Correct it.")
        for label, number in names:
            if label and part[0] < part[1]:
                text.mark(number or (row[0], label), label, part)

    def hear(self, comment: str) -> None:
        """A sentence of several lines has a comment for each."""
        if (line := self.layout.unquoted(comment)).startswith(_TEXT):
            self._lines.append(_unescaped(line.removeprefix(_TEXT).rstrip("\t\r\n")))

    def _layout(self, sample: Sequence[str]) -> Layout:
        self._lines: list[str] = []
        self._sentence, self._reached = "", 0
        self._token, self._offsets = "", (0, 0)
        layers = dict.fromkeys(found[1] for found in map(_LAYER.match, sample) if found)
        columns = [
            (layer, feature)
            for layer, *features in (each.split("|") for each in layers)
            for feature in list(filter(None, features)) or [""]
        ]
        names = [*_FIRST_COLUMNS, *(f"{_short(a)}.{b}".rstrip(".") for a, b in columns)]
        if (choice := self._options.tag_column) is not None:
            tag: int | None = column_named(choice, names, len(names), str(self._file))
        elif len(found := _columns_of_labels(columns)) > 1:
            raise InputError(
                "several columns may hold the labels. Choose one with `tag_column=`: "
                f"{', '.join(names[at] for at in found)}.",
                str(self._file),
            )
        else:
            tag = found[0] if found else None
        # A layer without features marks its names with `*`, and is itself their label.
        self._starred = names[tag] if tag and "." not in names[tag] else ""
        rows = [line for line in sample if line.lstrip('"')[:1].isdecimal()]
        return Layout(rows_in(rows)[0], len(names), 2, tag, has_remarks=True)

    def _name(self, spelling: str) -> tuple[str | None, str | None]:
        """Its label and its number. The label is None for no name, and empty if none was chosen."""
        found = _NUMBERED.fullmatch(spelling)
        label, number = found.groups() if found else (spelling, None)
        if label in ("_", "*"):
            return None if label == "_" else self._starred, number
        return self._checked((Tag(_unescaped(label)),))[0].label, number

    def _gap(self, start: int) -> str:
        """The whitespace before the token, as the comment has it, or else as the offsets show."""
        if self._lines:
            self._sentence, self._reached, self._lines = "\n".join(self._lines), 0, []
        blank = _BLANK.match(self._sentence, self._reached)
        if blank and self._sentence.startswith(self._token, blank.end()):
            self._reached = blank.end() + len(self._token)
            return blank[0]
        self._sentence = ""
        return " " * (start > self._offsets[1])

    def _part(self, start: int, end: int) -> Offsets:
        """Where a part lies in its token. The file counts UTF-16 units."""
        units = self._token.encode("utf-16-le", "surrogatepass")
        first, last = (
            len(units[: 2 * (at - self._offsets[0])].decode("utf-16-le", "replace"))
            for at in (start, end)
        )
        return first, last


def _columns_of_labels(columns: Sequence[tuple[str, str]]) -> list[int]:
    """The built-in layer of names, or else the project's own layers."""
    numbered = dict(enumerate(columns, len(_FIRST_COLUMNS)))
    found = [at for at, (layer, _) in numbered.items() if _short(layer) == "NamedEntity"]
    found = found or [at for at, (layer, _) in numbered.items() if not layer.startswith(_BUILT_IN)]
    found = [at for at in found if numbered[at][1] != "identifier"]
    if len({numbered[at][0] for at in found}) > 1:
        return found
    return [at for at in found if numbered[at][1].casefold() in ("value", "label")] or found


def _short(layer: str) -> str:
    return layer.rpartition(".")[2]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: _CONTROLS.get(found[1], found[1]), text)
