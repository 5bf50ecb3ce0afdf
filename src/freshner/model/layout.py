"""Which files are a model's, in each format version."""

import os
import zlib
from pathlib import Path
from typing import NamedTuple

from freshner.io.manifests import real_path
from freshner.stored import Content

FORMAT_VERSION = 2

TAGGER_FILES = ("tagger.json", "tagger.safetensors")


class Layout(NamedTuple):
    """The files in the model's own folder, besides the manifest."""

    tagger: tuple[str, ...]
    training: tuple[str, ...]  # If there are none, they lie in a training folder, which lists them.


LAYOUTS = {
    1: Layout(
        TAGGER_FILES,
        training=(
            "labelled.jsonl", "added.jsonl", "dev.jsonl", "lists.json", "names.json",
            "words.safetensors", "sample.safetensors", "reference.safetensors",
        ),
    ),
    2: Layout(TAGGER_FILES, training=()),
}  # fmt: skip


def checksum(*contents: Content) -> str:
    """It guards against damage and mix-ups, not tampering, and must not slow loading."""
    crc = 0
    for content in contents:
        crc = zlib.crc32(content if isinstance(content, bytes) else content.data, crc)
    return f"crc32:{crc:08x}"


def training_path(model: str | os.PathLike[str]) -> Path:
    """It lies beside the model's folder itself, and not beside a link to that."""
    return Path(f"{real_path(model)}.training")
