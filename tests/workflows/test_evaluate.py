import re
from dataclasses import replace

import pytest

import freshner
from freshner import Document, InputError, Span


def test_a_model_may_be_given_by_its_folder(model, model_folder, news):
    assert freshner.evaluate(model_folder, news(9, 5)) == freshner.evaluate(model, news(9, 5))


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


def test_a_mistyped_label_in_a_sample_gets_a_warning(model, marked, caplog):
    gold = [marked("The road to [Bodega loc] is closed.", meta={"suggested": "random"})]
    freshner.evaluate(model, gold)
    freshner.score(gold, freshner.tag(model, gold))
    assert caplog.text.count("never gives: loc") == 2


def test_a_label_that_was_added_in_the_page_is_not_called_mistyped(model, marked, caplog):
    meta = {"suggested": "random", "confirmed": "2026-01-02T03:04:05Z"}
    scores = freshner.evaluate(model, [marked("The [Road Act LAW] is in [Faro LOC].", meta=meta)])
    assert (scores.per_label["LAW"].f1, "mistyped" in caplog.text) == (0, False)


def test_doubtful_suggestions_are_no_gold(model, marked, news):
    gold = [marked("The road to Bodega is [closed LOC].", meta={"suggested": "doubtful"})]
    for measure in (
        lambda: freshner.evaluate(model, gold),
        lambda: freshner.score(gold, freshner.tag(model, gold)),
        lambda: freshner.train(news(9), dev=gold),
    ):
        with pytest.raises(InputError, match="doubts it"):
            measure()


def test_doubtful_suggestions_are_learned_from_and_never_held_out(news):
    doubted = [replace(d, meta={"suggested": "doubtful"}) for d in news(20, seed=2)]
    manifest = freshner.train(news(20) + doubted, method="lookup", jobs=1).manifest
    assert manifest.dev.gold == sum(len(d.spans) for d in news(20))
    assert manifest.labelled.documents == 40


def test_taught_text_is_refused_unless_it_is_allowed(model, news):
    with pytest.raises(InputError, match=r"was taught.*`allow_taught=True`"):
        freshner.evaluate(model, news(80))
    assert freshner.evaluate(model, news(80), allow_taught=True).f1 > 0.99


def test_a_few_taught_documents_are_left_out(model, news):
    new = news(30, seed=5)
    assert freshner.evaluate(model, news(2) + new).gold == sum(len(d.spans) for d in new)


def test_a_model_without_its_training_data_is_scored(model, news):
    assert freshner.evaluate(model.tag_only(), news(9, seed=5)).f1 > 0.9


def test_a_taggers_own_output_is_no_gold(model, news):
    tagged = list(model.pipe(news(2, seed=5)))
    with pytest.raises(InputError, match="own predictions"):
        freshner.evaluate(model, tagged)
    with pytest.raises(InputError, match="own predictions"):
        freshner.score(tagged, tagged)


def test_unmarked_gold_may_be_scored_against_itself(news, caplog):
    assert freshner.score(news(200), news(200)).f1 == 1
    assert not caplog.text


def test_another_taggers_output_as_gold_gets_a_warning(model, later_news, caplog):
    freshner.score(model.pipe(later_news(9)), later_news(9))
    assert "only agreement" in caplog.text


@pytest.fixture(scope="module")
def sample(model, later_news):
    """200 suggestions for text that the model finds hard, and the same after correction."""
    text = later_news(100)
    labels = {span.text: span.label for document in text for span in document.spans}
    drafts = freshner.suggest(model, text, 200, random=True)

    def corrected(draft):
        found = ((draft.text.find(name), name, label) for name, label in labels.items())
        spans = [Span(at, at + len(name), label) for at, name, label in sorted(found) if at >= 0]
        return replace(draft, spans=spans)

    return drafts, list(map(corrected, drafts))


@pytest.mark.parametrize(("start", "stop"), [(0, 200), (60, 200), (0, 140), (70, 130)])
def test_suggestions_that_were_partly_corrected_are_refused_with_their_records(
    model, sample, start, stop
):
    drafts, true = sample
    gold = true[:start] + drafts[start:stop] + true[stop:]
    with pytest.raises(InputError, match="uncorrected") as caught:
        freshner.evaluate(model, gold)
    first, last = map(int, re.search(r"records (\d+) to (\d+)", str(caught.value)).groups())
    assert start - 4 <= first - 1 <= start  # A neighbour may have needed no correction.
    assert stop <= last <= stop + 4


def test_every_command_that_takes_gold_refuses_a_partly_corrected_sample(model, sample, later_news):
    drafts, true = sample
    gold, text = true[:60] + drafts[60:], later_news(100)
    for measure in (
        lambda: freshner.score(gold, drafts),
        lambda: freshner.diff(model, model, text, gold=gold),
        lambda: freshner.refresh(model, text, gold=gold),
        lambda: freshner.refresh(model, text, labelled=gold),
    ):
        with pytest.raises(InputError, match="uncorrected"):
            measure()


def test_a_fully_corrected_sample_passes(model, sample):
    assert 0 < freshner.evaluate(model, sample[1]).f1 < 0.9
