"""The user's table of `spelling,entity`, which overrules the merging."""

import csv
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from freshner.entities.keys import folded, key_of, words_of
from freshner.errors import InputError
from freshner.io.formats import xlsx
from freshner.io.reading.files import AnyPath, InputFile, inner_suffix
from freshner.io.reading.locations import files_at
from freshner.io.rows import TITLE_ROWS, Row
from freshner.text.typography import name_key

logger = logging.getLogger(__name__)

GivenAliases = AnyPath | Mapping[str, str]

SPELLING, ENTITY, LABEL = "spelling", "entity", "label"
# In the workbook, the entity that the merging chose. A row that still has it corrects nothing.
AUTOMATIC = "automatic"
AUTOMATIC_LABEL = "automatic label"  # That entity's, in a row that was corrected in an earlier run.

_SEPARATORS = ",;\t"
_SHAPE = 'Write spelling,entity as in Ike,Dwight Eisenhower or "Smith, Inc.",Smith.'


class Alias(NamedTuple):
    spelling: str
    entity: str
    label: str  # Chooses among entities that have the same spelling. It may be empty.
    automatic: str  # If not empty, only the entity with this name is meant.
    automatic_label: str  # If not empty, this chooses, and `label` is what the row came to.
    place: str


class Merge(NamedTuple):
    """A spelling, in an entity."""

    spelling: str
    entity: str
    label: str


@dataclass(frozen=True)
class Aliases:
    rows: Sequence[Alias] = ()

    @classmethod
    def of(cls, given: GivenAliases | None, encoding: str | None = None) -> "Aliases":
        if isinstance(given, str | os.PathLike):
            rows = [row for file in files_at(given, encoding) for row in _aliases_in(file)]
        elif isinstance(given, Mapping | None):
            pairs = (given or {}).items()
            rows = [_alias("the aliases", {SPELLING: a, ENTITY: b}) for a, b in pairs]
        else:
            raise InputError(
                f"aliases must be a path, or like {{'Ike': 'Eisenhower'}}, not {given!r:.60}."
            )
        return cls([row for row in rows if row.entity != row.automatic])

    def overruled(self, merges: Sequence[Merge]) -> dict[int, tuple[str, str]]:
        """The new entity and label of each merge that changes. `merges` has the largest first.

        An entity's other spellings go where its name goes, unless they have rows too. An entity
        that is asked for by another of its spellings takes that for its name.
        """
        if not self.rows:
            return {}
        keys = [name_key(merge.spelling) for merge in merges]
        rows = self._matches(merges, keys)
        asked = {at: _chosen(merges[at], fitting) for at, fitting in rows.items()}
        settled = {at: r.label for at, (r, *_) in rows.items() if r.automatic_label and r.label}
        moved = {merges[at][1:]: to for at, to in asked.items() if _is_name(merges[at])}
        homes = _homes(merges, keys, asked)
        for at, to in asked.items():  # A spelling that is to be an entity's name is its home.
            if keys[at] == name_key(to) and (at in settled or not homes[keys[at]]):
                homes[keys[at]].insert(0, Merge(to, to, settled.get(at, merges[at].label)))
        targets = {}
        for at, to in asked.items():
            found, label = homes.get(name_key(to), []), settled.get(at, merges[at].label)
            home = next((h for h in found if h.label == label), next(iter(found), None))
            targets[at] = to, home.label if home else label
            if home:
                moved.setdefault(home[1:], to)
        labels = {
            merges[at][1:]: label for at, (_, label) in targets.items() if _is_name(merges[at])
        }
        return {
            at: (moved[merge[1:]], labels.get(merge[1:], merge.label))
            for at, merge in enumerate(merges)
            if merge[1:] in moved
        } | targets

    def _matches(self, merges: Sequence[Merge], keys: Sequence[str]) -> dict[int, list[Alias]]:
        """A row that fits no spelling to the letter is for those that differ in case or marks."""
        exact: dict[str, list[int]] = defaultdict(list)
        for at, key in enumerate(keys):
            exact[key].append(at)
        loose: dict[str, list[int]] = defaultdict(list)
        if any(name_key(row.spelling) not in exact for row in self.rows):
            for key, places in exact.items():
                loose[_loose(key)] += places
        rows: dict[int, list[Alias]] = defaultdict(list)
        unused = []
        for row in self.rows:
            places = exact.get(name_key(row.spelling)) or loose.get(_loose(row.spelling), [])
            meant = [at for at in places if row.automatic in ("", merges[at].entity)]
            label = row.automatic_label or row.label
            for at in [at for at in meant if merges[at].label == label] or meant:
                rows[at].append(row)
            unused += [row] * (not places)
        if unused:
            logger.warning(
                "%s: no name in the text is spelled %r. Such aliases, which change nothing: %d.",
                unused[0].place, unused[0].spelling, len(unused),
            )  # fmt: skip
        return rows


