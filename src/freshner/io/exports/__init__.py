"""Records of any tool's shape, from JSON, a table or a caller, made into documents."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Protocol

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.exports import doccano, hf, label_studio, offsets, prodigy
from freshner.io.exports.wrappers import unwrapped
from freshner.io.faults import Warnings
from freshner.io.options import ReadOptions
from freshner.io.parsing.records import Export, Record, RecordReader

Placed = Callable[[], Iterable[tuple[str, object]]]  # A file's records, each after its place.


class Shape(Protocol):
    """What knows one tool's records."""

    @property
    def KEYS(self) -> frozenset[str]:  # noqa: N802 (in a module, it is a constant.)
        """A record with none of these is not the tool's."""

    def claims(self, record: Record, export: Export) -> bool: ...

    def native(self, record: Record, export: Export, place: str) -> Record | None:
        """The same in native shape, or None if the record is not data."""


SHAPES: dict[str, Shape] = {
    "label-studio": label_studio,
    "prodigy": prodigy,
    "hf": hf,
    "doccano": doccano,
}
ANNOTATION_KEYS = frozenset().union(*(shape.KEYS for shape in SHAPES.values()))
# These have no name for `format`, since their keys leave no doubt.
_ALL_SHAPES: list[Shape] = [*SHAPES.values(), *offsets.VARIANTS.values()]
_ALL_KEYS = frozenset().union(*(shape.KEYS for shape in _ALL_SHAPES))


def documents_in(
    records: Placed, options: ReadOptions, origin: str, warnings: Warnings
) -> Iterator[Document]:
    def each() -> Iterator[tuple[str, object]]:
        return unwrapped(records(), options.text_field or "text")

    reader = ExportReader(options, origin, warnings, lambda: (record for _, record in each()))
    for place, record in each():
        try:
            document = reader.document(record, place)
        except InputError as error:
            warnings.skip(error)
        except RecursionError:  # What JSON could just be parsed from may be too deep to show.
            warnings.skip(limits.too_deep(place))
        else:
            if document is not None:
                yield document
    reader.finish()


class ExportReader:
    """Tells each record's shape by its keys, unless `format` names it. Call `finish` at the end."""

    def __init__(
        self,
        options: ReadOptions,
        origin: str,
        warnings: Warnings,
        ahead: Callable[[], Iterable[object]],
    ) -> None:
        """`ahead` gives the same records afresh from the start. It is called only in doubt."""
        self._origin = origin
        self._warnings = warnings
        self._export = Export(options, ahead)
        self._named = SHAPES.get(options.format or "")
        self._keys = frozenset() if options.format == "jsonl" else _ALL_KEYS
        self._reader = RecordReader(options, origin, warnings, self._native_ahead)

    def document(self, record: object, place: str) -> Document | None:
        if isinstance(record, dict) and (self._named or not self._keys.isdisjoint(record)):
            record = self._native(record, self._export, place)
            if record is None:
                return None
        return self._reader.document(record, place, self._export.counts_utf16)

    def finish(self) -> None:
        self._reader.finish()
        for remark, count in self._export.remarks.items():
            self._warnings.give(f"{remark}: {count}.", self._origin)

    def _native(self, record: Record, export: Export, place: str) -> Record | None:
        if self._named:
            return self._named.native(record, export, place)
        for shape in _ALL_SHAPES:
            if not shape.KEYS.isdisjoint(record) and shape.claims(record, export):
                return shape.native(record, export, place)
        return record

    def _native_ahead(self) -> Iterator[object]:
        uncounted = Export(self._export.options, self._export.ahead)
        for record in uncounted.ahead():
            if isinstance(record, dict):
                with suppress(InputError):  # It is reported in its turn.
                    yield self._native(record, uncounted, self._origin)
