import random

import numpy as np
import pytest

from freshner.lexicon.guesses import Guesses, learn_guesses
from freshner.taggers.window.features import feature_keys
from freshner.text.vocabulary import Vocabulary

ENDINGS = {"ovski": [1, 0], "ingen": [0, 1]}


def features(words):
    keys, bounds = feature_keys(Vocabulary.of(words))
    return keys, bounds[:-1]


def test_an_unseen_word_gets_the_entry_of_those_with_its_ending():
    draw = random.Random(0)
    words = ["".join(draw.choices("abcdefg", k=5)) + end for end in list(ENDINGS) * 500]

    def examples(chosen):
        own = [words[at] for at in chosen]
        return *features(own), np.array([ENDINGS[word[-5:]] for word in own], np.float32)

    guesses = learn_guesses(examples, len(words), 2, seed=0)
    guessed = guesses(*features(["tumulovski", "tumulingen"]))
    assert guessed == pytest.approx(np.eye(2), abs=0.2)


def test_a_guess_is_the_sum_of_its_features_rows():
    table = np.random.default_rng(0).integers(-127, 128, (64, 5)).astype(np.int8)
    keys, bounds = features(["Porto", "x", "Donaudampfschifffahrtsgesellschaft"])
    rows = table[[int(key) >> 20 & 63 for key in keys]].astype(int)
    expected = np.add.reduceat(rows[: bounds[-1]], bounds[:-1]) / 512
    assert Guesses(table)(keys, bounds).tolist() == expected.tolist()
