"""Records that list their names by offsets, and differ only in their keys and in how they count."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from freshner.errors import InputError
from freshner.io.parsing.records import Export, Record

Name = tuple[Any, Any, Any, Any]  # The start, the end, the label or labels, and the recorded text.

_ENTITY_LABELS = ("label", "type", "entity")
_METADATA = "-metadata"  # Ground Truth adds it to a job's name.


@dataclass(frozen=True, slots=True)
class Variant:
    KEYS: frozenset[str]
    key_of_names: Callable[[Record, Export], str | None]  # None if the record is another tool's.
    names: Callable[[Any], Iterator[Name]]  # Given what lies under that key.
    text_key: str = "text"
    inclusive: bool = False
    counts_tokens: bool = False  # Then the text is a list of them.

    def claims(self, record: Record, export: Export) -> bool:
        return record.get("spans") is None and self.key_of_names(record, export) is not None

    def native(self, record: Record, export: Export, place: str) -> Record:
        key = self.key_of_names(record, export) or ""
        given = record.pop(key, None)
        record.pop(key + _METADATA, None)
        if self.counts_tokens:
            _join_tokens(record, self.text_key, export)
        elif self.text_key in record and not (export.options.text_field or "text" in record):
            record["text"] = record.pop(self.text_key)
        record["spans"] = None if given is None else []
        try:
            for start, end, labels, text in () if given is None else self.names(given):
                if not (labels := labels if isinstance(labels, list) else [labels]):
                    export.remarks["stretches left out for having no label"] += 1
                start, end = self._offsets(start, end, record)
                span = {"start": start, "end": end, "text": text}
                record["spans"] += (span | {"label": label} for label in labels)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(
                f"{key!r} holds {given!r:.120}, where a name lacks its label or has offsets that "
                "do not fit. Correct it.",
                place,
            ) from None
        if self.counts_tokens:
            text = record[export.text_key]
            record["tokens"] = [(a, b) for a, b in record["tokens"] if text[a:b].strip()]
        return record

    def _offsets(self, start: Any, end: Any, record: Record) -> tuple[Any, Any]:
        if not self.counts_tokens:
            return start, int(end) + 1 if self.inclusive else end
        if not 0 <= start <= end:
            raise IndexError
        return record["tokens"][start][0], record["tokens"][end][1]


def _join_tokens(record: Record, key: str, export: Export) -> None:
    words = record.pop(key)
    text = " ".join(words)
    if record.get(export.text_key, text) != text:
        record["original_text"] = record[export.text_key]
    starts = accumulate((len(word) + 1 for word in words), initial=0)
    record["tokens"] = [(at, at + len(word)) for at, word in zip(starts, words, strict=False)]
    record[export.text_key], record["sentences"] = text, [(0, len(text))] if text else []


def _dataturks_key(record: Record, export: Export) -> str | None:
    match record:
        case {"content": str(), "annotation": None | [] | [{"points": _}, *_]}:
            return "annotation" if record["annotation"] or "text" not in record else None
    return None


def _dataturks_names(given: Any) -> Iterator[Name]:
    for name in given:
        for point in name["points"]:
            yield point["start"], point["end"], name["label"] or [], point.get("text")


def _gliner_key(record: Record, export: Export) -> str | None:
    words = record.get("tokenized_text")
    is_words = isinstance(words, list) and all(type(word) is str for word in words)
    return "ner" if is_words and ("ner" in record or export.text_key not in record) else None


def _gliner_names(given: Any) -> Iterator[Name]:
    return ((first, last, label, None) for first, last, label in given)


def _cluener_key(record: Record, export: Export) -> str | None:
    if not isinstance(labels := record.get("label"), dict):
        return None
    for names in labels.values():
        if not isinstance(names, dict) or not all(isinstance(at, list) for at in names.values()):
            return None
    return "label"


def _cluener_names(given: Any) -> Iterator[Name]:
    for label, names in given.items():
        for name, places in names.items():
            yield from ((start, end, label, name) for start, end in places)


def _ground_truth_key(record: Record, export: Export) -> str | None:
    """The last job's. A text that no job has labelled has none, and its key is then empty."""
    if not isinstance(record.get("source"), str):
        return None
    for key, value in reversed(record.items()):
        match value:
            case {"annotations": {"entities": list()}}:
                return key
    return "" if all(key == "source" or key.endswith(_METADATA) for key in record) else None


def _ground_truth_names(given: Any) -> Iterator[Name]:
    for name in given["annotations"]["entities"]:
        yield name["startOffset"], name["endOffset"], name["label"], None


def _entities_key(record: Record, export: Export) -> str | None:
    if not isinstance(given := record.get("entities"), list):
        return None
    match given or export.first_list("entities"):
        case [{"span": [_, _]} | {"start": _, "end": _} as name, *_]:
            return None if name.keys().isdisjoint(_ENTITY_LABELS) else "entities"
    return None


def _entities_names(given: Any) -> Iterator[Name]:
    """Rasa's `value` may be a synonym, so it is not the name's text."""
    for name in given:
        start, end = name["span"] if "start" not in name else (name["start"], name["end"])
        [label, *_] = (name[key] for key in _ENTITY_LABELS if key in name)
        yield start, end, label, name.get("text", name.get("name"))


VARIANTS = {
    "DataTurks": Variant(
        frozenset({"annotation"}), _dataturks_key, _dataturks_names, "content", inclusive=True
    ),
    "GLiNER": Variant(
        frozenset({"tokenized_text"}),
        _gliner_key,
        _gliner_names,
        "tokenized_text",
        counts_tokens=True,
    ),
    "CLUENER": Variant(frozenset({"label"}), _cluener_key, _cluener_names, inclusive=True),
    "Ground Truth": Variant(
        frozenset({"source"}), _ground_truth_key, _ground_truth_names, "source"
    ),
    "Stockmark and Rasa": Variant(frozenset({"entities"}), _entities_key, _entities_names),
}
