import logging
import shutil
from dataclasses import replace

import pytest

import freshner
from freshner import Document, InputError, Span
from freshner.model import training_state
from freshner.model.model import tagger_of, training_of

WORDS = 3000


def bare(documents):
    return [replace(document, spans=None) for document in documents]


def renamed(documents, **labels):
    return [
        replace(
            d, spans=[Span(s.start, s.end, labels[s.label]) for s in d.spans if s.label in labels]
        )
        for d in documents
    ]


@pytest.fixture(scope="module")
def teacher(news, later_news):
    both = news(60, seed=7) + later_news(60, seed=8)
    return freshner.train(both, dev=later_news(20, seed=9), jobs=1)


@pytest.fixture
def asked(teacher, monkeypatch):
    """The sentences that the teacher reads. It fails once it has read `asked.limit` of them."""

    class Asked(list):
        limit = None

    read, kind, tag = Asked(), type(tagger_of(teacher)), type(tagger_of(teacher)).tag

    def spy(tagger, documents, examine=False):
        if tagger is tagger_of(teacher):
            if read.limit and len(read) >= read.limit:
                raise KeyboardInterrupt
            read.extend(document.text for document in documents)
        return tag(tagger, documents, examine)

    monkeypatch.setattr(kind, "tag", spy)
    return read


@pytest.fixture(scope="module")
def text(later_news):
    return bare(later_news(200, seed=1))


@pytest.fixture(scope="module")
def quick():
    return {"settings": {"lexicon": False, "vectors": False}, "jobs": 1}


@pytest.fixture(scope="module")
def student(teacher, text, quick):
    return freshner.train(text=text, teacher=teacher, teacher_words=WORDS, **quick)


@pytest.fixture(scope="module")
def old(news, quick):
    return freshner.train(news(40), dev=news(30, seed=1), **quick)


def test_a_teacher_and_text_give_a_model_whose_score_is_agreement(student, teacher, later_news):
    assert freshner.evaluate(student, later_news(40, seed=2)).f1 > 0.95
    info = freshner.info(student).to_dict()
    assert (info["teacher"]["name"], info["teacher"]["used"]) == (teacher.manifest.name, True)
    assert 0.95 * WORDS < info["teacher"]["words"] <= WORDS
    assert info["dev_is_agreement"]
    assert info["dev"]["f1"] > 0.9


def test_the_students_folder_holds_no_answer(student, tmp_path):
    student.save(tmp_path / "model")
    name = training_of(student).labelled().answers[0].spans[0].text.split()[0].encode()
    assert name in (tmp_path / "model.training" / "answers.jsonl").read_bytes()
    assert not any(name in file.read_bytes() for file in (tmp_path / "model").iterdir())


def test_map_renames_and_drops_a_teachers_labels(teacher, text, quick):
    renames = {"PER": "Person", "ORG": "O"}
    model = freshner.train(text=text[:30], teacher=teacher, map=renames, **quick)
    assert model.labels == ("LOC", "Person")
    later = freshner.refresh(model, text[30:60], teacher=teacher, jobs=1)  # The dev set recalls it.
    assert (later.labels, later.manifest.teacher.used) == (("LOC", "Person"), True)


def test_a_refresh_learns_what_the_old_labels_lack(old, teacher, text, news, later_news):
    fresher = freshner.refresh(old, text, teacher=teacher, teacher_words=WORDS, jobs=1)
    before, after = (freshner.evaluate(m, later_news(40, seed=2)).f1 for m in (old, fresher))
    assert before < 0.8 < 0.95 < after
    assert freshner.evaluate(fresher, news(40, seed=2)).f1 > 0.98
    assert not fresher.manifest.dev_is_agreement


