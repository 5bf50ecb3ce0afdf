import random
from itertools import combinations, product

import pytest

import freshner
from freshner import Document, InputError
from freshner.workflows import compare

WORDS = [f"w{rank}" for rank in range(400)]
ZIPF = [1 / rank for rank in range(1, len(WORDS) + 1)]
OTHER_WORDS = WORDS[:20] + WORDS[:19:-1]


def corpus(seed, words=WORDS, extracts=100):
    draw = random.Random(seed)
    return [Document(" ".join(draw.choices(words, ZIPF, k=100))) for _ in range(extracts)]


def test_two_draws_from_one_source_are_as_far_apart_as_each_is_from_itself():
    result = freshner.compare(corpus(0), corpus(1))
    means = result.cbdf.mean, result.homogeneity.a.mean, result.homogeneity.b.mean
    assert means == pytest.approx((1, 1, 1), abs=0.15)
    assert (result.splits, result.type_overlap, result.token_overlap) == (126, None, None)


def test_a_respelled_word_leads_the_list_with_its_counts():
    old, new = corpus(0, ["daß", *WORDS[1:]]), corpus(1, ["dass", *WORDS[1:]])
    leading = {word.word: (word.a, word.b) for word in freshner.compare(old, new).words[:2]}
    in_old, in_new = (sum(d.text.count("da") for d in side) for side in (old, new))
    assert leading == {"daß": (in_old, 0), "dass": (0, in_new)}


def test_known_similarity_corpora_keep_their_order():
    mixtures = [
        corpus(step, WORDS, 200 - 50 * step) + corpus(10 + step, OTHER_WORDS, 50 * step)
        for step in range(5)
    ]
    cbdf = {
        (i, j): freshner.compare(mixtures[i], mixtures[j], splits=10).cbdf.mean
        for i, j in combinations(range(5), 2)
    }
    for inner, outer in product(cbdf, repeat=2):
        if inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1]:
            assert cbdf[inner] < cbdf[outer]


@pytest.mark.parametrize(("most", "drawn"), [(1_000_000, 5000), (3500, 3000)])
def test_both_sides_give_as_many_words_as_the_smaller_can(most, drawn):
    result = freshner.compare(corpus(0), corpus(1, extracts=57), sample_words=most)
    assert result.sample_words == drawn


def test_the_result_is_the_same_for_any_number_of_threads(monkeypatch):
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 7)
    one, three = (freshner.compare(corpus(0), corpus(1), sample_words=4000, jobs=n) for n in (1, 3))
    assert one == three


def test_names_are_compared_as_whole_names(marked):
    a, b = ([marked(f"[Ana Lima PER] met [{name} PER].")] * 100 for name in ("Rui Sá", "Eva Sá"))
    result = freshner.compare(a, b, on="names")
    assert {word.word for word in result.words} == {"Rui Sá", "Eva Sá"}
    assert (result.type_overlap, result.token_overlap) == pytest.approx((1 / 3, 1 / 3))


def test_a_model_finds_the_names_of_unlabeled_text(model, news):
    text = [Document(document.text) for document in news(80, seed=5)]
    result = freshner.compare(text, text, model=model)
    assert result.name_counts.a == sum(len(model(document.text)) for document in text)
    assert result.type_overlap == 1


@pytest.mark.parametrize(
    ("extracts", "options", "message"),
    [
        (19, {}, r"about 1,900 words.*needs 2,000"),
        (50, {"on": "names"}, r"needs 200.*`model=`"),
        (50, {"on": "letters"}, "words or names"),
        (50, {"sample_words": 10}, "2000` or more"),
        (50, {"splits": 1}, "2 or more"),
    ],
)
def test_what_cannot_be_compared_is_refused_with_the_way_out(extracts, options, message):
    with pytest.raises(InputError, match=message):
        freshner.compare(corpus(0, extracts=extracts), corpus(1), **options)


def test_the_spelling_reform_sets_the_bundestags_1996_apart_from_2001(public_data):
    years = (public_data / f"german-text/bundestag/{year}.jsonl.xz" for year in (1996, 2001))
    result = freshner.compare(*years)
    assert {word.word for word in result.words[:2]} == {"daß", "dass"}
    assert (result.cbdf.mean, result.homogeneity.a.mean) == pytest.approx((15.1, 1.2), rel=0.05)


def test_beyond_the_bound_rare_names_are_dropped_but_still_counted(marked, monkeypatch):
    monkeypatch.setattr(compare, "MOST_NAMES", 1)
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 50)
    a, b = ([marked(f"[Ana PER] met [{side}{n} PER]") for n in range(300)] for side in "AB")
    result = freshner.compare(a + corpus(0), b + corpus(1))
    assert (result.name_counts.a, result.type_overlap) == (600, 1)
