import math

import numpy as np
import pytest

from freshner.drift.estimate import MARGIN, SLOPE, Estimate, Gauge, confidence


def documents(count, right=8.0, missed=2.0):
    """Each has 100 tokens and 10 names. By default, its confidence is 16 / 20."""
    return np.tile([100.0, 10, right, missed], (count, 1))


def test_confidence_is_the_f1_of_the_expected_counts():
    precision, recall = 6 / 10, 6 / (6 + 9)
    expected = 2 * precision * recall / (precision + recall)
    assert confidence(documents(3, right=6, missed=9)) == pytest.approx(expected)


def test_text_as_sure_as_dev_gets_the_dev_f1():
    estimate = Gauge(f1=0.7, confidence=0.8, names=5000).estimate(documents(200))
    assert (estimate.f1, estimate.margin) == pytest.approx((0.7, MARGIN))


def test_the_odds_of_f1_follow_a_power_of_the_odds_of_confidence():
    estimate = Gauge(0.75, 0.8, 5000).estimate(documents(200, right=5, missed=5))
    odds = 3 * (1 / 4) ** SLOPE  # The odds of confidence went from 4 to 1.
    assert estimate.f1 == pytest.approx(odds / (1 + odds))


@pytest.mark.parametrize(("dev", "count"), [(250, 200), (5000, 25)])
def test_a_quarter_of_the_names_doubles_the_margin(dev, count):
    assert Gauge(0.7, 0.8, dev).estimate(documents(count)).margin == pytest.approx(2 * MARGIN)


def test_a_few_unlike_documents_widen_the_margin():
    unlike = 100 * np.vstack((documents(2, right=9.5, missed=0), documents(2, right=3, missed=9)))
    assert Gauge(0.7, 0.8, 5000).estimate(unlike).margin > 4 * MARGIN


def test_one_long_document_counts_as_an_ordinary_one_and_an_empty_one_as_none():
    odd = documents(1, right=1, missed=9)
    text = np.vstack((documents(9), 1000 * odd, np.zeros((3, 4))))
    before = text.copy()
    assert confidence(text) == pytest.approx(2 * (72 + 1) / (100 + 73 + 18 + 9))
    assert np.array_equal(text, before)


@pytest.mark.parametrize("text", [np.zeros((0, 4)), documents(5, right=10, missed=0)])
def test_no_text_and_no_doubt_give_finite_figures(text):
    estimate = Gauge(1, 1, 5000).estimate(text)
    low, high = estimate.interval
    assert 0 <= low <= estimate.f1 <= high <= 1


def test_labels_as_precise_as_the_method_count_for_half():
    both = Estimate(0.70, 0.06).corrected(Estimate(0.69, 0.06), expected=0.64)
    assert (both.f1, both.margin) == pytest.approx((0.71, 0.06 / math.sqrt(2)))


@pytest.mark.parametrize("expected", [0.1, 0.5, 0.7, 0.99])
def test_a_wild_guess_about_a_small_sample_does_not_carry_the_estimate_away(expected):
    both = Estimate(0.80, 0.06).corrected(Estimate(0.86, 0.11), expected)
    assert 0.80 <= both.f1 < 0.86 + 0.11 / 2


def test_labels_that_refute_the_method_prevail():
    both = Estimate(0.80, 0.06).corrected(Estimate(0.40, 0.05), expected=0.80)
    assert (both.f1, both.margin) == pytest.approx((0.40, 0.05), abs=0.005)


def test_corrected_intervals_cover_the_truth_when_the_margins_are_true():
    bias, noise = np.random.default_rng(0).normal(0, [[0.06 / 1.96], [0.08 / 1.96]], (2, 2000))
    found = [
        Estimate(0.6 + off, 0.06).corrected(Estimate(0.6 + luck, 0.08), 0.6 + off).interval
        for off, luck in zip(bias, noise, strict=True)
    ]
    assert np.mean([low <= 0.6 <= high for low, high in found]) > 0.9
