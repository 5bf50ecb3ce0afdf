import pytest

import freshner
from freshner import Document, InputError


def test_a_model_may_be_given_by_its_folder(model, model_folder, news):
    assert freshner.evaluate(model_folder, news(9)) == freshner.evaluate(model, news(9))


def test_the_tagger_does_not_see_the_gold(model, marked):
    scores = freshner.evaluate(model, [marked("The [road PER] to Bodega is closed.")])
    assert (scores.gold, scores.predicted, scores.f1) == (1, 1, 0)


@pytest.mark.parametrize("labels", ["PER, LOC", ["LOC", "PER"]])
def test_labels_are_a_list_or_one_string(news, labels):
    assert list(freshner.score(news(9), news(9), labels=labels).per_label) == ["LOC", "PER"]


def test_two_schemes_of_labels_get_a_warning(marked, caplog):
    assert freshner.score([marked("[Ana PER]")], [marked("[Ana PERSON]")]).f1 == 0
    assert "none in common" in caplog.text


def test_predictions_that_were_never_tagged_are_refused(marked):
    with pytest.raises(InputError, match="no `spans`"):
        freshner.score([marked("[Ana PER]")], [Document("Ana")])


@pytest.mark.parametrize(
    ("text", "suggested", "warning"),
    [
        ("The road to [Bodega LOC] is closed.", "random", "agrees with the tagger"),
        ("The road to [Bodega loc] is closed.", "random", "never gives: loc"),
        ("The road to Bodega is [closed LOC].", "doubtful", "too low"),
        ("The road to Bodega is [closed LOC].", "random", ""),
        ("The road to [Bodega LOC] is closed.", None, ""),
    ],
)
def test_a_sample_that_would_mislead_gets_a_warning(
    model, marked, caplog, text, suggested, warning
):
    gold = [marked(text, meta={"suggested": suggested} if suggested else {})]
    freshner.evaluate(model, gold)
    freshner.score(gold, freshner.tag(model, gold))
    assert caplog.text.count(warning) == 2 if warning else not caplog.text


def test_a_taggers_output_as_gold_gets_a_warning(model, news, caplog):
    freshner.score(news(2), tagged := list(model.pipe(news(2))))
    assert not caplog.text
    freshner.score(tagged, news(2))
    assert "only agreement" in caplog.text
