"""The native record: a document as a JSON object, or as a row of a table."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec

from freshner.dates import Date
from freshner.document import LABELLED_FOR, TAGGED_BY, Document, Offsets, Span, check_fit, flattened
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.faults import Warnings
from freshner.io.options import ReadOptions
from freshner.io.parsing.date_keys import OtherDateKey
from freshner.io.parsing.label_case import LabelCase
from freshner.io.parsing.spans import SpanCleaner
from freshner.io.parsing.spelled_dates import DateReader
from freshner.io.parsing.tags import outside_in

Record = dict[str, Any]

# Holds the spans that a longer one overlaps, so that `spans` is flat for any program that reads it.
_OVERLAPPED = "overlapped_spans"
_LOOK_AHEAD = 10_000  # Records searched for one that shows what a key is used for.
_TAGS_AHEAD = 200  # Records that show a file's scheme of tags.
_STRETCH_KEYS = ("tokens", "sentences", "ignore")
_COUNT = re.compile(r"[0-9]+(\.0)?")
_IDENTIFIERS = (str, int)
_NESTING = frozenset({dict, list})
# Where other tools keep their annotations.
_FOREIGN_KEYS = frozenset(
    {"label", "labels", "entities", "ents", "annotations", "ner", "ner_tags", "tags", "Spans"}
)
_NAME_KEYS = _FOREIGN_KEYS | {"spans"}


class _RecordedSpan(msgspec.Struct, gc=False):
    start: int
    end: int
    label: str
    text: str | None = None
    score: float | None = None


class _WrittenSpan(msgspec.Struct, gc=False):
    """A span without a score."""

    start: int
    end: int
    label: str
    text: str


class Export:
    """The file that a tool's record comes from."""

    def __init__(self, options: ReadOptions, ahead: Callable[[], Iterable[object]]) -> None:
        self.options = options
        self.ahead = ahead
        self.text_key = options.text_field or "text"
        self.date_key = options.date_field or "date"
        self.remarks: Counter[str] = Counter()  # Each becomes a warning, with its count.
        self.counts_utf16 = False  # Whether the tool is known to.
        self.label_case = LabelCase(options.map)
        self._first_lists: dict[str, list[Any]] = {}
        self._to_come: Counter[Hashable] | None = None
        self._first_tags: dict[str, set[str]] = {}

    def first_list(self, key: str) -> list[Any]:
        """The first list under a key that is not empty, or else an empty one."""
        if key not in self._first_lists:
            values = (field_at(record, key) for record in islice(self.ahead(), _LOOK_AHEAD))
            self._first_lists[key] = next((v for v in values if v and isinstance(v, list)), [])
        return self._first_lists[key]

    def comes_again(self, record: Record, identity: Callable[[Record], Hashable]) -> bool:
        """Whether a later record has the same identity. To be asked of each record in turn."""
        if self._to_come is None:
            self._to_come = Counter()
            with suppress(InputError):  # It is reported in its turn.
                for each in self.ahead():
                    self._to_come[identity(each) if isinstance(each, dict) else None] += 1
        self._to_come[key := identity(record)] -= 1
        return key is not None and self._to_come[key] > 0

    def outside_under(self, key: str, tags: Sequence[object]) -> str | None:
        """The file's tag for no name, if that is not O. These tags alone may not show it."""
        if key not in self._first_tags:
            values = (field_at(record, key) for record in islice(self.ahead(), _TAGS_AHEAD))
            lists = (value for value in values if isinstance(value, list))
            self._first_tags[key] = {str(tag) for each in lists for tag in each}
        return outside_in([*self._first_tags[key], *map(str, tags)])

    def dated_by_meta(self, record: Record) -> Record:
        """Some tools keep the user's own fields under `meta`."""
        meta = record.get("meta")
        if self.date_key not in record and isinstance(meta, dict) and self.date_key in meta:
            record[self.date_key] = meta[self.date_key]
        return record


