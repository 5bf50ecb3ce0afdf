import json
import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import freshner
from freshner import Document, InputError
from freshner.data import choosing
from freshner.data.sentences import Sentence


def texts(documents):
    return [document.text for document in documents]


def word(number):
    return "".join("bdfgklmnpr"[int(digit)] + "a" for digit in f"{number:04}")


@pytest.mark.parametrize("method", ["crf", "svm"])
def test_the_sentences_that_the_tagger_is_unsure_of_come_first(news, later_news, method):
    model = freshner.train(news(80), dev=news(10, seed=1), method=method, jobs=1)
    chosen = freshner.suggest(model, news(100, seed=3) + later_news(20, seed=4), 20)
    assert Counter(document.date.first.year for document in chosen)[2021] >= 18


@pytest.mark.parametrize("method", ["lookup", "cotrain"])
def test_a_recurring_name_comes_first_and_once_for_taggers_without_doubts(news, method):
    rules_alone = {"window": False} if method == "cotrain" else {}
    model = freshner.train(news(40), dev=news(10, seed=1), method=method, settings=rules_alone)
    text = [Document("We saw nothing at all."), Document("They asked Quill about it.")]
    text += [Document(f"The {word(n)} of Zorblat is {word(n + 50)}.") for n in range(9)]
    first, second = texts(freshner.suggest(model, text, 2))
    assert "Zorblat" in first
    assert "Quill" in second


def test_a_sentence_says_where_it_is_from_and_is_not_marked_as_a_prediction(model):
    text = "No news. Heavy rain fell in Bodega all night."
    whole = Document(text, [], "a", "2020-05", meta={"desk": "city", "tagged_by": "old"})
    chosen = {d.id: d for d in freshner.suggest(model, [whole], 2, random=True)}
    assert chosen["a:9"] == Document(
        text[9:],
        [freshner.Span(19, 25, "LOC")],
        "a:9",
        "2020-05",
        meta={"desk": "city", "excerpt_of": "a", "suggested": "random"},
    )
    (nameless,) = freshner.suggest(model, [Document("No news.")], 1)
    assert (nameless.id, nameless.meta) == (None, {"suggested": "doubtful"})


def test_given_tokens_and_sentences_are_kept(model):
    tokens, sentences = [(0, 2), (3, 11), (12, 16)], [(0, 2), (3, 16)]
    whole = Document("Hi New York fell", tokens=tokens, sentences=sentences)
    chosen = {d.text: d for d in freshner.suggest(model, [whole], 2)}["New York fell"]
    assert (chosen.tokens, chosen.sentences) == ([(0, 8), (9, 13)], [(0, 13)])


@pytest.mark.parametrize("fair", [False, True])
def test_repeats_near_duplicates_and_taught_sentences_are_left_out(model, news, fair, caplog):
    long = "On {} May the council of Vexim voted to close the old bridge over a river {}."
    text = [long.format(1, "today"), long.format(2, "today"), long.format(3, "again"), "12 ?", ""]
    chosen = freshner.suggest(model, [*news(80), *map(Document, text)], 5, random=fair)
    assert len(chosen) == 1
    assert "Vexim" in chosen[0].text
    assert "only 1 distinct" in caplog.text


@given(st.lists(st.frozensets(st.integers(1, 9), min_size=4), max_size=25))
def test_near_duplicates_are_those_that_comparing_every_pair_finds(sets):
    sentences = [Sentence(Document(""), words) for words in sets]
    expected, distinct = [], choosing.Distinct(sentences)
    for words in sets:
        if all(len(words & other) < 0.8 * len(words | other) for other in expected):
            expected.append(words)
    assert [sentence.words for sentence in filter(distinct.admits, sentences)] == expected


def test_sentences_that_share_only_common_words_are_not_compared(monkeypatch):
    compared = []
    monkeypatch.setattr(choosing, "_are_alike", lambda *pair: compared.append(pair))
    rare = (range(100 + 5 * n, 105 + 5 * n) for n in range(500))
    sentences = [Sentence(Document(""), frozenset([*range(5), *own])) for own in rare]
    assert all(map(choosing.Distinct(sentences).admits, sentences))
    assert not compared


