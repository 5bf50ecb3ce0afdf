"""Replacing several folders together: all of them, or none."""

import glob
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from freshner.io.writing.transaction import copy_permissions

_PRIVATE_FOLDER, _PRIVATE_FILE = 0o700, 0o600


@dataclass(frozen=True)
class Folder:
    path: Path
    files: Mapping[str, bytes]  # With none, what is at the path is only removed.
    private: bool = False  # Otherwise it has the permissions of what it replaces.


def replace_folders(*folders: Folder) -> None:
    """Each is written beside its path, and only when all are whole are they renamed, in order."""
    suffix = secrets.token_hex(4)
    new, old = (
        [folder.path.with_name(f".{folder.path.name}.{age}-{suffix}") for folder in folders]
        for age in ("new", "old")
    )
    renames = []
    try:
        for folder, temporary, aside in zip(folders, new, old, strict=True):
            if folder.path.exists():
                renames.append((folder.path, aside))
            if folder.files:
                _write(folder, temporary)
                renames.append((temporary, folder.path))
        _rename_all(renames)
        _remove(old)
    finally:
        _remove(new)


def interruption_hint(path: Path) -> str:
    """A sentence, if a process was killed between the renames and left the old folder aside."""
    left = min(path.parent.glob(f".{glob.escape(path.name)}.old-*"), default=None)
    return f" A save was cut short, and left the old one as {left}: rename it." if left else ""


def _write(folder: Folder, temporary: Path) -> None:
    temporary.parent.mkdir(parents=True, exist_ok=True)
    if folder.private or folder.path.exists():
        temporary.mkdir(_PRIVATE_FOLDER)
        temporary.chmod(_PRIVATE_FOLDER)  # The umask may have taken some of the owner's rights.
    else:
        temporary.mkdir()
    for name, content in folder.files.items():
        file = temporary / name
        if folder.private:
            file.touch(_PRIVATE_FILE)
            file.chmod(_PRIVATE_FILE)
        file.write_bytes(content)
    if not folder.private:
        for name in (*folder.files, "."):
            copy_permissions(folder.path / name, temporary / name)


def _rename_all(renames: list[tuple[Path, Path]]) -> None:
    try:
        for source, target in renames:
            source.rename(target)
    except BaseException:
        for source, target in reversed(renames):
            if target.exists() and not source.exists():
                target.rename(source)
        raise


def _remove(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):  # A read-only folder cannot be emptied.
            folder.chmod(_PRIVATE_FOLDER)
        shutil.rmtree(folder, ignore_errors=True)
