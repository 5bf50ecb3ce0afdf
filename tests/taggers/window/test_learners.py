import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import LinearSVC

from freshner.lexicon.lexicon import Lexicon
from freshner.taggers.window import crf, svm, window
from freshner.taggers.window.examples import Examples
from freshner.taggers.window.features import AFFIXES, NGRAMS, WORDS, families
from freshner.taggers.window.settings import WindowSettings
from freshner.text.keys import KeyIndex
from freshner.text.names import LabelledCorpus
from freshner.text.tokenizer import Tokenizer


def examples_of(documents, settings):
    text = LabelledCorpus.align(Tokenizer()(documents), documents)
    return Examples.of(text, Lexicon.of(np.zeros(0, np.uint64)), settings)


def written_out(examples):
    """(tokens, 6 × features): the features of words +2 down to −3, side by side."""
    types, corpus = examples.types, examples.corpus
    ones = np.ones(len(types.features))
    rows = sparse.csr_array((ones, types.features, types.bounds)).toarray()
    edge, windows = len(corpus.vocabulary), []
    for sentence in np.split(corpus.types, corpus.sentences[1:-1]):
        padded = [edge] * 3 + sentence.tolist() + [edge] * 2
        windows += [padded[i : i + 6][::-1] for i in range(len(sentence))]
    return rows[windows].reshape(len(corpus), -1)


def by_feature(weights, examples):
    """(features, WIDTH × tags), in the order of `examples.keys`."""
    rows = np.zeros((len(examples.keys), weights.wide.shape[1]))
    wide, narrow = np.split(KeyIndex.of(examples.keys).find(weights.keys), [len(weights.wide)])
    rows[wide], rows[narrow, window.centre_part(len(weights.transitions))] = (
        weights.wide,
        weights.narrow,
    )
    return rows


def test_the_svm_reaches_liblinears_optimum(news, monkeypatch):
    monkeypatch.setattr(svm, "_TOLERANCE", 1e-3)
    monkeypatch.setattr(svm, "_MOST_ROUNDS", 1000)
    settings = WindowSettings()
    examples = examples_of(news(12), settings)
    matrix, tags = written_out(examples), 2 * examples.labels + 1
    found = by_feature(svm.fit_svm(examples, settings, 0, ""), examples) / 512 / svm.NATS_PER_MARGIN
    found = found.reshape(-1, 6, tags).transpose(2, 1, 0).reshape(tags, -1)

    peer = LinearSVC(C=settings.cost, loss="hinge", fit_intercept=False, max_iter=100_000)
    np.testing.assert_allclose(
        found[np.unique(examples.tags)], peer.fit(matrix, examples.tags).coef_, atol=0.003
    )


def test_the_sparse_update_is_adagrad_on_each_types_features():
    random = np.random.default_rng(0)
    by_row = random.normal(0, 0.05, (4, 9)).astype(np.float32)
    own = [[0, 2], [], [2, 3, 4], [1]]
    lexical, free = np.array([0, 1, 1, 0, 1], np.uint8), np.ones((2, 9), np.float32)
    free[1, 3:6] = 0
    weights, squares = np.zeros((5, 9), np.float32), np.ones((5, 9), np.float32)
    expected, sums = weights.copy(), squares.copy()
    for row, features in zip(by_row, own, strict=True):
        for feature in features:
            gradient = row * (abs(row) > 0.01) * free[lexical[feature]]
            sums[feature] += gradient**2
            expected[feature] -= 0.5 * gradient / np.sqrt(sums[feature])

    bounds, features = np.array([0, 2, 2, 5, 6]), np.array([0, 2, 2, 3, 4, 1], np.int32)
    crf._update_features(weights, squares, by_row, free / 2, bounds, features, lexical)
    np.testing.assert_allclose(weights, expected, atol=1e-6)


@pytest.mark.parametrize("learner", ["crf", "svm"])
def test_the_weak_classifier_is_blind_to_the_word_but_not_to_its_neighbours(news, learner):
    settings = WindowSettings(blind=True)
    examples = examples_of(news(12), settings)
    if learner == "crf":
        weights = crf.fit_crf(examples, settings, 0, 1, "")
    else:
        weights = svm.fit_svm(examples, settings, 0, "")
    own = window.centre_part(len(weights.transitions))
    rows = by_feature(weights, examples)
    assert not rows[examples.lexical, own].any()
    assert rows[~examples.lexical, own].any()
    assert rows[examples.lexical, own.stop :].any()


@pytest.mark.parametrize(
    ("family", "places"), [(WORDS, [2, 1, 0, -1, -2, -3]), (AFFIXES, [1, 0, -1]), (NGRAMS, [0])]
)
def test_the_crf_sees_less_of_a_word_the_further_off_it_is(news, family, places):
    examples = examples_of(news(4), WindowSettings())
    rows = by_feature(crf.fit_crf(examples, WindowSettings(), 0, 1, ""), examples)
    used = rows[families(examples.keys) == family].reshape(-1, 6, 7).any(axis=(0, 2))
    assert np.array([2, 1, 0, -1, -2, -3])[used].tolist() == places


def test_a_text_that_marks_no_sentences_is_learned_in_pieces_that_cut_no_name(marked):
    text = marked("then [Ana Maria Lima PER] saw the sea " * 200)
    examples = examples_of([text], WindowSettings())
    bounds = examples.corpus.sentences
    assert 1 < np.diff(bounds).max() <= 300
    assert not examples.tags[bounds[:-1]].any()
    assert not examples.tags[bounds[1:] - 1].any()
