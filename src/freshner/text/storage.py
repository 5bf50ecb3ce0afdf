"""Words and arrays, as the training data stores them."""

from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from freshner.kernels.compiled import Ids, Ints
from freshner.stored import Stored
from freshner.text.characters import code_points, text_of
from freshner.text.vocabulary import Vocabulary


def saved(words: Vocabulary, **arrays: NDArray[Any]) -> bytes:
    utf8 = np.frombuffer(text_of(words.codes).encode(errors="surrogatepass"), np.uint8)
    return safetensors.numpy.save(arrays | {"words": utf8})


def words_in(stored: Stored) -> Vocabulary:
    utf8 = stored.array("words", np.uint8, None).tobytes()
    return Vocabulary(code_points(utf8.decode(errors="surrogatepass")))


def runs_in(stored: Stored) -> tuple[Vocabulary, Ids, Ints]:
    """Runs of words, such as sentences: their types end to end, and the bounds between them."""
    words = words_in(stored)
    types, bounds = stored.array("types", np.int32, None), stored.array("bounds", np.int64, None)
    if np.any((types < 0) | (types >= len(words))):
        raise ValueError("a passage has an unknown word")
    if not len(bounds) or bounds[0] != 0 or bounds[-1] != len(types) or any(np.diff(bounds) < 1):
        raise ValueError("the passages are out of order")
    return words, types, bounds
