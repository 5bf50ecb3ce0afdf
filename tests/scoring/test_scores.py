import pytest
from scipy.stats import binom

from freshner import InputError, __version__
from freshner.scoring.scores import score_documents


@pytest.fixture
def sides(marked):
    """Gold and predictions in which each document is wholly right or wholly wrong."""

    def sides(right, wrong, names=1):
        person, place = marked("[Ana PER] left. " * names), marked("[Ana LOC] left. " * names)
        return [person] * (right + wrong), [person] * right + [place] * wrong

    return sides


def test_the_interval_is_the_binomial_one_when_each_document_has_one_name(sides):
    scores = score_documents(*sides(140, 60))
    expected = binom.ppf([0.025, 0.975], 200, 0.7) / 200
    assert scores.f1 == pytest.approx(0.7)
    assert scores.f1_interval == pytest.approx(expected, abs=0.011)


def test_precision_and_recall_each_vary_with_their_own_number_of_names(marked):
    name, plain = marked("[Ana PER] left."), marked("Ana left.")
    gold, predicted = [name] * 400 + [plain] * 20, [name] * 80 + [plain] * 320 + [name] * 20
    scores = score_documents(gold, predicted)
    middle = [0.025, 0.975]
    assert scores.precision_interval == pytest.approx(binom.ppf(middle, 100, 0.8) / 100, abs=0.011)
    assert scores.recall_interval == pytest.approx(binom.ppf(middle, 400, 0.2) / 400, abs=0.006)


def test_more_names_in_the_same_documents_do_not_narrow_the_interval(sides):
    few, many = (score_documents(*sides(14, 6, names)).f1_interval for names in (1, 10))
    assert many == pytest.approx(few)


def test_a_few_long_documents_are_resampled_by_sentence(sides):
    scores = score_documents(*sides(1, 1, names=50))
    assert "resampled:sentences" in scores.signature
    assert scores.f1_interval == pytest.approx((0.4, 0.6), abs=0.021)


def test_one_sentence_has_no_interval(sides):
    assert score_documents(*sides(1, 0)).f1_interval is None


def test_the_same_seed_gives_the_same_interval(sides):
    first, again = (score_documents(*sides(700, 300), seed=5) for _ in range(2))
    assert first == again


def test_predicting_nothing_scores_zero(marked):
    scores = score_documents([marked("[Ana PER]")] * 6, [marked("Ana")] * 6)
    assert (scores.precision, scores.recall, scores.f1, scores.f1_interval) == (0, 0, 0, (0, 0))


def test_chosen_labels_limit_both_sides_and_are_in_the_signature(marked):
    gold, predicted = marked("[Ana PER] [Porto LOC] Sol"), marked("[Ana PER] Porto [Sol ORG]")
    scores = score_documents([gold], [predicted], "token", ["PER"])
    assert (scores.f1, list(scores.per_label)) == (1, ["PER"])
    parts = {"metric:token", "labels:PER", "tokens:raw", f"freshner:{__version__}"}
    assert parts <= set(scores.signature.split("|"))


def test_the_frame_has_a_row_per_label(sides):
    frame = score_documents(*sides(3, 1)).to_frame()
    assert frame[["label", "gold", "predicted"]].to_numpy().tolist() == [
        ["LOC", 0, 1],
        ["PER", 4, 3],
    ]


def test_an_unknown_metric_is_refused(sides):
    with pytest.raises(InputError, match=r"'fuzzy' is not a metric.*exact, token"):
        score_documents(*sides(1, 0), "fuzzy")
