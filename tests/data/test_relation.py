from dataclasses import replace

import pytest

from freshner.data.relation import Relation, counterparts


@pytest.fixture
def pairs(marked):
    def pairs(*rows):
        return [(marked(own), marked(theirs)) for count, own, theirs in rows for _ in range(count)]

    return pairs


def test_a_label_is_read_as_the_one_that_the_gold_gives_its_names(pairs, marked):
    seen = pairs((10, "[Porto City] won.", "[Porto GPE] won."), (1, "[Rio Team]", "[Rio GPE]"))
    relation = Relation.learned(seen, ["GPE"], ["City", "Team"])
    answer = relation(marked("[Faro GPE] lost."))
    assert (answer.spans, answer.labelled_for) == (
        marked("[Faro City] lost.").spans,
        ("City", "Team"),
    )


def test_what_the_user_does_not_take_for_a_name_is_none(pairs, marked):
    seen = pairs((10, "[Ana PER] is Irish.", "[Ana PER] is [Irish MISC]."))
    answer = Relation.learned(seen, ["MISC", "PER"], ["PER"])(marked("[Welsh MISC] rain."))
    assert (answer.spans, answer.ignore) == ((), [])


@pytest.mark.parametrize(
    "rows",
    [
        [(4, "[X A]", "[X MISC]"), (4, "[Y B]", "[Y MISC]"), (4, "Z", "[Z MISC]")],
        [(10, "[Dr Ana A]", "Dr [Ana MISC]")],
        [],
    ],
    ids=["mixed", "other bounds", "never seen"],
)
def test_a_label_that_means_no_one_thing_leaves_its_words_unknown(pairs, marked, rows):
    answer = Relation.learned(pairs(*rows), ["MISC"], ["A", "B"])(marked("The [Cup MISC]"))
    assert (answer.spans, answer.ignore) == ((), [(4, 7)])


def test_a_namesake_counts_until_the_gold_says_otherwise(pairs):
    assert Relation.learned([], ["PER"], ["Person"]).labels == {"PER": "Person"}
    swapped = pairs((10, "[Porto LOC]", "[Porto PER]"))
    assert Relation.learned(swapped, ["PER"], ["LOC", "PER"]).labels == {"PER": "LOC"}


def test_its_silence_says_nothing_of_names_that_it_often_misses(pairs):
    seen = pairs((10, "[@ana PER] met [Rui PER] in [Faro LOC]", "@ana met [Rui PER] in [Faro LOC]"))
    assert Relation.learned(seen, ["LOC", "PER"], ["LAW", "LOC", "PER"]).complete == ("LOC",)


def test_partly_labelled_gold_does_not_speak_against_another_label(pairs):
    seen = pairs((10, "[Act LAW] by Ana", "Act by [Ana PER]"))
    partial = [(replace(gold, labelled_for=["LAW"]), answer) for gold, answer in seen]
    assert Relation.learned(partial, ["PER"], ["LAW", "PER"]).labels == {"PER": "PER"}


def test_a_tagger_that_misses_most_names_still_has_counterparts(pairs):
    seen = pairs(
        (3, "[Faro GPE]", "[Faro LOC]"),
        (6, "Beja", "[Beja LOC]"),
        (1, "[Irish GPE]", "[Irish MISC]"),
        (9, "Welsh", "[Welsh MISC]"),
        (9, "Rui", "[Rui PER]"),
    )
    found = counterparts(seen, ["LOC", "MISC", "PER"], ["GPE", "PERSON"])
    assert found == {"LOC": "GPE", "MISC": "O", "PER": "PERSON"}


def test_a_label_has_only_its_closest_namesake():
    theirs, ours = ["LOC", "PERCENT", "PERSON"], ["LOC", "LOCderiv", "PER"]
    assert Relation.learned([], theirs, ours).labels == {"LOC": "LOC", "PERSON": "PER"}
    assert counterparts([], theirs, ours) == {"LOC": "LOC", "PERCENT": "O", "PERSON": "PER"}


def test_a_tagger_that_confuses_two_labels_does_not_make_them_one(pairs):
    seen = pairs((9, "[Rui LOC]", "[Rui PER]"), (9, "[Faro LOC]", "[Faro LOC]"))
    assert counterparts(seen, ["LOC", "PER"], ["LOC", "PER"]) == {"LOC": "LOC", "PER": "PER"}
