"""From a tagger's confidence in a name to the chance that the name is right."""

from dataclasses import dataclass

import numpy as np

from freshner.kernels.compiled import Doubles, Mask

_SUREST = 1 - 1e-6
_FEWEST = 10  # With fewer right names than this, or fewer wrong ones, a fit would be noise.


@dataclass(frozen=True)
class Calibration:
    """Platt's scaling: a straight line in log-odds. The default changes nothing."""

    slope: float = 1.0
    shift: float = 0.0

    @classmethod
    def fit(cls, confidences: Doubles, right: Mask) -> "Calibration":
        from sklearn.linear_model import LogisticRegression  # Too slow an import for tagging.

        if min(right.sum(), (~right).sum()) < _FEWEST:
            return cls()
        line = LogisticRegression().fit(_log_odds(confidences)[:, None], right)
        return cls(float(line.coef_[0, 0]), float(line.intercept_[0]))

    def __call__(self, confidences: Doubles) -> Doubles:
        odds_against: Doubles = np.exp(-self.slope * _log_odds(confidences) - self.shift)
        return 1 / (1 + odds_against)


def _log_odds(chances: Doubles) -> Doubles:
    bounded: Doubles = np.minimum(np.maximum(chances, 1 - _SUREST), _SUREST)
    return np.log(bounded / (1 - bounded))
