import numpy as np

from freshner import Document
from freshner.data.pool import Pool, sample_of
from freshner.text.tokenizer import standard_tokenizer


def pool_of(text, known=""):
    return Pool([Document(text)], standard_tokenizer, [Document(known)])


def texts(questions):
    return [sentence.text for sentence in questions.sentences]


def test_no_sentence_is_asked_twice_nor_a_repeat_nor_a_known_one():
    pool = pool_of("It rained on 1 May. We left. It rained on 2 May. They came.", "They came.")
    assert sorted(texts(pool.random(100, 0))) == ["It rained on 1 May.", "We left."]
    assert (pool.words, texts(pool.random(100, 1))) == (0, [])


def test_the_opening_covers_different_names_and_keeps_to_its_words():
    pool = pool_of(
        "We saw Ana here. We met Ana here. We got Ana here. We met Rui too. It is so dull."
    )
    asked = pool.opening(11, 0)
    assert (sorted(text.split()[2] for text in texts(asked)), asked.words) == (["Ana", "Rui"], 10)


def test_a_script_without_capitals_opens_at_random():
    text = "\n\n".join(f"하나 {chr(0xAC00 + n)} 셋" for n in range(50))
    assert texts(pool_of(text).opening(30, 0)) != texts(pool_of(text).opening(30, 1))


def test_the_most_doubted_word_comes_first():
    pool = pool_of("A b c. D e f. G h f.")
    errors = np.zeros(len(pool.corpus))
    errors[[1, 6, 10]] = 0.5
    assert texts(pool.covering(4, errors)) == ["D e f."]


def test_text_without_full_stops_is_asked_about_in_pieces():
    words = " ".join(f"w{chr(97 + n % 26)}{chr(97 + n // 26)}" for n in range(600))
    assert pool_of(words).random(300, 0).lengths == [150, 150]


def test_a_sample_is_bounded_and_from_all_of_the_stream():
    sample = sample_of((Document("x" * 10, id=n) for n in range(10_000)), 2000, 0)
    assert 200 <= len(sample) <= 201
    assert 4000 < np.mean([document.id for document in sample]) < 6000


def test_a_small_input_is_not_drowned_by_a_large_one():
    def about(letters, times):
        names = [f"{first}{chr(97 + n)}" for first in letters for n in range(20)]
        return [Document(f"we saw {n} there {'again ' * t}.") for n in names for t in range(times)]

    archive, feed = about("AB", 4), about("Z", 1)
    apart, together = (
        Pool.of(inputs, 100_000, 0, standard_tokenizer, []).opening(100, 0)
        for inputs in ([archive, feed], [archive + feed])
    )
    assert ["Z" in "".join(texts(asked)) for asked in (apart, together)] == [True, False]


def test_prose_is_preferred_to_a_headline():
    pool = pool_of("Big Red Bus Stops Here Today\n\nwe saw Ana and Rui there")
    assert texts(pool.opening(6, 0)) == ["we saw Ana and Rui there"]
