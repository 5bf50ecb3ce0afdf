"""An input file: unpacking it, and turning its bytes into text."""

import codecs
import io
import lzma
import os
import sys
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, BinaryIO, cast

from freshner.errors import InputError
from freshner.io import limits
from freshner.io.faults import Warnings, WholeFileError
from freshner.io.reading.replay import Replay, read_already

AnyPath = str | os.PathLike[str]

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".lzma", ".zip")
_HEAD_CHARACTERS = 8192  # Hundreds of rows of a column file, and cheap for each of many files.
_BLOCK_BYTES = 1 << 18
_LONGEST_CHARACTER = 4  # Bytes of UTF-8.
# As `codecs` names them. They decode nearly any bytes, so UTF-8 would be garbled without an error.
_ONE_BYTE_ENCODINGS = ("iso8859-", "cp125", "cp437", "cp85", "mac-", "koi8-")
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
        self._is_utf8: bool | None = None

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
            raise WholeFileError(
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

    def stream(self) -> None:
        """It will be read only once more."""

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

    def utf8_lines(self) -> Iterator[tuple[int, str | bytes]]:
        """Like `lines`, for a parser that takes UTF-8 too. Those that are bytes are not checked."""
        if self.encoding or "\r" in self.head().replace("\r\n", ""):
            yield from self.lines()
            return
        limit = limits.RECORD_CHARACTERS
        with self._reporting(), self._forwards() as stream:
            read = partial(stream.readline, _LONGEST_CHARACTER * limit + 1)
            for number, line in enumerate(iter(read, b""), 1):
                if len(line) <= limit or len(line.decode(errors="replace")) <= limit:
                    yield number, line.removeprefix(codecs.BOM_UTF8) if number == 1 else line
                    continue
                self.warnings.skip(limits.too_long("the line", self.place(number)), "a line")
                while line and not line.endswith(b"\n"):
                    line = read()

    @contextmanager
    def text(
        self, declared_encoding: str | None = None, errors: str = "strict"
    ) -> Iterator[io.TextIOWrapper]:
        """The open file. What goes wrong in reading it comes out as an `InputError`.

        If bad records are to be skipped, bad bytes become lone surrogates, which mark the record.
        """
        encoding = codecs.lookup(self.encoding or declared_encoding or "utf-8").name
        if self.encoding and encoding.startswith(_ONE_BYTE_ENCODINGS) and self._is_evidently_utf8():
            encoding = "utf-8"
        codec = "utf-8-sig" if encoding == "utf-8" else encoding
        if self.warnings.skip_bad and errors == "strict":
            errors = "surrogateescape"
        try:
            with (
                self._reporting(),
                self._forwards() as raw,
                io.TextIOWrapper(raw, codec, errors, newline="") as stream,
            ):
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
        with self._reporting(), self._forwards() as raw, suppress(UnicodeError):
            while line := raw.readline(_HEAD_CHARACTERS):
                number += decode(line).count("\n")
        return self.place(number)

    def _is_evidently_utf8(self) -> bool:
        """Whether it has characters beyond ASCII, and all are UTF-8, which is hardly ever chance.

        One encoding is named for all of a command's files, and would garble such a one.
        """
        if self._is_utf8 is None:
            decode, self._is_utf8 = codecs.getincrementaldecoder("utf-8")().decode, False
            with suppress(InputError), self.binary() as raw:  # Reading it will say why.
                try:
                    while block := raw.read(_BLOCK_BYTES):
                        self._is_utf8 |= not decode(block).isascii()
                    decode(b"", True)
                except UnicodeError:
                    self._is_utf8 = False
        return self._is_utf8

    def _forwards(self) -> AbstractContextManager[BinaryIO]:
        """The bytes, for a reader that does not seek."""
        return self._bytes()

    def _bytes(self) -> AbstractContextManager[BinaryIO]:
        suffix = self.path.suffix.lower()
        if suffix not in PACKED_SUFFIXES:
            return self.on_disk.open("rb", _BLOCK_BYTES)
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
    """Gives its bytes only once. They are kept in a private temporary file, unless it streams."""

    is_shared = False
    size = 0
    _streams = False
    _replay: Replay | None = None
    _copy: Path | None = None
    _lines_read = 0

    def stamp(self) -> None:
        return None

    def stream(self) -> None:
        if self._replay and not self._replay.is_whole:
            raise read_already(str(self))
        self._streams = self.warnings.is_endless = self._copy is None

    def is_feed(self) -> bool:
        """Whether it streams, and has not ended soon. It waits to find that out."""
        if not self._streams:
            return False
        with self._reporting():
            replay = self._replayed()
            return replay.has_paused() or not replay.is_whole

    def head(self) -> str:
        """Of JSON Lines, or from a writer that takes its time, only the first line of words."""
        head = ""
        with self.text(errors="replace") as stream:
            while line := stream.readline(_HEAD_CHARACTERS - len(head)):
                head += line
                if any(map(str.isalnum, line)):
                    break
        is_record = head.lstrip().startswith("{") and head.rstrip().endswith("}")
        if is_record or (self._replay and self._replay.has_paused()):
            return head
        return super().head()

    def lines(self, declared_encoding: str | None = None) -> Iterator[tuple[int, str]]:
        for numbered in super().lines(declared_encoding):
            self._lines_read = numbered[0]
            yield numbered

    def _place_of_bad_bytes(self, codec: str) -> str:
        if self._replay and self._replay.is_past_opening:
            return f"{self}, soon after line {self._lines_read}"
        return super()._place_of_bad_bytes(codec)

    def _is_evidently_utf8(self) -> bool:
        return False  # Only its end could tell.

    def _forwards(self) -> AbstractContextManager[BinaryIO]:
        return self._replayed().reader() if self._streams else self._bytes()

    def _replayed(self) -> Replay:
        self._replay = self._replay or Replay(self._blocks(), str(self))
        return self._replay

    def _bytes(self) -> AbstractContextManager[BinaryIO]:
        if self._copy is None:
            descriptor, name = tempfile.mkstemp(prefix="freshner-")
            weakref.finalize(self, Path(name).unlink, missing_ok=True)
            with os.fdopen(descriptor, "wb") as copy:
                copy.writelines(self._blocks())
            self._copy, self._streams = Path(name), False
        return self._copy.open("rb")

    def _blocks(self) -> Iterator[bytes]:
        """Each as soon as it comes."""
        with super()._bytes() as inlet:
            yield from iter(partial(cast(io.BufferedIOBase, inlet).read1, _BLOCK_BYTES), b"")


class StandardInput(Pipe):
    def __init__(self, encoding: str | None, skip_bad: bool) -> None:
        super().__init__(Path("stdin"), encoding, None, skip_bad)

    def __str__(self) -> str:
        return "standard input"

    def status(self) -> os.stat_result:
        return os.fstat(sys.stdin.fileno())

    def _blocks(self) -> Iterator[bytes]:
        stdin = sys.stdin  # Held, or replacing it would close it under a thread that reads.
        buffer = cast(io.BufferedIOBase, stdin.buffer)
        # The first read empties the buffer. The rest go round it, since Python aborts at exit if
        # a thread is waiting inside it.
        if first := buffer.read1(_BLOCK_BYTES):
            yield first
            yield from iter(partial(getattr(buffer, "raw", buffer).read, _BLOCK_BYTES), b"")


def bad_bytes(encoding: str | None, place: str | None) -> InputError:
    return InputError(
        f"this is not {encoding or 'utf-8'} text. Name the file's encoding, as in "
        "`encoding='cp1252'` or `encoding='latin-1'`. That applies to every file of the command, "
        "except those whose bytes show that they are UTF-8.",
        place,
    )


@lru_cache(maxsize=16)
def _names_in(folder: Path, modified: int) -> frozenset[str]:
    """`modified` keeps the cache from going stale."""
    return frozenset(path.name for path in folder.iterdir())


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _SYSTEM_FILES  # ~$ is Office's lock file.
