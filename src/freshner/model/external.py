"""Models of other libraries, such as `spacy:en_core_web_sm`. They can only tag."""

import os
from pathlib import Path

from freshner.errors import InputError
from freshner.model.manifest import Manifest
from freshner.taggers.external import LIBRARIES
from freshner.taggers.protocol import Tagger
from freshner.text.coverage import Coverage
from freshner.version import __version__


def is_external(name: str) -> bool:
    library, colon, _ = name.partition(":")
    return bool(colon) and library in LIBRARIES


def stamp_of(name: str) -> list[tuple[str, int]]:
    """What changes when a model in a folder is trained again. Our own models' names do."""
    folder = Path(os.path.expanduser(name.partition(":")[2]))  # noqa: PTH111 (It never raises.)
    files = sorted(folder.rglob("*")) if is_external(name) else []
    return [(file.name, file.stat().st_mtime_ns) for file in files if file.is_file()]


def open_external(name: str) -> tuple[Tagger, Manifest]:
    """Nothing is known of its training, so its manifest has only its name and labels."""
    library, _, own = name.partition(":")
    if not own:
        raise InputError(f"names no model. Write {library}:NAME or {library}:PATH.", name)
    tagger, nothing = LIBRARIES[library](own), Coverage()
    return tagger, Manifest(
        freshner_version=__version__,
        name=name,
        method=library,
        labels=tagger.labels,
        settings={},
        seed=0,
        dates=nothing.dates,
        labelled=nothing,
        names={},
        text=nothing,
        dev=None,
        held_out=False,
        tag_only=True,
    )
