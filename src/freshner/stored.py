"""Arrays as they are stored: plain data, which is checked before any kernel sees it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import DTypeLike, NDArray

from freshner.errors import InputError

Content = bytes | NDArray[np.uint8]  # Of a file.

_LENGTH_BYTES = 8
_TYPES = {"BOOL": "?", "F16": "<f2", "F32": "<f4", "F64": "<f8"} | {
    f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "IU" for size in (1, 2, 4, 8)
}
_Size = Annotated[int, msgspec.Meta(ge=0)]


class _Listed(msgspec.Struct):
    dtype: str
    shape: list[_Size]
    data_offsets: tuple[_Size, _Size]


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
    except (ValueError, KeyError, RecursionError) as error:
        raise InputError(
            f"the model's training data is damaged: {error}. Copy it again, or train it anew."
        ) from None


def arrays_in(file: Content) -> Stored:
    """Of a safetensors file. They are views of one buffer, where its library would copy each.

    Raises ValueError unless the file is sound.
    """
    data = np.frombuffer(bytearray(file), np.uint8) if isinstance(file, bytes) else file
    start = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES].tobytes(), "little")
    listed = msgspec.json.decode(data[_LENGTH_BYTES:start].tobytes(), type=dict[str, _Listed])
    arrays = {}
    for name, array in listed.items():
        if array.dtype not in _TYPES:
            raise ValueError(f"an array has the type {array.dtype!r}, which NumPy lacks")
        flat = data[start:][slice(*array.data_offsets)].view(_TYPES[array.dtype])
        arrays[name] = np.require(flat.reshape(array.shape), requirements="A")
    return Stored(b"", arrays)