class RecordReader:
    """Makes documents of the native records of one file. Call `finish` after the last."""

    def __init__(
        self,
        options: ReadOptions,
        origin: str,
        warnings: Warnings,
        ahead: Callable[[], Iterable[object]],
    ) -> None:
        """`ahead` gives the same records from the start, should their dates be in doubt."""
        self._options = options
        self._origin = origin
        self._warnings = warnings
        self._ahead = ahead
        self._text_key = options.text_field or "text"
        self._date_key = options.date_field or "date"
        self._dates = self._dates_under(self._date_key)
        self._other_key = OtherDateKey(self._dates_under, origin, warnings)
        self._spans = SpanCleaner(origin, warnings)
        self._any_dated = self._any_identified = False

    def document(self, record: object, place: str, counts_utf16: bool = False) -> Document:
        """Takes the record apart: what is left of it becomes the document's `meta`."""
        if not isinstance(record, dict):
            raise InputError(
                f'{record!r:.60} is not a record. It must be an object such as {{"text": "..."}}.',
                place,
            )
        text = self._take_text(record, place)
        date = self._take_date(record, place)
        self._spans.expects_utf16 = counts_utf16
        identifier = self._take_identifier(record, place)
        spans = None if _NAME_KEYS.isdisjoint(record) else self._take_spans(record, text, place)
        tokens = sentences = ignore = None
        if "tokens" in record or "sentences" in record or "ignore" in record:
            if self._options.retokenize:
                record.update(tokens=None, sentences=None)
            tokens, sentences, ignore = (
                _take_stretches(record, key, len(text), place) for key in _STRETCH_KEYS
            )
        for value in record.values():
            if type(value) in _NESTING and _is_too_deep(value):
                raise limits.too_deep(place)
        document = Document(
            text,
            spans,
            identifier,
            date,
            tokens=tokens,
            sentences=sentences,
            ignore=ignore or (),
            labelled_for=record.pop(LABELLED_FOR, None),
            meta=record,
            place=place,
        )
        if tokens is not None or sentences:
            check_fit(document)
        return document

    def finish(self) -> None:
        self._spans.finish()
        if self._options.id_field and not self._any_identified:
            self._warnings.give(
                f"no record has an id under {self._options.id_field!r}. Check `id_field=`.",
                self._origin,
            )
        if self._options.date_field and not self._any_dated:
            self._warnings.give(
                f"no record has a date under {self._date_key!r}. Check `date_field=`.", self._origin
            )

    def _take_text(self, record: dict[str, Any], place: str) -> str:
        try:
            text = record.pop(self._text_key)
        except KeyError:
            raise InputError(
                f"the record has no {self._text_key!r}. Its keys are: "
                f"{', '.join(map(str, record)) or 'none':.300}. Rename the text's key, or give "
                "it as `text_field=`.",
                place,
            ) from None
        if not isinstance(text, str):
            raise InputError(
                f"{self._text_key!r} holds {text!r:.60}, not a string. "
                "Drop the record, or name another key with `text_field=`.",
                place,
            )
        if "text" in record:
            record["original_text"] = record.pop("text")
        return text

    def _take_identifier(self, record: dict[str, Any], place: str) -> str | int | None:
        """A record without the field that the user named keeps its `id`, as freshner's own do."""
        key = self._options.id_field
        if not key or (value := field_at(record, key)) is None:
            return _identifier(record.pop("id", None), "id", place)
        self._any_identified = True
        if (displaced := record.pop("id", value)) != value:
            record["original_id"] = displaced
        return _identifier(value, key, place)

    def _take_date(self, record: dict[str, Any], place: str) -> Date | None:
        if self._date_key != "date":
            if "date" in record:
                record["original_date"] = record.pop("date")
            given = field_at(record, self._date_key)
        elif "date" in record or self._options.date_field:
            self._other_key.give_up()
            given = record.pop("date", None)
        else:
            return self._other_key.date(record, place)
        date = self._dates.date(given, place)
        self._any_dated |= date is not None
        return date

    def _take_spans(self, record: dict[str, Any], text: str, place: str) -> list[Span] | None:
        given = record.pop("spans", None)
        if given is None:
            self._warn_of_foreign_names(record, place)
            return None
        if record.get("answer") in ("reject", "ignore"):
            raise InputError(
                f"the record's answer is {record['answer']!r}, so its spans are not gold. "
                "Give `format='prodigy'`, which leaves such records out.",
                place,
            )
        spans = _spans_in(given, "spans", place)
        if overlapped := record.pop(_OVERLAPPED, None):
            spans += _spans_in(overlapped, _OVERLAPPED, place)
        return self._spans.clean(text, spans, place)

    def _warn_of_foreign_names(self, record: dict[str, Any], place: str) -> None:
        # Only a warning, since text that is to be tagged may carry any key.
        for key, value in record.items():
            if key in _FOREIGN_KEYS and _looks_annotated(key, value):
                self._warnings.give(
                    f"{key!r} seems to hold names, but they are not read, and the text counts as "
                    'unlabeled. Names go under "spans", each with "start", "end" and "label", '
                    "unless `format=` names the tool that wrote them.",
                    place,
                )

    def _dates_under(self, key: str) -> DateReader:
        return DateReader(
            self._options.date_format, lambda: (field_at(r, key) for r in self._ahead())
        )


def record_of(document: Document) -> dict[str, Any]:
    """A document's native record, ready for msgspec to encode."""
    record: dict[str, Any] = {}
    if document.id is not None:
        record["id"] = document.id
    if document.date is not None:
        record["date"] = str(document.date)
    record["text"] = document.text
    if document.spans is not None:
        record |= _span_fields(document.spans, TAGGED_BY in document.meta)
    if document.tokens is not None:
        record["tokens"] = document.tokens
    if document.sentences is not None:
        record["sentences"] = document.sentences
    if len(document.ignore):
        record["ignore"] = document.ignore
    if document.labelled_for is not None:
        record[LABELLED_FOR] = document.labelled_for
    for key, value in document.meta.items():
        record.setdefault(key, value)
    return record


