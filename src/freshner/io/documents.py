"""The many ways to hand documents to a function, brought down to one."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard, Union, overload

from freshner.document import Document, check_fit
from freshner.errors import InputError
from freshner.io.exports import ExportReader
from freshner.io.exports.wrappers import of_pair
from freshner.io.faults import Warnings
from freshner.io.label_map import LabelMap
from freshner.io.options import ReadOptions
from freshner.io.reading.files import AnyPath
from freshner.io.source import Source, read

if TYPE_CHECKING:
    from pandas import DataFrame

_Item: TypeAlias = AnyPath | Document | Source | Mapping[str, Any]
Documents: TypeAlias = Union[_Item, Iterable[_Item], "DataFrame"]

_NAMED = (str, os.PathLike, Source)


def documents_of(source: Documents) -> Iterable[Document]:
    """Lazy, and can be iterated again whenever `source` can. A string is a path, never a text."""
    if isinstance(source, Source | _Items):
        return source
    if isinstance(source, str | os.PathLike):
        return read(source)
    if _is_frame(source):
        return _Items(lambda: _rows(source), "row")
    items = [source] if isinstance(source, Document | Mapping) else source
    if not isinstance(items, Iterable) or isinstance(items, bytes):
        raise _unusable(source)
    if isinstance(items, Iterator):
        return iter(_Items(lambda: items, "item", once=True))
    if isinstance(items, list | tuple):  # So that a missing path is refused before work starts.
        if items and all(isinstance(item, str | os.PathLike) for item in items):
            return read(*items)
        items = [read(item) if isinstance(item, str | os.PathLike) else item for item in items]
    return _Items(lambda: items, "item")


def rereadable(source: Documents) -> Iterable[Document]:
    """Like `documents_of`, for work in several passes: a one-shot iterator is listed first."""
    return documents_of(list(source) if isinstance(source, Iterator) else source)


@overload
def relabelled(source: Documents, renames: LabelMap) -> Documents: ...
@overload
def relabelled(source: Documents | None, renames: LabelMap) -> Documents | None: ...
def relabelled(source: Documents | None, renames: LabelMap) -> Documents | None:
    """The same inputs, as lazy as they were, for a command that uses their labels: renamed."""
    if source is None:
        return None
    if _is_named(source) and not isinstance(documents_of(source), Source):
        return [_relabelled(item, renames) for item in source]
    is_files = isinstance(source, _NAMED) or _is_named(source)
    return _relabelled(source, renames) if renames or is_files else source


def _relabelled(source: Documents, renames: LabelMap) -> Any:
    if isinstance(whole := documents_of(source), Source):
        return whole.relabelled(renames)
    if isinstance(whole, Iterator):
        return map(renames, whole)
    return _Items(lambda: map(renames, whole), "item")


def _is_named(source: Documents) -> TypeGuard[Sequence[AnyPath | Source]]:
    return isinstance(source, list | tuple) and all(isinstance(item, _NAMED) for item in source)


def inputs_of(source: Documents) -> list[list[Document]]:
    """The documents of each file or folder that was named. Any others are one input."""
    if _is_named(source):
        return [documents for part in map(documents_of, source) for documents in inputs_of(part)]
    if not isinstance(whole := documents_of(source), Source):
        return [list(whole)]
    # Where there is nothing, the whole says why.
    return list(filter(None, map(list, whole.inputs))) or [list(whole)]


class _Items:
    """Documents, paths and records, in any mixture."""

    def __init__(self, items: Callable[[], Iterable[Any]], noun: str, once: bool = False) -> None:
        self._items = items
        self._noun = noun
        self._once = once
        self._warnings = Warnings()

    def __iter__(self) -> Iterator[Document]:
        records = ExportReader(ReadOptions(), "the records", self._warnings, self._records_ahead)
        for number, given in enumerate(self._items(), 1):
            item: Any = of_pair(given, "text")
            if isinstance(item, Document):
                if item.place is None:  # One that was read has been checked.
                    check_fit(item)
                yield item
            elif isinstance(item, Mapping):
                if document := records.document(dict(item), f"{self._noun} {number}"):
                    yield document
            elif isinstance(item, str | os.PathLike | Source):
                yield from documents_of(item)
            else:
                raise _unusable(item)
        records.finish()

    def _records_ahead(self) -> Iterable[object]:
        items = () if self._once else self._items()
        records = (of_pair(item, "text") for item in items)
        return (dict(record) for record in records if isinstance(record, Mapping))


def _is_frame(source: object) -> bool:
    pandas = sys.modules.get("pandas")  # Nobody holds a DataFrame without having imported it.
    return pandas is not None and isinstance(source, pandas.DataFrame)


def _rows(frame: "DataFrame") -> Iterator[dict[str, Any]]:
    """A record for each row, of plain Python values, without its missing cells.

    A missing text is an empty one, so that each document keeps its row's position.
    """
    keys = [str(column) for column in frame.columns]
    blank = {"text": ""} if "text" in keys else {}
    cells = frame.itertuples(index=False, name=None)
    for row, present in zip(cells, frame.notna().to_numpy(), strict=True):
        yield blank | {
            key: value.tolist() if hasattr(value, "tolist") else value
            for key, value, is_present in zip(keys, row, present, strict=True)
            if is_present
        }


def _unusable(value: object) -> InputError:
    return InputError(
        f"cannot take documents from {value!r:.60}. "
        "Give paths, Documents, records such as {'text': ...} or a DataFrame."
    )
