import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner.entities.forms import Spelling
from freshner.entities.lists import entity_names
from freshner.entities.merging import merged


def groups(*rows, is_tagged=False):
    """Each row is a text, a label and a count. Gives each name's label and texts by its own."""
    spellings = [Spelling(text, label, count, count) for text, label, count in rows]
    names = merged(spellings, is_tagged=is_tagged)
    return {(n.text, n.label): {spellings[at].text for at in n.spellings} for n in names}


@pytest.mark.parametrize(
    ("usual", "other", "label"),
    [
        ("Ana Lima", "ANA LIMA", "PER"),
        ("Ana Lima", "Ana\n  Lima’s", "PER"),
        ("José Núñez", "Jose Nunez", "PER"),
        ("U.S.", "US", "LOC"),
        ("Frankreich", "Frank¬ reich", "LOC"),
        ("Österreich", "Oesterreich", "LOC"),
        ("Ana Lima", "former Vice President Ana Lima", "PER"),
        ("Angela Merkel", "Bundeskanzlerin Angela Merkel", "pers"),
        ("Rand Paul", "Rand Paul (R-KY)", "PERSON"),
        ("George W. Bush", "George Bush", "PER"),
        ("George W. Bush", "G. W. Bush", "PER"),
        ("Ana Lima", "Lima, Ana", "PER"),
        ("Helmut Kohl", "Helmut Kohls", "PER"),
        ("Bundestag", "Bundestages", "ORG"),
        ("Deutschland", "Deutsehland", "LOC"),
        ("Bismarck", "Bisrnarck", "PER"),
        ("Washington", "Washingon", "LOC"),
        ("Acme", "The Acme Corp.", "ORG"),
    ],
)
def test_spellings_of_one_name_join_under_the_usual_one(usual, other, label):
    assert groups((other, label, 1), (usual, label, 9)) == {(usual, label): {usual, other}}


@pytest.mark.parametrize(
    ("usual", "other", "label"),
    [
        ("Ireland", "Iceland", "LOC"),
        ("Iran", "Iraq", "LOC"),
        ("Nigeria", "Niger", "LOC"),
        ("Colombia", "Columbia", "LOC"),
        ("Paris", "Paris, Texas", "LOC"),
        ("Paul Smith", "Paula Smith", "PER"),
        ("Andrea Lima", "Andreas Lima", "PER"),
        ("Ana Fernandez", "Ana Hernandez", "PER"),
        ("McConnell", "McDonnell", "PER"),
        ("Donald Trump", "Donald Trump Jr.", "PER"),
        ("Henry VII", "Henry VIII", "PER"),
        ("Paul Jones", "John Paul Jones", "PER"),
        ("Smith", "Mrs. Smith", "PER"),
        ("Motors", "General Motors", "ORG"),
        ("District 12", "District 1-2", "LOC"),
        ("काम", "कम", "PER"),
    ],
)
def test_names_that_only_look_alike_stay_apart(usual, other, label):
    assert len(groups((other, label, 1), (usual, label, 9))) == 2


def test_initials_that_fit_two_people_join_neither():
    rows = [(text, "PER", 3) for text in ("George W. Bush", "George H. W. Bush", "George Bush")]
    assert len(groups(*rows)) == 3


def test_a_surname_in_s_is_no_genitive_if_someone_bears_it():
    assert len(groups(("Robert", "PER", 9), ("Roberts", "PER", 3), ("Jo Roberts", "PER", 3))) == 3


def test_titles_are_learned_and_show_that_the_name_is_a_person():
    people = ["Ayla Demir", "Emre Kaya", "Deniz Aksoy"]
    rows = [(name, "PER", 1) for name in people] + [(f"Bakan {n}", "ORG", 2) for n in people]
    assert groups(*rows) == {(name, "PER"): {name, f"Bakan {name}"} for name in people}


def test_a_title_overrules_a_label_even_where_the_surname_has_others():
    titled = [(t + name, "PER", 1) for name in ("Bo Wu", "Di Xu", "Jo Yu") for t in ("", "Bakan ")]
    found = groups(*titled, ("Kaya", "PER", 9), ("Kaya", "LOC", 1), ("Bakan Kaya", "ORG", 9))
    assert found["Kaya", "PER"] == {"Kaya", "Bakan Kaya"}


def test_endings_are_learned_and_taken_off_every_word():
    cases = [(name + end, "PER", 2) for name in ("Путин", "Ленин", "Пушкин") for end in ("", "а")]
    found = groups(*cases, ("Владимир Путин", "PER", 3), ("Владимира Путина", "PER", 1))
    assert found["Пушкин", "PER"] == {"Пушкин", "Пушкина"}
    assert found["Владимир Путин", "PER"] == {"Владимир Путин", "Владимира Путина"}


def test_a_body_without_a_place_is_of_the_country_that_qualifies_most():
    bodies = [f"Board {number}" for number in range(10)]
    rows = [(f"{place}{body}", "ORG", 2) for body in bodies for place in ("", "Kenya ")]
    found = groups(*rows, ("Kenya", "LOC", 9), ("Ghana", "LOC", 9), ("Ghana Board 1", "ORG", 1))
    assert found["Board 1", "ORG"] == {"Board 1", "Kenya Board 1"}


def test_a_label_is_settled_unless_people_often_gave_one_word_another():
    assert set(groups(("Siemens", "ORG", 8), ("Siemens", "PER", 1))) == {("Siemens", "ORG")}
    jordans = ("Jordan", "LOC", 5), ("Jordan", "PER", 4)
    assert set(groups(*jordans)) == {("Jordan", "LOC"), ("Jordan", "PER")}
    assert set(groups(*jordans, is_tagged=True)) == {("Jordan", "LOC")}


def test_without_documents_a_surname_joins_only_a_bearer_who_prevails():
    counts = {"Ana Lima": 9, "Lima": 5, "Rui Costa": 4, "Eva Costa": 4, "Costa": 5}
    names = entity_names({text: {"PER": count} for text, count in counts.items()})
    assert (names["Lima"], names["Costa"]) == ("Ana Lima", "Costa")


_PIECES = st.sampled_from(
    "Mr.|Mrs|President|Jr|J.|U.S.|The|Inc|Lima|Limas|LIMA|Ana|(|,|-|–|'s|¬|习|1| ".split("|")  # noqa: SIM905
)
_TEXTS = st.lists(_PIECES, min_size=1, max_size=4).map(" ".join)


@given(
    st.dictionaries(st.tuples(_TEXTS, st.sampled_from(["PER", "LOC", "ORG"])), st.integers(1, 30))
)
def test_every_spelling_is_in_exactly_one_name(counts):
    names = merged([Spelling(*key, n, n) for key, n in counts.items()], is_tagged=False)
    assert sorted(at for name in names for at in name.spellings) == list(range(len(counts)))
    assert entity_names({text: {label: 1} for text, label in counts}).keys() == {
        t for t, _ in counts
    }
