"""Never replace what freshner did not write, or what has changed since.

Each folder of outputs has a hidden record, with a line for each write: a digest of the file's
content, and its name. It holds no time and no path, so it stays true when the folder is copied.
"""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO
from urllib.parse import quote_from_bytes, unquote_to_bytes

from freshner.errors import InputError
from freshner.io.reading.files import is_hidden

RECORD = ".freshner-written"

_SMALL_RECORD_BYTES = 1 << 15  # About 400 lines, which are not worth pruning.
_RECENT_LINES = 100  # Never pruned, since another command may be about to put their files in place.


class Guard:
    """Call `require` before the long work, and `move_into_place` after it."""

    def __init__(self, force: bool = False) -> None:
        self._force = force
        self._approved: dict[Path, str] = {}

    def require(self, targets: Iterable[Path], vouched: Collection[Path] = ()) -> None:
        """Refuse if replacing a target would lose something.

        Those `vouched` for are known by other means to be untouched. The record overrules that.
        """
        if self._force:
            return
        record_in, refused = cache(_record_in), []
        for target in filter(_holds_anything, targets):
            if (digest := digest_of(target)) == self._approved.get(target):
                continue
            written = record_in(target.parent).get(_name(target), set())
            if digest in written or (not written and target in vouched):
                self._approved[target] = digest
            else:
                refused.append((target, bool(written)))
        if refused:
            raise _refusal(*refused[0], others=len(refused) - 1)

    def move_into_place(self, temporary: Path, target: Path, digest: str) -> None:
        """`digest` is that of the temporary file."""
        self.require([target])  # It may have been corrected while the run was under way.
        note(target, digest)  # First, so that a kill never leaves a file that the record lacks.
        temporary.replace(target)


def digest_of(path: Path) -> str:
    """Of a file, or of all that is not hidden in a folder."""
    if path.is_dir():
        parts = sorted(part for part in path.iterdir() if not is_hidden(part.name))
        return hashlib.sha256(b"".join(_line(part, digest_of(part)) for part in parts)).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def note(target: Path, digest: str) -> None:
    """Where the record cannot be written, the only cost is that the next run needs `force`."""
    line = _line(target, digest)
    with suppress(OSError), _locked(target.parent, "a+b") as record:
        before = record.seek(0, os.SEEK_END)
        record.seek(max(0, before - len(line)))
        if (last := record.read()) == line:
            return
        after = before + record.write(line if last[-1:] in (b"", b"\n") else b"\n" + line)
        if after >= _SMALL_RECORD_BYTES and after.bit_length() > before.bit_length():
            _prune(record, target.parent)


def _prune(record: IO[bytes], folder: Path) -> None:
    """Keep the last line of each file that is still there.

    It is tried when the record has doubled, and done only if that halves it, so that the cost of
    a write does not grow with the folder.
    """
    record.seek(0)
    lines = record.readlines()
    latest = {name: line for line in lines[:-_RECENT_LINES] for name in line.split()[1:]}
    present = {os.fsencode(path.name) for path in folder.iterdir()}
    kept = [line for name, line in latest.items() if unquote_to_bytes(name) in present]
    kept += lines[-_RECENT_LINES:]
    if 2 * len(kept) <= len(lines):
        record.truncate(0)
        record.writelines(kept)


def _record_in(folder: Path) -> dict[bytes, set[str]]:
    """The digests under each name."""
    digests: dict[bytes, set[str]] = {}
    with suppress(OSError), _locked(folder, "rb") as record:
        for line in record:
            digest, _, name = line.strip().partition(b" ")
            digests.setdefault(name, set()).add(digest.decode(errors="replace"))
    return digests


@contextmanager
def _locked(folder: Path, mode: str) -> Iterator[IO[bytes]]:
    from filelock import lock_descriptor  # Slow to import, and most commands write no file.

    path = folder / RECORD
    if path.is_symlink():  # Whoever shares the folder must not steer the write to another file.
        raise PermissionError(path)
    with path.open(mode) as record:
        with suppress(OSError):  # Some network file systems have no locks.
            lock_descriptor(record.fileno(), poll_interval=0.005)
        yield record


def _holds_anything(path: Path) -> bool:
    return any(path.iterdir()) if path.is_dir() else path.is_file() and path.stat().st_size > 0


def _line(path: Path, digest: str) -> bytes:
    return b"%b %b\n" % (digest.encode(), _name(path))


def _name(path: Path) -> bytes:
    return quote_from_bytes(os.fsencode(path.name)).encode()


def _refusal(target: Path, was_written: bool, others: int) -> InputError:
    cause = (
        "has changed since freshner wrote it"
        if was_written
        else "exists, and freshner has no record of writing it"
    )
    more = f" {others:,} more of the outputs would be lost too." * bool(others)
    return InputError(
        f"{cause}.{more} Move it, choose another output, or give `force=True` to replace it.",
        str(target),
    )
