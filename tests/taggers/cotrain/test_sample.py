from itertools import pairwise, product

from freshner import Document
from freshner.lexicon.archive import Archive
from freshner.parallel.threads import Threads
from freshner.taggers.cotrain.sample import count_phrases, draw_sentences
from freshner.taggers.seeds import Seeds
from freshner.text.tokenizer import Tokenizer

SIZES = range(1, 56)
TEXTS = [f"Item {'x' * i} of lot {'y' * j} went to Oslo" for i, j in product(SIZES, SIZES)]
TEXTS.append("Ana bought none")


def drawn(texts, tokens, seed=0):
    tokenizer = Tokenizer()
    archive = Archive([Document(text) for text in texts], tokenizer, Threads(1))
    seeds = Seeds.of([], {"LOC": ["Oslo"], "PER": ["Ana"]}, tokenizer)
    occurrences = count_phrases(archive, seeds.numbered, 2)
    corpus = draw_sentences(archive, seeds.numbered, occurrences, tokens, seed)
    words = [corpus.vocabulary.words()[word] for word in corpus.types]
    bounds = pairwise(corpus.sentences)
    return [" ".join(words[start:end]) for start, end in bounds]


def test_a_small_text_is_taken_whole_but_without_copies():
    assert sorted(drawn(TEXTS[:20] * 3, 10_000)) == sorted(TEXTS[:20])


def test_a_sample_is_bounded_and_its_order_is_not_the_archives():
    sample = drawn(TEXTS, 800)
    assert 70 <= len(sample) <= 101
    assert set(sample) <= set(TEXTS)
    assert sample == drawn(TEXTS[::-1], 800)
    assert sample != drawn(TEXTS, 800, seed=1)


def test_a_rare_seed_is_drawn_far_more_often_than_chance_has_it():
    assert sum("Ana bought none" in drawn(TEXTS, 800, seed) for seed in range(10)) >= 7
