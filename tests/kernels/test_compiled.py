import numpy as np
import pytest

from freshner.text.keys import word_keys


def test_kernels_are_tested_with_bounds_checks():
    with pytest.raises(IndexError):
        word_keys(np.zeros(4, np.uint32), np.zeros(2, np.int64), np.zeros(1, np.int64))
