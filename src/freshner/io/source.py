"""The documents in some files, read afresh each time they are needed."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import Any, TypeVar

from freshner.arguments import checked
from freshner.document import Document
from freshner.errors import InputError
from freshner.io import format_table
from freshner.io.faults import can_be_skipped
from freshner.io.formats import brat
from freshner.io.label_map import LabelMap
from freshner.io.options import ReadOptions
from freshner.io.parsing.label_case import LabelCase
from freshner.io.parsing.records import json_line, record_of
from freshner.io.reading.files import AnyPath, InputFile, bad_bytes, is_hidden
from freshner.io.reading.local import expanded
from freshner.io.reading.locations import files_at
from freshner.io.selection import Selection, selectable

Item = TypeVar("Item")

SHARD_BYTES = 1_000_000  # About a batch. A smaller file is not worth a task of its own.
_ABOUT = re.compile(r"((?i:read_?me)([._-][a-z]{2})?|LICEN[CS]E|COPYING)(?i:\.(md|txt|rst))?")


class Source:
    """A lazy iterable of documents. Each pass reads the files again, and holds one document."""

    def __init__(self, files: Sequence[InputFile], options: ReadOptions) -> None:
        if options.format:
            format_table.reader_named(options.format)
        self.options = options
        self._files = files
        self._selection = Selection(options)
        self._is_one_file = len(files) == 1  # Then skipping it would leave nothing.

    @property
    def name(self) -> str:
        """A file's path within the folder that was given, or else its base name."""
        first, others = self._files[0], len(self._files) - 1
        return f"{first.name} and {others} more" if others else first.name

    @property
    def files(self) -> list["Source"]:
        """A source for each file. Unlike the whole, such a part may turn out to be empty."""
        return [_Part([file], self) for file in self._files]

    @property
    def inputs(self) -> list["Source"]:
        """A source for each file or folder that was named. Any may turn out to be empty."""
        named = groupby(self._files, lambda file: file.folder or id(file))
        return [_Part(list(files), self) for _, files in named]

    @property
    def size(self) -> int:
        return sum(file.size for file in self._files)

    @property
    def is_shared(self) -> bool:
        """Whether another process could read it."""
        return all(file.is_shared for file in self._files)

    @property
    def has_skipped(self) -> bool:
        """Whether `skip_bad` has left anything out so far."""
        return any(file.warnings.has_skipped for file in self._files)

    def relabelled(self, renames: LabelMap) -> "Source":
        other, both = copy(self), self._renames.then(renames)
        other.options = dataclasses.replace(self.options, map=both.renames, wants_labels=True)
        return other

    def stream(self) -> None:
        """It will be read only once more, so its pipes need not be kept."""
        for file in self._files:
            file.stream()

    def shards(self) -> list["Source"]:
        """A source for each file, or for each run of small files. Any may turn out to be empty."""
        return [_Part(files, self) for files in in_shards(self._files, lambda file: file.size)]

    def stamp(self) -> list[str | None] | None:
        """What changes when the files do. None if there is no telling."""
        stamps = [file.stamp() for file in self._with_partners()]
        return [self.name, *stamps] if all(stamps) else None

    def includes(self, path: AnyPath) -> bool:
        """Whether `path` is one of the input files, under whatever name."""
        try:
            status = (path := Path(expanded(path))).stat()
        except OSError:
            return False
        return path.is_file() and (status.st_dev, status.st_ino) in self._identities

    def would_read(self, path: AnyPath) -> bool:
        """Whether a file at `path` would be found in one of the folders that were given."""
        target, given = Path(expanded(path)).resolve(), {file.folder for file in self._files}
        folders = (folder.resolve() for folder in given if folder)
        return any(
            not any(map(is_hidden, target.relative_to(folder).parts))
            for folder in folders
            if target.is_relative_to(folder)
        )

    def __iter__(self) -> Iterator[Document]:
        documents = self._selected()
        if (first := next(documents, None)) is None:
            raise self._nothing_found()
        yield first
        yield from documents

    def __repr__(self) -> str:
        return f"<Source {self.name}>"

    @property
    def _renames(self) -> LabelMap:
        return LabelMap(self.options.map)

    def _selected(self) -> Iterator[Document]:
        return chain.from_iterable(
            self._selection.of(self._all_in(file), file) if self._selection else self._all_in(file)
            for file in self._files
        )

    def _all_in(self, file: InputFile) -> Iterator[Document]:
        options, renamed, reader, any_read = self.options, self._renames, None, False
        case = LabelCase(options.map)
        try:
            reader = format_table.reader_of(file, options)
            for document in reader(file, options) if reader else ():
                if options.skip_bad and not _is_unicode(document):
                    file.warnings.skip(bad_bytes(file.encoding, document.place), "a document")
                    continue
                if options.retokenize and (document.tokens or document.sentences):
                    document = dataclasses.replace(document, tokens=None, sentences=None)
                if document.spans:
                    self._check_case(document, case, file)
                any_read = True
                yield renamed(document) if options.map else document
            problem = "holds no documents" if reader else "is empty"
            if not any_read and not file.folder:
                raise InputError(f"{problem}.", str(file))
            if not any_read:
                file.warn(f"{problem}, and is skipped.")
        except InputError as error:
            if not any_read and self._is_one_file:
                raise
            if not options.skip_bad and can_be_skipped(error):
                raise InputError(f"{error} With `skip_bad=True`, the rest is read.") from None
            file.warnings.skip(error, "the rest of a file" if any_read else "a file")
        finally:
            file.release()

    def _check_case(self, document: Document, case: LabelCase, file: InputFile) -> None:
        for span in document.spans or ():
            try:
                case.check(span.label, document.place if self.options.wants_labels else None)
            except InputError as error:
                if self.options.wants_labels:
                    raise
                file.warn(str(error))

    def _nothing_found(self) -> InputError:
        first = next((document for file in self._files for document in self._all_in(file)), None)
        if first is None:
            folder = self._files[0].folder
            return InputError("every file is empty or skipped.", str(folder or self.name))
        fields = ", ".join(f"{key}={value!s:.40}" for key, value in selectable(first).items())
        return InputError(
            f"{self._selection} selects no document. The first has {fields or 'only its text'}.",
            self.name,
        )

    def _with_partners(self) -> list[InputFile]:
        partners = [file.beside(ann) for file in self._files if (ann := brat.annotations_of(file))]
        return [*self._files, *partners]

    @cached_property
    def _identities(self) -> set[tuple[int, int]]:
        identities = set()
        for file in self._with_partners():
            with suppress(OSError):  # What is not on disk cannot be overwritten.
                status = file.status()
                identities.add((status.st_dev, status.st_ino))
        return identities


