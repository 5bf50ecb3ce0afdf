"""A model on disk: reading its files, and writing it together with its training folder."""

import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from freshner.data.sketch import Sketch
from freshner.errors import InputError
from freshner.io.manifests import MANIFEST, Header, belongs_to_model, header_of, real_path
from freshner.io.writing.folders import Folder, interruption_hint, replace_folders
from freshner.kernels.simd_int16 import PADDING_BYTES
from freshner.model.layout import FORMAT_VERSION, LAYOUTS, checksum, training_path
from freshner.model.manifest import LearnedName, Manifest
from freshner.model.training_folder import GITIGNORE, Absence, read_training, training_files
from freshner.results import json_of
from freshner.stored import Content

_SMALL_MODEL, _BLOCK = 8 << 20, 1 << 20  # Bytes.
_WAY_OUT = "Copy the model again, or train it anew."
_LEARNED = "learned.json"  # The manifest's `refresh.learned_names`, which are the user's words.
_FILE_MANAGERS = (".DS_Store", "Thumbs.db", "desktop.ini", "._*")  # What they leave in any folder.


Read = TypeVar("Read", bound=Content)


class _Version(msgspec.Struct):
    format_version: int


class ModelFolder:
    """An existing model on disk."""

    def __init__(self, path: Path) -> None:
        self.path, self._real = path, real_path(path)
        if not (self._real / MANIFEST).is_file():
            cause = f"is not a model: it has no {MANIFEST}."
            if not self._real.exists():
                cause = f"does not exist.{interruption_hint(self._real)}"
            way_out = "Give the folder that `freshner train` wrote, spacy:NAME or hf:NAME."
            raise InputError(f"{cause} {way_out}", str(path))
        self._manifest = self._read(MANIFEST, Path.read_bytes)
        if (version := self._decode(_Version).format_version) > FORMAT_VERSION:
            raise InputError(
                f"has format version {version}, and this freshner reads version {FORMAT_VERSION}. "
                "Upgrade freshner.",
                str(self.path),
            )
        if version not in LAYOUTS:
            raise self.damaged(f"there is no format version {version}")
        self._layout = LAYOUTS[version]
        self.header: Header = self._decode(Header)
        if self.header.training_of:
            raise InputError(
                "holds a model's training data. Give the model, which lies beside it.", str(path)
            )

    def manifest(self) -> Manifest:
        """With the names that a refresh learned, if the training folder is there to give them."""
        manifest: Manifest = self._decode(Manifest)
        if manifest.refresh and self.header.training_checksum:
            with suppress(ValueError):  # A fault there must not stop the model from tagging.
                if not isinstance(files := self._read_beside(_LEARNED), Absence):
                    names = msgspec.json.decode(files[_LEARNED], type=tuple[LearnedName, ...])
                    return replace(manifest, refresh=replace(manifest.refresh, learned_names=names))
        return manifest

    def tagger_files(self) -> dict[str, Content]:
        """Read and not mapped, so that a file that is overwritten cannot change a loaded model."""
        return {name: self._checked(name, _padded_content) for name in self._layout.tagger}

    def training_files(self) -> Mapping[str, bytes] | Absence:
        is_there = (self._real / MANIFEST).is_file()
        if not is_there or self._read(MANIFEST, Path.read_bytes) != self._manifest:
            raise InputError(
                "was replaced or removed after this model was loaded from it. The model can "
                "still tag, but its training data is gone. Load the one that is there now.",
                str(self.path),
            )
        own = {name: self._checked(name, Path.read_bytes) for name in self._layout.training}
        return own or self._read_beside()

    def damaged(self, cause: str) -> InputError:
        return InputError(f"the model is damaged: {cause}. {_WAY_OUT}", str(self.path))

    def _read_beside(self, *only: str) -> Mapping[str, bytes] | Absence:
        return read_training(training_path(self._real), self.header.training_checksum, *only)

    def _checked(self, name: str, read: Callable[[Path], Read]) -> Read:
        if checksum(content := self._read(name, read)) != self.header.checksums.get(name):
            raise self.damaged(f"{name} does not match its checksum")
        return content

    def _read(self, name: str, read: Callable[[Path], Read]) -> Read:
        try:
            return read(self._real / name)
        except OSError as error:
            raise self.damaged(f"{name} cannot be read ({error.strerror})") from None

    def _decode(self, shape: type) -> Any:
        try:
            return msgspec.json.decode(self._manifest, type=shape)
        except (ValueError, RecursionError) as error:
            raise self.damaged(f"{MANIFEST} cannot be read ({error})") from None


