"""An input file: unpacking it, and turning its bytes into text."""

import codecs
import io
import lzma
import os
import shutil
import sys
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO, cast

from freshner.errors import InputError
from freshner.formats import limits
from freshner.formats.faults import HabitError, Warnings

AnyPath = str | os.PathLike[str]

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".lzma", ".zip")
_HEAD_CHARACTERS = 8192  # Hundreds of rows of a column file, and cheap for each of many files.
_SYSTEM_FILES = {"Thumbs.db", "desktop.ini", "__MACOSX"}  # Hidden, though not by a dot.
# The last is zipfile's, for a password or a method of packing that it lacks.
UNREADABLE = (OSError, EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, RuntimeError)


def inner_suffix(path: Path) -> str:
    """The suffix under any compression: `.jsonl` for `news.jsonl.gz`."""
    if path.suffix.lower() in PACKED_SUFFIXES:
        path = path.with_suffix("")
    return path.suffix.lower()


class InputFile:
    """A file that can be read any number of times. As a string, it is what messages call it."""

    is_shared = True  # Whether another process could read it.

    def __init__(
        self, path: Path, encoding: str | None, folder: Path | None = None, skip_bad: bool = False
    ) -> None:
        """`folder` is the one that the user named, if the file was found in one."""
        self.path = path
        self.encoding = encoding
        self.folder = folder
        self.name = path.relative_to(folder).as_posix() if folder else path.name
        self.warnings = Warnings(skip_bad)
        self._has_travelled = False

    def __str__(self) -> str:
        return str(self.path)

    def __getstate__(self) -> dict[str, Any]:
        """Another process has another current folder."""
        return vars(self) | {"_absolute": self.on_disk}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._has_travelled = True

    @property
    def on_disk(self) -> Path:
        if self._has_travelled and not os.path.lexists(self._absolute):
            raise HabitError(
                "is not there for a worker. Put the input where all machines have it at the same "
                "path, or give its URL.",
                str(self._absolute),
            )
        return self._absolute

    @cached_property
    def _absolute(self) -> Path:
        return self.path.absolute()

    @property
    def size(self) -> int:
        """In bytes, as it is stored."""
        try:
            return self.status().st_size
        except OSError:  # Reading it will say why.
            return 0

    @cached_property
    def suffix(self) -> str:
        """The suffix under any compression. In a zip, it is that of the file inside."""
        if self.path.suffix.lower() != ".zip":
            return inner_suffix(self.path)
        with self._reporting(), self._archive() as archive:
            return Path(self._only_member(archive)).suffix.lower()

    def beside(self, path: Path) -> "InputFile":
        """Another file, to be read in the same way."""
        other = InputFile(path, self.encoding, self.folder)
        other.warnings = self.warnings
        other._absolute = self._absolute.with_name(path.name)
        return other

    def is_beside(self, path: Path) -> bool:
        return self._absolute.with_name(path.name).is_file()

    def neighbours(self) -> frozenset[str]:
        """The names in its folder."""
        folder = self._absolute.parent
        return _names_in(folder, folder.stat().st_mtime_ns)

    def place(self, line: int) -> str:
        return f"{self}, line {line}"

    def warn(self, message: str) -> None:
        self.warnings.give(message, str(self))

    def status(self) -> os.stat_result:
        return self._absolute.stat()

    def stamp(self) -> str | None:
        """What changes when the file does. None if there is no telling."""
        try:
            status = self.status()
        except OSError:
            return None
        return f"{self._absolute.resolve()} {status.st_size} {status.st_mtime_ns}"

    def release(self) -> None:
        """It will not be read for a while."""

    def head(self) -> str:
        """The first lines, to tell the format by. Bad bytes are left for the reader to report."""
        with self.text(errors="replace") as stream:
            return stream.read(_HEAD_CHARACTERS)

    def is_blank(self) -> bool:
        with self.text(errors="replace") as stream:
            return all(map(str.isspace, iter(partial(stream.read, _HEAD_CHARACTERS), "")))

    def lines(self, declared_encoding: str | None = None) -> Iterator[tuple[int, str]]:
        """Each line, with its number and with its line break as it is in the file."""
        limit = limits.RECORD_CHARACTERS
        with self.text(declared_encoding) as stream:
            read = partial(stream.readline, limit + 1)
            for numbered in enumerate(iter(read, ""), 1):
                if len(numbered[1]) <= limit:
                    yield numbered
                    continue
                self.warnings.skip(limits.too_long("the line", self.place(numbered[0])), "a line")
                rest = numbered[1]
                while rest and rest[-1] not in "\r\n":
                    rest = read()

    @contextmanager
    def text(
        self, declared_encoding: str | None = None, errors: str = "strict"
    ) -> Iterator[io.TextIOWrapper]:
        """The open file. What goes wrong in reading it comes out as an `InputError`.

        If bad records are to be skipped, bad bytes become lone surrogates, which mark the record.
        """
        encoding = codecs.lookup(self.encoding or declared_encoding or "utf-8").name
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        if self.warnings.skip_bad and errors == "strict":
            errors = "surrogateescape"
        try:
            with self.binary() as raw, io.TextIOWrapper(raw, codec, errors, newline="") as stream:
                yield stream
        except UnicodeError:
            raise bad_bytes(encoding, self._place_of_bad_bytes(codec)) from None

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        """The open file, unpacked."""
        with self._reporting(), self._bytes() as stream:
            yield stream

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except UNREADABLE as error:
            raise InputError(
                f"cannot be read: {error.strerror}."
                if isinstance(error, OSError) and error.errno
                else f"is cut off, damaged or not a {self.path.suffix} file: {error}.",
                str(self),
            ) from None

    def _place_of_bad_bytes(self, codec: str) -> str:
        # The first reading cannot tell, since it decodes a block of many lines at a time.
        decode = codecs.getincrementaldecoder(codec)().decode
        number = 1
        with self.binary() as raw, suppress(UnicodeError):
            while line := raw.readline(_HEAD_CHARACTERS):
                number += decode(line).count("\n")
        return self.place(number)

    def _bytes(self) -> AbstractContextManager[BinaryIO]:
        suffix = self.path.suffix.lower()
        if suffix not in PACKED_SUFFIXES:
            return self.on_disk.open("rb")
        if suffix == ".zip":  # fsspec would read the first of several files, and say nothing.
            with self._archive() as archive:
                return cast(BinaryIO, archive.open(self._only_member(archive)))
        # Imported late, since it takes longer than reading most files does.
        from fsspec.core import OpenFile
        from fsspec.implementations.local import LocalFileSystem

        unpacked = OpenFile(LocalFileSystem(), str(self.on_disk), compression="infer")
        return cast(AbstractContextManager[BinaryIO], unpacked)

    def _archive(self) -> zipfile.ZipFile:
        path = self.on_disk
        try:
            return zipfile.ZipFile(path)
        except ValueError as error:  # For a damaged name in its index.
            raise zipfile.BadZipFile(error) from None

    def _only_member(self, archive: zipfile.ZipFile) -> str:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        names = [name for name in names if not any(map(is_hidden, Path(name).parts))]
        if len(names) != 1:
            raise InputError(
                "does not hold exactly one file. Unpack it and give the folder.", str(self)
            )
        return names[0]


