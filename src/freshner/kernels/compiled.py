"""How a function becomes a kernel, and the arrays that kernels pass around.

Python calls a `kernel`, and a kernel calls `inner` functions. Numba's disk cache misses a change in
another file, so a kernel calls only those of its own file, and the instructions of the `simd_`
modules. It checks no bounds: whoever calls a kernel vouches for the arrays.
"""

import functools
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.extending import register_jitable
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
    "no_cfunc_wrapper": True,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz", "arcp"},
}


def kernel(function: Function) -> Function:
    """Compile on first use, release the GIL, and keep the machine code on disk."""
    compiled: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder is writable, so each process compiles for itself.
        compiled._cache = _Cache(function)  # type: ignore[no-untyped-call]
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compiled into the kernels that call it. It makes no array, and so counts no references."""
    jitable: Any = register_jitable
    return cast(Function, jitable(_nrt=False, **_OPTIONS)(function))


class _Cache(FunctionCache):
    """Numba's own first imports its whole compiler and SciPy, which takes half a second."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]


@functools.cache
def _explain_the_wait() -> None:
    logging.getLogger(__name__).info("Compiling for this machine. Later runs start faster.")


class _Compiling(event.Listener):
    def on_start(self, event: event.Event) -> None:
        _explain_the_wait()

    def on_end(self, event: event.Event) -> None:
        """Numba requires the method."""


event.register("numba:compile", _Compiling())  # type: ignore[no-untyped-call]