def test_answers_are_stored_and_not_paid_for_again(old, teacher, text, asked, later_news, tmp_path):
    freshner.refresh(old, text[:40], teacher=teacher, jobs=1).save(tmp_path / "first")
    first = set(asked)
    assert len(first) == len(asked)
    asked.clear()
    second = freshner.refresh(tmp_path / "first", text[:50], teacher=teacher, jobs=1)
    assert len(asked) == 40  # The sentences of the ten new documents.
    assert first.isdisjoint(asked)
    third = freshner.refresh(second, text[50:60], jobs=1)
    assert freshner.evaluate(third, later_news(40, seed=2)).f1 > 0.95
    assert third.manifest.teacher == second.manifest.teacher


def test_the_oldest_answers_make_room(student, teacher, later_news, monkeypatch):
    monkeypatch.setattr(training_state, "MOST_ANSWERS", 10_000)
    new = later_news(30, seed=3)
    fresher = freshner.refresh(student, bare(new), teacher=teacher, jobs=1)
    kept = [answer.text for answer in training_of(fresher).labelled().answers]
    assert 9000 < sum(map(len, kept)) <= 10_000
    assert all(any(sentence in d.text for d in new) for sentence in kept[-120:])


def test_a_killed_run_goes_on_to_the_same_model(student, teacher, text, quick, asked, checkpoints):
    def run():
        return freshner.train(text=text, teacher=teacher, teacher_words=WORDS, **quick)

    asked.limit = 100
    with pytest.raises(KeyboardInterrupt):
        run()
    assert not any(asked[0].encode() in file.read_bytes() for file in checkpoints.iterdir())
    asked.limit = None
    assert run().manifest == student.manifest
    assert len(set(asked)) == len(asked)
    assert not list(checkpoints.iterdir())


def test_the_gold_shows_how_to_read_the_teachers_labels(teacher, text, news, later_news, quick):
    def ours(documents):
        return renamed(documents, PER="Who", LOC="Where")

    gold, dev = ours(news(40)), ours(news(30, seed=1))
    model = freshner.train(gold, dev=dev, text=text, teacher=teacher, teacher_words=WORDS, **quick)
    assert model.labels == ("Where", "Who")
    assert freshner.evaluate(model, ours(later_news(40, seed=2))).f1 > 0.95


def test_a_label_that_the_teacher_lacks_is_not_unlearned(news, quick):
    people = freshner.train(renamed(news(40, seed=5), PER="PER"), dev=renamed(news(9), PER="PER"))
    text = bare(news(200, seed=6))
    model = freshner.train(news(10), dev=news(30, seed=1), text=text, teacher=people, **quick)
    assert model.manifest.teacher.used
    assert freshner.evaluate(model, news(40, seed=2)).per_label["LOC"].recall > 0.95


def test_a_teacher_that_does_harm_is_dropped(news, later_news, quick, caplog):
    """It is right on the old text, and takes the people of the new text for places."""
    wrong = renamed(later_news(60, seed=8), PER="LOC", LOC="PER", ORG="PER")
    misleading = freshner.train(news(60, seed=7) + wrong, dev=news(9, seed=9), jobs=1)
    old = freshner.train(news(40) + later_news(3), dev=news(60, seed=1), **quick)
    text, gold = bare(later_news(100, seed=2)), later_news(40, seed=1)
    with caplog.at_level(logging.WARNING):
        model = freshner.refresh(old, text, teacher=misleading, gold=gold, jobs=1)
    assert "its labels are not used, since they lower F1" in caplog.text
    assert not model.manifest.teacher.used
    assert model.manifest.name == freshner.refresh(old, text, jobs=1).manifest.name


def test_the_teacher_is_not_asked_about_the_gold_to_learn_from(teacher, later_news, quick):
    gold, dev = later_news(20, seed=4), later_news(20, seed=5)
    text = bare(gold + dev + later_news(5, seed=6))
    model = freshner.train(gold, dev=dev, text=text, teacher=teacher, **quick)
    assert len(training_of(model).labelled().answers) == 20


@pytest.fixture(scope="module")
def two_labels(teacher, text, quick, usual_steps):
    with usual_steps():
        return freshner.train(
            text=text, teacher=teacher, teacher_words=WORDS, map={"ORG": "O"}, **quick
        )


