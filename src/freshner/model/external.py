"""Models of other libraries, such as `spacy:en_core_web_sm`. They can only tag."""

from freshner.errors import InputError
from freshner.model.manifest import Manifest
from freshner.model.training_folder import Absence
from freshner.model.training_state import TrainingState
from freshner.taggers.external.libraries import LIBRARIES
from freshner.taggers.protocol import Tagger
from freshner.text.coverage import Coverage
from freshner.version import __version__


def is_external(name: str) -> bool:
    library, colon, _ = name.partition(":")
    return bool(colon) and library in LIBRARIES


def open_external(name: str) -> tuple[Tagger, Manifest, TrainingState]:
    library, _, path = name.partition(":")
    if not path:
        raise InputError(f"names no model. Write {library}:NAME or {library}:PATH.", name)
    return unknown_model(name, library, LIBRARIES[library].load(path))


def unknown_model(name: str, method: str, tagger: Tagger) -> tuple[Tagger, Manifest, TrainingState]:
    """Nothing is known of its training, so its manifest has only its name and labels."""
    nothing = Coverage()
    manifest = Manifest(
        freshner_version=__version__,
        name=name,
        method=method,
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
    cause = "is another library's model, which can only tag."
    way_out = "Give it to `train` as `teacher=`, for a model that can do more."
    return tagger, manifest, TrainingState(Absence(name, cause, way_out))
