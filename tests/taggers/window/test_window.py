"""The window's sums and the type table, against the formula."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner import Document
from freshner.kernels.simd_int16 import padded
from freshner.lexicon.lexicon import ENTRY_UNITS, Lexicon
from freshner.model.model import tagger_of
from freshner.taggers.window import chain, window
from freshner.taggers.window.features import TypeFeatures, feature_keys
from freshner.taggers.window.table import TypeTable
from freshner.text.keys import KeyIndex
from freshner.text.tokenizer import Tokenizer
from freshner.text.vocabulary import Vocabulary

TAGS, TYPES = 3, 7
NO_LEXICON = Lexicon.of(np.zeros(0, np.uint64))


@st.composite
def texts(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    bounds = np.cumsum([0, *draw(st.lists(st.integers(1, 9), max_size=4))])
    rows = random.integers(-99, 99, (TYPES + 1, window.WIDTH * draw(st.sampled_from([3, 33, 71]))))
    return rows, random.integers(0, TYPES, bounds[-1], np.int32), bounds


@given(texts())
def test_a_token_scores_the_sum_over_words_minus_three_to_plus_two(text):
    rows, words, bounds = text
    tags = rows.shape[1] // window.WIDTH
    expected = np.zeros((len(words), tags))
    for start, end in pairwise(bounds):
        for i in range(start, end):
            for part, k in enumerate([2, 1, 0, -1, -2, -3]):
                word = words[i + k] if start <= i + k < end else TYPES
                expected[i] += rows[word, part * tags : (part + 1) * tags]
    for found in (
        window.window_scores(rows.astype(np.float32), words, TYPES, bounds),
        window.whole_scores(padded(rows.astype(np.int16)), tags, words, TYPES, bounds),
    ):
        np.testing.assert_array_equal(found, expected)


@given(texts())
def test_row_gradients_are_the_transpose_of_the_sum(text):
    rows, words, bounds = text
    rows = rows.astype(np.float32)
    forward = window.window_scores(rows, words, TYPES, bounds)
    gradients = np.random.default_rng(0).integers(-9, 9, forward.shape).astype(np.float32)
    backward = window.row_gradients(gradients, words, TYPES, bounds)
    assert np.sum(forward * gradients) == np.sum(rows * backward)


@given(st.integers(0, 2**32), st.integers(0, 9), st.sampled_from([1, 100]))
def test_a_row_is_the_features_times_their_weights_in_whole_units(seed, columns, size):
    random = np.random.default_rng(seed)
    present = random.random((TYPES, 20)) < 0.3
    entries = np.rint(random.normal(0, 16 * size, (TYPES, columns))).astype(np.float32) / 16
    entries[random.random(entries.shape) < 0.3] = 0
    types = TypeFeatures(
        np.cumsum([0, *present.sum(axis=1)]), present.nonzero()[1].astype(np.int32), entries
    )
    hidden = random.integers(-8, 8, (columns, 4)).astype(np.float32) / 8
    weights = random.normal(0, 1, (20 + columns + 4, window.WIDTH * TAGS)).astype(np.float32)
    weights = np.rint(weights * 512) / 512
    own = np.repeat(np.arange(window.WIDTH) == window.CENTRE, TAGS)
    weights[:20:3] *= own  # These are stored narrow.
    keys, transitions = np.arange(20, dtype=np.uint64), chain.free_transitions(1)
    model = window.Weights.of(keys, weights[:20], hidden, weights[20:], transitions)
    assert (len(model.wide), len(model.narrow)) == (13, 7)
    rows = model.rows(replace(types, features=KeyIndex.of(model.keys).find(keys[types.features])))
    expected = np.hstack((present, entries, np.maximum(entries @ hidden, 0))) @ weights
    np.testing.assert_allclose(rows / window.UNITS, expected.clip(-32, 32), atol=0.01)


def test_a_row_is_the_same_alone_and_in_company():
    random = np.random.default_rng(0)
    entries, hidden, weights = (
        random.normal(0, 0.15, shape).astype(np.float32)
        for shape in ((2000, 400), (400, 64), (464, 150))
    )
    entries = np.rint(entries * ENTRY_UNITS) / ENTRY_UNITS
    none, transitions = np.zeros((0, 150), np.float32), chain.free_transitions(12)
    model = window.Weights.of(np.zeros(0, np.uint64), none, hidden, weights, transitions)
    types = TypeFeatures(np.zeros(2001, np.int64), np.zeros(0, np.int32), entries)
    alone = [model.rows(types.take(np.array([row]))) for row in range(2000)]
    np.testing.assert_array_equal(np.vstack(alone), model.rows(types))


@pytest.mark.parametrize("rows", [0, 5, 60, 10_000])
def test_scores_do_not_depend_on_the_tables_size_or_on_other_threads(rows):
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abcD"), 5)) for _ in range(200)]
    keys = np.unique(feature_keys(Vocabulary.of(words))[0])
    width = window.WIDTH * TAGS
    weights = window.Weights.of(
        keys,
        random.normal(0, 0.3, (len(keys), width)),
        np.zeros((0, 0), np.float32),
        np.zeros((0, width), np.float32),
        chain.free_transitions(1),
    )
    corpora = [Tokenizer()([Document(" ".join(random.choice(words, 40)))]) for _ in range(100)]
    table = TypeTable(weights, NO_LEXICON, size=rows * width * 2)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(table.scores, corpora))
    for corpus, scores in zip(corpora, found, strict=True):
        own = weights.rows(TypeFeatures.of(corpus.vocabulary, KeyIndex.of(keys), NO_LEXICON))
        floats, edge = own.astype(np.float32), len(own) - 1
        expected = window.window_scores(floats, corpus.types, edge, corpus.sentences)
        np.testing.assert_array_equal(scores, expected)


def test_stored_rows_give_the_same_names_as_rows_that_are_worked_out(model, news):
    tagger, documents = tagger_of(model), news(30, seed=9)
    assert len(tagger.rows) > 20
    assert tagger(documents) == replace(tagger, rows=None)(documents)
    assert tagger(documents) != replace(tagger, rows=tagger.rows * 0)(documents)
