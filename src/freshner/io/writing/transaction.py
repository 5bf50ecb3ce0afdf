"""An output that appears whole or not at all: a temporary file is written, and then renamed."""

import io
import os
import re
import secrets
import stat
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from freshner.errors import InputError
from freshner.io.reading.files import AnyPath
from freshner.io.reading.local import expanded
from freshner.io.reading.locations import is_url
from freshner.io.writing.guard import Guard, digest_of

_STANDARD_STREAMS = {"/dev/stdout": "/dev/fd/1", "/dev/stderr": "/dev/fd/2"}
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/([0-9]{1,9})")
_FLUSH_SECONDS = 0.02  # Too short for a person to notice.


def output_path(given: AnyPath) -> Path:
    """With `~` expanded, which a shell leaves in quotes and after `=`."""
    if not (path := os.fspath(given)):  # An unset variable, and not a wish for the current folder.
        raise InputError("an empty string is not a path. Give `output=` a file or a folder.")
    if is_url(path):
        raise InputError(
            "an output cannot be a URL. Give `output=` a path, and copy the result there."
        )
    return Path(expanded(path))


def is_folder(output: AnyPath) -> bool:
    path = output_path(output)
    return output != "-" and (os.fspath(output).endswith(("/", os.sep)) or path.is_dir())


def require_replaceable(outputs: Iterable[AnyPath], guard: Guard) -> None:
    """Refuse now what `replacing` would."""
    guard.require([target for target in map(_file_at, outputs) if target])


@contextmanager
def replacing(output: AnyPath, guard: Guard) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `output` only if the block ends without an error.

    Missing folders are made. Standard output (`-`), devices and pipes are written to directly.
    """
    if not (target := _file_at(output)):
        with _stream_at(output) as stream, _Flushing(stream) as flushing:
            yield cast(BinaryIO, flushing)
        return
    guard.require([target])
    temporary = temporary_path(target.parent)
    try:
        with _reporting(output):
            target.parent.mkdir(parents=True, exist_ok=True)
            file = create(temporary, like=target)
        with file:
            yield file
        guard.move_into_place(temporary, target, digest_of(temporary))
    finally:
        with suppress(OSError):
            temporary.unlink()


def temporary_path(folder: Path) -> Path:
    """Hidden, so that reading the folder passes over it."""
    return folder / f".freshner-{secrets.token_hex(6)}.part"


def create(path: Path, like: Path) -> BinaryIO:
    """A new file. If `like` exists, it has the permissions and the group of that from the start."""
    if not like.exists():
        return path.open("xb")
    path.touch(0o600, exist_ok=False)
    file = path.open("wb")
    copy_permissions(like, path)
    return file


def copy_permissions(old: Path, new: Path) -> None:
    if not old.exists():
        return
    status = old.stat()
    mode = stat.S_IMODE(status.st_mode)
    if new.stat().st_gid != status.st_gid:
        try:
            os.chown(new, -1, status.st_gid)
        except PermissionError:  # One group's rights must not pass to another.
            mode &= ~stat.S_IRWXG
    new.chmod(mode)


def _file_at(output: AnyPath) -> Path | None:
    """The file to replace, or None for a stream."""
    path = output_path(output)
    with _reporting(output):
        if is_folder(output):
            raise InputError("is a folder. Give the output a file's name.", str(output))
        if output == "-" or _descriptor(path) is not None or (path.exists() and not path.is_file()):
            return None
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError("is read-only. Choose another output.", str(output))
        # Write through a link, and leave it a link.
        return Path(os.path.realpath(path)) if path.is_symlink() else path


@contextmanager
def _stream_at(output: AnyPath) -> Iterator[BinaryIO]:
    if output == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = output_path(output)
    with _reporting(output):
        # A descriptor may lead to a file that the shell has open. Only a copy shares its position.
        number = _descriptor(path)
        stream = path.open("wb") if number is None else os.fdopen(os.dup(number), "wb")
    with stream:
        yield stream


def _descriptor(path: Path) -> int | None:
    found = _DESCRIPTOR.fullmatch(_STANDARD_STREAMS.get(path.as_posix(), path.as_posix()))
    return int(found[1]) if found else None


class _Flushing(io.BufferedIOBase):
    """Shows what was written while the writer waits for input, with no system call per document."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        # Ctrl-C can end a wait for this lock when a pipe is full, but not one for the stream's.
        self._lock = threading.Lock()
        self._done = threading.Event()
        self._error: OSError | None = None
        self._flusher = threading.Thread(target=self._keep_flushing)
        self._flusher.start()

    def write(self, piece: Any) -> int:
        with self._lock:
            if self._error:
                raise self._error
            return self._stream.write(piece)

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self._done.set()
        if kind is None or issubclass(kind, Exception):  # A signal does not wait for the reader.
            self._flusher.join()

    def _keep_flushing(self) -> None:
        while not (self._done.wait(_FLUSH_SECONDS) or self._error):
            with self._lock:
                try:
                    self._stream.flush()
                except OSError as error:
                    self._error = error


@contextmanager
def _reporting(output: AnyPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}.", str(output)) from None
