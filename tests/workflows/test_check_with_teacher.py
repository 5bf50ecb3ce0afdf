from dataclasses import replace

import pytest

import freshner
from freshner import GateError, InputError, Span
from freshner.reports.check import write_check


def bare(documents):
    return [replace(document, spans=None) for document in documents]


@pytest.fixture(scope="module")
def teacher(news, later_news):
    both = news(60, seed=7) + later_news(60, seed=8)
    return freshner.train(both, dev=later_news(20, seed=9), jobs=1)


@pytest.fixture(scope="module")
def years(news, later_news):
    return news(150, seed=3, years=(2005,)), later_news(150, seed=4)


@pytest.fixture(scope="module")
def checked(reference_model, teacher, years):
    text = bare(years[0] + years[1])
    return freshner.check(reference_model, text, by="year", teacher=teacher, teacher_words=9000)


def test_the_estimate_covers_the_truth_in_each_period(checked, reference_model, years):
    for period, gold in zip(checked.periods, years, strict=True):
        low, high = period.estimated_f1_interval
        assert low <= freshner.evaluate(reference_model, gold).f1 <= high < low + 0.15
        assert period.estimated_by == "teacher"
    assert [period.verdict for period in checked.periods] == ["fresh", "aged"]
    assert 8500 < checked.teacher_words <= 9000


def test_the_report_lists_where_the_two_differ(checked, years, tmp_path):
    truth = {span.text: span.label for document in years[1] for span in document.spans}
    disputed = checked.latest.disputed_names
    assert len(disputed) == 30
    assert all(truth.get(name.name) == name.teacher_label != name.label for name in disputed)
    assert not checked.periods[0].disputed_names
    page = write_check(checked, tmp_path, teacher="big").read_text()
    assert disputed[0].name in page
    assert "--teacher big" in page


def test_each_estimate_says_where_it_comes_from(reference_model, teacher, years):
    def source(model, **options):
        return freshner.check(model, bare(years[1]), jobs=1, **options).latest.estimated_by

    assert source(reference_model) == "confidence"
    assert source(reference_model, teacher=teacher, gold=years[1][:20]) == "gold"
    assert source(freshner.train(years[0], method="lookup")) is None


def test_the_gold_corrects_for_a_teacher_that_misses_names(reference_model, news, years):
    def without_roads_and_rain(document):
        spans = [
            s for s in document.spans if not document.text[: s.start].endswith(("road to ", "in "))
        ]
        return replace(document, spans=spans)

    half_blind = freshner.train(list(map(without_roads_and_rain, news(60, seed=7))), jobs=1)
    assert freshner.evaluate(half_blind, years[0]).f1 < 0.9
    checked = freshner.check(reference_model, bare(years[0]), teacher=half_blind, jobs=1)
    assert checked.latest.estimated_f1 > 0.97


def test_predictions_with_other_labels_get_an_estimate_and_a_gate(teacher, years):
    def tagged(documents, every):
        labels = {"PER": "PERSON", "LOC": "GPE", "ORG": "ORG"}
        return [
            replace(d, spans=[Span(s.start, s.end, labels[s.label]) for s in d.spans[::every]])
            for d in documents
        ]

    text = tagged(years[1], 2)
    alone = freshner.check(None, text, teacher=teacher, jobs=1)
    assert alone.latest.estimated_f1 == pytest.approx(2 / 3, abs=0.03)
    assert (alone.verdict, alone.baseline_f1) == ("insufficient", None)
    assert "uncalibrated_teacher" in [note.code for note in alone.notes]
    with pytest.raises(GateError):
        freshner.check(None, text, reference=tagged(years[0], 1), teacher=teacher).require("aged")


def test_a_student_is_not_examined_on_what_it_was_taught(teacher, years):
    text = bare(years[1])
    student = freshner.train(text=text[:140], teacher=teacher, jobs=1)
    period = freshner.check(student, text, teacher=teacher, jobs=1).latest
    assert 80 <= period.teacher_names < 250  # Of 1,200.


def test_a_model_cannot_examine_itself(teacher, years):
    with pytest.raises(InputError, match="agree with itself"):
        freshner.check(teacher, bare(years[1]), teacher=teacher)


def test_labels_are_matched_where_the_tagger_worked_well(teacher, years):
    def tagged(documents, **labels):
        return [
            replace(d, spans=[Span(s.start, s.end, labels[s.label]) for s in d.spans])
            for d in documents
        ]

    reference = tagged(years[0], PER="Who", LOC="Where", ORG="What")
    text = tagged(years[1], PER="Where", LOC="Where", ORG="Where") * 4
    checked = freshner.check(None, text, reference=reference[:20], teacher=teacher, jobs=1)
    assert (checked.verdict, checked.latest.estimated_f1 < 0.4) == ("aged", True)
