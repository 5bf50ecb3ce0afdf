import numpy as np
import pytest

from freshner import Document
from freshner.taggers.window.initials import parted_at_initials
from freshner.taggers.window.window import UNITS
from freshner.text.names import Names
from freshner.text.tokenizer import standard_tokenizer


class FirstNames:
    """Stands for weights by which only "Anna" speaks for the next word."""

    def neighbours(self, words):
        after = np.array([[0, 0, 5 * UNITS * (word == "Anna")] for word in words.words()])
        return np.zeros_like(after), after


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Thomas K. Anna Berger", ["Thomas K.", "Anna Berger"]),
        ("John F. Kennedy Airport", ["John F. Kennedy Airport"]),
        ("Thomas K. Anna", ["Thomas K. Anna"]),
        ("J. K. Anna Berger", ["J. K. Anna Berger"]),
    ],
)
def test_only_a_first_name_after_a_word_and_its_initial_opens_another_name(name, parts):
    documents = [Document(name)]
    corpus = standard_tokenizer(documents)
    whole = Names(np.array([0]), np.array([len(corpus)]), np.zeros(1, np.int32), np.ones(1))
    (found,) = parted_at_initials(corpus, whole, FirstNames()).spans(corpus, documents, ["PER"])
    assert [span.text for span in found] == parts
