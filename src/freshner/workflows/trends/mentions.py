"""The documents again, with the entity of each name."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from freshner.errors import InputError
from freshner.io import Documents
from freshner.io.format_table import FORMATS, format_for
from freshner.io.output import packing
from freshner.io.protection import protect, require_outside
from freshner.io.reading.files import AnyPath
from freshner.io.writing.guard import Guard
from freshner.io.writing.transaction import replacing, require_replaceable
from freshner.workflows.trends.reading import Text
from freshner.workflows.trends.resolving import Resolved

_LISTS = ("spans", "overlapped_spans")


def require_writable(path: AnyPath, documents: Documents, guard: Guard, *others: object) -> None:
    """Refuse now what would fail or do harm later. Those `others` that are paths are inputs too."""
    if format_for(Path(path), None) is not FORMATS["jsonl"] or Path(path).suffix == ".json":
        raise InputError("the mentions are JSON Lines. End the name with .jsonl.", str(path))
    protect(documents, [path])
    protect([other for other in others if isinstance(other, str | Path)], [path])
    require_outside(documents, path)
    require_replaceable([path], guard)


def write_mentions(path: AnyPath, text: Text, resolved: Resolved, guard: Guard) -> None:
    """A span keeps its label. If its entity has another, that is under `entity_label`."""
    decode, encoder = msgspec.json.Decoder().decode, msgspec.json.Encoder()
    with replacing(path, guard) as file, packing(file, Path(path)) as stream:
        for (batch, entities, _), lines in zip(resolved, text.records, strict=True):
            labels = (text.spellings[number].label for number in batch.spellings.tolist())
            places = map(tuple, np.column_stack((batch.documents, batch.offsets)).tolist())
            entity_at = dict(zip(zip(places, labels, strict=True), entities.tolist(), strict=True))
            records: list[dict[str, Any]] = list(map(decode, lines))
            for number, record in enumerate(records):
                for span in (span for key in _LISTS for span in record.get(key) or ()):
                    place = (number, span["start"], span["end"]), span["label"]
                    span["entity"], label = resolved.entities[entity_at[place]]
                    if label != span["label"]:
                        span["entity_label"] = label
            stream.write(encoder.encode_lines(records))
