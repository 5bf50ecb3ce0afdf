import numpy as np

from freshner.drift import read
from freshner.drift.read import ReadSentences

KEYS = np.random.default_rng(0).integers(0, 2**64, 4000, np.uint64)


def test_it_knows_each_sentence_that_was_read_and_no_other():
    known = ReadSentences.of(KEYS[:1000]) + ReadSentences.of(KEYS[500:2000])
    assert known.among(KEYS, np.zeros(4000, int)).tolist() == [True] * 2000 + [False] * 2000


def test_past_its_limit_a_sentence_goes_with_its_document(monkeypatch):
    monkeypatch.setattr(read, "MOST_SENTENCES", 500)
    known = ReadSentences.of(KEYS[:2000])
    assert len(known.keys) == 500
    assert known.among(KEYS, np.arange(4000) // 50).tolist() == [True] * 2000 + [False] * 2000
