"""`tag -o DIR/`: a file for each input file, in a run that can be stopped and taken up again."""

import hashlib
import logging
import os
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby
from pathlib import Path

import msgspec

from freshner import progress
from freshner.document import Document
from freshner.errors import InputError
from freshner.io import Source
from freshner.io.output import write_to
from freshner.io.source import in_shards
from freshner.io.writing.guard import Guard, digest_of
from freshner.io.writing.transaction import create, temporary_path
from freshner.model.model import Model
from freshner.parallel.executor import Executor
from freshner.parallel.mapreduce import workers_read

logger = logging.getLogger(__name__)

LEDGER = ".freshner-finished"


@dataclass(frozen=True)
class _Written:
    name: Path
    temporary: str  # Its name in the staging folder.
    digest: str
    documents: int
    is_complete: (
        bool  # Else `skip_bad=True` left something out, which the next run may be able to read.
    )


class _Entry(msgspec.Struct):
    name: str
    origin: str  # A digest of the input's stamp, and of all else that shapes the output.
    output: tuple[int, int]  # Its size and its time.
    documents: int


class _Ledger:
    """What need not be tagged again.

    A line is added when a file is in its place. So a run that is killed loses at most a line.
    """

    def __init__(self, folder: Path, parts: Mapping[Path, Source], recipe: object) -> None:
        self._folder, self._entries = folder, {}
        # Taken before any reading, so that an input that changes meanwhile is tagged again.
        self._origins = {
            name: _origin(recipe, part.options, stamp)
            for name, part in parts.items()
            if (stamp := part.stamp())
        }
        path = folder / LEDGER
        for line in path.read_bytes().splitlines() if path.is_file() else ():
            try:
                entry = msgspec.json.decode(line, type=_Entry)
            except ValueError:  # Cut off, so its file is written again.
                continue
            self._entries[entry.name] = entry

    def finished(self, name: Path) -> int | None:
        """The number of documents in the file, if it is what this run would write."""
        entry = self._entries.get(_key(name))
        is_same = entry and entry.origin == self._origins.get(name) and self.seems_untouched(name)
        return entry.documents if entry and is_same else None

    def seems_untouched(self, name: Path) -> bool:
        entry = self._entries.get(_key(name))
        return bool(entry and (self._folder / name).is_file() and entry.output == self._stamp(name))

    def add(self, file: _Written) -> None:
        if file.is_complete and (origin := self._origins.get(file.name)):
            entry = _Entry(_key(file.name), origin, self._stamp(file.name), file.documents)
            with (self._folder / LEDGER).open("ab") as ledger:
                ledger.write(b"\n" + msgspec.json.encode(entry))

    def _stamp(self, name: Path) -> tuple[int, int]:
        status = (self._folder / name).stat()
        return status.st_size, status.st_mtime_ns


def _origin(*causes: object) -> str:
    return hashlib.sha256(ascii(causes).encode()).hexdigest()


def _key(name: Path) -> str:
    return ascii(name.as_posix())


def write_each(
    model: Model,
    source: Source,
    parts: Mapping[Path, Source],
    folder: Path,
    to: str | None,
    recipe: object,
    tag: Callable[[Iterator[Document]], Iterator[Document]],
    executor: Executor,
    force: bool,
) -> int:
    """Write `parts` under their names, and give the number of documents that they hold.

    The `repr` of `recipe` stands for the tagger. `tag` is how this process tags a stream.
    """
    ledger = _Ledger(folder, parts, (recipe, to or "jsonl"))
    finished = {name: count for name in parts if (count := ledger.finished(name)) is not None}
    wanted = {name: part for name, part in parts.items() if name not in finished}
    _require_room(folder / name for name in wanted)
    guard = Guard(force)
    untouched = {folder / name for name in wanted if ledger.seems_untouched(name)}
    guard.require((folder / name for name in wanted), vouched=untouched)
    if finished:
        logger.info("Skipping %d of %d files, which are finished.", len(finished), len(parts))
    count, waiting = sum(finished.values()), []
    with _staging(folder) as stage:
        if workers_read(source, executor):
            files = _on_workers(executor, model, wanted, stage.absolute(), to)
        else:
            files = _write(tag, model, wanted, stage, to)
        for file in files:
            count += file.documents
            waiting.append(file)
            while count and waiting:  # Empty files alone are no output, but a mistake.
                ready = waiting.pop()
                target = folder / ready.name
                target.parent.mkdir(parents=True, exist_ok=True)
                guard.move_into_place(stage / ready.temporary, target, ready.digest)
                ledger.add(ready)
        if not count:
            next(iter(source))  # Raises, and says why there is nothing.
    return count


def _require_room(targets: Iterable[Path]) -> None:
    for target in targets:
        if blocker := next((p for p in target.parents if p.exists() and not p.is_dir()), None):
            raise InputError("is a file, where a folder is needed. Choose another.", str(blocker))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("cannot be replaced. Move it, or choose another folder.", str(target))


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A hidden folder for the temporary files, so that a dead worker's are removed too."""
    is_new, stage = not folder.exists(), temporary_path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        stage.mkdir()  # Not by `tempfile`, which would shut out workers of another account.
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # It goes only if it is empty.
                folder.rmdir()


def _write(
    tag: Callable[[Iterator[Document]], Iterator[Document]],
    model: Model,
    parts: Mapping[Path, Source],
    stage: Path,
    to: str | None,
) -> Iterator[_Written]:
    """One stream for all the files, so that small ones share a batch."""
    owners: deque[Path] = deque()  # The output of each document that is being tagged.
    faults: dict[Path, InputError] = {}

    def documents() -> Iterator[Document]:
        for name, part in parts.items():
            try:
                for document in part:
                    owners.append(name)
                    yield document
            except InputError as error:  # It waits until the files before it are written.
                faults[name] = error
                return

    groups = groupby(tag(documents()), lambda _: owners.popleft())
    owner, group = next(groups, (None, ()))
    for name, part in parts.items():
        temporary = temporary_path(stage)
        with create(temporary, like=stage.parent / name) as file:
            count = write_to(file, group if name == owner else (), name, to, model.tokenized)
        if name in faults:
            raise faults[name]
        yield _Written(name, temporary.name, digest_of(temporary), count, not part.has_skipped)
        if name == owner:
            owner, group = next(groups, (None, ()))


def _on_workers(
    executor: Executor, model: Model, parts: Mapping[Path, Source], stage: Path, to: str | None
) -> Iterator[_Written]:
    """Workers write only temporary files, so one that is killed or lost harms no output."""
    shards = map(dict, in_shards(parts.items(), lambda item: item[1].size))
    with progress.step("Tagging", len(parts), "files") as advance:
        for file in chain.from_iterable(
            executor.map(partial(_on_worker, model, stage, to), shards)
        ):
            yield file
            advance(1)


def _on_worker(
    model: Model, stage: Path, to: str | None, parts: dict[Path, Source]
) -> list[_Written]:
    if not stage.is_dir():
        raise InputError(
            "is not there for a worker. Write to a folder that all machines have at the same "
            "path, or to one file.",
            str(stage.parent),
        )
    return list(_write(partial(model.pipe, jobs=1), model, parts, stage, to))
