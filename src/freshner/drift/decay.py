"""How fast F1 falls with the gap between the training period and the test period.

Some periods are harder than others, and some train better taggers. So the fit is

    F1 ~ |gap| + train period + test period

The cells of a matrix share their rows and columns and are not independent. The interval therefore
comes from a jackknife that leaves out one period at a time, as a row and as a column. A few
periods can agree by luck, so the overall interval is never narrower than that of least squares.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from freshner.kernels.compiled import Doubles, Mask

Verdict = Literal["decays", "stable", "inconclusive"]

FEWEST_PERIODS = 4
NOTABLE_LOSS = 0.03  # `stable` rules out a loss of this much F1 over the whole span.

_DIGITS = 12  # Rounding keeps arithmetic noise in a flat matrix from passing for a slope.


@dataclass(frozen=True)
class Slope:
    per_year: float  # Negative if F1 falls as the gap grows.
    interval: tuple[float, float] | None  # 95%. None with too few periods.


@dataclass(frozen=True)
class Decay(Slope):
    forward: Slope  # On text that is newer than the training text,
    backward: Slope  # and on text that is older.
    flattens: bool | None  # Whether the fall slows as the gap grows. None with too few periods.


def fit_decay(f1: Doubles, times: Doubles) -> Decay:
    """f1: (train periods, test periods). times: (periods,), in years."""
    flattens = None
    if len(times) > FEWEST_PERIODS:
        bend = _fit(_curvature, f1, times).interval
        flattens = bend is not None and bend[0] > 0
    overall = _fit(_slope, f1, times, _least_squares_reach(f1, times))
    return Decay(
        overall.per_year,
        overall.interval,
        forward=_fit(_forward_slope, f1, times),
        backward=_fit(_forward_slope, f1, -times),
        flattens=flattens,
    )


def verdict_on(decay: Slope, span: float) -> Verdict:
    if decay.interval is None:
        return "inconclusive"
    low, high = decay.interval
    if high < 0:
        return "decays"
    return "stable" if low * span > -NOTABLE_LOSS else "inconclusive"


def jackknife(estimate: Callable[[Mask], float], periods: int) -> tuple[float, float]:
    """An estimate from a choice of periods: its value on all, and half its 95% interval's width."""
    without = [estimate(kept) for kept in ~np.eye(periods, dtype=bool)]
    reach = stdtrit(periods - 1, 0.975) * np.sqrt((periods - 1) * np.var(without))
    return estimate(np.ones(periods, bool)), float(reach)


def _fit(
    estimate: Callable[[Doubles, Doubles], float],
    f1: Doubles,
    times: Doubles,
    least_reach: float = 0,
) -> Slope:
    if len(times) < FEWEST_PERIODS:
        return Slope(round(estimate(f1, times), _DIGITS), None)
    whole, reach = jackknife(lambda kept: estimate(f1[np.ix_(kept, kept)], times[kept]), len(times))
    reach = max(reach, least_reach)
    slope, low, high = (round(whole + side * reach, _DIGITS) for side in (0, -1, 1))
    return Slope(slope, (low, high))


def _slope(f1: Doubles, times: Doubles) -> float:
    return _coefficient(_without_periods(f1), _without_periods(abs(times - times[:, None])))


def _least_squares_reach(f1: Doubles, times: Doubles) -> float:
    """Half the width of the slope's 95% interval, were the cells independent."""
    gaps = _without_periods(abs(times - times[:, None]))
    residuals = _without_periods(f1) - _slope(f1, times) * gaps
    freedom = max(1, (len(times) - 1) ** 2 - 1)
    variance = (residuals**2).sum() / freedom / (gaps**2).sum()
    return float(stdtrit(freedom, 0.975) * np.sqrt(variance))


def _curvature(f1: Doubles, times: Doubles) -> float:
    gaps = abs(times - times[:, None]) / max(np.ptp(times), 1e-9)
    return _coefficient(*map(_without_periods, (f1, gaps**2, gaps)))


def _forward_slope(f1: Doubles, times: Doubles) -> float:
    """Each test period's own tagger against its older ones.

    A gap in one direction is a sum of a row term and a column term, so the rows' terms must go.
    """
    gaps = times - times[:, None]
    used = gaps >= 0

    def centred(cells: Doubles) -> Doubles:
        return np.where(used, cells - cells.mean(axis=0, where=used), 0)

    return _coefficient(centred(f1), centred(gaps))


def _without_periods(cells: Doubles) -> Doubles:
    """In a full matrix, taking out row and column means is the same as fitting a term for each."""
    centred: Doubles = cells - cells.mean(axis=0)
    centred -= centred.mean(axis=1, keepdims=True)
    return centred


def _coefficient(response: Doubles, *predictors: Doubles) -> float:
    """The first predictor's, by least squares."""
    design = np.column_stack([predictor.ravel() for predictor in predictors])
    return float(np.linalg.lstsq(design, response.ravel())[0][0])
