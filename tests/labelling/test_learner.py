import logging
from dataclasses import replace

import pytest

import freshner
from freshner import InputError
from freshner.labelling.labels import extended
from freshner.labelling.learner import Learner, Start
from freshner.labelling.plan import Answers
from freshner.labelling.sample import sample_of
from freshner.model.model import training_of
from freshner.workflows.label.saving import save_model

NONE = Answers({}, ())


@pytest.fixture
def learner(tmp_path):
    def learner(text, model=None, teacher=None, labels=(), map=None):
        bare = [replace(document, spans=None) for document in text]
        return Learner(Start(bare, model, teacher, labels, map, 0, tmp_path / "curve"), NONE)

    yield learner
    logging.disable(logging.NOTSET)


@pytest.fixture(scope="module")
def lookup(news):
    return freshner.train(news(20), method="lookup", jobs=1)


def true_answers(questions, gold):
    def answer(sentence):
        (whole,) = (document for document in gold if document.id == sentence.meta["excerpt_of"])
        start = int(sentence.id.rpartition(":")[2])
        spans = [
            freshner.Span(span.start - start, span.end - start, span.label)
            for span in whole.spans
            if start <= span.start < start + len(sentence.text)
        ]
        return replace(sentence, spans=spans, meta={**sentence.meta, "confirmed": "2030"})

    return Answers({question.key: answer(question.sentence) for question in questions}, ())


def test_from_nothing_it_learns_and_a_restart_keeps_the_curve(learner, later_news):
    gold = later_news(60)
    first = learner(gold, labels=["PER", "LOC", "ORG"])
    plan = first.plan(NONE)
    assert not any(question.sentence.spans for question in plan.doubtful)
    answers = true_answers([*plan.doubtful[:24], *plan.fair[:10]], gold)
    plan = first.step(answers)
    (point,) = plan.progress.curve
    assert (point.answers, plan.progress.names, plan.progress.start) == (24, 20, None)
    assert point.f1 > 0.8
    assert all(question.sentence.spans for question in plan.doubtful[:10])
    assert not answers.documents.keys() & {q.key for q in (*plan.doubtful, *plan.fair)}
    assert learner(gold, labels=["PER"]).plan(answers).progress.curve == [point]


def test_the_fair_sample_is_the_same_for_any_tagger_and_is_never_learned(
    learner, lookup, later_news
):
    gold = later_news(40)
    taught = learner(gold, lookup)
    plan, other = taught.plan(NONE), learner(gold[::-1], labels=["PER"]).plan(NONE)
    fair = [question.key for question in plan.fair]
    assert fair == [question.key for question in other.fair]
    assert 0.1 < len(fair) / (len(fair) + len(plan.doubtful)) < 0.3
    assert not set(fair) & {question.key for question in plan.doubtful}
    # A lookup finds the names that it has learned, and no other.
    progress = taught.step(true_answers([*plan.fair, *plan.doubtful], gold)).progress
    assert progress.curve[-1].f1 < 0.05


def test_a_recurring_name_comes_with_its_contexts(learner, marked):
    text = [marked(f"The {word} of 🎉 Kivu Norte rose.") for word in "abcdefghijklmnopqrst"]
    (name,) = learner([*text, marked("Once in Goma.")], labels=["LOC"]).plan(NONE).names
    assert (name.name, name.label, name.mentions) == ("Kivu Norte", None, 20)
    assert [q.sentence.text[at : at + 10] for q, at in name.contexts] == ["Kivu Norte"] * 6


@pytest.mark.parametrize("has_tokens", [False, True])
def test_a_long_document_is_sampled_in_pieces(learner, lookup, news, has_tokens):
    whole = freshner.Document("\n".join(document.text for document in news(700, seed=4)), id="all")
    pieces = sample_of([lookup.tokenized(whole) if has_tokens else whole], 0)
    assert (len(pieces), "".join(piece.text for piece in pieces)) == (3, whole.text)
    for question in learner(pieces, labels=["PER"]).plan(NONE).fair:
        sentence = question.sentence
        assert whole.text.startswith(sentence.text, int(sentence.id.removeprefix("all:")))
        assert sentence.meta == {"excerpt_of": "all", "suggested": "random"}


def test_a_teacher_drafts_and_teaches_but_not_the_fair_sample(learner, model, news, tmp_path):
    gold = news(8, seed=7)
    taught = learner(gold, teacher=model, labels=["PLACE", "PER"], map={"LOC": "PLACE"})
    plan = taught.plan(NONE)
    assert {s.label for q in plan.doubtful for s in q.sentence.spans} == {"PLACE", "PER"}
    taught.step(NONE)
    fair = {question.sentence.text for question in taught.plan(NONE).fair}
    saved = freshner.load(save_model(taught, NONE, tmp_path / "labels.jsonl").path)
    assert (saved.labels, saved.manifest.teacher.name) == (("PER", "PLACE"), model.manifest.name)
    assert fair
    assert not fair & {document.text for document in training_of(saved).labelled().taught}


def test_a_teachers_answers_reach_the_refreshed_model(learner, lookup, model, news, tmp_path):
    taught = learner(news(10, seed=7), lookup, model)
    taught.step(NONE)
    (tmp_path / "labels-model").mkdir()
    saving = save_model(taught, NONE, tmp_path / "labels.jsonl")
    assert saving.path == str(tmp_path / "labels-model-2")
    heard = max(taught.tutor.heard, key=lambda document: len(document.spans))
    assert lookup(heard.text) == []
    assert len(freshner.load(saving.path)(heard.text)) == len(heard.spans)


def test_a_model_that_cannot_learn_becomes_the_teacher(learner, lookup, news):
    text = news(3, seed=7)
    assert learner(text, lookup.tag_only()).tutor.teacher.name == lookup.manifest.name
    with pytest.raises(InputError, match="one already"):
        learner(text, lookup.tag_only(), lookup)
    with pytest.raises(InputError, match="Match them with `map=`"):
        learner(text, teacher=lookup, labels=["GENE"])
    with pytest.raises(InputError, match="labelled already"):
        learner(news(20), lookup)


@pytest.mark.parametrize("label", ["", "O", "per", "A B", "A,B", "A|B", "A\n", "A" * 41])
def test_a_label_that_a_file_could_not_hold_is_refused(label):
    with pytest.raises(InputError):
        extended(["PER"], [label])
