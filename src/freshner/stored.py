"""Arrays as they are stored: plain data, which is checked before any kernel sees it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import safetensors.numpy
from numpy.typing import DTypeLike, NDArray

from freshner.errors import InputError


@dataclass(frozen=True)
class Stored:
    """A tagger, or a part of its training state, as plain data."""

    record: bytes  # JSON.
    arrays: Mapping[str, NDArray[Any]]

    def array(self, name: str, dtype: DTypeLike, *shape: int | None) -> NDArray[Any]:
        """Raises ValueError unless it has this type and shape. None allows any size."""
        found = self.arrays.get(name)
        if found is None or found.dtype != dtype or found.ndim != len(shape):
            raise ValueError(f"{name} is missing or of the wrong type")
        if any(size not in (None, actual) for size, actual in zip(shape, found.shape, strict=True)):
            raise ValueError(f"{name} has the shape {found.shape}")
        return found


@contextmanager
def sound() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, RecursionError, safetensors.SafetensorError) as error:
        raise InputError(
            f"the model's training data is damaged: {error}. Copy it again, or train it anew."
        ) from None


def arrays_in(file: bytes) -> Stored:
    return Stored(b"", safetensors.numpy.load(file))
