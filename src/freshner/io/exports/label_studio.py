"""Label Studio's tasks, and the flat records of its JSON-MIN and CSV exports.

A task keeps the user's fields under `data`. All beside them, dates too, is about the labelling.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import Any

import msgspec

from freshner.document import TAGGED_BY, Document, Span
from freshner.errors import InputError
from freshner.io.parsing.provenance import marks_of
from freshner.io.parsing.records import Export, Record, fields_of, json_line

KEYS = frozenset({"data", "annotation_id", "label", "ner"})

_TASK_KEYS = frozenset({"annotations", "completions", "predictions"})  # `completions` before 1.0.
_BOOKKEEPING = ("annotation_id", "annotator", "created_at", "updated_at", "lead_time")


class _Result(msgspec.Struct):
    type: str = "labels"
    to_name: str | None = None
    value: Record = {}


class _Review(msgspec.Struct):
    accepted: bool | None = None


class _Annotation(msgspec.Struct):
    result: list[_Result] | None = None
    was_cancelled: bool | None = None
    skipped: bool | None = None
    ground_truth: bool | None = None
    reviews: list[_Review] | None = None

    @property
    def is_gold(self) -> bool:
        rejected = bool(self.reviews and self.reviews[-1].accepted is False)
        return not (self.was_cancelled or self.skipped or rejected)

    @property
    def regions(self) -> list[_Result]:
        """A taxonomy without offsets is a topic. With them it yields to a label in its place."""
        parts = self.result or ()
        return [part for part in parts if part.type.lower().endswith("labels")] + [
            part for part in parts if part.type == "taxonomy" and "start" in part.value
        ]


def claims(record: Record, export: Export) -> bool:
    if isinstance(record.get("data"), dict) and export.text_key not in record:
        return not _TASK_KEYS.isdisjoint(record) or export.text_key in record["data"]
    is_flat = "annotation_id" in record and "annotator" in record
    return record.get("spans") is None and (is_flat or bool(_keys_of_regions(record)))


def native(record: Record, export: Export, place: str) -> Record | None:
    if isinstance(record.get("data"), dict):
        return _of_task(record, export, place)
    if "annotation_id" in record and export.comes_again(record, partial(_task_of, export.text_key)):
        export.remarks["annotations left out for a later one of the same task"] += 1
        return None
    keys = _keys_of_regions(record)
    if keys or record.get("annotation_id") not in (None, ""):
        record["spans"] = _spans([value for key in keys for value in record.pop(key)], place)
        record.pop(TAGGED_BY, None)  # A person has submitted them.
    for key in _BOOKKEEPING:
        record.pop(key, None)
    return record


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    """One array of tasks. A tagger's names go in as predictions, for a person to correct."""
    yield b"["
    for rank, document in enumerate(documents):
        task: Record = {"data": fields_of(document) | marks_of(document), "annotations": []}
        if document.spans is not None:
            result = [_region(span, number) for number, span in enumerate(document.spans)]
            unchecked = "freshner suggest" if "suggested" in document.meta else None
            if tagger := document.meta.get(TAGGED_BY, unchecked):
                task["predictions"] = [{"model_version": tagger, "result": result}]
            else:
                task["annotations"] = [{"result": result}]
        yield (b",\n" if rank else b"\n") + json_line(task, document).rstrip()
    yield b"\n]\n"


def _task_of(text_key: str, record: Record) -> Hashable:
    """A flat export repeats a task for each annotation. Two projects may use the same id."""
    if record.get("id") is None or "annotation_id" not in record:
        return None
    return str(record["id"]), hash(str(record.get(text_key)))


