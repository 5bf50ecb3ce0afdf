"""A fine-tuned tagger to plain data and back."""

from typing import Any

import msgspec
import numpy as np

from freshner.stored import Stored
from freshner.taggers.calibration import Calibration
from freshner.taggers.transformer.packed import Packed
from freshner.taggers.transformer.tagger import TransformerTagger
from freshner.text.tokenizer import Tokenizer

_PIECES = "tokenizer"


class _Record(msgspec.Struct):
    labels: tuple[str, ...]
    tokenizer: Tokenizer
    calibration: Calibration
    config: dict[str, Any]
    options: dict[str, str | int]


def store(tagger: TransformerTagger) -> Stored:
    packed = tagger.packed
    record = _Record(
        tagger.labels, tagger.tokenizer, tagger.calibration,
        dict(packed.config), dict(packed.options),
    )  # fmt: skip
    return Stored(msgspec.json.encode(record), {_PIECES: packed.pieces, **packed.weights})


def restore(stored: Stored) -> TransformerTagger:
    record = msgspec.json.decode(stored.record, type=_Record)
    weights = {name: array for name, array in stored.arrays.items() if name != _PIECES}
    packed = Packed(record.config, record.options, stored.array(_PIECES, np.uint8, None), weights)
    tagger = TransformerTagger(
        record.labels, record.tokenizer, packed, calibration=record.calibration
    )
    if tagger.encoder.network.config.num_labels != 2 * len(record.labels) + 1:
        raise ValueError("the network is for other labels")
    return tagger
