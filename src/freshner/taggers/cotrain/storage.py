"""A co-trained tagger to plain data and back."""

import msgspec
import numpy as np

from freshner.stored import Stored
from freshner.taggers.calibration import Calibration
from freshner.taggers.cotrain.candidates import Capitals
from freshner.taggers.cotrain.language import Language
from freshner.taggers.cotrain.rules import DecisionList
from freshner.taggers.cotrain.student import StudentTagger
from freshner.taggers.cotrain.tagger import Identifier, RuleTagger
from freshner.taggers.cotrain.usage import Verdicts
from freshner.taggers.phrases import Phrases
from freshner.taggers.window import storage as window
from freshner.taggers.window.tagger import WindowTagger
from freshner.text.tokenizer import Tokenizer


class _Rules(msgspec.Struct):
    labels: tuple[str, ...]
    tokenizer: Tokenizer
    language: Language  # Whole, so that better patterns in a later release change no model.
    propagation: bool


class _Record(msgspec.Struct):
    """With rules, the window tagger finds their candidates. Without, it finds the names."""

    rules: _Rules | None
    window: msgspec.Raw
    calibration: Calibration


_NO_WINDOW = b"null"


def store(tagger: RuleTagger | StudentTagger) -> Stored:
    if isinstance(tagger, StudentTagger):
        return _stored(None, tagger.window, tagger.calibration, tagger.listed.arrays())
    identifier, rules = tagger.identifier, tagger.rules
    language, verdicts = identifier.capitals.language, identifier.capitals.verdicts
    arrays = {
        **identifier.seeds.arrays(),
        "rules.keys": rules.keys,
        "rules.labels": rules.labels,
        "rules.strengths": rules.strengths,
        "words.small": verdicts.small,
        "words.proper": verdicts.proper,
        "endings.keys": verdicts.endings,
        "endings.shares": verdicts.shares,
    }
    header = _Rules(tagger.labels, tagger.tokenizer, language, tagger.propagation)
    return _stored(header, identifier.boundaries, tagger.calibration, arrays)


def _stored(
    rules: _Rules | None,
    tagger: WindowTagger | None,
    calibration: Calibration,
    arrays: dict[str, np.ndarray],
) -> Stored:
    inner = window.store(tagger) if tagger else Stored(_NO_WINDOW, {})
    record = _Record(rules, msgspec.Raw(inner.record), calibration)
    return Stored(msgspec.json.encode(record), {**inner.arrays, **arrays})


def restore(stored: Stored) -> RuleTagger | StudentTagger:
    """Raises ValueError unless the arrays fit one another."""
    record = msgspec.json.decode(stored.record, type=_Record)
    header, inner = record.rules, Stored(bytes(record.window), stored.arrays)
    if header is None:
        student = window.restore(inner)
        listed = Phrases.restore(stored, len(student.labels))
        return StudentTagger(
            student.labels, student.tokenizer, student, listed, calibration=record.calibration
        )
    array = stored.array
    keys, endings = array("rules.keys", np.uint64, None), array("endings.keys", np.uint64, None)
    rules = DecisionList(
        keys,
        array("rules.labels", np.int32, len(keys)),
        array("rules.strengths", np.float64, len(keys)),
    )
    verdicts = Verdicts(
        array("words.small", np.uint64, None),
        array("words.proper", np.uint64, None),
        endings,
        array("endings.shares", np.float64, len(endings)),
    )
    identifier = Identifier(
        Phrases.restore(stored, len(header.labels)),
        Capitals(header.language, verdicts),
        None if inner.record == _NO_WINDOW else window.restore(inner),
    )
    return RuleTagger(
        header.labels,
        header.tokenizer,
        identifier,
        rules,
        header.propagation,
        calibration=record.calibration,
    )
