from dataclasses import replace

import pytest

import freshner
from freshner import InputError
from freshner.data.fair_sample import is_confirmed
from freshner.model.model import training_of


@pytest.fixture(scope="module")
def lookup(news):
    return freshner.train(news(10), method="lookup", jobs=1)


def of_kind(documents, kind, **meta):
    return [replace(document, meta={"suggested": kind, **meta}) for document in documents]


def names(documents):
    return sum(len(document.spans) for document in documents)


def test_commands_learn_from_one_part_and_measure_on_the_other(lookup, later_news):
    doubtful, fair = of_kind(later_news(6), "doubtful"), of_kind(later_news(4, seed=1), "random")
    both = doubtful + fair
    trained = freshner.train(both, method="lookup", jobs=1)
    refreshed = freshner.refresh(lookup, labelled=both, jobs=1)
    for model in (trained, refreshed, freshner.refresh(lookup, labelled=both, gold=both, jobs=1)):
        taught = {document.text for document in training_of(model).labelled().taught}
        assert taught & {d.text for d in both} == {d.text for d in doubtful}
        assert freshner.evaluate(model, both, jobs=1).gold == names(fair)
    assert trained.manifest.dev.gold == refreshed.manifest.refresh.after.gold == names(fair)
    assert freshner.score(both, lookup.pipe(both, jobs=1)).gold == names(fair)


def test_what_a_person_confirmed_may_agree_with_the_tagger(model, news):
    drafts = of_kind(news(30, seed=5), "random")
    with pytest.raises(InputError, match="uncorrected"):
        freshner.evaluate(model, drafts, jobs=1)
    assert freshner.evaluate(model, of_kind(drafts, "random", confirmed="2030"), jobs=1).f1 > 0.95


def test_a_file_with_only_one_part_says_what_is_missing(lookup, later_news):
    with pytest.raises(InputError, match="only the fair sample"):
        freshner.train(of_kind(later_news(2), "random", confirmed="2030"))
    with pytest.raises(InputError, match="fair sample has no names yet"):
        freshner.evaluate(lookup, of_kind(later_news(2), "doubtful", confirmed="2030"))


def test_new_predictions_do_not_inherit_a_persons_confirmation(model, news):
    meta = {"suggested": "random", "confirmed": "2026-01-02T03:04:05Z"}
    answered = [replace(document, meta=meta) for document in news(10, seed=77)]
    for predicted in (model.pipe(answered), freshner.suggest(model, answered, n=3, random=True)):
        assert set(map(is_confirmed, predicted)) == {False}
