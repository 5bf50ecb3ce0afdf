"""What a restart needs to know and the file of labels must not hold."""

from collections.abc import Callable
from contextlib import suppress

import msgspec

from freshner.data.labels_file import LabelsFile


class Bookmark(msgspec.Struct, frozen=True):
    skipped: frozenset[str] = frozenset()  # Keys of sentences, and of names that were dealt with.
    labels: tuple[str, ...] = ()  # Added in the page.
    port: int = 0  # A browser keeps unsaved answers by the port, so it is best used again.


def bookmark_of(file: LabelsFile) -> Bookmark:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(file.beside("state").read_bytes(), type=Bookmark)
    return Bookmark()


def update_bookmark(file: LabelsFile, changed: Callable[[Bookmark], Bookmark]) -> Bookmark:
    with file.locked():
        bookmark = changed(bookmark_of(file))
        file.write(file.beside("state"), msgspec.json.encode(bookmark))
    return bookmark
