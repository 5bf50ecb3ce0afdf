"""`map` renames labels wherever a command reads some."""

from dataclasses import replace

import pytest

import freshner
from freshner import InputError
from freshner.io import LabelMap

LONG = {"PER": "Person", "LOC": "Place"}
SHORT = {"Person": "PER", "Place": "LOC"}


@pytest.fixture
def long(news, tmp_path):
    """A file with the long labels."""
    freshner.convert(news(40, seed=2), tmp_path / "long.jsonl", map=LONG)
    return tmp_path / "long.jsonl"


def labels_in(documents):
    return {span.label for document in documents for span in document.spans}


def test_labels_are_renamed_at_once_and_dropped_by_o(long):
    swapped = list(freshner.read(long, map={"Person": "Place", "Place": "Person", "ORG": "O"}))
    for new, old in zip(swapped, freshner.read(long), strict=True):
        assert [s.label == "Place" for s in new.spans] == [
            s.label == "Person" for s in old.spans if s.label != "ORG"
        ]


def test_either_side_of_a_score_may_be_renamed(model, long, news):
    plain = freshner.evaluate(model, news(40, seed=2)).f1
    assert [freshner.evaluate(model, long, map=m).f1 for m in (LONG, SHORT)] == [plain, plain]
    assert freshner.score(long, news(40, seed=2), map=SHORT).f1 == 1


def test_a_tagger_writes_the_new_labels(model, news):
    assert labels_in(freshner.tag(model, news(9), map=LONG | {"ORG": "O"})) == {"Person", "Place"}
    assert labels_in(freshner.suggest(model, news(9, seed=2), 30, map=LONG)) == {
        "Person",
        "Place",
        "ORG",
    }


def test_training_renames_text_and_lists(long):
    model = freshner.train(long, names={"Person": ["Ana"]}, method="lookup", map=SHORT)
    assert model.labels == ("LOC", "ORG", "PER")


def test_a_refresh_and_a_check_keep_the_models_labels(model, long, later_news, tmp_path):
    freshner.convert(later_news(20), tmp_path / "later.jsonl", map=LONG)
    fresher = freshner.refresh(model, labelled=tmp_path / "later.jsonl", gold=long, map=SHORT)
    assert fresher.labels == model.labels
    assert fresher.manifest.refresh.after.f1 > 0.95
    text = [replace(d, spans=None, date=None) for d in freshner.read(long)]
    assert freshner.check(model, text, gold=long, map=SHORT).latest.estimated_f1 > 0.95


@pytest.mark.parametrize("wrong", [{"PER": ""}, {"O": "PER"}, ["PER=X"], {"PER": None}])
def test_a_map_that_makes_no_sense_is_refused(model, news, wrong):
    with pytest.raises(InputError, match="map"):
        freshner.evaluate(model, news(5, seed=2), map=wrong)


def test_each_reading_of_a_vague_label_is_renamed():
    renames = LabelMap.of({"PESSOA": "PER", "OBRA": "O"})
    vague = ["PESSOA|LOCAL", "OBRA|PESSOA", "PER|PESSOA"]
    assert list(map(renames.label, vague)) == ["PER|LOCAL", "PER", "PER"]
