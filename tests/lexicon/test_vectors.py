import math

import numpy as np
import pytest
from scipy import sparse

from freshner import Document
from freshner.lexicon.vectors import CONTEXT_WORDS, DISTANCES, count_contexts, learn_vectors, ppmi
from freshner.lexicon.words import count_words
from freshner.text.keys import KeyIndex
from freshner.text.tokenizer import Tokenizer
from freshner.text.vocabulary import Vocabulary


def test_contexts_are_counted_by_distance_and_within_sentences():
    corpus = Tokenizer()([Document("a b rare c"), Document("a b")])
    counts = count_contexts(corpus, KeyIndex.of(Vocabulary.of("abc").keys)).todok()
    assert {
        ("abc"[row], DISTANCES[column // CONTEXT_WORDS], "abc"[column % CONTEXT_WORDS]): count
        for (row, column), count in counts.items()
    } == {("a", 1, "b"): 2, ("b", -1, "a"): 2, ("b", 2, "c"): 1, ("c", -2, "b"): 1}


def test_ppmi_follows_its_formula():
    counts = sparse.csr_array(np.array([[15, 1], [1, 0], [0, 0]], np.float32))
    first, second = 8 / 9, 1 / 9  # The columns' sums, 16 and 1, to the power of 3/4.
    assert second > 1 / 16
    expected = [[math.log(15 / 16 / first), 0], [math.log(1 / first), 0], [0, 0]]
    assert ppmi(counts).toarray() == pytest.approx(np.array(expected), abs=1e-6)


def test_words_that_take_each_others_place_get_close_vectors(archive_of):
    texts = [f"we flew to {town} today" for town in ("Porto", "Faro")]
    texts += [f"then {person} said so" for person in ("Ana", "Rui")]
    archive = archive_of(texts * 3)
    words = count_words(archive)
    vector = dict(zip(words.vocabulary.words(), learn_vectors(archive, words, 8, 0), strict=True))
    assert vector["Porto"] @ vector["Faro"] == pytest.approx(1, abs=1e-4)
    assert vector["Porto"] @ vector["Ana"] < 0.5


def test_too_few_words_give_no_vectors(archive_of):
    archive = archive_of(["a b c"] * 3)
    assert learn_vectors(archive, count_words(archive), 8, 0).size == 0


def test_words_without_neighbours_get_zero_vectors(archive_of):
    archive = archive_of([*"abcde"] * 3)
    assert not learn_vectors(archive, count_words(archive), 2, 0).any()