class Pipe(InputFile):
    """Gives its bytes only once, so they are kept in a temporary file."""

    is_shared = False
    size = 0

    def stamp(self) -> None:
        return None

    def _bytes(self) -> AbstractContextManager[BinaryIO]:
        return self._copy.open("rb")

    def _inlet(self) -> AbstractContextManager[BinaryIO]:
        return super()._bytes()

    @cached_property
    def _copy(self) -> Path:
        descriptor, name = tempfile.mkstemp(prefix="freshner-")
        weakref.finalize(self, Path(name).unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as copy, self._inlet() as inlet:
            shutil.copyfileobj(inlet, copy)
        return Path(name)


class StandardInput(Pipe):
    def __init__(self, encoding: str | None, skip_bad: bool) -> None:
        super().__init__(Path("stdin"), encoding, None, skip_bad)

    def __str__(self) -> str:
        return "standard input"

    def status(self) -> os.stat_result:
        return os.fstat(sys.stdin.fileno())

    def _inlet(self) -> AbstractContextManager[BinaryIO]:
        if sys.stdin.isatty():  # A buffer would swallow the first Ctrl-D, and wait for another.
            return open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)
        return nullcontext(sys.stdin.buffer)


def bad_bytes(encoding: str | None, place: str | None) -> InputError:
    return InputError(
        f"this is not {encoding or 'utf-8'} text. Name the file's encoding, as in "
        "--encoding cp1252 or --encoding latin-1.",
        place,
    )


@lru_cache(maxsize=16)
def _names_in(folder: Path, modified: int) -> frozenset[str]:
    """`modified` keeps the cache from going stale."""
    return frozenset(path.name for path in folder.iterdir())


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _SYSTEM_FILES  # ~$ is Office's lock file.
