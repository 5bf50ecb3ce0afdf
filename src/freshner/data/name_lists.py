"""Take in lists of names."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from freshner.errors import InputError
from freshner.io.reading.files import AnyPath
from freshner.io.reading.locations import files_at

logger = logging.getLogger(__name__)

NameLists = Mapping[str, Sequence[str]]  # Distinct names for each label.
NameSource = AnyPath | Iterable[str]  # A string by itself is a path.

_LONGEST_NAME = 300  # Characters. A longer line is running text.


def read_names(path: AnyPath, encoding: str | None = None) -> list[str]:
    """One name a line. Blank lines are skipped."""
    names = []
    for file in files_at(path, encoding):
        for number, line in file.lines():
            if "\t" in line.strip() or "\0" in line or len(line) > _LONGEST_NAME:
                raise InputError(
                    f"{line.strip()[:40]!r} is not a name. A list is plain text with one name a "
                    "line, and no other columns.",
                    file.place(number),
                )
            names.append(line.strip())
    if not any(names):
        raise InputError("holds no names. Write one name a line.", os.fspath(path))
    return [name for name in names if name]


def name_lists(sources: Mapping[str, NameSource]) -> dict[str, list[str]]:
    """Each label's distinct names, in the order given."""
    if not isinstance(sources, Mapping):
        raise InputError("`names` maps each label to its names, as in {'PER': 'people.txt'}.")
    lists = {label: _distinct(label, source) for label, source in sources.items()}
    times = Counter(name for names in lists.values() for name in names)
    if shared := [name for name, count in times.items() if count > 1]:
        logger.warning(
            "%d name(s), such as %r, are on several lists. Unless labelled text decides, each gets "
            "the first of its labels in the alphabet.",
            len(shared), shared[0],
        )  # fmt: skip
    return lists


def _distinct(label: str, source: NameSource) -> list[str]:
    if not isinstance(label, str) or not label.strip():
        raise InputError(f"{label!r} is not a label. Give each list one, such as PER.")
    names = read_names(source) if isinstance(source, str | os.PathLike) else list(source)
    if others := [name for name in names if not isinstance(name, str)]:
        raise InputError(f"the list for {label} holds {others[0]!r:.40}. Give only strings.")
    if distinct := list(dict.fromkeys(" ".join(name.split()) for name in names if name.strip())):
        return distinct
    raise InputError(f"the list for {label} is empty. Give it some names, or leave it out.")
