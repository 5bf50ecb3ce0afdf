from dataclasses import replace
from itertools import pairwise

import pytest

import freshner
from freshner import Document
from freshner.model.model import tagger_of
from freshner.taggers.window.casing import caseless_sentences, recased
from freshner.text.keys import KeyIndex
from freshner.text.tokenizer import standard_tokenizer
from freshner.text.vocabulary import Vocabulary

COMMONEST_FIRST = ["the", "in", "talks", "chief", "meets", "NATO", "Porto", "The", "Talks"]
WORDS = KeyIndex.of(Vocabulary.of(COMMONEST_FIRST).keys)


def read(text):
    corpus = standard_tokenizer([Document(text)])
    corpus = recased(corpus, caseless_sentences(corpus, WORDS), WORDS)
    words = [corpus.vocabulary.words()[number] for number in corpus.types]
    return [" ".join(words[first:stop]) for first, stop in pairwise(corpus.sentences)]


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_each_word_gets_its_commonest_case_and_an_unknown_one_a_capital(recase):
    assert read(recase('"the nato-chief meets zuma in porto')) == [
        '" The NATO-chief meets Zuma in Porto'
    ]


def test_a_title_keeps_its_inner_capitals():
    assert read("McCain Meets the BBC Chief") == ["McCain meets the BBC chief"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana Lima , Rui Costa , Porto",
        "Ana left\n\nporto\n\nRui left",
        "The Talks end soon",
        "wir sahen ihn dort nie",
    ],
)
def test_case_that_says_something_is_left_alone(text):
    assert " ".join(read(text)) == " ".join(text.split())


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_a_saved_model_finds_the_names_of_text_without_case(model_folder, news, recase):
    model, gold = freshner.load(model_folder), news(30, seed=2)
    assert tagger_of(model).caseless
    assert freshner.evaluate(model, [replace(d, text=recase(d.text)) for d in gold]).f1 > 0.95


def test_a_model_of_lower_case_text_takes_it_as_it_is(news):
    lower = [replace(document, text=document.text.lower()) for document in news(40)]
    tagger = tagger_of(freshner.train(lower[:30], dev=lower[30:], jobs=1))
    assert not tagger.recases
    assert not tagger.caseless
