"""Input files on this machine."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from freshner.errors import InputError
from freshner.io.manifests import header_of
from freshner.io.reading.files import AnyPath, InputFile, Pipe, is_hidden


def files_at_path(given: str, encoding: str | None, skip_bad: bool) -> list[InputFile]:
    """The file at a path, or the files under it."""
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
