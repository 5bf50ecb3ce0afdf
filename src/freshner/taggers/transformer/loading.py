"""Loads from a folder or from the Hugging Face hub. Code that comes with a model is never run."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from freshner.errors import InputError
from freshner.extras import optional

_PURPOSE = "a Hugging Face model"
_PLACEHOLDER = re.compile(r"LABEL_\d+")


def load_tokenizer(name: str) -> Any:
    tokenizer = _from_pretrained("AutoTokenizer", name)
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(
            "has no tokenizer.json. Save a fast tokenizer beside the model.", f"hf:{name}"
        )
    return tokenizer


def load_network(name: str) -> Any:
    """A network that has been trained to tag tokens."""
    network, report = _from_pretrained(
        "AutoModelForTokenClassification", name, output_loading_info=True
    )
    if report["missing_keys"]:  # The library has filled them with random numbers.
        raise InputError(
            "was not trained to tag tokens. Give a model such as hf:dslim/bert-base-NER.",
            f"hf:{name}",
        )
    if all(map(_PLACEHOLDER.fullmatch, network.config.id2label.values())):
        raise InputError(
            "its tags have no names. List them under `id2label` in its config.json.", f"hf:{name}"
        )
    return network


def load_encoder(name: str, tags: Sequence[str] = ("O",)) -> Any:
    """A pretrained network, under a new and random layer for these tags."""
    network, report = _from_pretrained(
        "AutoModelForTokenClassification", name, output_loading_info=True, dtype="float32",
        id2label=dict(enumerate(tags)), label2id={tag: at for at, tag in enumerate(tags)},
        ignore_mismatched_sizes=True,
    )  # fmt: skip
    if any("embed" in key for key in report["missing_keys"]):
        raise InputError(
            "has no weights for a text encoder. Give a model such as "
            "google-bert/bert-base-multilingual-cased.",
            f"hf:{name}",
        )
    return network


def libraries(place: str | None = None) -> tuple[Any, Any]:
    """PyTorch and transformers."""
    return optional("torch", "hf", _PURPOSE, place), optional("transformers", "hf", _PURPOSE, place)


def _from_pretrained(auto_class: str, name: str, **options: Any) -> Any:
    place = f"hf:{name}"
    _, transformers = libraries(place)
    path = os.path.expanduser(name)  # noqa: PTH111 (Or a name on the hub.)
    try:
        with silenced():
            loader = getattr(transformers, auto_class)
            return loader.from_pretrained(path, trust_remote_code=False, **options)
    except Exception as error:  # The hub, the file formats and torch each have their own kinds.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            "transformers cannot load it. Give the folder that `save_pretrained` wrote, or a name "
            f"on the hub. transformers says: {cause}",
            place,
        ) from error


@contextmanager
def silenced() -> Iterator[None]:
    logs = libraries()[1].utils.logging
    verbosity, has_bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield
    finally:
        logs.set_verbosity(verbosity)
        if has_bars:
            logs.enable_progress_bar()
