"""Long work that is half done, kept so that a run that was killed can go on from there."""

import errno
import hashlib
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from freshner.errors import InputError
from freshner.io.writing.transaction import temporary_path

logger = logging.getLogger(__name__)

_ABANDONED = 30 * 24 * 3600  # Seconds, after which no run will come back for a checkpoint.
_PRIVATE = 0o700
_WAY_OUT = "Set XDG_CACHE_HOME to another folder"


def key_of(*parts: bytes) -> str:
    """Give it all that the work depends on, so that no other run takes it for its own."""
    digests = b"".join(hashlib.blake2b(part).digest() for part in parts)
    return hashlib.blake2b(digests, digest_size=16).hexdigest()


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        self._folder: Path | None = folder  # None once it has proved unwritable.
        self._used: set[Path] = set()

    def load(self, key: str) -> bytes | None:
        if not self._folder:
            return None
        self._used.add(path := self._folder / key)
        try:
            return path.read_bytes()
        except OSError:
            return None

    def save(self, key: str, content: bytes) -> None:
        if not (folder := self._folder):
            return
        temporary = temporary_path(folder)
        self._used |= {folder / key, temporary}
        try:
            folder.mkdir(_PRIVATE, parents=True, exist_ok=True)
            temporary.write_bytes(content)
            temporary.replace(folder / key)
        except OSError as error:
            with suppress(OSError):
                temporary.unlink()
            cause = f"a checkpoint cannot be written: {error.strerror}."
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise InputError(f"{cause} {_WAY_OUT}, or make room.", str(folder)) from None
            logger.warning("%s: %s A killed run would start anew. %s.", folder, cause, _WAY_OUT)
            self._folder = None

    def clear(self) -> None:
        """Remove those of this run, and any that were abandoned."""
        for path in self._folder.glob("*") if self._folder and self._used else ():
            with suppress(OSError):
                if path in self._used or time.time() - path.stat().st_mtime > _ABANDONED:
                    path.unlink()


_current: ContextVar[Checkpoints | None] = ContextVar("checkpoints", default=None)


@contextmanager
def resumable() -> Iterator[Checkpoints]:
    """The checkpoints lie in the user's cache folder until the outermost block ends well."""
    if outer := _current.get():
        yield outer
        return
    from platformdirs import user_cache_path

    token = _current.set(checkpoints := Checkpoints(user_cache_path("freshner") / "checkpoints"))
    try:
        yield checkpoints
    finally:
        _current.reset(token)
    checkpoints.clear()
