import logging
from collections import Counter
from dataclasses import replace

import pytest

import freshner
from freshner import Document, Span
from freshner.data.review import lookalikes, review


@pytest.fixture
def said(caplog):
    caplog.set_level(logging.INFO, "freshner")

    def messages(labelled, dev=(), lists=None, level=logging.WARNING):
        caplog.clear()
        review(labelled, dev, lists or {})
        return [record.getMessage() for record in caplog.records if record.levelno == level]

    return messages


def test_sound_data_gets_no_warning(said, news):
    assert said(news(40), news(10, seed=1)) == []


def test_names_are_counted_per_label_and_source(said, marked):
    labelled = [marked("[Ana PER] met [Rui PER] in [Porto LOC].")]
    assert said(labelled, [marked("[Eva PER] left.")], {"ORG": ["UN"]}, logging.INFO) == [
        "Names in the labelled text: PER 2, LOC 1.",
        "Names in the lists: ORG 1.",
        "Names in the dev text: PER 1.",
    ]


@pytest.mark.parametrize(
    ("usual", "odd", "count"),
    [
        ("PER", "per", 90),
        ("PER", "PER ", 90),
        ("PER", "B-PER", 90),
        ("PER", "Person", 90),
        ("ORG", "OGR", 90),
        ("ORG", "ORF", 3),
        ("PERSON", "PERSN", 3),
        ("ORGANIZATION", "ORGANISATION", 90),
        ("WORK_OF_ART", "work-of-art", 90),
    ],
)
def test_two_spellings_of_a_label_are_paired(usual, odd, count):
    assert lookalikes(Counter({odd: count, usual: 100, "DATE": 50})) == [(usual, odd)]


@pytest.mark.parametrize(
    "scheme",
    [
        "PER LOC ORG OTH PERderiv LOCderiv ORGderiv PERpart LOCpart ORGpart",
        "PERSON NORP FAC ORG GPE LOC PRODUCT EVENT LAW LANGUAGE DATE TIME PERCENT MONEY ORDINAL",
        "GPE GPE_LOC GPE_ORG PROD",
        "DNA RNA protein cell_line cell_type",
        "ARGUMENT1 ARGUMENT2",
        "PER PERCENT",
    ],
)
def test_the_labels_of_known_schemes_are_not_paired(scheme):
    assert lookalikes(Counter(dict.fromkeys(scheme.split(), 100))) == []


def test_a_misspelt_label_is_named_with_its_count(said, news, marked):
    spelling, rarity = said([*news(40), marked("[Ana Per] left.")])
    assert "'PER'" in spelling
    assert "'Per' (1)" in spelling
    assert "fewer than 10 names: Per 1" in rarity


def test_a_label_that_only_dev_has_is_named(said, news, marked):
    (warning,) = said(news(40), [marked("It was in [May DATE].")])
    assert "only the dev text has: DATE 1" in warning


def test_a_span_within_a_word_is_shown_with_its_place(said, news):
    cut = Document("We saw Lisbon.", [Span(7, 12, "LOC")], place="a.jsonl:7")
    (warning,) = said([*news(40), cut])
    assert warning.startswith("1 span(s) do not begin and end where tokens do")
    assert "'We saw [Lisbo]n.' (a.jsonl:7)" in warning


def test_copies_are_counted_however_they_are_spaced(said, news, marked):
    copies = [marked("[Ana PER] left."), marked("[Ana PER]  left ."), marked("[Ana PER] left.")]
    (warning,) = said([*news(40), *copies])
    assert warning.startswith("2 document(s) repeat")


def test_copies_that_disagree_are_reported(said, news, marked):
    _, warning = said([*news(40), marked("[Ana PER] left."), marked("[Ana LOC] left.")])
    assert warning.startswith("1 text(s) are labelled in one way")


def test_train_reviews_the_data_before_it_reads_the_unlabeled_text(caplog, news):
    labelled = news(40)
    broken = [replace(labelled[0], tokens=[(5, 2)])]
    with pytest.raises(freshner.InputError, match=r"token 5\.\.2"):
        freshner.train(labelled, dev=labelled[:2] + news(2, seed=1), text=broken, jobs=1)
    assert "also in the training set" in caplog.text
