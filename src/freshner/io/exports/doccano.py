"""doccano's JSON Lines. Where the text and the names are has changed from version to version.

{"text": ..., "label": [[0, 8, "PER"]]}
{"data": ..., "labels": [[0, 8, "PER"]]}
{"text": ..., "entities": [{"start_offset": 0, "end_offset": 8, "label": "PER"}]}

Its offsets count UTF-16 units. Scripts write the same keys with code points, but no `Comments`.
"""

from collections.abc import Iterable, Iterator

from freshner.document import Document
from freshner.errors import InputError
from freshner.io.parsing.provenance import marks_of
from freshner.io.parsing.records import Export, Record, fields_of, json_line
from freshner.io.parsing.spans import in_utf16

_NAME_KEYS = ("entities", "label", "labels", "annotations")
_BOOKKEEPING = ("Comments", "comments", "relations", "annotation_approver")

KEYS = frozenset(_NAME_KEYS)


def claims(record: Record, export: Export) -> bool:
    return record.get("spans") is None and _key_of_names(record, export) is not None


def native(record: Record, export: Export, place: str) -> Record:
    if export.text_key not in record and isinstance(record.get("data"), str):
        record[export.text_key] = record.pop("data")
    export.counts_utf16 = "Comments" in record or export.options.format == "doccano"
    if key := _key_of_names(record, export):
        record["spans"] = [_span(name, place) for name in record.pop(key)]
    for key in _BOOKKEEPING:
        if not record.get(key) or key == "relations":  # Relations point to ids that are not kept.
            record.pop(key, None)
    return export.dated_by_meta(record)


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    for document in documents:
        record = fields_of(document) | marks_of(document)
        if document.spans is not None:
            spans = in_utf16(document.text, document.spans)
            record["label"] = [(span.start, span.end, span.label) for span in spans]
            if spans != list(document.spans):
                record.setdefault("Comments", [])  # So that they are read back as they are meant.
        yield json_line(record, document)


def _key_of_names(record: Record, export: Export) -> str | None:
    """The same keys may hold topics. Of an empty list, only the other records can tell."""
    lists = [key for key in _NAME_KEYS if isinstance(record.get(key), list)]
    for key in sorted(lists, key=lambda key: not record[key]):
        example = record[key] or export.first_list(key)
        if not example or _is_name(example[0]):
            return key
    return None


def _is_name(item: object) -> bool:
    match item:
        case [int() | float(), int() | float(), str()]:
            return True
        case [str(start), str(end), str()]:
            return start.isdecimal() and end.isdecimal()
        case {"start_offset": _, "label": _} | {"start": _, "end": _, "label": _}:
            return True
    return False


def _span(name: object, place: str) -> Record:
    match name:
        case {"label": int(number)}:
            raise InputError(
                f"the label {number} is a number that only doccano can name. "
                "Export the project as JSONL with text labels.",
                place,
            )
        case [start, end, label] | {"start_offset": start, "end_offset": end, "label": label}:
            return {"start": start, "end": end, "label": label}
        case {"start": _, "end": _, "label": _} if isinstance(name, dict):
            return name
    raise InputError(f'{name!r:.80} is not a name such as [0, 8, "PER"]. Correct it.', place)