@pytest.mark.usefixtures("full_training")
def test_a_label_is_added_to_a_student(two_labels, later_news):
    fresher = freshner.refresh(two_labels, labelled=renamed(later_news(30, seed=3), ORG="ORG"))
    scores = freshner.evaluate(fresher, later_news(40, seed=2))
    assert min(scores.per_label[label].f1 for label in ("LOC", "ORG", "PER")) > 0.95
    assert fresher.manifest.dev.f1 > 0.95


@pytest.fixture(scope="module")
def misled(text, later_news, quick):
    """The student of a teacher that misses one ORG in three."""

    def flawed(document):
        spans = [s for s in document.spans if not document.text[: s.start].endswith("thanked ")]
        return replace(document, spans=spans)

    weak = freshner.train(list(map(flawed, later_news(60, seed=8))), jobs=1)
    return freshner.train(text=text, teacher=weak, teacher_words=1000, **quick)


def test_a_better_teacher_is_not_judged_by_the_old_one(misled, teacher, later_news):
    text = bare(later_news(200, seed=3))
    fresher = freshner.refresh(misled, text, teacher=teacher, teacher_words=2 * WORDS, jobs=1)
    before, after = (freshner.evaluate(m, later_news(40, seed=2)).f1 for m in (misled, fresher))
    assert before + 0.03 < after


def test_agreement_is_no_baseline_for_gold(misled, later_news):
    recent = later_news(150, seed=3)
    checked = freshner.check(misled, bare(recent), gold=recent, jobs=1)
    assert checked.latest.estimated_f1 < misled.manifest.dev.f1 - checked.tolerance
    assert (checked.verdict, checked.baseline_f1) == ("fresh", None)
    assert "`teacher=`" in next(note for note in checked.notes if note.code == "no_baseline")


def test_gold_that_the_teacher_labelled_is_scored_with_a_warning(student, later_news, caplog):
    assert freshner.evaluate(student, later_news(200, seed=1)).gold == 1600
    assert "sentences that a teacher labelled" in caplog.text


def test_name_lists_give_the_labels_their_names(teacher, text):
    lists = {"Person": ["Ana Lima"], "Show": ["app"]}
    model = freshner.train(names=lists, text=text, teacher=teacher, method="lookup", jobs=1)
    assert model.labels == ("LOC", "ORG", "Person", "Show")
    assert "Show" not in training_of(model).labelled().answers[0].labelled_for


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"text": None}, "needs text to read"),
        ({"teacher_words": 5}, "too few"),
        ({"teacher": "nowhere"}, "nowhere"),
        ({"map": {"Person": "PER"}}, "no label 'Person'"),
        ({"map": dict.fromkeys(["PER", "LOC", "ORG"], "O")}, "no label left"),
        ({"text": [Document("Nobody expected the talks to last.")]}, "finds no names"),
    ],
)
def test_a_slip_gets_its_cause(teacher, text, options, message):
    with pytest.raises(InputError, match=message):
        freshner.train(**{"text": text, "teacher": teacher, "jobs": 1} | options)


def test_words_for_no_teacher_are_refused(news):
    with pytest.raises(InputError, match="Give `teacher=` too"):
        freshner.train(news(4), teacher_words=1000)


def test_a_teacher_for_another_language_reads_nothing(teacher, news, asked):
    german = news(
        200, sentences=["Gestern fuhr [{} PER] mit dem Zug nach [{} LOC] und blieb dort."]
    )
    with pytest.raises(InputError, match="another language"):
        freshner.train(text=bare(german), teacher=teacher, jobs=1)
    assert not asked


def test_a_teacher_needs_no_training_folder(teacher, text, quick, tmp_path):
    teacher.save(tmp_path / "teacher")
    shutil.rmtree(tmp_path / "teacher.training")
    model = freshner.train(text=text[:20], teacher=tmp_path / "teacher", **quick)
    assert model.manifest.teacher.used
