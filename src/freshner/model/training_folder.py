"""`MODEL.training`, which holds the user's text and words, apart from the model."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from freshner.errors import InputError
from freshner.io.manifests import MANIFEST, Header
from freshner.io.writing.folders import interruption_hint
from freshner.model.layout import FORMAT_VERSION, checksum
from freshner.results import json_of

GITIGNORE = ".gitignore"


@dataclass(frozen=True)
class Absence:
    """Why a model has no training data."""

    place: str
    cause: str
    way_out: str = (
        "It holds the model's training data, which this needs. Put it there, or ask whoever "
        "trained the model for it."
    )
    checksum: str | None = None  # Of the folder that the model expects, if it expects one.


def training_files(model_name: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """All that the folder holds. The manifest's checksum stands for the whole."""
    checksums = {name: checksum(content) for name, content in sorted(files.items())}
    header = Header(FORMAT_VERSION, checksums, training_of=model_name)
    return {GITIGNORE: b"*\n", **files, MANIFEST: json_of(header)}


def read_training(path: Path, expected: str | None, *only: str) -> Mapping[str, bytes] | Absence:
    """The files that the folder lists, or `only` these, if it is the one with this checksum."""
    try:
        manifest = (path / MANIFEST).read_bytes()
    except PermissionError:
        return Absence(str(path), "can be read only by its owner.", checksum=expected)
    except OSError:
        return Absence(str(path), f"is missing.{interruption_hint(path)}", checksum=expected)
    if checksum(manifest) != expected:
        raise InputError(
            f"is the training data of another model, or is damaged.{interruption_hint(path)} "
            "Put the folder that was saved with this model there, or move this one away.",
            str(path),
        )
    try:
        checksums = msgspec.json.decode(manifest, type=Header).checksums
        return {name: _checked(path, name, checksums.get(name)) for name in only or checksums}
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"the model's training data is damaged: {error}. Copy it again, or train it anew.",
            str(path),
        ) from None


def _checked(folder: Path, name: str, expected: str | None) -> bytes:
    if Path(name).name != name:  # A copy of the model would be written there too.
        raise ValueError(f"{name} is not in the folder")
    try:
        content = (folder / name).read_bytes()
    except OSError as error:
        raise ValueError(f"{name} cannot be read ({error.strerror})") from None
    if checksum(content) != expected:
        raise ValueError(f"{name} does not match its checksum")
    return content
