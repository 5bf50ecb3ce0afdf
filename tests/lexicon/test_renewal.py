from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.stats import special_ortho_group

from freshner.lexicon import renewal
from freshner.lexicon.decisions import Decisions
from freshner.lexicon.lexicon import Lexicon
from freshner.lexicon.vectors import quantised
from freshner.lexicon.words import WordCounts
from freshner.text.vocabulary import Vocabulary


def counted(**counts):
    return WordCounts(Vocabulary.of(counts), np.array(list(counts.values())))


def inherited(words, labels=(), **parts):
    return renewal.Inherited(words, replace(Lexicon.of(words.vocabulary.keys), **parts), labels)


def test_a_full_lexicon_stays_its_size_and_prefers_the_new_of_two_rare_words(monkeypatch):
    monkeypatch.setattr(renewal, "MOST_WORDS", 3)
    words = inherited(counted(the=9, Kohl=4, typo=1)).with_words(counted(the=2, Scholz=1))
    assert (words.vocabulary.words(), list(words.counts)) == (["the", "Kohl", "Scholz"], [11, 4, 1])


def test_a_word_in_use_follows_its_new_sense_and_an_unused_one_keeps_its_old():
    def table(*rows):
        return sparse.csr_array(np.array(rows, np.float32))

    none, sure = [0] * 5, [0, 0, 0, 0, 100]
    decisions = Decisions.of(table(*[[*sure, 100]] * 2))
    old = inherited(counted(Kohl=100, Corona=100), ["PER"], decisions=decisions)
    new = table([*sure, *none, 100], [*none, *none, 0])
    found = old.with_decisions(
        Vocabulary.of(["Corona", "Kohl"]).keys, ["ILL", "PER"], new
    ).toarray()
    # A hundred new occurrences halve the old hundred: one part to two, of 200 in all.
    np.testing.assert_allclose(found[:, [4, 9, 10]], [[400 / 3, 200 / 3, 200], [0, 100, 100]], 1e-5)


def test_a_new_words_vector_lands_where_the_old_text_would_have_put_it():
    random = np.random.default_rng(0)
    true = random.normal(size=(60, 4)).astype(np.float32)
    true /= np.linalg.norm(true, axis=1, keepdims=True)
    words = [f"w{number}" for number in range(60)]
    old = inherited(counted(**dict.fromkeys(words[:50], 100)), vectors=quantised(true[:50]))
    turned = (true[10:] @ special_ortho_group.rvs(4, random_state=0)).astype(np.float32)
    new = counted(**dict.fromkeys(words[10:], 5))
    np.testing.assert_allclose(
        old.with_vectors(Vocabulary.of(words).keys, new, turned), true, atol=0.02
    )
