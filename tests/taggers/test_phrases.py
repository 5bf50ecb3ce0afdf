import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner import Document
from freshner.stored import Stored
from freshner.taggers.phrases import Phrases, run_keys, word_keys_of
from freshner.text.tokenizer import Tokenizer

words = st.sampled_from(["ab", "cd", "ef"])
runs = st.lists(words, min_size=1, max_size=4).map(tuple)


def corpus_of(texts):
    return Tokenizer()([Document(" ".join(text)) for text in texts])


def phrases_of(listed):
    corpus = corpus_of(listed)
    labels = np.arange(len(listed), dtype=np.int32)
    return Phrases.of(word_keys_of(corpus), corpus.documents[:-1], corpus.documents[1:], labels)


def plain_matches(listed, texts):
    labels = {phrase: label for label, phrase in enumerate(listed)}
    origin = 0
    for text in texts:
        start = 0
        while start < len(text):
            ends = [end for end in range(start, len(text) + 1) if tuple(text[start:end]) in labels]
            if ends:
                yield origin + start, origin + ends[-1], labels[tuple(text[start : ends[-1]])]
            start = max(ends, default=start + 1)
        origin += len(text)


@given(st.lists(runs, max_size=6), st.lists(st.lists(words, max_size=12), max_size=3))
def test_the_leftmost_longest_phrases_are_found_within_documents(listed, texts):
    found = phrases_of(listed).find(corpus_of(texts))
    assert [*zip(found.starts, found.ends, found.labels, strict=True)] == [
        *plain_matches(listed, texts)
    ]


@given(runs, runs)
def test_runs_share_a_key_only_if_they_are_the_same_words(first, second):
    a, b = corpus_of([first]), corpus_of([("ef", *second)])
    same = run_keys(a, np.array([0]), np.array([len(a)])) == run_keys(
        b, np.array([1]), np.array([len(b)])
    )
    assert same[0] == (first == second)


def test_stored_phrases_with_an_unknown_label_are_refused():
    stored = Stored(b"", phrases_of([("ab",), ("cd",)]).arrays())
    assert len(Phrases.restore(stored, 2).find(corpus_of([("cd", "ab")]))) == 2
    with pytest.raises(ValueError, match="label"):
        Phrases.restore(stored, 1)
