import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import gammaln
from scipy.stats import hypergeom

from freshner.drift.trends import log_fisher, shifts


def found(rows, sizes):
    return {(s.entity, s.is_rise, s.period) for s in shifts(csr_array(rows), np.array(sizes))}


@pytest.mark.parametrize("table", [(5, 10, 0, 90), (30, 100, 10, 200), (20, 20, 3, 50)])
def test_the_p_value_is_just_above_fishers(table):
    high, of_high, low, of_low = table
    exact = hypergeom.sf(high - 1, of_high + of_low, high + low, of_high)
    bound = np.exp(log_fisher(*np.array(table)[:, None], gammaln(np.arange(400) + 1)))[0]
    assert 0.999 * exact <= bound <= 1.05 * exact


def test_a_step_rises_or_falls_where_it_is_and_a_burst_does_both():
    rows = [[5, 5, 5, 40, 40, 40], [40, 40, 5, 5, 5, 5], [5, 5, 60, 5, 5, 5], [20] * 6]
    assert found(rows, [100] * 6) == {(0, True, 3), (1, False, 2), (2, True, 2), (2, False, 3)}


def test_a_busy_period_is_no_trend_and_nor_is_a_small_certain_change():
    assert found([[10, 1000, 10]], [100, 10_000, 100]) == set()
    assert found([[10_000, 12_000]], [100_000] * 2) == set()


def test_chance_alone_hardly_ever_gives_a_finding_among_many_entities():
    random, sizes = np.random.default_rng(0), np.array([10, 300, 50, 1000, 200, 20, 500, 100])
    rates = 0.5 / np.arange(1, 501)[:, None] ** 0.8
    assert sum(bool(found(random.binomial(sizes, rates), sizes)) for _ in range(40)) <= 2
