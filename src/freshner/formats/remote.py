"""Input files at URLs, through fsspec."""

import os
import re
import tempfile
import weakref
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import fsspec

from freshner.errors import InputError
from freshner.extras import MissingExtraError
from freshner.formats.files import InputFile, is_hidden
from freshner.formats.locations import files_at

_SECRETS = re.compile(r"(?<=://)[^/]*:[^/]*@|\?\S*")  # A login, and a query with its token.


@dataclass(frozen=True)
class _Entry:
    system: Any  # fsspec's.
    key: str  # The file's path, as that spells it.
    url: str  # For messages, so without its secrets.
    size: int
    neighbours: frozenset[str]


class RemoteFile(InputFile):
    """Copied to a temporary file while it is read, since readers look ahead and go back."""

    def __init__(
        self, entry: _Entry, encoding: str | None, folder: Path | None, skip_bad: bool
    ) -> None:
        super().__init__(Path(entry.url), encoding, folder, skip_bad)
        self._entry = entry
        self._copy: _Copy | None = None

    def __str__(self) -> str:
        return self._entry.url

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
        system, key = self._entry.system, self._entry.key
        system.invalidate_cache(key)
        with _reporting(str(self)):
            return f"{self} {system.info(key)}"

    def neighbours(self) -> frozenset[str]:
        return self._entry.neighbours

    def is_beside(self, path: Path) -> bool:
        return path.name in self._entry.neighbours

    def beside(self, path: Path) -> "RemoteFile":
        own = self._entry
        key, url = (whole.removesuffix(self.path.name) + path.name for whole in (own.key, own.url))
        entry = _Entry(own.system, key, url, 0, own.neighbours)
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
    url = _SECRETS.sub("", given)
    with _reporting(url):
        system, root = fsspec.url_to_fs(given)
        if "file" in system.protocol:
            return files_at(root, encoding, skip_bad)
        if (facts := system.info(root))["type"] != "directory":
            entry = _Entry(system, root, url, facts.get("size") or 0, frozenset([Path(url).name]))
            return [RemoteFile(entry, encoding, None, skip_bad)]
        listing = system.find(root, detail=True)
    keys = {tuple(key.removeprefix(root).strip("/").split("/")): key for key in listing}
    names: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for parts in keys:
        names[parts[:-1]].add(parts[-1])
    neighbours = {folder: frozenset(own) for folder, own in names.items()}
    files: list[InputFile] = []
    for parts, key in sorted(keys.items()):
        if not key.endswith("/") and not any(map(is_hidden, parts)):
            own = "/".join([url.removesuffix("/"), *parts])
            entry = _Entry(system, key, own, listing[key].get("size") or 0, neighbours[parts[:-1]])
            files.append(RemoteFile(entry, encoding, Path(url), skip_bad))
    if not files:
        raise InputError("the folder holds no files.", url)
    return files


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
