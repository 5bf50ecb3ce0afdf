import re
from itertools import combinations, groupby, pairwise

from hypothesis import given
from hypothesis import strategies as st

from freshner.taggers.window.features import (
    AFFIXES,
    ALWAYS,
    LENGTH,
    NGRAMS,
    SURFACE,
    WORDS,
    families,
    feature_keys,
)
from freshner.text.vocabulary import Vocabulary

KINDS = {"A": "upper", "B": "upper", "a": "lower", "b": "lower", "1": "digit", "-": "hyphen"}


def spelled_out(word):
    """The features as the manual describes them: (family, template, value)."""
    kinds, lower, length = [KINDS[c] for c in word], word.lower(), min(len(word), 24)
    features = {
        (ALWAYS, "bias", None),
        (SURFACE, "shape", tuple(kind for kind, _ in groupby(kinds))[:6]),
        (SURFACE, "kinds", (frozenset(kinds), kinds[0])),
        (LENGTH, "length", length),
        (WORDS, "word", word),
        (WORDS, "stem", lower),
    }
    if word.isdigit():
        features.add((SURFACE, "number", length))
    features |= {(WORDS, "stem", lower[:-cut]) for cut in (1, 2) if len(word) - cut >= 4}
    if parts := re.fullmatch("(.*)-(.+)", lower):
        features |= {(WORDS, "stem", parts[1]), (WORDS, "last part", parts[2])}
    for size in range(1, min(len(word), 5) + 1):
        features |= {(AFFIXES, "prefix", lower[:size]), (AFFIXES, "suffix", lower[-size:])}
        if size <= 3:
            features.add((AFFIXES, "ending", (kinds[0], lower[-size:])))
    features |= {(NGRAMS, at, lower[at : at + 3]) for at in range(1, length - 2)}
    return features | {
        (NGRAMS, "anywhere", lower[at : at + 4]) for at in range(min(length - 2, len(word) - 3))
    }


def keys_of(words):
    keys, bounds = feature_keys(Vocabulary.of(words))
    pairs = list(zip(families(keys).tolist(), keys.tolist(), strict=True))
    return [set(pairs[start:end]) for start, end in pairwise(bounds)]


def per_family(features):
    return sorted(feature[0] for feature in features)


@given(st.lists(st.text("".join(KINDS), min_size=1, max_size=30), min_size=1, max_size=5))
def test_words_share_keys_just_as_they_share_features(words):
    both = list(zip(keys_of(words), map(spelled_out, words), strict=False))
    for keys, features in both:
        assert per_family(keys) == per_family(features)
    for (keys, features), (other_keys, other_features) in combinations(both, 2):
        assert per_family(keys & other_keys) == per_family(features & other_features)


def test_the_edge_of_a_sentence_shares_no_feature_with_a_word():
    word, edge = keys_of(["a"])
    assert len(edge) == 1
    assert not word & edge
