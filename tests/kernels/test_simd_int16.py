from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from freshner.kernels.simd_int16 import padded, sum_rows


@given(
    st.sampled_from([np.int8, np.int16]),
    st.integers(1, 100),
    st.lists(st.integers(0, 9), max_size=5),
    st.integers(0, 2**32),
)
def test_each_stretch_of_rows_is_summed(dtype, width, lengths, seed):
    random = np.random.default_rng(seed)
    table, bounds = random.integers(-127, 128, (6, width), dtype), np.cumsum([0, *lengths])
    rows = random.integers(0, 6, bounds[-1], np.int32)
    expected = [table[rows[start:end]].sum(axis=0).tolist() for start, end in pairwise(bounds)]
    assert sum_rows(padded(table), rows, bounds).tolist() == expected
