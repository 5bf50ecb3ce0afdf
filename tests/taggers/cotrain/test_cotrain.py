import json
import pickle
from dataclasses import replace

import pytest
import safetensors.numpy

import freshner
from freshner import Document, InputError
from freshner.stored import Stored
from freshner.taggers.cotrain import storage
from freshner.taggers.methods import settings_for, trainer_for
from freshner.taggers.trainer import TrainingData

QUICK = {"step": 100}


def names_in(documents, count=30):
    lists = {}
    for span in (span for document in documents for span in document.spans):
        lists.setdefault(span.label, []).append(span.text)
    return {label: names[:count] for label, names in lists.items()}


def found(model, text):
    return [(span.text, span.label) for span in model(text)]


@pytest.fixture(scope="module")
def text(news):
    return [replace(document, spans=None) for document in news(150)]


@pytest.fixture(scope="module")
def lists(news):
    lists = names_in(news(150))
    return {**lists, "LOC": [*lists["LOC"], "ye olde shire", "Rain"]}


@pytest.fixture(scope="module", params=[True, False], ids=["window", "rules"])
def cotrained(request, text, lists):
    return freshner.train(
        names=lists, text=text, settings={**QUICK, "window": request.param}, jobs=1
    )


def test_lists_and_text_teach_names_that_are_in_neither(cotrained, lists, news):
    unseen = news(30, seed=9)
    lookup = freshner.train(names=lists, method="lookup", jobs=1)
    assert cotrained.manifest.method == "cotrain"
    assert freshner.evaluate(lookup, unseen, jobs=1).f1 < 0.05
    assert freshner.evaluate(cotrained, unseen, jobs=1).f1 > 0.85


def test_a_listed_name_is_found_though_the_text_never_had_it(cotrained):
    assert found(cotrained, "Nobody expected ye olde shire to last.") == [("ye olde shire", "LOC")]


def test_a_listed_name_that_is_a_common_word_is_not_forced_on_a_first_word(cotrained):
    assert found(cotrained, "Rain fell all night.") == []


def test_saving_and_sending_change_no_name_and_no_score(cotrained, news, tmp_path):
    cotrained.save(tmp_path / "model")
    documents = [*news(10, seed=9), Document(""), Document("ye olde shire")]
    expected = list(cotrained.pipe(documents, jobs=1))
    assert list(freshner.load(tmp_path / "model").pipe(documents, jobs=1)) == expected
    assert list(pickle.loads(pickle.dumps(cotrained)).pipe(documents, jobs=1)) == expected
    assert all(0 < span.score <= 1 for document in expected for span in document.spans)


def test_a_model_that_lacks_an_array_is_refused(cotrained, tmp_path):
    cotrained.save(tmp_path)
    record = (tmp_path / "tagger.json").read_bytes()
    arrays = safetensors.numpy.load_file(tmp_path / "tagger.safetensors")
    for name in arrays:
        with pytest.raises(ValueError, match="missing"):
            storage.restore(Stored(record, {k: v for k, v in arrays.items() if k != name}))


def test_with_nothing_to_score_on_it_says_that_it_is_not_validated(text, lists, news, caplog):
    settings = {**QUICK, "window": False}
    assert freshner.train(names=lists, text=text, settings=settings, jobs=1).manifest.dev is None
    assert "not validated" in caplog.text
    caplog.clear()
    dev = news(20, seed=9)
    model = freshner.train(names=lists, text=text, dev=dev, settings=settings, jobs=1)
    assert model.manifest.dev.f1 == freshner.evaluate(model, dev, jobs=1).f1
    assert "not validated" not in caplog.text


def test_the_same_seed_gives_the_same_model_on_any_number_of_threads(cotrained, text, lists):
    again = freshner.train(names=lists, text=text, settings=cotrained.manifest.settings, jobs=2)
    assert again.manifest.name == cotrained.manifest.name


@pytest.mark.parametrize(
    "settings",
    [{}, {"window": False}, {"boundaries": False}, {"candidates": 10}, {"mentions": 40}],
    ids=json.dumps,
)
def test_labelled_text_gives_the_seeds(news, text, settings):
    model = freshner.train(
        news(15, seed=3), text=text, dev=news(30, seed=9),
        method="cotrain", settings={**QUICK, **settings}, jobs=1,
    )  # fmt: skip
    assert model.manifest.dev.f1 > 0.8


def test_a_list_adds_a_label_that_the_labelled_text_lacks(news, text, lists):
    labelled = [
        replace(document, spans=[span for span in document.spans if span.label != "LOC"])
        for document in news(15, seed=3)
    ]
    model = freshner.train(
        labelled, names={"LOC": lists["LOC"]}, text=text, dev=news(30, seed=9),
        method="cotrain", settings=QUICK, jobs=1,
    )  # fmt: skip
    assert {label: s.f1 > 0.7 for label, s in model.manifest.dev.per_label.items()} == {
        "LOC": True,
        "ORG": True,
        "PER": True,
    }


def test_a_label_whose_names_are_not_in_the_text_is_reported(text, lists, caplog):
    freshner.train(names={**lists, "SHIP": ["Beagle"]}, text=text, settings=QUICK, jobs=1)
    assert "0 of the names listed for SHIP occur in the text" in caplog.text


def test_the_window_tagger_has_no_doubts_about_a_listed_name(text, lists):
    settings = settings_for("cotrain", QUICK)
    tagger = trainer_for(
        "cotrain", settings, TrainingData(labelled=[], text=text, lists=lists)
    ).train([])
    doubts = tagger.tag([Document("The road to ye olde shire is closed.")], True).uncertainty
    assert (doubts.names.starts.tolist(), doubts.names.ends.tolist()) == ([3], [6])
    assert not doubts.missed[3:6].any()


def test_a_single_list_is_warned_of(text, lists, caplog):
    freshner.train(names={"PER": lists["PER"]}, text=text, settings=QUICK, jobs=1)
    assert "other kinds will be taken for PER" in caplog.text


def test_a_list_without_capitals_does_not_spread_to_capitalised_words(text, caplog):
    model = freshner.train(names={"TERM": ["minister", "road"]}, text=text, settings=QUICK, jobs=1)
    assert "listed for TERM have no capital" in caplog.text
    assert found(model, "The road to Bafuki is closed.") == [("road", "TERM")]


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({}, "Give `text=`"),
        ({"text": [Document("Nobody came.")]}, "none of the listed names occurs"),
        ({"method": "crf"}, "no use for name lists"),
        ({"settings": {"round": 1}}, "Did you mean rounds"),
        ({"settings": {"language": "xx"}}, 'The default is language="auto"'),
    ],
)
def test_what_cannot_work_is_refused_with_the_way_out(options, problem):
    with pytest.raises(InputError, match=problem):
        freshner.train(names={"PER": ["Ana"]}, jobs=1, **options)


@pytest.mark.parametrize("sentence", ["Ana", "Ana left.", "we met Ana and Rui"])
def test_one_sentence_is_enough_to_find_the_listed_name(sentence):
    model = freshner.train(
        names={"PER": ["Ana"]}, text=[Document(sentence)], settings=QUICK, jobs=1
    )
    assert ("Ana", "PER") in found(model, "so Ana.")
