"""Where documents may be written, so that nothing of the user's is lost."""

import os
from collections.abc import Iterable
from pathlib import Path

from freshner.errors import InputError
from freshner.io import Documents, Source, read
from freshner.io.format_table import format_for
from freshner.io.manifests import belongs_to_model
from freshner.io.reading.files import PACKED_SUFFIXES, AnyPath
from freshner.io.writing.transaction import output_path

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
        elif any(source.includes(output_path(output)) for source in sources):
            raise InputError(f"is an input too, {_WAY_OUT}", str(output))
        elif belongs_to_model(output_path(output)):
            raise InputError(f"is part of a model, {_WAY_OUT}", str(output))


def require_outside(inputs: Documents, output: AnyPath | None) -> None:
    """Refuse an output that the next command on an input folder would take for input."""
    if output is None or output == "-":
        return
    if any(source.would_read(output_path(output)) for source in _sources(inputs)):
        raise InputError(
            "is inside an input folder, so the next command on that folder would take it for "
            "input. Choose an output outside it.",
            str(output),
        )


def _sources(inputs: Documents) -> list[Source]:
    items = inputs if isinstance(inputs, list | tuple) else [inputs]
    sources = [item for item in items if isinstance(item, Source)]
    if paths := [item for item in items if isinstance(item, str | os.PathLike)]:
        sources.append(read(*paths))
    return sources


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
