import pickle

import pytest

import freshner
from freshner import InputError

spacy = pytest.importorskip("spacy")


@pytest.fixture(scope="module")
def name(tmp_path_factory):
    nlp, folder = spacy.blank("en"), tmp_path_factory.mktemp("spacy")
    patterns = [{"label": "PER", "pattern": "Ana Lima"}, {"label": "LOC", "pattern": "Porto"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.to_disk(folder)
    return f"spacy:{folder}"


def test_names_have_no_score_and_the_model_is_named(name):
    (found,) = freshner.tag(name, [{"text": "😀\ud800 Ana Lima"}])
    assert found.spans == (freshner.Span(3, 11, "PER", "Ana Lima", None),)
    assert found.meta["tagged_by"] == name


def test_it_is_scored_like_any_model(name, marked):
    scores = freshner.evaluate(name, [marked("[Ana Lima PER] left [Faro LOC]."), marked("")])
    assert (scores.precision, scores.recall) == (1, 1 / 2)
    assert freshner.info(name).labels == ("LOC", "PER")


def test_a_document_longer_than_spacy_takes_is_tagged_whole(name):
    sentence = "Ana Lima " + "x" * 990 + ". "
    spans = freshner.load(name)(sentence * 1100)
    assert [span.start for span in spans] == [len(sentence) * number for number in range(1100)]


def test_it_pickles_but_is_not_saved(name, tmp_path):
    model = pickle.loads(pickle.dumps(freshner.load(name)))
    assert [span.text for span in model("in Porto")] == ["Porto"]
    with pytest.raises(InputError, match="another library's"):
        model.save(tmp_path)


def test_what_cannot_find_names_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    causes = {tmp_path: "finds no names", tmp_path / "absent": "cannot load", "": "names no model"}
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            freshner.load(f"spacy:{path}")


@pytest.mark.parametrize("to", ["conll", "hf", "spacy"])
def test_fixed_names_survive_in_formats_that_need_tokens(name, tmp_path, to):
    given = freshner.Document("Ana Lima's (Porto) trip to Faro.")
    freshner.tag(name, given, fixes={"Faro": "LOC", "Porto": "O"}).write(tmp_path / "out", to=to)
    (written,) = freshner.read(tmp_path / "out", format=to)
    assert [span.text for span in written.spans] == ["Ana Lima", "Faro"]
