"""Folders whose manifest lists their files: a model, and its training data."""

import os
from pathlib import Path

import msgspec

MANIFEST = "manifest.json"


class Header(msgspec.Struct, omit_defaults=True):
    """What a manifest says of its folder."""

    format_version: int
    checksums: dict[str, str]  # Of every file but the manifest.
    training_checksum: str | None = None  # In a model: that of its training folder's manifest.
    sketch: tuple[int, bytes] | None = None  # In a model: that of its labelled sentences.
    training_of: str | None = None  # In a training folder: the name of its model.


def real_path(path: str | os.PathLike[str]) -> Path:
    """With `~` expanded and links followed. Unlike the methods of `Path`, these never raise."""
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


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