class _Part(Source):
    def __init__(self, files: Sequence[InputFile], whole: Source) -> None:
        super().__init__(files, whole.options)
        self._is_one_file = whole._is_one_file

    def __iter__(self) -> Iterator[Document]:
        return self._selected()


def in_shards(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    shard: list[Item] = []
    size = 0
    for item in items:
        shard.append(item)
        if (size := size + size_of(item)) >= SHARD_BYTES:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


@checked
def read(path: AnyPath, /, *more: AnyPath, **options: Any) -> Source:
    """The documents in files, in folders, at URLs or on standard input (`-`), in the order given.

    The options are the commands' reading options. A missing path is
    refused at once, but nothing is read until the result is iterated, which it can be any number
    of times. Only a long pipe is used up by a function that reads it once, such as `tag`.
    """
    chosen = ReadOptions.of(options)
    return Source(files_in((path, *more), chosen.encoding, chosen.skip_bad), chosen)


def files_in(paths: Iterable[AnyPath], encoding: str | None, skip_bad: bool) -> list[InputFile]:
    files = [file for path in paths for file in files_at(path, encoding, skip_bad)]
    files = brat.one_per_pair(files) or files
    if not (texts := [file for file in files if not _describes_folder(file)]):
        return files
    for file in filter(_describes_folder, files):
        file.warn("describes its folder, and is skipped. To read it, give its own path.")
    return texts


def _describes_folder(file: InputFile) -> bool:
    return bool(file.folder and _ABOUT.fullmatch(file.path.name) and not brat.annotations_of(file))


def _is_unicode(document: Document) -> bool:
    try:
        json_line(record_of(document), document)
    except InputError:
        return False
    return True