def _padded_content(path: Path) -> Content:
    with path.open("rb") as file:
        buffer = np.empty(os.fstat(file.fileno()).st_size + PADDING_BYTES, np.uint8)
        return buffer[: file.readinto(buffer.data[:-PADDING_BYTES])]


def write_folder(
    path: Path,
    manifest: Manifest,
    tagger: Mapping[str, bytes],
    training: Mapping[str, bytes] | Absence,
    sketch: Sketch,
    force: bool,
) -> None:
    """The model, in the newest format, and its training folder if there are `training` files."""
    tie = None
    if isinstance(training, Absence):
        tie, training = training.checksum, {}
    require_vacant(path, force, tag_only=not training)
    if refresh := manifest.refresh:
        manifest = replace(manifest, refresh=replace(refresh, learned_names=()))
    if training:
        learned = {_LEARNED: msgspec.json.encode(refresh.learned_names)} if refresh else {}
        training = training_files(manifest.name, {**training, **learned})
        tie = checksum(training[MANIFEST])
    checksums = {name: checksum(content) for name, content in sorted(tagger.items())}
    header = Header(FORMAT_VERSION, checksums, training_checksum=tie, sketch=sketch)
    record = manifest.to_dict() | {"tag_only": tie is None} | msgspec.to_builtins(header)

    folders = [Folder(real_path(path), {**tagger, MANIFEST: json_of(record)})]
    if training or _has_training_folder(path):  # First, so that the old model tags to the last.
        folders.insert(0, Folder(real_path(training_path(path)), training, private=True))
    replace_folders(*folders)


def require_vacant(path: Path, force: bool, *, tag_only: bool = False) -> None:
    """Refuse to write a model over anything but empty folders or, with `force`, a model's."""
    target, beside = real_path(path), training_path(path)
    _require_writable(target, str(path))
    if belongs_to_model(target):
        raise InputError("is inside a model or its training data. Choose another path.", str(path))
    if not _is_empty(target):
        try:
            header = ModelFolder(path).header
        except InputError:
            raise InputError(
                "exists and is not a model that this freshner reads. Choose another path.",
                str(path),
            ) from None
        _require_replaceable(target, header.checksums, force, "is a model already", str(path))
    if tag_only and not _has_training_folder(path):
        return
    _require_writable(real_path(beside), str(beside))
    if not _is_empty(beside):
        if not (found := header_of(beside)) or not found.training_of:
            raise InputError(
                "is where the model's training data would go, but it holds something else, or "
                "cannot be read. Move it, or choose another path for the model.",
                str(beside),
            )
        what = f"holds the training data of {found.training_of}"
        _require_replaceable(beside, [*found.checksums, GITIGNORE], force, what, str(beside))


def require_room(path: Path) -> None:
    """Tries to write a small model's worth, so that a full disk shows before the long work."""
    parent = next(p for p in real_path(path).parents if p.exists())
    try:
        with tempfile.TemporaryFile(dir=parent, buffering=0) as probe:
            for _ in range(_SMALL_MODEL // _BLOCK):
                probe.write(bytes(_BLOCK))
    except OSError as error:
        raise InputError(
            f"cannot be written: {error.strerror}. Make room, or choose another path.", str(path)
        ) from None


def _require_writable(target: Path, place: str) -> None:
    parent = next((p for p in target.parents if p.exists()), target)
    if not parent.is_dir():
        raise InputError(f"cannot be made, since {parent} is a file.", place)
    if not os.access(parent, os.W_OK):
        raise InputError(f"cannot be made, since {parent} is read-only.", place)
    if target == Path.cwd():  # The shell would be left in a folder that is gone.
        raise InputError("is the current folder. Give the model a folder of its own.", place)


def _require_replaceable(
    folder: Path, listed: Iterable[str], force: bool, what: str, place: str
) -> None:
    if not force:
        raise InputError(f"{what}. Give `force=True` to replace it.", place)
    if foreign := _contents(folder) - {MANIFEST, *listed}:
        raise InputError(
            f"also holds {min(foreign)}, which would be lost. Move it, or choose another path.",
            place,
        )


def _has_training_folder(path: Path) -> bool:
    """Whether there is a model here, and its own training data beside it."""
    header = header_of(real_path(path))
    with suppress(OSError):
        manifest = (training_path(path) / MANIFEST).read_bytes()
        return header is not None and header.training_checksum == checksum(manifest)
    return False


def _is_empty(path: Path) -> bool:
    return not path.exists() or (path.is_dir() and os.access(path, os.R_OK) and not _contents(path))


def _contents(folder: Path) -> set[str]:
    return {
        entry.name
        for entry in folder.iterdir()
        if not (entry.is_file() and any(map(entry.match, _FILE_MANAGERS)))
    }