def _of_task(task: Record, export: Export, place: str) -> Record:
    # Label Studio gives each task an id. Without one, the task is as `write` left it.
    is_prediction = TAGGED_BY in task["data"] and "id" not in task and not task.get("annotations")
    given = task.get("annotations") or task.get("completions") or []
    if is_prediction:
        given = task.get("predictions") or []
    try:
        annotations = msgspec.convert(given, list[_Annotation], strict=False)
    except msgspec.ValidationError as error:
        raise InputError(
            f"the annotations are not as Label Studio writes them: {error}. Export them as JSON.",
            place,
        ) from None
    gold = [annotation for annotation in annotations if annotation.is_gold]
    gold = [annotation for annotation in gold if annotation.ground_truth] or gold
    record: Record = {"id": task.get("id"), **task["data"]}
    record.pop("spans", None)  # They came with the import, and nobody has checked them.
    if not is_prediction:  # Its names are a person's, or it has none.
        record.pop(TAGGED_BY, None)
    if export.text_key not in record and not export.options.text_field:
        texts = [key for key, value in task["data"].items() if isinstance(value, str)]
        if len(texts := [key for key in texts if key not in ("id", export.date_key)]) == 1:
            record["text"] = record.pop(texts[0])
    if not gold:
        export.remarks["tasks without a finished annotation, read as unlabeled"] += 1
        return record
    regions = gold[-1].regions
    if len({region.to_name for region in regions}) > 1:
        regions = _on_the_text(regions, export, place)
    record["spans"] = _spans([region.value for region in regions], place)
    if len({_opinion(annotation) for annotation in gold}) > 1:
        export.remarks["tasks whose annotations differ, of which the last was taken"] += 1
    return record


def _on_the_text(regions: list[_Result], export: Export, place: str) -> list[_Result]:
    if not (in_text := [region for region in regions if region.to_name == export.text_key]):
        targets = ", ".join(sorted({str(region.to_name) for region in regions}))
        raise InputError(f"the names lie in several texts: {targets}. Give `text_field=`.", place)
    export.remarks["names left out for lying in another field"] += len(regions) - len(in_text)
    return in_text


def _opinion(annotation: _Annotation) -> frozenset[str]:
    values = (region.value for region in annotation.regions)
    return frozenset(
        str([value.get(key) for key in ("start", "end", "labels", "taxonomy")]) for value in values
    )


def _keys_of_regions(record: Record) -> list[str]:
    """In a flat record, the names go under whatever the project calls its labels."""
    keys, taxonomies = [], []
    for key, value in record.items():
        match value:
            case [{"start": _, "labels": _}, *_]:
                keys.append(key)
            case list() if any(map(_is_placed_taxonomy, value)):
                taxonomies.append(key)
    return keys + taxonomies


def _is_placed_taxonomy(value: object) -> bool:
    return isinstance(value, dict) and "start" in value and "taxonomy" in value


def _spans(values: Iterable[Any], place: str) -> list[Record]:
    spans = []
    for value in values:
        match value:
            case {"taxonomy": list(paths)} if "labels" not in value:
                if "start" not in value:
                    continue
                # The label is the last step of each path that was chosen.
                leaves = [path[-1] for path in paths if path and isinstance(path, list)]
                value = {**value, "labels": leaves}
        match value:
            case {"labels": []}:  # A stretch that was selected, but given no label.
                pass
            case {"start": start, "end": end, "labels": list(labels)}:
                # A line break in the recorded name is spelled as a backslash and an n.
                text = None if "\\n" in str(value.get("text")) else value.get("text")
                label = "|".join(map(str, labels))
                spans.append({"start": start, "end": end, "label": label, "text": text})
            case _:
                raise InputError(
                    f"the region {value!r:.80} lacks 'start', 'end' or 'labels'. "
                    "Only names in a <Text> are read.",
                    place,
                )
    return spans


def _region(span: Span, number: int) -> Record:
    """`label` and `text` are the names in Label Studio's own template for named entities."""
    value = {"start": span.start, "end": span.end, "text": span.text, "labels": [span.label]}
    region: Record = {"id": f"n{number}", "from_name": "label", "to_name": "text", "type": "labels"}
    return region | {"value": value} | ({} if span.score is None else {"score": span.score})
