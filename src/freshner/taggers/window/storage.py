"""A window tagger to plain data and back."""

from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from freshner.lexicon.decisions import GRADES, Decisions
from freshner.lexicon.guesses import Guesses
from freshner.lexicon.lexicon import Lexicon
from freshner.lexicon.pretrained import Pretrained, Units
from freshner.stored import Stored
from freshner.taggers.calibration import Calibration
from freshner.taggers.window.features import TypeFeatures
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.tagger import Learner, WindowTagger
from freshner.taggers.window.window import WIDTH, Weights
from freshner.text.keys import KeyIndex
from freshner.text.tokenizer import Tokenizer
from freshner.text.vocabulary import Vocabulary


class _Record(msgspec.Struct):
    method: Learner
    labels: tuple[str, ...]
    settings: WindowSettings
    tokenizer: Tokenizer
    separators: tuple[str | int, ...]  # Words in format 1, and keys since.
    calibration: Calibration
    decision_columns: int
    pretrained: Units = "words"
    has_caseless: bool = False
    has_rows: bool = False


def store(tagger: WindowTagger) -> Stored:
    weights, lexicon = tagger.weights, tagger.lexicon
    record = _Record(
        tagger.method, tagger.labels, tagger.settings, tagger.tokenizer,
        tagger.separators, tagger.calibration, lexicon.decisions.width,
        lexicon.pretrained.units, tagger.caseless is not None, tagger.rows is not None,
    )  # fmt: skip
    arrays = {
        **_arrays_of(weights, "weights"),
        **(_arrays_of(tagger.caseless, "caseless") if tagger.caseless else {}),
        **({} if tagger.rows is None else {"rows": tagger.rows}),
        "weights.transitions": weights.transitions,
        "lexicon.keys": lexicon.keys,
        "lexicon.counts": lexicon.counts,
        "lexicon.vectors": lexicon.vectors,
        "lexicon.guesses": lexicon.guesses.table,
        "lexicon.parts": lexicon.parts,
        "lexicon.pretrained.keys": lexicon.pretrained.keys,
        "lexicon.pretrained.vectors": lexicon.pretrained.vectors,
        "lexicon.decisions.bounds": lexicon.decisions.bounds,
        "lexicon.decisions.columns": lexicon.decisions.columns,
        "lexicon.decisions.counts": lexicon.decisions.counts,
    }
    return Stored(msgspec.json.encode(record), arrays)


def restore(stored: Stored) -> WindowTagger:
    """Raises ValueError unless the arrays fit one another. The kernels will not check."""
    array = stored.array
    record = msgspec.json.decode(stored.record, type=_Record)
    words = array("lexicon.keys", np.uint64, None)
    decisions = Decisions(
        array("lexicon.decisions.bounds", np.int32, len(words) + 1),
        array("lexicon.decisions.columns", np.uint16, None),
        array("lexicon.decisions.counts", np.float32, None),
        record.decision_columns,
    )
    if not decisions.is_sound():
        raise ValueError("the lexicon's decisions are out of order")
    if record.decision_columns not in (0, len(record.labels) * (GRADES - 1) + 1):
        raise ValueError("the lexicon is for other labels")
    given = array("lexicon.pretrained.keys", np.uint64, None)
    vectors = array("lexicon.pretrained.vectors", np.int8, len(given), None)
    lexicon = Lexicon(
        words,
        array("lexicon.counts", np.float32, len(words), None),
        decisions,
        array("lexicon.vectors", np.int8, None, None),
        Pretrained(given, vectors, record.pretrained),
        Guesses(array("lexicon.guesses", np.int8, None, None)),
        array("lexicon.parts", np.int8, None, None),
    )
    tags = 2 * len(record.labels) + 1
    columns = TypeFeatures.of(Vocabulary.of([]), KeyIndex(0), lexicon).entries.shape[1]

    def weights(name: str) -> Weights:
        keys = array(f"{name}.keys", np.uint64, None)
        hidden = array(f"{name}.hidden", np.float32, columns, None)
        wide = array(f"{name}.wide", np.int16, None, WIDTH * tags)
        return Weights(
            keys,
            wide,
            array(f"{name}.narrow", np.int16, len(keys) - len(wide), tags),
            hidden,
            array(f"{name}.entries", np.float32, columns + hidden.shape[1], WIDTH * tags),
            array("weights.transitions", np.float32, tags, tags),
        )

    caseless = weights("caseless") if record.has_caseless else None
    rows = array("rows", np.int16, None, WIDTH * tags) if record.has_rows else None
    return WindowTagger(
        record.labels, record.tokenizer, record.method, record.settings,
        lexicon, weights("weights"), record.separators, caseless, rows,
        calibration=record.calibration,
    )  # fmt: skip


def _arrays_of(weights: Weights, name: str) -> dict[str, NDArray[Any]]:
    parts = ("keys", "wide", "narrow", "hidden", "entries")
    return {f"{name}.{part}": getattr(weights, part) for part in parts}
