from dataclasses import replace

import numpy as np
import pytest

from freshner.drift.agreement import Correction, matches


def rows(agreement, count=2000, seed=0):
    """Sentences in which each side has one name."""
    same = np.random.default_rng(seed).random(count) < agreement
    return np.column_stack((2.0 * same, np.full(count, 2.0)))


def test_names_match_by_bounds_and_label_where_both_sides_know(marked):
    own, theirs = marked("[Ana PER] of [Faro LOC] [Inc ORG]"), marked("[Ana PER] of [Faro ORG] Inc")
    assert matches([(own, theirs)], None).tolist() == [[2, 5]]
    assert matches([(own, theirs)], ["PER", "LOC"]).tolist() == [[2, 3]]
    assert matches([(replace(own, ignore=[(7, 11)]), theirs)], None).tolist() == [[2, 3]]


def test_a_perfect_copy_is_only_as_good_as_its_teacher():
    assert Correction(teacher_f1=0.8).estimate(rows(1)).f1 == pytest.approx(0.8)


def test_gold_corrects_the_estimate_and_narrows_it():
    assumed = Correction()
    measured = assumed.measured(with_gold=rows(0.9), with_teacher=rows(0.7))
    estimate = measured.estimate(rows(0.7, seed=1))
    assert estimate.f1 == pytest.approx(0.9, abs=0.03)
    assert measured.doubt < assumed.doubt


def test_a_small_sample_has_a_wider_interval_even_if_all_of_it_agrees():
    margins = [Correction().estimate(rows(1, count)).margin for count in (20, 2000)]
    assert margins[0] > 3 * margins[1]
