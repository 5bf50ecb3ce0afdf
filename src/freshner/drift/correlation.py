"""How closely two measures of a study go together, over its pairs of different periods.

The diagonal is left out. A text is closer to itself than to any other, whatever their dates, so
with the diagonal every distance would correlate with the gap.
"""

import numpy as np

from freshner.drift.decay import FEWEST_PERIODS, jackknife
from freshner.kernels.compiled import Doubles

_CLOSEST = 1 - 1e-9  # Fisher's z is infinite at ±1.
_FLAT = 1e-12  # A smaller range is rounding.


def correlate(x: Doubles, y: Doubles) -> tuple[float, tuple[float, float]] | None:
    """Pearson's r and its 95% interval, from a jackknife of Fisher's z over the periods.

    x, y: (periods, periods). None with too few periods, or if a measure is missing or constant.
    """
    if len(x) < FEWEST_PERIODS:
        return None

    def fisher_z(kept: np.ndarray) -> float:
        cells = np.outer(kept, kept) & ~np.eye(len(x), dtype=bool)
        if not (np.ptp(x[cells]) > _FLAT and np.ptp(y[cells]) > _FLAT):
            return np.nan
        return float(np.arctanh(_CLOSEST * np.corrcoef(x[cells], y[cells])[0, 1]))

    z, reach = jackknife(fisher_z, len(x))
    if np.isnan(z + reach):
        return None
    r, low, high = np.tanh([z, z - reach, z + reach]).tolist()
    return r, (low, high)
