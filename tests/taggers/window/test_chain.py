"""The dynamic programmes, against enumerating every path."""

from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner.kernels.simd_int16 import padded
from freshner.taggers.window import chain, decoding
from freshner.taggers.window.window import UNITS


@st.composite
def lattices(draw):
    """Scores in whole units, transitions and sentence bounds, small enough to enumerate."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    labels, longest = draw(st.sampled_from([(1, 5), (2, 5), (15, 2), (16, 2), (33, 1)]))
    lengths = draw(st.lists(st.integers(1, longest), min_size=1, max_size=3))
    transitions = chain.free_transitions(labels)
    transitions += random.normal(0, draw(st.sampled_from([0.1, 2])), transitions.shape)
    scores = random.normal(0, 3, (sum(lengths), len(transitions)))
    scores[:, 0] += random.choice([0, 4, 14], len(scores))
    scores[:, 1:] -= np.log(labels)
    return padded((scores * UNITS).astype(np.int16)), transitions, np.cumsum([0, *lengths])


def every_path(scores, transitions):
    """Each path through one sentence, with its probability."""
    totals = {
        path: sum(scores[i, tag] for i, tag in enumerate(path))
        + sum(float(transitions[step]) for step in pairwise((0, *path, 0)))
        for path in product(range(len(transitions)), repeat=len(scores))
    }
    whole = np.logaddexp.reduce(list(totals.values()))
    return {path: np.exp(total - whole) for path, total in totals.items() if total > -np.inf}


def names_of(path, labels):
    for first, tag in enumerate(path):
        if 0 < tag <= labels:
            end = first + 1
            while end < len(path) and path[end] == tag + labels:
                end += 1
            yield first, end, tag - 1


def enumerated_names(scores, transitions, bounds):
    """The best path's names, each with the total probability of the paths that hold it."""
    labels, found = len(transitions) // 2, {}
    for start, end in pairwise(bounds):
        paths = every_path(scores[start:end] / UNITS, transitions)
        for name in names_of(max(paths, key=paths.get), labels):
            chance = sum(p for path, p in paths.items() if name in names_of(path, labels))
            found[start + name[0], start + name[1], name[2]] = chance
    return found


def by_place(names):
    keys = zip(names.starts, names.ends, names.labels, strict=True)
    return dict(zip(keys, names.scores, strict=True))


def decoded_names(scores, transitions, bounds):
    decoder = decoding.Decoder(transitions)
    return by_place(decoder.names(decoder.stretches(padded(scores), bounds[:-1], bounds[1:])))


@given(lattices())
def test_the_names_are_those_of_the_most_probable_path_with_their_probabilities(lattice):
    scores, transitions, bounds = lattice
    tags = chain.Chain(transitions)
    names = tags.names(tags.lattice(scores, np.arange(len(scores)), UNITS), bounds)
    assert by_place(names) == pytest.approx(enumerated_names(*lattice), abs=1e-4)


@given(lattices())
def test_marginals_are_sums_over_all_paths(lattice):
    scores, transitions, bounds = lattice
    tags, pairs = np.zeros(scores.shape), np.zeros(transitions.shape)
    for start, end in pairwise(bounds):
        for path, chance in every_path(scores[start:end] / UNITS, transitions).items():
            tags[np.arange(start, end), path] += chance
            for step in pairwise((0, *path, 0)):
                pairs[step] += chance
    own = chain.Chain(transitions)
    found = own.marginals(own.lattice(scores, np.arange(len(scores)), UNITS), bounds)
    np.testing.assert_allclose(found[0], tags, atol=1e-3)
    np.testing.assert_allclose(found[1], pairs, atol=1e-3)


@given(lattices())
def test_pruning_keeps_the_best_names_and_nearly_their_probabilities(lattice):
    assert decoded_names(*lattice) == pytest.approx(enumerated_names(*lattice), abs=0.02)


@given(lattices())
def test_a_token_that_is_pruned_is_hardly_ever_in_a_name(lattice):
    scores, transitions, bounds = lattice
    kept = decoding.Decoder(transitions).stretches(scores, bounds[:-1], bounds[1:]).tokens
    for start, end in pairwise(bounds):
        paths = every_path(scores[start:end] / UNITS, transitions)
        for token in set(range(start, end)) - set(kept):
            assert sum(p for path, p in paths.items() if path[token - start]) < 0.05


def test_tokens_that_are_plainly_no_names_never_reach_the_chain():
    scores = np.array([[20, 0, 0], [0, 3, 0], [20, 0, 0], [20, 0, 0], [0, 3, 0]], np.int16) * UNITS
    stretches = decoding.Decoder(chain.free_transitions(1)).stretches(
        padded(scores), np.array([0]), np.array([5])
    )
    assert stretches.tokens.tolist() == [1, 4]
    assert stretches.bounds.tolist() == [0, 1, 2]


def test_a_sentence_of_a_million_sure_tokens_overflows_nothing():
    scores = np.tile(np.array([0, 30 * UNITS, 0], np.int16), (1_000_000, 1))
    names = decoded_names(scores, chain.free_transitions(1), np.array([0, len(scores)]))
    assert len(names) == len(scores)
    assert min(names.values()) == pytest.approx(1)


@given(lattices())
def test_the_most_extreme_scores_still_give_probabilities(lattice):
    scores, transitions, bounds = lattice
    scores, own = padded(np.sign(scores) * np.int16(200 * UNITS)), chain.Chain(transitions)
    extreme = own.lattice(scores, np.arange(len(scores)), UNITS)
    np.testing.assert_allclose(own.marginals(extreme, bounds)[0].sum(axis=1), 1, atol=0.01)
    chances = own.names(extreme, bounds).scores
    assert ((chances >= -1e-5) & (chances <= 1.001)).all()
