"""The file of a person's answers. It is whole at every moment, and processes may share it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock

from freshner.data.splits import identity
from freshner.document import TAGGED_BY, Document, flattened
from freshner.errors import InputError
from freshner.io import documents_of
from freshner.io.formats import jsonl
from freshner.io.writing.transaction import create

_SECONDS_FOR_THE_LOCK = 10


@dataclass(frozen=True)
class Entry:
    document: Document
    line: bytes


@dataclass(frozen=True)
class Change:
    key: str
    was: Document | None  # The answer that its author last saw, if any.
    now: Document | None  # None takes the answer back.


class DamagedLabelsError(InputError):
    """The fault is in the file, and not in what was to be written to it."""


def sentence_key(document: Document) -> str:
    return identity(document).hex()


class LabelsFile:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self._lock = FileLock(self.beside("lock"), _SECONDS_FOR_THE_LOCK)
        self._cached: tuple[tuple[int, ...] | None, Mapping[str, Entry]] = None, {}

    def beside(self, suffix: str) -> Path:
        """A hidden file that belongs to this one."""
        return self.path.with_name(f".{self.path.name}.{suffix}")

    def entries(self) -> Mapping[str, Entry]:
        """By key, in the file's order. The same object is returned until the file changes."""
        stamp, entries = self._cached
        if (now := self._stamp()) != stamp:
            entries = self._read(entries)
            self._cached = now, entries
        return entries

    def change(self, changes: Sequence[Change]) -> dict[str, Document]:
        """On return they are on the disk. To repeat one is harmless.

        An answer that a change's author has not seen stays as it is. Those are returned.
        """
        with self.locked():
            # Read anew, since two quick writes may leave the same stamp.
            entries, conflicts = self._read(self._cached[1]), {}
            for change in changes:
                old = entries.get(change.key)
                if old and not any(_agree(old.document, d) for d in (change.was, change.now)):
                    conflicts[change.key] = old.document
                elif change.now:
                    entries[change.key] = Entry(change.now, b"".join(jsonl.write([change.now])))
                elif old:
                    del entries[change.key]
            self.write(self.path, b"".join(entry.line for entry in entries.values()))
            self._cached = self._stamp(), entries
        return conflicts

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._lock.acquire(poll_interval=0.002):
            yield

    def write(self, path: Path, content: bytes) -> None:
        """This file or one `beside` it. A kill or a full disk leaves the old one or the new."""
        with self.locked():
            temporary = self.beside("part")  # Always the same, so that kills leave no heap of them.
            temporary.unlink(missing_ok=True)
            try:
                with create(temporary, like=self.path) as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                temporary.replace(path)
            finally:
                temporary.unlink(missing_ok=True)
            with suppress(OSError):  # Not every system can sync a folder.
                folder = os.open(path.parent, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _read(self, earlier: Mapping[str, Entry]) -> dict[str, Entry]:
        known, entries = {e.line: (key, e) for key, e in earlier.items()}, dict[str, Entry]()
        content = self.path.read_bytes() if self.path.exists() else b""
        lines = content.removeprefix(b"\xef\xbb\xbf").split(b"\n")
        for number, line in enumerate(lines, 1):
            if line.strip():
                key, entry = known.get(line + b"\n") or self._parsed(line + b"\n", number)
                while key in entries:  # A text that is there twice stays there twice.
                    key += "+"
                entries[key] = entry
        return entries

    def _parsed(self, line: bytes, number: int) -> tuple[str, Entry]:
        try:
            document = document_in(line)
            if document.spans is None or TAGGED_BY in document.meta:
                raise InputError("It is unlabeled text, or a tagger's output.")
        except InputError as error:
            raise DamagedLabelsError(
                f"is not a person's labels as a line of JSON. {error} Mend or delete the line, or "
                "choose another output.",
                f"{self.path}, line {number}",
            ) from None
        return sentence_key(document), Entry(document, line)


def document_in(line: bytes | str) -> Document:
    try:
        record = msgspec.json.decode(line, type=dict)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{error}.") from None
    documents = list(documents_of([record]))
    if len(documents) != 1:
        raise InputError("A record must hold one text.")
    return documents[0]


def _agree(old: Document, new: Document | None) -> bool:
    def said(document: Document) -> object:
        names = flattened(document.spans or ())
        return [(span.start, span.end, span.label) for span in names], list(document.ignore)

    return new is not None and said(old) == said(new)
