"""The two files of a model that hold its tagger."""

from collections.abc import Mapping

import numpy as np
import safetensors.numpy

from freshner.model.layout import TAGGER_FILES, checksum
from freshner.model.manifest import Manifest
from freshner.stored import Content, Stored, arrays_in
from freshner.taggers.methods import METHODS
from freshner.taggers.protocol import Tagger

_RECORD, _ARRAYS = TAGGER_FILES


def tagger_files(method: str, tagger: Tagger) -> dict[str, bytes]:
    stored = METHODS[method].store(tagger)
    arrays = {name: np.asarray(array, order="C") for name, array in stored.arrays.items()}
    return {_RECORD: stored.record, _ARRAYS: safetensors.numpy.save(arrays)}


def stored_tagger(files: Mapping[str, Content], manifest: Manifest) -> Tagger:
    """Raises ValueError unless the files hold a sound tagger."""
    stored = Stored(bytes(files[_RECORD]), arrays_in(files[_ARRAYS]).arrays)
    tagger = METHODS[manifest.method].restore(stored)
    if tagger.labels != manifest.labels:
        raise ValueError("the manifest's labels are not the tagger's")
    return tagger


def model_name(method: str, tagger: Tagger) -> str:
    digits = checksum(*tagger_files(method, tagger).values()).partition(":")[2]
    return f"freshner-{method}-{digits}"
