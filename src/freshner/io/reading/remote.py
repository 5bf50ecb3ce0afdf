"""Input files at URLs, through fsspec."""

import os
import re
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import fsspec
from fsspec.implementations.cached import CachingFileSystem
from fsspec.implementations.local import LocalFileSystem

from freshner.errors import InputError
from freshner.extras import MissingExtraError
from freshner.io.reading.files import InputFile, is_hidden
from freshner.io.reading.local import files_at_path

_SECRETS = re.compile(r"(?<=://)[^/]*:[^/]*@|\?\S*")  # A login, and a query with its token.
_CHAIN = re.compile(r"((?:[a-z0-9+]+::)*)((?:\[[^]]*\]|.)*?)(::.*)?", re.DOTALL)  # [] for IPv6.


@dataclass(frozen=True)
class _Url:
    """Without its secrets. Of a chain such as `zip://a.txt::b.zip`, one link names the file."""

    caches: str
    link: str
    container: str

    @classmethod
    def of(cls, given: str) -> Self:
        found = _CHAIN.fullmatch(_SECRETS.sub("", given))
        assert found
        return cls(*found.groups(""))

    def __str__(self) -> str:
        return self.caches + self.link + self.container

    def under(self, parts: Sequence[str]) -> Self:
        return replace(self, link="/".join([self.link.removesuffix("/"), *parts]))


@dataclass(frozen=True)
class _Entry:
    system: Any  # fsspec's.
    key: str  # The file's path, as that spells it.
    url: _Url
    size: int
    neighbours: frozenset[str]


class RemoteFile(InputFile):
    """Copied to a temporary file while it is read, since readers look ahead and go back."""

    def __init__(
        self, entry: _Entry, encoding: str | None, folder: Path | None, skip_bad: bool
    ) -> None:
        super().__init__(Path(entry.url.link), encoding, folder, skip_bad)
        self._entry = entry
        self._copy: _Copy | None = None

    def __str__(self) -> str:
        return str(self._entry.url)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_copy": None}

    @property
    def on_disk(self) -> Path:
        if (copy := self._copy) is None:
            copy = _Copy(self.path.suffix)
            with _reporting(str(self)):
                self._entry.system.get_file(self._entry.key, str(copy.path))
            self._copy = copy
        return copy.path

    @property
    def size(self) -> int:
        return self._entry.size

    def release(self) -> None:
        self._copy = None

    def status(self) -> os.stat_result:
        raise FileNotFoundError(str(self))

    def stamp(self) -> str | None:
        system, key = _uncached(self._entry.system), self._entry.key
        system.invalidate_cache(key)
        with _reporting(str(self)):
            return f"{self} {system.info(key)}"

    def neighbours(self) -> frozenset[str]:
        return self._entry.neighbours

    def is_beside(self, path: Path) -> bool:
        return path.name in self._entry.neighbours

    def beside(self, path: Path) -> "RemoteFile":
        this = self._entry
        key, link = (
            old.removesuffix(self.path.name) + path.name for old in (this.key, this.url.link)
        )
        entry = _Entry(this.system, key, replace(this.url, link=link), 0, this.neighbours)
        other = RemoteFile(entry, self.encoding, self.folder, False)
        other.warnings = self.warnings
        return other


class _Copy:
    """A temporary file that lasts as long as this object."""

    def __init__(self, suffix: str) -> None:
        descriptor, name = tempfile.mkstemp(suffix[-10:], "freshner-")
        os.close(descriptor)
        self.path = Path(name)
        weakref.finalize(self, self.path.unlink, missing_ok=True)


def files_at_url(given: str, encoding: str | None, skip_bad: bool) -> list[InputFile]:
    """The file at a URL, or the files under it."""
    url = _Url.of(given)
    with _reporting(str(url)):
        system, root = fsspec.url_to_fs(given)
        if isinstance(store := _uncached(system), LocalFileSystem):
            return files_at_path(root, encoding, skip_bad)
        if (facts := store.info(root))["type"] != "directory":
            alone = frozenset([Path(url.link).name])
            entry = _Entry(system, root, url, facts.get("size") or 0, alone)
            return [RemoteFile(entry, encoding, None, skip_bad)]
        listing = store.find(root, detail=True)
    keys = {tuple(key.removeprefix(root).strip("/").split("/")): key for key in listing}
    names: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for parts in keys:
        names[parts[:-1]].add(parts[-1])
    neighbours = {folder: frozenset(files) for folder, files in names.items()}
    files: list[InputFile] = []
    for parts, key in sorted(keys.items()):
        if not key.endswith("/") and not any(map(is_hidden, parts)):
            size = listing[key].get("size") or 0
            entry = _Entry(system, key, url.under(parts), size, neighbours[parts[:-1]])
            files.append(RemoteFile(entry, encoding, Path(url.link), skip_bad))
    if not files:
        raise InputError("the folder holds no files.", str(url))
    return files


def _uncached(system: Any) -> Any:
    """The store behind a cache, which alone knows what files there are now."""
    return system.fs if isinstance(system, CachingFileSystem) else system


@contextmanager
def _reporting(url: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except ImportError as error:
        raise MissingExtraError(f"a library to read it is missing: {error}", url) from None
    except Exception as error:  # Each store's library has exceptions of its own.
        cause = error.__cause__ or error  # fsspec calls a server that is down a missing file.
        if isinstance(cause, FileNotFoundError):
            raise InputError("there is no such file or folder.", url) from None
        said = _SECRETS.sub("", str(cause))
        raise InputError(
            f"cannot be read: {said.rstrip('.') or type(cause).__name__}. "
            "Check the address, or download the file and give its path.",
            url,
        ) from None