def _is_name(merge: Merge) -> bool:
    return merge.spelling == merge.entity


def _loose(text: str) -> str:
    return key_of(folded(words_of(text)))


def _homes(
    merges: Sequence[Merge], keys: Sequence[str], asked: Mapping[int, str]
) -> dict[str, list[Merge]]:
    """Where each spelling is that has no row. The entities that it names come first."""
    homes: dict[str, list[Merge]] = defaultdict(list)
    for at in sorted(range(len(merges)), key=lambda at: not _is_name(merges[at])):
        if at not in asked or (_is_name(merges[at]) and asked[at] == merges[at].entity):
            homes[keys[at]].append(merges[at])
    return homes


def _chosen(merge: Merge, rows: Sequence[Alias]) -> str:
    """A surname has a row for each of its bearers, and then each mention stays with its own."""
    entities = list(dict.fromkeys(row.entity for row in rows))
    if len(entities) > 1 and merge.entity not in entities:
        raise InputError(
            f"{merge.spelling!r} is both {entities[0]!r} and {entities[1]!r}. Keep one.",
            rows[-1].place,
        )
    return entities[0] if len(entities) == 1 else merge.entity


def _aliases_in(file: InputFile) -> Iterator[Alias]:
    """A header may be left out. With one, the columns may be in any order, among others."""
    tables = _sheets(file) if inner_suffix(file.path) in xlsx.SUFFIXES else [_table(file)]
    headed = [(rows, at) for rows in tables if (at := _header(r for _, r in rows)) is not None]
    if not headed and len(tables) != 1:
        raise InputError(f"has no sheet with the columns spelling and entity. {_SHAPE}", str(file))
    for rows, at in headed or [(tables[0], -1)]:
        header = _headings(rows[at][1]) if headed else [SPELLING, ENTITY]
        for place, cells in rows[at + 1 :]:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise InputError(f"{cells!r:.80} has too many cells. {_SHAPE}", place)
            if _headings(cells) != header:
                yield _alias(place, dict(zip(header, cells, strict=False)))


def _alias(place: str, row: Mapping[str, object]) -> Alias:
    cells = [
        row.get(column, "") for column in (SPELLING, ENTITY, LABEL, AUTOMATIC, AUTOMATIC_LABEL)
    ]
    spelling, entity, label, automatic, automatic_label = (
        " ".join(cell.split()) if isinstance(cell, str) else "" for cell in cells
    )
    if not spelling or not entity:
        raise InputError(f"{cells[:2]!r:.80} is not a spelling and an entity. {_SHAPE}", place)
    return Alias(spelling, entity, label, automatic, automatic_label, place)


def _headings(row: Row) -> list[str]:
    return [cell.strip("\ufeff").strip().casefold() for cell in row]


def _header(rows: Iterable[Row]) -> int | None:
    found = (at for at, row in enumerate(rows) if {SPELLING, ENTITY} <= {*_headings(row)})
    return next((at for at in islice(found, 1) if at < TITLE_ROWS), None)


def _sheets(file: InputFile) -> list[list[tuple[str, Row]]]:
    return [
        [
            (f"{file}, sheet {name!r}, row {number}", row)
            for number, row in enumerate(rows, 1)
            if any(map(str.strip, row))
        ]
        for name, rows in xlsx.sheets_in(file).items()
    ]


def _table(file: InputFile) -> list[tuple[str, Row]]:
    """The separator is the one that gives a header, or else two cells in the most rows."""
    lines = [line for _, line in file.lines()]

    def fit(separator: str) -> tuple[bool, int]:
        rows = [next(csv.reader([line[:1000]], delimiter=separator), []) for line in lines[:200]]
        return _header(rows) is not None, sum(len(row) == 2 for row in rows)

    separator = max(reversed(_SEPARATORS), key=fit)  # Names hold commas more often than tabs.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [(file.place(reader.line_num), row) for row in reader if any(map(str.strip, row))]
    except csv.Error as error:
        raise InputError(f"is not CSV: {error}. {_SHAPE}", file.place(reader.line_num)) from None
