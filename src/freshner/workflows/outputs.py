"""Where documents may be written, so that nothing of the user's is lost."""

import itertools
import logging
import os
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from freshner.errors import InputError
from freshner.formats import Documents, Source, read
from freshner.formats.drafts import require_local
from freshner.formats.files import PACKED_SUFFIXES, AnyPath
from freshner.formats.table import format_for
from freshner.model.layout import belongs_to_model

logger = logging.getLogger(__name__)

_WAY_OUT = "and would be lost. Choose another output."


def protect(inputs: Documents, outputs: Iterable[AnyPath | None]) -> None:
    """Refuse an output that would replace an input, or a part of a model."""
    sources = _sources(inputs)
    for output in outputs:
        if output is None or output == "-":
            if any(source.includes("/dev/stdout") for source in sources):
                raise InputError(
                    "goes to one of the input files, which would grow as it is read. "
                    "Send it elsewhere.",
                    "standard output",
                )
        elif any(source.includes(output) for source in sources):
            raise InputError(f"is an input too, {_WAY_OUT}", str(output))
        elif belongs_to_model(Path(output)):
            raise InputError(f"is part of a model, {_WAY_OUT}", str(output))


def warn_if_inside(inputs: Documents, output: AnyPath | None) -> None:
    """This run is not harmed, since its files are listed before it writes."""
    if output not in (None, "-") and any(source.would_read(output) for source in _sources(inputs)):
        logger.warning(
            "%s is inside an input folder, so the next command on that folder will take it for "
            "input. Move it out afterwards.",
            output,
        )


def _sources(inputs: Documents) -> list[Source]:
    items = inputs if isinstance(inputs, list | tuple) else [inputs]
    sources = [item for item in items if isinstance(item, Source)]
    if paths := [item for item in items if isinstance(item, str | os.PathLike)]:
        sources.append(read(*paths))
    return sources


def keep_a_copy(file: Path) -> Path | None:
    """If the file holds anything. The copy is hidden, so that reading its folder skips it."""
    if not file.is_file() or not file.stat().st_size:
        return None
    names = (file.with_name(f".{number}.{file.name}") for number in itertools.count(1))
    return Path(shutil.copy2(file, next(name for name in names if not name.exists())))


def is_folder(output: AnyPath) -> bool:
    if output == "":  # An unset variable in a script, and not a wish for the current folder.
        raise InputError("an empty string is not a path. Give -o a file or a folder.")
    require_local(os.fspath(output))
    return output != "-" and (os.fspath(output).endswith(("/", os.sep)) or Path(output).is_dir())


def file_names(source: Source, to: str | None) -> dict[Path, Source]:
    """Each input file by its output's name: news/1996.txt.xz gives news/1996.jsonl."""
    suffix = (*format_for(Path(), to).suffixes, f".{to}")[0]
    parts: dict[Path, Source] = {}
    for part in source.files:
        path = Path(part.name)
        if path.suffix.lower() in PACKED_SUFFIXES:
            path = path.with_suffix("")
        # In `news.1996` and `1996.05.17`, what follows the period tells the files apart.
        name = Path(f"{path}{suffix}") if path.suffix[1:].isdigit() else path.with_suffix(suffix)
        if parts.setdefault(name, part) is not part:
            raise InputError(
                f"would be the output of both {parts[name].name} and {part.name}. "
                "Rename one, or give the folder that holds both.",
                str(name),
            )
    return parts


@contextmanager
def staging(folder: Path, names: Collection[Path]) -> Iterator[Path]:
    """A hidden folder to write these files in, from which each can move to `folder` at once."""
    for target in (folder / name for name in names):
        if blocker := next((p for p in target.parents if p.exists() and not p.is_dir()), None):
            raise InputError("is a file, where a folder is needed. Choose another.", str(blocker))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("cannot be replaced. Move it, or choose another folder.", str(target))
    is_new, stage = not folder.exists(), folder / f".freshner-{secrets.token_hex(6)}.part"
    folder.mkdir(parents=True, exist_ok=True)
    try:
        stage.mkdir()  # Not by `tempfile`, which would shut out workers of another account.
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # It goes only if it is empty.
                folder.rmdir()
