from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from freshner.lexicon.decisions import Decisions
from freshner.lexicon.lexicon import ENTRY_UNITS, Lexicon
from freshner.lexicon.pretrained import Pretrained
from freshner.lexicon.vectors import quantised
from freshner.taggers.window.features import feature_keys
from freshner.text.vocabulary import Vocabulary

BARE = Lexicon.of(Vocabulary.of(["porto", "Faro"]).keys)
VECTORS = quantised(np.eye(2, dtype=np.float32))
DECISIONS = Decisions.of(sparse.csr_array([[0, 0, 0, 0, 1, 9], [0, 0, 0, 0, 9, 9]], dtype="f4"))


def described(words, **parts):
    keys, bounds = feature_keys(vocabulary := Vocabulary.of(words))
    return replace(BARE, **parts).describe(vocabulary, keys, bounds[:-1])[:-1]


def test_parts_that_are_switched_off_have_no_columns():
    assert described(["porto", "new"]).shape == (2, 0)


def test_a_missing_word_is_described_by_its_lower_case_form_or_not_at_all():
    words = ["porto", "PORTO", "Faro", "new"]
    porto, capitals, faro, new = described(words, vectors=VECTORS, decisions=DECISIONS).tolist()
    assert porto == capitals != faro
    assert not any(new)


def test_a_word_that_is_tagged_more_often_has_higher_values():
    seldom, always = described(["porto", "Faro"], decisions=DECISIONS)
    assert (always >= seldom).all()
    assert always.sum() > seldom.sum()


def test_case_counts_tell_a_capitalised_common_word_from_an_unknown_one():
    common, unknown = described(["Porto", "Braga"], counts=np.full((2, 1), 50, np.float32))
    assert common.tolist() != unknown.tolist()


def test_an_unknown_word_is_described_by_the_gist_of_its_head_and_its_tail():
    lexicon = {"vectors": VECTORS, "decisions": DECISIONS}
    own = described(["new"], **lexicon).shape[1]
    parts = quantised(replace(BARE, **lexicon).gist(np.arange(2, dtype=np.int32)))
    (compound,) = described(["Faro-Besuchsfaro"], **lexicon, parts=parts)
    faro = [0, 1, *[(9 / 10) ** 0.5] * 3]  # Its vector, and every other grade.
    assert compound.tolist() == pytest.approx([0] * own + 2 * faro, abs=0.01)


def test_an_entry_is_a_whole_number_of_units():
    counts = np.full((2, 1), 50, np.float32)
    units = described(["porto", "Faro"], counts=counts, decisions=DECISIONS) * ENTRY_UNITS
    assert units.any()
    assert (units == np.rint(units)).all()


def test_pretrained_vectors_need_no_text():
    pretrained = Pretrained.of(["lima", "Rio", "Rio"], np.eye(3, dtype=np.float32))
    lima, rio, new = described(["Lima", "Rio", "new"], pretrained=pretrained)
    assert lima @ rio < 0
    assert (len(pretrained.keys), new.any()) == (2, False)