def _span_fields(spans: Sequence[Span], is_tagged: bool) -> Record:
    if is_tagged:  # A tagger's names are flat, and each has a score, if only null.
        return {"spans": spans}

    def written(span: Span) -> Span | _WrittenSpan:
        unscored = span.score is None
        return _WrittenSpan(span.start, span.end, span.label, span.text) if unscored else span

    if len(flat := flattened(spans)) == len(spans):
        return {"spans": list(map(written, spans))}
    overlapped = (Counter(spans) - Counter(flat)).elements()
    return {"spans": list(map(written, flat)), _OVERLAPPED: list(map(written, overlapped))}


def _spans_in(given: object, key: str, place: str) -> list[Span]:
    try:
        recorded = msgspec.convert(given, list[_RecordedSpan], strict=False, from_attributes=True)
    except msgspec.ValidationError as error:
        raise InputError(
            f"{key!r} holds {given!r:.80}. It must be a list of objects such as "
            f'{{"start": 0, "end": 8, "label": "PER"}}. {error}.',
            place,
        ) from None
    return [
        Span(span.start, span.end, span.label.strip(), span.text or "", span.score)
        for span in recorded
    ]


def fields_of(document: Document) -> Record:
    """What another tool can carry along: the record without its names, tokens and tagger."""
    record = record_of(document)
    for key in ("spans", _OVERLAPPED, TAGGED_BY, "tokens", "sentences"):
        record.pop(key, None)
    return record


def json_line(record: Record, document: Document) -> bytes:
    try:
        return _ENCODE(record) + b"\n"
    except (UnicodeEncodeError, TypeError, RecursionError) as error:
        raise InputError(
            f"the document cannot be written as JSON: {error}.", document.place
        ) from None


def _plain(value: object) -> object:
    """What JSON can hold of a value that a caller put in `meta`, such as a NumPy number."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


_ENCODE = msgspec.json.Encoder(enc_hook=_plain).encode


def field_at(record: object, key: str) -> object:
    """The value under a key, or None. A key such as `meta.date` reaches into nested objects."""
    if not isinstance(record, Mapping):
        return None
    if key in record:
        return record[key]
    outer, dot, inner = key.partition(".")
    return field_at(record.get(outer), inner) if dot else None


def _identifier(value: object, key: str, place: str) -> str | int | None:
    if value is None or isinstance(value, _IDENTIFIERS):
        return value
    if isinstance(value, float) and value.is_integer():  # An integer, in a column with gaps.
        return int(value)
    if isinstance(value, dict | list):
        raise InputError(f"{key!r} holds {value!r:.60}. It must be a string or an integer.", place)
    return str(value)


def _take_stretches(record: Record, key: str, length: int, place: str) -> list[Offsets] | None:
    """Offset pairs, checked here once because compiled code indexes by them unchecked."""
    given = record.get(key)
    if key != "ignore" and isinstance(given, int | float | str) and _COUNT.fullmatch(str(given)):
        return None  # How many there are, which passes through like any other field.
    if record.pop(key, None) is None:
        return None
    way_out = "" if key == "ignore" else " `retokenize=True` leaves them out."
    try:
        pairs = msgspec.convert(given, list[Offsets], strict=False)
    except msgspec.ValidationError:
        raise InputError(
            f"{key!r} holds {given!r:.60}, not offset pairs such as [[0, 3], [4, 8]].{way_out}",
            place,
        ) from None
    if key == "tokens":  # `check_fit` goes through them.
        return pairs
    reached = 0
    for start, end in pairs:
        if not reached <= start < end <= length:
            raise InputError(
                f"{key!r} holds [{start}, {end}]. The pairs must be in order, not empty, not "
                f"overlapping, and within the text's {length} characters.{way_out}",
                place,
            )
        reached = end
    return pairs


def _is_too_deep(value: Record | list[Any]) -> bool:
    """Whether a record that holds this value is past the limit."""
    level = [value]
    for _ in range(limits.DEPTH - 1):
        items = (i for each in level for i in (each.values() if isinstance(each, dict) else each))
        if not (level := [item for item in items if type(item) in _NESTING]):
            return False
    return True


def _looks_annotated(key: str, value: object) -> bool:
    """Tells spans and tags from a list of topics."""
    if isinstance(value, str):  # A list, printed into a table's cell.
        return value.startswith(("[[", "[(", "[{"))
    if not isinstance(value, list) or not value:
        return False
    return key.startswith("ner") or isinstance(value[0], list | tuple | dict) or "O" in value
