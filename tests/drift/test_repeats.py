import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner import Document
from freshner.drift import repeats
from freshner.drift.repeats import Repeats, sentence_keys
from freshner.text.tokenizer import Tokenizer


@given(st.lists(st.lists(st.integers(0, 30))))
def test_a_key_is_new_exactly_when_a_set_lacks_it(batches):
    seen, found = set(), Repeats()
    for batch in batches:
        expected = []
        for key in batch:
            expected.append(key not in seen)
            seen.add(key)
        assert found.first_seen(np.array(batch, np.uint64)).tolist() == expected


def test_when_it_is_full_it_starts_again(monkeypatch):
    monkeypatch.setattr(repeats, "_REMEMBERED", 10)
    found = Repeats()
    for batch in np.arange(100, dtype=np.uint64).reshape(-1, 5):
        assert found.first_seen(batch).all()
    assert found.first_seen(np.array([0, 0], np.uint64)).tolist() == [True, False]


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("Filed at 10:42, page 3.", "FILED at 9:15 page 12", True),
        ("Ana left Porto.", "Ana left Faro.", False),
        ("Ana left Lima.", "Ana left Mali.", False),
        ("他去了东京。", "他去了北京。", False),
    ],
)
def test_sentences_are_the_same_if_only_numbers_marks_and_case_differ(a, b, same):
    first, second = sentence_keys(Tokenizer()([Document(a), Document(b)]))
    assert (first == second) == same


def test_fingerprints_tell_sentences_of_ideographs_apart():
    corpus = Tokenizer()([Document("他去了东京。她在北京。他去了东京。")])
    assert Repeats().first_seen(corpus.fingerprints()).tolist() == [True, True, False]
