"""A folder of files with checksums, which appears whole or not at all."""

import os
import secrets
import shutil
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from freshner.errors import InputError
from freshner.model.layout import MANIFEST, Header
from freshner.model.manifest import FORMAT_VERSION, Manifest

_WAY_OUT = "Copy the model again, or train it anew."


class _Version(msgspec.Struct):
    format_version: int


class ModelFolder:
    """An existing model on disk."""

    def __init__(self, path: Path) -> None:
        self.path, self._absolute = path, path.absolute()
        if not (path / MANIFEST).is_file():
            cause = f"is not a model: it has no {MANIFEST}" if path.exists() else "does not exist"
            way_out = "Give the folder that `freshner train` wrote, spacy:NAME or hf:NAME."
            raise InputError(f"{cause}. {way_out}", str(path))
        self._manifest = self._bytes(MANIFEST)
        if (version := self._decode(_Version).format_version) > FORMAT_VERSION:
            raise InputError(
                f"has format version {version}, and this freshner reads version {FORMAT_VERSION}. "
                "Upgrade freshner.",
                str(self.path),
            )
        if version < 1:
            raise self.damaged(f"there is no format version {version}")
        self._header: Header = self._decode(Header)

    def manifest(self) -> Manifest:
        manifest: Manifest = self._decode(Manifest)
        return manifest

    def read(self, name: str) -> bytes:
        if not self._is_unchanged():
            raise InputError(
                "was replaced or removed after this model was loaded from it. The model can "
                "still tag, but its training data is gone. Load the one that is there now.",
                str(self.path),
            )
        content = self._bytes(name)
        if checksum(content) != self._header.checksums.get(name):
            raise self.damaged(f"{name} does not match its checksum")
        return content

    def foreign_files(self) -> list[str]:
        own = {MANIFEST, *self._header.checksums}
        return sorted(file.name for file in self.path.iterdir() if file.name not in own)

    def damaged(self, cause: str) -> InputError:
        return InputError(f"the model is damaged: {cause}. {_WAY_OUT}", str(self.path))

    def _is_unchanged(self) -> bool:
        return (self._absolute / MANIFEST).is_file() and self._bytes(MANIFEST) == self._manifest

    def _bytes(self, name: str) -> bytes:
        try:
            return (self._absolute / name).read_bytes()
        except OSError as error:
            raise self.damaged(f"{name} cannot be read ({error.strerror})") from None

    def _decode(self, shape: type) -> Any:
        try:
            return msgspec.json.decode(self._manifest, type=shape)
        except (ValueError, RecursionError) as error:
            raise self.damaged(f"{MANIFEST} cannot be read ({error})") from None


def checksum(content: bytes) -> str:
    """It guards against damage, not tampering, and must not slow loading."""
    return f"crc32:{zlib.crc32(content):08x}"


def require_vacant(path: Path, force: bool) -> None:
    """Refuse to write a model over anything but an empty folder or, with `force`, a model."""
    if blocker := next((p for p in path.parents if p.exists() and not p.is_dir()), None):
        raise InputError(f"cannot be made, since {blocker} is a file.", str(path))
    parent = next((p for p in path.resolve().parents if p.exists()), path)
    if not os.access(parent, os.W_OK):
        raise InputError(f"cannot be made, since {parent} is read-only.", str(path))
    if path.resolve() == Path.cwd():  # The shell would be left in a folder that is gone.
        raise InputError("is the current folder. Give the model a folder of its own.", str(path))
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    try:
        foreign = ModelFolder(path).foreign_files()
    except InputError:
        raise InputError(
            "exists and is not a model that this freshner reads. Choose another path.", str(path)
        ) from None
    if not force:
        raise InputError(
            "is a model already. Give --force to replace it, or in Python force=True.", str(path)
        )
    if foreign:
        raise InputError(
            f"also holds {foreign[0]}, which would be lost. Move it, or choose another path.",
            str(path),
        )


def write_folder(path: Path, manifest: Manifest, files: Mapping[str, bytes], force: bool) -> None:
    require_vacant(path, force)
    target = path.resolve()
    draft, old = (target.with_name(f".{target.name}.{secrets.token_hex(4)}") for _ in range(2))
    checksums = {name: checksum(content) for name, content in sorted(files.items())}
    record = msgspec.json.encode({**manifest.to_dict(), "checksums": checksums})
    try:
        draft.mkdir(parents=True)
        for name, content in {**files, MANIFEST: msgspec.json.format(record) + b"\n"}.items():
            (draft / name).write_bytes(content)
        if target.exists():
            target.rename(old)
        draft.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)
