"""F1 without labels.

A CRF can work out the F1 that it expects of itself, its *confidence*. That is too hopeful, since it
cannot see the names that it is sure are not there. But it moves with the truth:

    logit(F1) − logit(dev F1) ≈ SLOPE × (logit(confidence) − logit(dev confidence))

`benchmarks/ageing.py` fits the slope and measures the error.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, stdtrit

from freshner.kernels.compiled import Doubles

# The columns of a table with a row per document. RIGHT sums the probabilities of the names found,
# and MISSED the probability that a name begins at each token outside them.
TOKENS, NAMES, RIGHT, MISSED = range(4)

SLOPE = 1.5
# Covered 95% of the back-test. More text does not narrow it, since it is mostly bias.
MARGIN = 0.06
TRUSTED_NAMES = 1000  # With fewer than this, in dev or in the text, the margin grows.

# Reading a text makes a tagger surer of it, by about this much in log-odds over the text after it.
READING_GAP = 0.3
# Of that new confidence, this times the share of names that recur carries over to later text.
CARRIED = 0.6

_Z = 1.96
_SUREST = 0.995  # Beyond this, log-odds are noise.


@dataclass(frozen=True)
class Estimate:
    f1: float
    margin: float  # Half of the 95% interval.

    @property
    def interval(self) -> tuple[float, float]:
        return max(self.f1 - self.margin, 0), min(self.f1 + self.margin, 1)

    def corrected(self, measured: "Estimate", expected: float) -> "Estimate":
        """With a labelled sample, whose F1 is `measured` where this method `expected` another.

        The sample's error is evidence of the method's bias, and each is weighed by its precision.
        An error too large for both margins shows that the method's is too narrow here.
        A fair sample differs from the text only by chance, so the more that `expected` exceeds
        chance in its distance from this estimate, the less of that distance is believed.
        """
        gap, noise = expected - self.f1, measured.margin**2
        error = measured.f1 - self.f1 - gap * noise / (noise + gap**2)
        doubt = max(self.margin**2, (_Z * error) ** 2 - noise)
        trust = doubt / (doubt + noise)
        return Estimate(min(max(self.f1 + trust * error, 0), 1), (trust * noise) ** 0.5)


@dataclass(frozen=True)
class Gauge:
    """What the tagger scored on its dev set, and what it expected to."""

    f1: float
    confidence: float
    names: int

    def estimate(self, documents: Doubles) -> Estimate:
        """documents: (documents, 4). A text of few and unlike documents gets a wider margin."""
        rows = _evened(documents)
        total, count = rows.sum(axis=0), len(rows)
        margin = MARGIN * max(1, TRUSTED_NAMES / max(min(self.names, total[NAMES]), 1)) ** 0.5
        if count > 1:
            jackknife = self._f1(_confidence(total - rows)).std() * (count - 1) ** 0.5
            margin = max(margin, stdtrit(count - 1, 0.975) * jackknife)
        return Estimate(float(self._f1(_confidence(total))), float(margin))

    def _f1(self, confidence: Doubles) -> Doubles:
        shift = SLOPE * (_log_odds(confidence) - _log_odds(self.confidence))
        f1: Doubles = expit(_log_odds(self.f1) + shift)
        return f1


def confidence(documents: Doubles) -> float:
    return float(_confidence(_evened(documents).sum(axis=0)))


def rise(before: float, after: float) -> float:
    """From one confidence to another, in log-odds."""
    return float(_log_odds(after) - _log_odds(before))


def raised(confidence: float, log_odds: float) -> float:
    return float(expit(_log_odds(confidence) + log_odds)) if log_odds else confidence


def _confidence(sums: Doubles) -> Doubles:
    """2 × right / (found + true), where the true names are the right ones and the missed ones."""
    either = sums[..., NAMES] + sums[..., RIGHT] + sums[..., MISSED]
    expected: Doubles = 2 * sums[..., RIGHT] / np.maximum(either, 1e-9)
    return expected


def _evened(documents: Doubles) -> Doubles:
    """Without the empty documents. The longest counts for no more than the second longest."""
    rows: Doubles = documents[documents[:, TOKENS] > 0]
    if len(rows) > 1:
        second, longest = np.argsort(rows[:, TOKENS], kind="stable")[-2:]
        rows[longest] *= rows[second, TOKENS] / rows[longest, TOKENS]
    return rows


def _log_odds(share: Doubles | float) -> Doubles:
    odds: Doubles = logit(np.clip(share, 1 - _SUREST, _SUREST))
    return odds
