import random
from dataclasses import replace

import pytest

import freshner
from freshner import Document
from freshner.data.leaks import untaught, with_added
from freshner.data.splits import folds, shuffled


def words(count, seed):
    draw = random.Random(seed)
    return " ".join("".join(draw.choices("bdgklmaeiou", k=6)) for _ in range(count))


def edited(text):
    return " ".join("also" if at % 12 == 5 else word for at, word in enumerate(text.split()))


def reprint(document):
    return replace(document, text=f"{document.text} Reporting by {words(3, document.id)}.")


def ids(groups):
    return sorted([document.id for document in group] for group in groups)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: f"{text}. Reporting by Ana Lima.",
        lambda text: f"A wholly new headline\n\n{text.upper()}",
        lambda text: text[: len(text) // 3],
        edited,
    ],
    ids=["last line", "headline", "shortened", "edits"],
)
def test_a_near_copy_is_grouped_with_its_original_alone(change):
    originals = [Document(words(60, n), id=n) for n in range(30)]
    copies = [replace(d, text=change(d.text)) for d in originals]
    assert ids(shuffled(originals + copies, 0)) == [[n, n] for n in range(30)]


def test_an_article_that_is_reprinted_many_times_is_one_group():
    texts = [Document(f"{words(60, n % 2)}. {words(5, n + 2)}.", id=n % 2) for n in range(80)]
    assert ids(shuffled(texts, 0)) == [[0] * 40, [1] * 40]


def test_a_footer_longer_than_the_articles_changes_no_split():
    plain = [Document(words(20, n), id=n) for n in range(60)]
    footed = [replace(d, text=f"{d.text}. {words(40, 'footer')}.") for d in plain]
    drawn = [[d.id for d in group] for group in shuffled(footed, 3)]
    assert drawn == [[d.id for d in group] for group in shuffled(plain, 3, near=False)]


@pytest.mark.parametrize("count", [3, 40])
def test_no_name_is_on_both_sides_of_a_fold_of_reprints(news, count):
    documents = news(count, sentences=["The road to [{} LOC] and [{} LOC] is shut."])
    drawn = folds(documents + [reprint(d) for d in documents], 0)
    assert len(drawn) >= 4
    for fold in drawn:
        kept, held = ({span.text for d in side for span in d.spans} for side in fold)
        assert kept.isdisjoint(held)


def test_reprints_do_not_raise_the_held_out_score(news):
    model = freshner.train(news(40) + [reprint(d) for d in news(40)], method="lookup", jobs=1)
    assert model.manifest.dev.recall < 0.05  # Invented names never recur.


def test_a_study_counts_a_reprint_in_another_period_once(news):
    reprints = [replace(reprint(d), date=f"{4005 - d.date.first.year}-03") for d in news(80)]
    result = freshner.study(news(80) + reprints, by="year", method="lookup", jobs=1)
    assert max(cell.recall for cell in result.cells) < 0.05


def test_a_fold_does_not_train_on_added_copies_of_what_it_holds_out(news):
    kept, held, other = news(5), news(2, seed=1), news(1, seed=2)
    assert with_added((kept, held), [reprint(held[0]), *other]) == (kept + other, held)


def test_a_held_out_document_within_a_long_added_one_is_not_scored(news, marked):
    first, second = news(2, seed=1)
    long = marked(f"[Ana PER] left. {words(200, 0)}. {first.text}")
    assert with_added(([], [first, second]), [long]) == ([long], [second])


def test_a_copy_with_an_edit_in_every_sentence_is_taught(marked):
    text = ". ".join(f"[Ana PER] {words(11, n)}" for n in range(4))
    copy = marked(text.replace("PER] ", "PER] also "))
    assert untaught([copy], [marked(text)]) == []


def test_dev_text_in_the_training_set_is_left_out_of_the_score(news, marked, caplog):
    long = "[Rui PER] took the last train to [Porto LOC]."
    labelled = [*news(40), marked(f"It was late. {long}")]
    dev = [reprint(labelled[0]), labelled[1], marked(f"{long} [Ivo PER] ran {words(20, 0)}.")]
    scores = freshner.train(labelled, dev=dev, method="lookup", jobs=1).manifest.dev
    assert (scores.gold, scores.predicted) == (1, 0)
    assert "left out of the score" in caplog.text


def test_a_dev_set_that_is_all_training_text_is_left_out(news, caplog):
    assert freshner.train(news(40), dev=news(10), method="lookup", jobs=1).manifest.held_out
    assert "also in the training set" in caplog.text
