"""An output that appears whole or not at all."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from freshner.errors import InputError
from freshner.formats.files import AnyPath
from freshner.formats.locations import is_url

_STANDARD_STREAMS = {"/dev/stdout": "/dev/fd/1", "/dev/stderr": "/dev/fd/2"}
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/([0-9]{1,9})")


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error.

    Missing folders are made. Standard output (`-`), devices and pipes are written to directly.
    """
    given = os.fspath(path)
    if given == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    require_local(given)
    with _reporting(given):
        if given.endswith(("/", os.sep)) or Path(given).is_dir():
            raise InputError("is a folder. Give the output a file's name.", given)
        stream = _stream_at(Path(given))
    with stream or _draft_of(given) as file:
        yield file


def require_local(output: str) -> None:
    if is_url(output):
        raise InputError("an output cannot be a URL. Give -o a path, and copy the result there.")


@contextmanager
def _draft_of(given: str) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(given))  # Write through a link, and leave it a link.
    draft = target.with_name(f".freshner-{secrets.token_hex(6)}.part")
    with _reporting(given):
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError("is read-only. Choose another output.", given)
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb")
    try:
        with file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _stream_at(path: Path) -> BinaryIO | None:
    """The open device, pipe or descriptor at a path. None for a file that may be replaced."""
    name = _STANDARD_STREAMS.get(path.as_posix(), path.as_posix())
    if found := _DESCRIPTOR.fullmatch(name):
        # It may lead to a file that the shell has open. Only a copy shares the shell's position.
        return os.fdopen(os.dup(int(found[1])), "wb")
    return path.open("wb") if path.exists() and not path.is_file() else None


@contextmanager
def _reporting(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}.", path) from None
