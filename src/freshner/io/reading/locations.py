"""From a path or a URL to the input files that are there."""

import os
import re

from freshner.errors import InputError
from freshner.io.reading.files import AnyPath, InputFile, StandardInput
from freshner.io.reading.local import files_at_path

_URL = re.compile(r"[a-z][a-z0-9+]+(::[a-z0-9+]+)*://")


def files_at(location: AnyPath, encoding: str | None, skip_bad: bool = False) -> list[InputFile]:
    """The file at a path or a URL, the files under a folder, or standard input for `-`."""
    if not isinstance(location, str | os.PathLike):
        raise InputError(f"{location!r:.60} is not a path. Give each path as its own argument.")
    if (given := os.fspath(location)) == "-":
        return [StandardInput(encoding, skip_bad)]
    if not given:
        raise InputError("an empty string is not a path. Give a file or a folder.")
    if is_url(given):
        from freshner.io.reading.remote import files_at_url

        return files_at_url(given, encoding, skip_bad)
    return files_at_path(given, encoding, skip_bad)


def is_url(location: str) -> bool:
    return bool(_URL.match(location))
