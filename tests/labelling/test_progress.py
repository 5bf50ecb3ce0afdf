from itertools import pairwise

import pytest

from freshner import Document, Span
from freshner.labelling.progress import Round, progress_of, with_round

NAME = [Span(0, 5, "LOC")]


def sample(size):
    return {str(n): Document(f"Porto has {n}.", NAME) for n in range(size)}


def finding(answers, found, size=200):
    return Round(answers, {str(n): NAME if n < found else [] for n in range(size)})


@pytest.mark.parametrize(
    ("names", "answers", "found_before", "verdict"),
    [
        (9, 300, 50, "unmeasured"),
        (99, 300, 50, "early"),
        (100, 99, 50, "early"),
        (100, 300, 50, "gaining"),
        (100, 300, 75, "levelled"),
    ],
)
def test_the_advice_goes_by_the_last_third_of_the_answers(names, answers, found_before, verdict):
    rounds = [finding(answers // 2, found_before), finding(answers - 1, 75), finding(answers, 75)]
    assert progress_of(sample(names), finding(0, 25), rounds).verdict == verdict


def test_every_tagger_is_scored_on_the_whole_sample_or_left_out():
    rounds = [finding(5, 50, size=60), finding(10, 50), finding(20, 100)]
    progress = progress_of(sample(100), finding(0, 25), rounds)
    assert [(p.answers, p.f1) for p in progress.curve] == [(10, pytest.approx(2 / 3)), (20, 1)]
    assert (progress.start.f1, progress.gain.f1) == pytest.approx((0.4, 0.6))
    assert progress.start.interval[0] < 0.4 < progress.start.interval[1]


def test_rounds_are_thinned_evenly_and_an_undo_drops_the_later_ones():
    rounds = []
    for answers in range(101):
        rounds = with_round(rounds, Round(answers, {}))
    kept = [each.answers for each in rounds]
    assert (len(kept), kept[0], kept[-1]) == (16, 0, 100)
    assert max(b - a for a, b in pairwise(kept)) < 15
    assert max(each.answers for each in with_round(rounds, Round(50, {}))) == 50
