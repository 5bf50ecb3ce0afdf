import pytest

import freshner
from freshner import Document, InputError

PLACES = ("Faro", "Braga", "Evora", "Lagos", "Tomar", "Viseu", "Beja", "Sines")


@pytest.fixture(scope="module")
def lookup(marked):
    labelled = marked("[Ana PER] met [Ana Lima PER] and [Ana PER] in [Faro LOC], not [Ana LOC].")
    text = [Document("Faro is hot. Faro is far. We like Faro. Ana Lima does.")]
    return freshner.train([labelled], text=text, method="lookup", jobs=1)


@pytest.fixture(scope="module")
def reader(news):
    """It has read each place 60 times, and was taught none of them."""
    both = "Heavy rain fell in {0} all night. The road to {0} is closed."
    text = news(100, seed=3) + [Document(both.format(place)) for place in PLACES] * 30
    return freshner.train(
        news(80), text=text, dev=news(10, seed=1), settings={"dimensions": 16}, jobs=1
    )


def test_the_lists_give_each_labels_names_by_frequency(lookup):
    result = freshner.names(lookup, top=1)
    assert result.to_dict()["lists"] == {
        "LOC": [{"name": "Faro", "label": "LOC", "taught": 1, "found": 3}],
        "PER": [{"name": "Ana", "label": "PER", "taught": 3, "found": 0}],
    }
    assert result.totals == {"LOC": 1, "PER": 2}
    assert result.to_frame()["name"].tolist() == ["Faro", "Ana"]


def test_an_entry_has_the_counts_and_the_names_that_hold_the_word(lookup):
    ana, lima, unknown = freshner.names(lookup, ["Ana", "lima", "An"]).entries
    assert (ana.taught, ana.found) == ({"PER": 2, "LOC": 1}, {})
    assert [own.name for own in ana.related + lima.related] == ["Ana Lima", "Ana Lima"]
    assert (unknown.taught, unknown.related) == ({}, ())


def test_the_lexicon_shows_how_the_text_used_a_word(reader):
    ((word,), (plain,)) = (e.words for e in freshner.names(reader, ["Faro", "rain"]).entries)
    assert (word.count, word.tagged) == (60, {"LOC": 1})
    assert set(word.similar) < set(PLACES) - {"Faro"}
    assert len(word.similar) == 6
    assert word.lexicon.keys() == {"PER", "LOC", "ORG"}
    assert plain.tagged == {}
    assert max(plain.spelling.values()) < 0


def test_the_spelling_of_a_taught_word_weighs_for_its_label(model):
    _, bank = freshner.names(model, "Zork Bank").entries[0].words
    assert (bank.word, bank.tagged) == ("Bank", {})
    assert bank.spelling["ORG"] > max(0, bank.spelling["PER"], bank.spelling["LOC"])


def test_co_training_shows_a_seeds_rule_or_the_weights_of_the_tagger_that_it_taught(news):
    seeds = {"LOC": ["Faro"], "PER": ["Ana Lima"]}
    text = [*news(40), Document("We saw Faro.")]
    ruled, taught = (
        freshner.names(
            freshner.train(names=seeds, text=text, settings={"window": window}, jobs=1), "Ana Lima"
        ).entries[0]
        for window in (False, True)
    )
    assert (ruled.rule.label, ruled.rule.strength) == ("PER", pytest.approx(0.9999))
    assert [word.word for word in taught.words] == ["Ana", "Lima"]


def test_a_tag_only_model_has_weights_but_no_lists(reader):
    (word,) = freshner.names(reader.tag_only(), "Faro").entries[0].words
    assert (word.count, word.tagged) == (None, {"LOC": 1})
    with pytest.raises(InputError, match="tag_only"):
        freshner.names(reader.tag_only())


@pytest.mark.parametrize("word", ["", " \n", "\u200b"])
def test_an_empty_word_is_refused(model, word):
    with pytest.raises(InputError, match="no word"):
        freshner.names(model, [word])
