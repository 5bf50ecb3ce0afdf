"""How a function becomes a kernel, and the arrays that kernels pass around.

Numba's disk cache misses a change in a function called from another file, so a kernel calls only
kernels of its own file, and the instructions of `simd_int16` and `simd_float32`. It checks no
bounds: whoever calls a kernel vouches for the arrays.
"""

import functools
import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Codes = NDArray[np.uint32]  # Unicode code points.
Shorts = NDArray[np.int16]  # Weights and scores, in whole units.
Ids = NDArray[np.int32]  # Places in a table: types, tags, labels, features.
Ints = NDArray[np.int64]  # Offsets, bounds and counts.
Keys = NDArray[np.uint64]  # Hashes that are the same in every batch and every release.
Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered so that they vectorise. Infinities stay: they mark what is impossible.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}


def kernel(function: Function) -> Function:
    """Compile on first use, release the GIL, and keep the machine code on disk."""
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # No folder is writable, so each process compiles for itself.
        return cast(Function, numba.njit(**_OPTIONS)(function))


@functools.cache
def _explain_the_wait() -> None:
    logging.getLogger(__name__).info("Compiling for this machine. Later runs start faster.")


class _Compiling(event.Listener):
    def on_start(self, event: event.Event) -> None:
        _explain_the_wait()

    def on_end(self, event: event.Event) -> None:
        """Numba requires the method."""


event.register("numba:compile", _Compiling())  # type: ignore[no-untyped-call]
