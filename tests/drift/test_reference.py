import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from freshner import Document
from freshner.dates import Date
from freshner.drift import reference
from freshner.drift.reference import (
    FEWEST_WORDS,
    PASSAGE_WORDS,
    Passages,
    drift,
    is_foreign,
    usual_swing,
)
from freshner.text.tokenizer import Tokenizer

WEIGHTS = [1 / rank for rank in range(1, 3001)]


def texts(count, seed, moved=0.0, stem="w", length=300):
    """Zipf's law, with a topic for each document. A share of the words has `moved` elsewhere."""
    draw, made = random.Random(seed), []
    for _ in range(count):
        topic = draw.sample(range(100, 3000), 5)
        ranks = draw.choices(range(3000), WEIGHTS, k=length - 15) + 3 * topic
        made.append(" ".join(f"{'new' if draw.random() < moved else stem}{r}" for r in ranks))
    return made


def sampled(texts, date=None):
    corpus = Tokenizer()([Document(text) for text in texts])
    return Passages.none() + Passages.of(corpus, np.ones(len(corpus), bool), [date] * len(texts))


def spelled(passages):
    words = passages.vocabulary.words()
    return [[words[at] for at in passages.types[a:b]] for a, b in pairwise(passages.bounds)]


def test_passages_hold_words_and_ideographs_but_no_marks():
    found = spelled(sampled(["Ana, 21, left!", "…", "", "东京。"]))
    assert sorted(found) == [["Ana", "21", "left"], ["东", "京"]]


def test_a_long_document_is_cut_into_passages():
    found = sampled(texts(1, 0, length=2 * PASSAGE_WORDS + 50))
    assert np.diff(found.bounds).tolist() == [PASSAGE_WORDS, PASSAGE_WORDS, 50]


def test_the_samples_of_batches_add_up_to_the_sample_of_the_whole(monkeypatch):
    monkeypatch.setattr(reference, "SAMPLE_WORDS", 3000)
    text = texts(40, 0)
    whole = sampled(text)
    assert whole.words == 3000
    assert spelled(sampled(text[25:]) + sampled(text[:7]) + sampled(text[7:25])) == spelled(whole)


def test_bags_keep_the_counts_and_lose_the_order():
    words = texts(1, 0)[0].split()
    forward, backward = (spelled(sampled([" ".join(w)]).as_bags()) for w in (words, words[::-1]))
    assert forward == backward
    assert Counter(forward[0]) == Counter(words)


def test_other_documents_of_the_same_source_stay_within_the_limit():
    own = sampled(texts(60, 0))
    found = [drift(own, sampled(texts(40, seed)), 0) for seed in range(1, 21)]
    assert sum(moved.cbdf > moved.limit for moved in found) <= 1
    assert found[0].sample_words == 40 * 300 // 2


def test_the_distance_keeps_the_order_of_known_mixtures():
    own = sampled(texts(60, 0))
    found = [drift(own, sampled(texts(60, 1, share)), 0) for share in (0.1, 0.2, 0.4)]
    assert found[0].limit < found[0].cbdf < found[1].cbdf < found[2].cbdf


def test_a_month_with_topics_of_its_own_is_within_the_limit_if_the_references_months_have_theirs():
    def month(number, share=0.1):
        own = [text.replace("new", f"m{number}x") for text in texts(40, number, share)]
        return sampled(own, Date.parse(f"2020-{number}-15"))

    own = month(1) + month(2) + month(3) + month(4)
    swing = usual_swing(own, 1 / 12, 0)
    by_chance, usual, unusual = (
        drift(own, month(5), 0),
        *(drift(own, month(5, share), 0, swing) for share in (0.1, 0.4)),
    )
    assert by_chance.limit < usual.cbdf < usual.limit
    assert unusual.cbdf > unusual.limit
    assert usual_swing(sampled(texts(160, 0)), 1 / 12, 0) == 0


def test_one_long_document_of_another_kind_is_no_drift():
    text = sampled(texts(100, 1) + texts(1, 2, moved=1, length=60_000))
    moved = drift(sampled(texts(100, 0)), text, 0)
    assert moved.cbdf < moved.limit


def test_too_few_words_give_no_distance():
    little, enough = (sampled(texts(1, 0, length=FEWEST_WORDS - less)) for less in (1, 0))
    assert drift(enough, little, 0) is drift(little, enough, 0) is None
    assert drift(enough, enough, 0) is not None


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        (texts(5, 1, stem="x"), True),
        (texts(5, 1, moved=0.3), False),
        (texts(5, 1, stem="W"), False),
        (["Too short to tell."], False),
    ],
    ids=["other words", "other topic", "capitals", "short"],
)
def test_only_text_without_the_commonest_words_is_foreign(text, foreign):
    assert is_foreign(sampled(texts(20, 0)), sampled(text)) is foreign
