import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner import Document
from freshner.text.tokenizer import Tokenizer
from freshner.text.typography import fold
from freshner.text.vocabulary import Vocabulary, distinct

word = st.text("abAİſs’'-–e\u0301é\xadﬁ字🙂", min_size=1, max_size=3)


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("„so“ «so» ``so''", '"so" "so" "so"'),
        ("l’eau", "l'eau"),
        ("a–b—c--d", "a-b-c-d"),
        ("Cafe\u0301", "Café"),
        ("Preußiſche", "Preußische"),
        ("Ber\xadlin", "Berlin"),
        ("ﬁne ＡＢ", "fine AB"),
    ],
)
def test_typography_is_folded(written, folded):
    assert fold(written) == folded


@given(st.lists(word, max_size=12))
def test_tokens_share_a_type_if_they_fold_to_the_same_word(words):
    corpus = Tokenizer()([Document(word, tokens=[(0, len(word))]) for word in words])
    types = corpus.vocabulary.words()
    assert [types[number] for number in corpus.types] == [fold(word) for word in words]
    assert len(types) == len(set(map(fold, words)))


def test_a_zero_in_a_given_token_does_not_cut_it_in_two():
    corpus = Tokenizer()([Document("a\0b c", tokens=[(0, 3), (4, 5)])])
    assert corpus.vocabulary.words() == ["a b", "c"]


@given(st.lists(word, min_size=1, max_size=8), st.data())
def test_taking_types_is_like_indexing_a_list(words, data):
    chosen = data.draw(st.lists(st.integers(0, len(words) - 1), min_size=1))
    assert Vocabulary.of(words).take(chosen).words() == [words[number] for number in chosen]


@given(st.lists(word), st.lists(word))
def test_joined_vocabularies_can_be_made_distinct(first, second):
    once, types = Vocabulary.joined([Vocabulary.of(first), Vocabulary.of(second)]).distinct()
    assert once.words() == list(dict.fromkeys(first + second))
    assert [once.words()[number] for number in types] == first + second


def test_a_word_has_the_same_key_wherever_it_stands():
    corpus = Tokenizer()([Document("to Porto"), Document("Porto")])
    keys = corpus.vocabulary.keys[corpus.types].tolist()
    assert keys == Vocabulary.of(["to", "Porto", "Porto"]).keys.tolist()


def test_lower_case_keeps_each_word_in_its_place():
    words = Vocabulary.of(["İzmir", "ÉCOLE", "école", "字"])
    assert words.lower_case.words() == ["izmir", "école", "école", "字"]


@given(st.lists(st.text("ab", min_size=15, max_size=18).map(("b" * 15).__add__) | word))
def test_long_words_are_interned_as_a_dictionary_would(words):
    whole, words = Vocabulary.of(words), list(map(fold, words))
    vocabulary, types = Vocabulary.intern(whole.codes, whole.starts, whole.ends)
    assert vocabulary.words() == list(dict.fromkeys(words))
    assert [vocabulary.words()[number] for number in types] == words


def test_keys_that_seldom_repeat_are_all_numbered():
    firsts, numbers = distinct(np.arange(200_000, dtype=np.uint64) // 2)
    assert (firsts.tolist(), numbers[-1]) == (list(range(0, 200_000, 2)), 99_999)


def test_a_long_text_is_folded_whole_and_an_endless_word_wherever_it_stands():
    assert fold("Zoe\u0308y\0Rene\u0301 " * 500) == "Zoëy\0René " * 500
    endless = "\u0301\u0323" * 100_000  # In one piece, it would take a minute.
    assert fold(f"Ana\0{endless}") == f"Ana\0{fold(endless)}"
