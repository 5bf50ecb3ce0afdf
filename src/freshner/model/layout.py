"""Which files are a model's. Kept apart, so that `convert` can ask without importing Numba."""

import os
import zlib
from pathlib import Path
from typing import NamedTuple

import msgspec

FORMAT_VERSION = 2

MANIFEST = "manifest.json"  # A model has one, and so has its training folder.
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


class Header(msgspec.Struct, omit_defaults=True):
    """What a manifest says of its folder."""

    format_version: int
    checksums: dict[str, str]  # Of every file but the manifest.
    training_checksum: str | None = None  # In a model: that of its training folder's manifest.
    training_of: str | None = None  # In a training folder: the name of its model.


def checksum(*contents: bytes) -> str:
    """It guards against damage and mix-ups, not tampering, and must not slow loading."""
    crc = 0
    for content in contents:
        crc = zlib.crc32(content, crc)
    return f"crc32:{crc:08x}"


def real_path(path: str | os.PathLike[str]) -> Path:
    """With `~` expanded and links followed. Unlike the methods of `Path`, these never raise."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def training_path(model: str | os.PathLike[str]) -> Path:
    """It lies beside the model's folder itself, and not beside a link to that."""
    return Path(f"{real_path(model)}.training")


def header_of(folder: Path) -> Header | None:
    """None unless this is a model or a training folder that can be read."""
    try:
        file = folder / MANIFEST
        return msgspec.json.decode(file.read_bytes(), type=Header) if file.is_file() else None
    except (OSError, ValueError, RecursionError):
        return None


def belongs_to_model(file: Path) -> bool:
    """Whether it lies, or would lie, in a model or in a training folder."""
    return any(map(header_of, real_path(file).parents))
