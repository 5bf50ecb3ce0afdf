"""The methods by name. A new tagger is one module, and one entry in `METHODS`."""

import difflib
import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from freshner.data.name_lists import NameLists
from freshner.document import Document
from freshner.errors import InputError
from freshner.lexicon.pretrained import Pretrained
from freshner.stored import Stored
from freshner.taggers import lookup
from freshner.taggers.cotrain import storage as cotrain
from freshner.taggers.cotrain.settings import CotrainSettings
from freshner.taggers.cotrain.training import CotrainTrainer
from freshner.taggers.protocol import Past, Tagger, Trainer
from freshner.taggers.seeds import SeedSettings
from freshner.taggers.window import storage as window
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.training import WindowTrainer

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Method:
    settings: type[msgspec.Struct]
    trainer: Callable[..., Trainer[Any]]  # Takes the arguments of `trainer_for` after the first.
    store: Callable[[Any], Stored]
    restore: Callable[[Stored], Tagger]  # Raises ValueError unless the data is sound.
    idle: tuple[str, ...] = ()  # Settings that are for another method of the same family.
    seeded: bool = False  # It starts from seeds, so its trainer takes name lists.
    has_probabilities: bool = False  # Its doubts are good enough to estimate F1 from.
    finds_new_names: bool = True
    is_slow: bool = False  # To train, even on little text.


METHODS = {
    "crf": Method(
        WindowSettings,
        partial(WindowTrainer, "crf"),
        window.store,
        window.restore,
        idle=("cost",),
        has_probabilities=True,
    ),
    "svm": Method(
        WindowSettings,
        partial(WindowTrainer, "svm"),
        window.store,
        window.restore,
        idle=("epochs", "hidden", "dropout"),
    ),
    "cotrain": Method(
        CotrainSettings, CotrainTrainer, cotrain.store, cotrain.restore, seeded=True, is_slow=True
    ),
    "lookup": Method(
        SeedSettings,
        lookup.LookupTrainer,
        lookup.store,
        lookup.restore,
        seeded=True,
        finds_new_names=False,
    ),
}

_SWITCH_WORDS = {"on": True, "yes": True, "off": False, "no": False}


def method_named(method: str) -> Method:
    if method not in METHODS:
        raise InputError(f"{method!r} is not a method. Use one of: {', '.join(METHODS)}.")
    return METHODS[method]


def trainer_for(
    method: str,
    settings: msgspec.Struct,
    labelled: Sequence[Document],
    text: Iterable[Document],
    seed: int,
    jobs: int | None,
    names: NameLists | None = None,
    past: Past | None = None,
    pretrained: Pretrained | None = None,
) -> Trainer[Tagger]:
    """`settings` come from `settings_for`. `text` is read several times, and may be `()`."""
    chosen = method_named(method)
    if chosen.seeded:
        return chosen.trainer(settings, labelled, text, seed, jobs, names or {}, past, pretrained)
    if names:
        seeded = " or ".join(name for name, other in METHODS.items() if other.seeded)
        raise InputError(
            f"{method} learns from labelled text and has no use for name lists. "
            f"Give --method {seeded}, or leave --names out."
        )
    return chosen.trainer(settings, labelled, text, seed, jobs, past, pretrained)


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
