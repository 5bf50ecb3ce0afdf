"""Take in a list of fixes."""

import csv
import logging
import os
from collections.abc import Collection, Iterator, Mapping

from freshner.errors import InputError
from freshner.io import Documents, Source
from freshner.io.reading.files import AnyPath, InputFile
from freshner.io.reading.locations import files_at
from freshner.text.typography import name_key

logger = logging.getLogger(__name__)

Fixes = AnyPath | Mapping[str, str]

NEVER = "O"  # The label of what is never a name.

_HEADER = ["name", "label"]
_SEPARATORS = ",;\t"
_SHAPE = f'Write name,label as in Porto,LOC or "Smith, Inc.",ORG. The label {NEVER} means never.'


def fixes_in(source: Fixes, known_labels: Collection[str], text: Documents) -> dict[str, str]:
    """Each name's label, from a mapping or from a CSV file in the encoding of `text`."""
    if isinstance(source, str | os.PathLike):
        encoding = text.options.encoding if isinstance(text, Source) else None
        rows = [row for file in files_at(source, encoding) for row in _rows(file)]
    else:
        rows = [("the fixes", [name, label]) for name, label in source.items()]
    fixes: dict[str, str] = {}
    for place, cells in rows:
        if len(cells) != 2 or not all(isinstance(cell, str) and cell.strip() for cell in cells):
            raise InputError(f"{cells!r:.60} is not a name and a label. {_SHAPE}", place)
        name, label = name_key(cells[0]), cells[1].strip()
        if fixes.setdefault(name, label) != label:
            raise InputError(f"{name!r} is both {fixes[name]} and {label}. Keep one.", place)
    if new := sorted({*fixes.values()} - {*known_labels, NEVER}):
        logger.warning(
            "The fixes bring labels that the model lacks: %s. It has %s, and the letter %s means "
            "never a name.",
            ", ".join(new[:10]), ", ".join(known_labels), NEVER,
        )  # fmt: skip
    return fixes


def _rows(file: InputFile) -> Iterator[tuple[str, list[str]]]:
    """A header may be left out. With one, the columns may be in any order, among others."""
    lines = [line for _, line in file.lines()]
    first = next((line for line in lines if line.strip()), "")
    separator = max(_SEPARATORS, key=first.rfind)  # A name may hold another, but not a label.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    header: list[str] = []
    try:
        for cells in reader:
            folded = [cell.strip().lower() for cell in cells]
            if not header and set(_HEADER) <= set(folded):
                header = folded
            elif any(folded):
                if len(cells) == len(header):
                    cells = [cells[header.index(column)] for column in _HEADER]
                yield file.place(reader.line_num), cells
    except csv.Error as error:
        raise InputError(f"is not CSV: {error}. {_SHAPE}", file.place(reader.line_num)) from None