def test_a_sentence_does_not_copy_the_large_fields_of_its_document(model):
    meta = {"url": "u" * 300, "html": "<p>" * 300, "comments": ["well"] * 300}
    (sentence,) = freshner.suggest(model, [Document("No news.", meta=meta)], 1)
    assert sentence.meta == {"url": meta["url"], "suggested": "doubtful"}


def test_a_random_sample_favours_no_place_length_or_name(model):
    text = [
        Document(f"{word(n)} {word(n + 500)}{' met Ana Lima there' * (n % 2)}.", id=n)
        for n in range(400)
    ]
    drawn = [
        {d.meta["excerpt_of"] for d in freshner.suggest(model, text, 100, random=True, seed=seed)}
        for seed in range(10)
    ]
    for half in (set(range(200)), set(range(0, 400, 2))):
        assert sum(len(own & half) for own in drawn) == pytest.approx(500, abs=45)
    assert max(len(a & b) for a, b in combinations(drawn, 2)) < 42  # 25 are expected.


def test_a_long_stream_is_not_held_and_its_best_sentence_survives(model, monkeypatch, later_news):
    monkeypatch.setattr("freshner.batches.BATCH_CHARACTERS", 2000)
    monkeypatch.setattr(choosing, "_FEWEST_HELD", 1)
    monkeypatch.setattr(choosing, "_MOST_WORDS", 20)
    add, held = choosing.UncertaintySampler.add, []

    def watched(self, *arguments):
        add(self, *arguments)
        held.append(max(len(self._pool), len(self._stakes)))

    monkeypatch.setattr(choosing.UncertaintySampler, "add", watched)
    early = later_news(1)
    text = early + [Document(f"Rain fell in {word(n).title()} all night.") for n in range(2000)]
    (best,) = freshner.suggest(model, iter(text), 1, jobs=2)
    assert best.text in early[0].text
    assert max(held) <= 40 < 2 * len(held)


def test_a_random_sample_does_not_depend_on_order_or_batches(model, monkeypatch, later_news):
    text = later_news(300)
    whole = freshner.suggest(model, text, 20, random=True)
    monkeypatch.setattr("freshner.batches.BATCH_CHARACTERS", 2000)
    random.Random(0).shuffle(text)
    assert freshner.suggest(model, text, 20, random=True, jobs=2) == whole


def test_corrected_sentences_teach_a_refresh_and_are_not_suggested_again(model, later_news):
    text = later_news(30)
    labels = {span.text: span.label for document in text for span in document.spans}
    chosen = freshner.suggest(model, text, 30)
    corrected = [
        replace(
            d,
            spans=[
                freshner.Span(at, at + len(name), label)
                for name, label in labels.items()
                if (at := d.text.find(name)) >= 0
            ],
        )
        for d in chosen
    ]
    fresher = freshner.refresh(model, text, labelled=corrected, jobs=1)
    test = later_news(30, seed=1)
    assert freshner.evaluate(fresher, test).f1 > freshner.evaluate(model, test).f1 + 0.1
    assert set(texts(chosen)).isdisjoint(texts(freshner.suggest(fresher, text, 90)))


def test_label_studio_gets_them_as_predictions_to_correct(model, later_news, tmp_path):
    path = tmp_path / "tasks.json"
    freshner.convert(freshner.suggest(model, later_news(2), 1), path, to="label-studio")
    (task,) = json.loads(path.read_text())
    assert (task["annotations"], len(task["predictions"])) == ([], 1)


@pytest.mark.parametrize(("text", "n"), [([], 5), ([Document("")], 5), ([Document("Hi.")], 0)])
def test_nothing_to_choose_is_refused(model, text, n):
    with pytest.raises(InputError, match=r"no sentence|1 or more"):
        freshner.suggest(model.tag_only(), text, n)
