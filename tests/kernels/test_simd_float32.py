import numba
import numpy as np
import pytest

from freshner.kernels.simd_float32 import SIMD_FLOAT32, larger, largest, load, spread, store, total


@numba.njit
def mixed(table, out):
    a, b = load(table, 0, 3), load(table, 1, 0)
    store(out, 1, 2, larger(a * b + 2, spread(-5)) + a * 0.5)
    return total(a), largest(b)


@pytest.mark.parametrize("dtype", [np.int16, np.float32])
def test_vectors_do_what_arrays_do(dtype):
    table = np.random.default_rng(0).integers(-9, 9, (2, 20)).astype(dtype)
    a, b, out = table[0, 3:][:SIMD_FLOAT32], table[1, :SIMD_FLOAT32], np.zeros((2, 20), np.float32)
    assert mixed(table, out) == (a.sum(), b.max())
    assert out.tolist() == [[0] * 20, [0, 0, *(np.maximum(a * b + 2, -5) + a / 2), 0, 0]]
