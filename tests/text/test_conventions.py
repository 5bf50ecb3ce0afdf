import re

import pytest

from freshner import Document
from freshner.text.conventions import learn_tokenizer


def tokenised(sentence):
    tokens = [found.span() for found in re.finditer(r"\S+", sentence)]
    return Document(sentence, [], tokens=tokens, sentences=[(0, len(sentence))])


@pytest.mark.parametrize(
    ("given", "raw"),
    [
        ("a well-known town", "a well-known town"),
        ("a well - known town", "a well-known town"),
        ("Ana 's town", "Ana's town"),
        ("Ana's town", "Ana's town"),
        ("de l' eau", "de l'eau"),
        ("ask @ ana", "ask @ana"),
        ("We met Dr. Lima there .", "We met Dr. Lima there."),
        ("We met Dr . Lima there .", "We met Dr. Lima there."),
        ("Er kam am 3. Mai an .", "Er kam am 3. Mai an."),
    ],
)
def test_raw_text_is_cut_as_the_given_tokens_were(cut, given, raw):
    assert cut(raw, learn_tokenizer([tokenised(given)] * 10)) == [given.split()]


def test_one_example_does_not_overturn_a_default(cut):
    assert cut("well-known", learn_tokenizer([tokenised("well - known")])) == [["well-known"]]


def test_abbreviations_are_learned_from_unlabeled_text(cut):
    text = "The man saw the Gov. Lima in the rain. The rain hit the man in the end. The man ran."
    tokenizer = learn_tokenizer([], [Document(text)] * 20)
    assert cut("Ask Gov. Reis about rain. Reis knows", tokenizer) == [
        ["Ask", "Gov.", "Reis", "about", "rain", "."],
        ["Reis", "knows"],
    ]


def test_a_mark_at_the_edge_of_names_is_parted_from_words(cut, marked):
    tokenizer = learn_tokenizer([marked("a [Porto LOC]-based firm thanked @[ana PER]")])
    assert cut("Faro-based @rui #tag", tokenizer) == [["Faro", "-", "based", "@", "rui", "#tag"]]


@pytest.mark.parametrize("text", ["", " ", ".", "a.", "\xad"])
def test_text_that_shows_nothing_leaves_the_defaults(text):
    assert learn_tokenizer([Document(text, [])], [Document(text)]) == learn_tokenizer([])
