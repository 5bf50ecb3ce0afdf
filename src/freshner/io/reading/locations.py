"""From a path or a URL to the input files that are there."""

import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path

from freshner.errors import InputError
from freshner.io.files import AnyPath, InputFile, Pipe, StandardInput, is_hidden
from freshner.io.manifests import header_of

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
        from freshner.io.remote import files_at_url

        return files_at_url(given, encoding, skip_bad)
    path = Path(expanded(given))
    try:
        mode = path.stat().st_mode
        if not stat.S_ISDIR(mode):
            return [(InputFile if stat.S_ISREG(mode) else Pipe)(path, encoding, None, skip_bad)]
        files = [InputFile(found, encoding, path, skip_bad) for found in _walk(path, frozenset())]
    except FileNotFoundError:
        message = "there is no such file or folder."
        if given.count(" ") > 1:
            message += " To give a text, use standard input, or in Python Document(text)."
        raise InputError(message, given) from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}.", error.filename) from None
    if not files:
        raise InputError("the folder holds no files.", given)
    return files


def expanded(path: AnyPath) -> str:
    """With `~` as the home folder. A shell leaves it alone in `PER=~/a.txt`, and so does Python."""
    return os.path.expanduser(path)  # noqa: PTH111 (pathlib's raises for a name such as `~a.txt`.)


def is_url(location: str) -> bool:
    return bool(_URL.match(location))


def _walk(folder: Path, ancestors: frozenset[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in ancestors:  # A link back to a folder above.
        return
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if is_hidden(path.name) or _is_training_folder(path):
            continue
        if path.is_dir():
            yield from _walk(path, ancestors | {real})
        elif path.is_file() or not path.exists():  # A broken link is reported when it is read.
            yield path


def _is_training_folder(path: Path) -> bool:
    """A model's private copy of its labelled text must never pass for new input."""
    return path.suffix == ".training" and header_of(path) is not None
