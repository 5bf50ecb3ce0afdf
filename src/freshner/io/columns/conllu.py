"""CoNLL-U, and CoNLL-U Plus, whose first line names the columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from freshner.errors import InputError
from freshner.io.columns.dialect import Dialect
from freshner.io.columns.layout import (
    Layout,
    Row,
    column_named,
    holds_phrases,
    nearly_all,
    rows_in,
)
from freshner.io.parsing.tags import OUTSIDE, UNKNOWN, Stack, Tag, TaggedText, parse_stack

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_DECLARED = re.compile(r'"?# *global\.columns *= *([^"]*)')
_ID = re.compile(r"[0-9]{1,9}(?:-([0-9]{1,9})|(\.)[0-9]+)?")
_HEAD = 6
_NAMES_COLUMN = re.compile(r"(?i)(?:.*:)?(?:NER?|NAMED_?ENTITY|ENTITY)(?:[_-]?TAGS?)?")
_NAMES_KEYS = ("name", "ne", "ner")
# Names may be numbered in place of B and I. Plus has `1:PER` and then `1`; NameTag has `PER_1`.
_NUMBERED_FIRST = re.compile(r"([0-9]+)(?::([^;]+))?(?:;|$)")
_NUMBERED_LAST = re.compile(r"([^-]+)_([0-9]+)(?:-|$)")


class _Word(NamedTuple):
    form: str
    stack: Stack
    gap: str


class Conllu(Dialect):
    _range: list[_Word]  # The row of a range, and its words so far.

    @classmethod
    def shows_in(cls, lines: Sequence[str]) -> bool:
        if _declared(lines):
            return True
        rows = rows_in(lines)[1]
        return bool(rows) and _is_word(rows[0]) and nearly_all(_is_word, rows)

    def add(self, row: Row, line: str, text: TaggedText) -> None:
        layout = self.layout
        self._require(layout.fits(row) and len(row) > (self._misc or 0), line)
        if not (found := _ID.fullmatch("0" if self._id is None else row[self._id])):
            raise InputError(f"the row {line.strip()!r:.80} has no ID such as 1 or 1-2. Add it.")
        if found[2]:  # A word that is understood, and not written.
            return
        misc = "" if self._misc is None else row[self._misc]
        gap = "" if "SpaceAfter=No" in misc else " "
        word = _Word(row[layout.token], self._tags(row, misc, is_range=bool(found[1])), gap)
        if not word.form:
            self.empty_rows += 1
        elif found[1]:
            self._require_no_range()
            self._range, self._last_of_range = [word], found[1]
        elif not self._range:
            text.add(*word)
        else:
            self._range.append(word)
            if found[0] == self._last_of_range:
                words, self._range = self._range, []
                for each in _as_written(*words):
                    text.add(*each)

    def end_sentence(self, text: TaggedText) -> None:
        self._numbered.clear()
        text.end_line()
        self._require_no_range()

    def is_comment(self, line: str, in_sentence: bool) -> bool:
        return self.layout.token > 0 or super().is_comment(line, in_sentence)

    def _layout(self, sample: Sequence[str]) -> Layout:
        names, (split, rows) = _declared(sample) or _COLUMNS.split(), rows_in(sample)
        if "FORM" not in names:
            raise InputError("global.columns names no FORM, so there is no text.", str(self._file))
        self._id, self._misc = (names.index(n) if n in names else None for n in ("ID", "MISC"))
        self._range = []
        self._last_of_range = ""
        self._numbered: dict[str, str] = {}  # The labels of the sentence's numbered names.
        token, choice = names.index("FORM"), self._options.tag_column
        width = max([len(names), *map(len, rows[:1])])
        is_key = isinstance(choice, str) and not choice.isdecimal() and choice.upper() not in names
        tag = None if is_key else self._column_of_tags(names, width, rows)
        self._key = None
        if tag is None or tag == self._misc:
            every_row = (split(line) for _, line in self._file.lines() if line[0] != "#")
            with self._file.text():  # A pipe lends a second reader only its opening.
                self._key, tag = self._key_of_tags(every_row, str(choice) if is_key else None), None
        if choice is not None and tag is None and self._key is None:
            raise InputError(
                f"no word has a tag under {choice!r}. `tag_column=` takes a key in MISC, or one of "
                f"{', '.join(names)}.",
                str(self._file),
            )
        return Layout(split, width, token, tag, outside="*")

    def _column_of_tags(self, names: Row, width: int, rows: Sequence[Row]) -> int | None:
        if (choice := self._options.tag_column) is not None:
            return column_named(choice, names, width, str(self._file))
        found = [at for at, name in enumerate(names) if _NAMES_COLUMN.fullmatch(name)] or [
            at
            for at in range(width)
            if names[at : at + 1] not in (["FORM"], ["LEMMA"])
            and _holds_names([row[at] for row in rows if at < len(row)])
        ]
        if len(found) > 1:
            raise InputError(
                f"columns {' and '.join(str(at + 1) for at in found)} hold different tags. "
                "Choose one with `tag_column=`.",
                str(self._file),
            )
        return found[0] if found else None

    def _key_of_tags(self, rows: Iterable[Row], chosen: str | None) -> str | None:
        """The whole file may have to be searched, since only the words of names need the key."""
        if (at := self._misc) is None:
            return None
        keys = (chosen.casefold(),) if chosen else _NAMES_KEYS
        other = None
        for key, value in (pair for row in rows if at < len(row) for pair in _pairs(row[at])):
            if key.casefold() in keys or not (chosen or key or not value.startswith("B-")):
                return key
            if not chosen and (key == "Entity" or _holds_names([value], "B-")):
                other = other or key
        if other:
            self._file.warn(
                f"{other!r} in MISC may hold names, but is not read. If it has tags such as B-PER, "
                f"give `tag_column={other!r}`."
            )
        return None

    def _tags(self, row: Row, misc: str, is_range: bool) -> Stack:
        if self.layout.tag is not None:
            spelling = row[self.layout.tag]
        elif self._key is None:
            return UNKNOWN
        else:
            spelling = next((v for key, v in _pairs(misc) if key == self._key and v != "_"), "O")
        if is_range and spelling == "_":
            return OUTSIDE
        if spelling == "*" or parse_stack(spelling):
            return self._stack(spelling)
        pairs = [(n, label) for label, n in _parts(_NUMBERED_LAST, spelling)]
        if pairs := pairs or _parts(_NUMBERED_FIRST, spelling):
            return self._checked(tuple(self._numbered_tag(*pair) for pair in pairs))
        return self._checked((Tag(spelling),)) if spelling.isalpha() else self._stack(spelling)

    def _numbered_tag(self, number: str, label: str) -> Tag:
        if number in self._numbered:
            return Tag(self._numbered[number])
        if not label:
            raise InputError(f"the name {number} has no label. Write {number}:PER where it begins.")
        self._numbered[number] = label
        return Tag(label, opens=True)

    def _require_no_range(self) -> None:
        if words := self._range:
            self._range = []
            raise InputError(
                f"the range of {words[0].form!r:.60} lacks its word {self._last_of_range}. Add it."
            )


def _as_written(whole: _Word, *words: _Word) -> list[_Word]:
    """Words that spell their range stay apart, as in "Ana's". Others are one token, as in "del"."""
    named = [word.stack for word in (whole, *words) if word.stack[0].label]
    if "".join(word.form for word in words) == whole.form and not whole.stack[0].label:
        return [*(word._replace(gap="") for word in words[:-1]), words[-1]._replace(gap=whole.gap)]
    opened = (tag for stack in named[1:] for tag in stack if tag.opens)
    return [whole._replace(stack=(*named[0], *opened) if named else words[0].stack)]


def _declared(lines: Sequence[str]) -> Row:
    found = next(filter(None, map(_DECLARED.match, lines)), None)
    return re.findall(r"[^\s,;]+", found[1].upper()) if found else []


def _is_word(row: Row) -> bool:
    is_wide = len(row) >= len(_COLUMNS.split())
    return is_wide and bool(_ID.fullmatch(row[0])) and (row[_HEAD] == "_" or row[_HEAD].isdecimal())


def _holds_names(cells: Sequence[str], sign: str | tuple[str, ...] = ("B-", "I-", "S-")) -> bool:
    return (
        any(cell.startswith(sign) for cell in cells)
        and nearly_all(lambda cell: cell == "*" or parse_stack(cell), cells)
        and not holds_phrases(cells)
    )


def _pairs(misc: str) -> Iterator[tuple[str, str]]:
    """Each key and its value. A value that stands alone has the empty key."""
    for item in misc.split("|"):
        key, equals, value = item.partition("=")
        yield (key, value) if equals else ("", item)


def _parts(pattern: re.Pattern[str], spelling: str) -> list[tuple[str, str]]:
    """The groups of each match, if the matches are all that there is."""
    parts, at = [], 0
    while found := pattern.match(spelling, at):
        parts.append((found[1], found[2] or ""))
        at = found.end()
    return parts if at == len(spelling) else []
