"""The methods by name. A new tagger is one module, and one entry in `METHODS`."""

import difflib
import logging
from collections.abc import Mapping
from typing import Any

import msgspec

from freshner.errors import InputError
from freshner.taggers import lookup
from freshner.taggers.cotrain import training as cotrain
from freshner.taggers.trainer import Method, Trainer, TrainingData
from freshner.taggers.transformer import training as transformer
from freshner.taggers.window import training as window

logger = logging.getLogger(__name__)


METHODS = {
    "crf": window.CRF,
    "svm": window.SVM,
    "transformer": transformer.METHOD,
    "cotrain": cotrain.METHOD,
    "lookup": lookup.METHOD,
}

_SWITCH_WORDS = {"on": True, "yes": True, "off": False, "no": False}


def method_named(method: str) -> Method:
    if method not in METHODS:
        raise InputError(f"{method!r} is not a method. Use one of: {', '.join(METHODS)}.")
    return METHODS[method]


def trainer_for(method: str, settings: msgspec.Struct, data: TrainingData) -> Trainer[Any, Any]:
    """`settings` come from `settings_for`."""
    chosen = method_named(method)
    if data.lists and not chosen.takes_lists:
        first, *others = (name for name, other in METHODS.items() if other.takes_lists)
        raise InputError(
            f"{method} learns from labelled text and has no use for name lists. "
            f"Give {' or '.join([f'`method={first!r}`', *others])}, or leave `names=` out."
        )
    if data.vectors and not chosen.takes_vectors:
        raise InputError(f"{method} has no use for word vectors. Leave `vectors=` out.")
    return chosen.trainer(settings, data)


def settings_for(method: str, chosen: Mapping[str, object] | None) -> msgspec.Struct:
    """The method's defaults with the user's choices, whose values may be typed or strings."""
    settings = method_named(method).settings()
    if not isinstance(chosen, Mapping | None):
        raise InputError(f'settings must be a dict such as {{"epochs": 4}}, not {chosen!r:.60}.')
    for key, value in (chosen or {}).items():
        if key not in settings.__struct_fields__:
            close = difflib.get_close_matches(key, settings.__struct_fields__, 1)
            hint = f"Did you mean {close[0]}? " if close else ""
            known = ", ".join(settings.__struct_fields__)
            raise InputError(f"{method} has no setting {key!r}. {hint}It has: {known}.")
        values = msgspec.structs.asdict(settings)
        default, values[key] = values[key], _SWITCH_WORDS.get(str(value).lower(), value)
        try:
            settings = msgspec.convert(values, type(settings), strict=False)
        except msgspec.ValidationError as error:
            cause = str(error).partition(" - at ")[0].replace("`", "")
            example = msgspec.json.encode(default).decode()
            raise InputError(
                f"{key} cannot be {value!r}. {cause}. The default is {key}={example}."
            ) from None
        if key in METHODS[method].idle and getattr(settings, key) != default:
            logger.warning("The setting %s has no effect on %s.", key, method)
    return settings


def stored_settings(method: str, stored: Mapping[str, object]) -> msgspec.Struct:
    """A model's own. A setting that only a later release has is passed over."""
    known = method_named(method).settings.__struct_fields__
    return settings_for(method, {key: stored[key] for key in known if key in stored})
