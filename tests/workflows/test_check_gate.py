"""A gate passes only if it was tested, on the newest text, which the model had not read."""

import random
import re
from dataclasses import replace

import pytest

import freshner
from freshner import Document, GateError, InputError
from freshner.reports.check import write_check


def dated(documents, date, change=str, **meta):
    return [Document(change(document.text), date=date, meta=meta) for document in documents]


def backwards(text):
    return text.lower()[::-1]


def status(result, gate):
    try:
        result.require(gate)
    except GateError:
        return 3
    except InputError:
        return 2
    return 0


def statuses(result):
    return [status(result, gate) for gate in ("aged", "drifted", "insufficient")]


@pytest.fixture(scope="module")
def same(news):
    return news(240, seed=5)


@pytest.fixture(scope="module")
def later(later_news):
    return later_news(160, seed=6)


@pytest.fixture(scope="module")
def check(reference_model):
    return lambda text, **options: freshner.check(reference_model, text, jobs=1, **options)


@pytest.fixture(scope="module")
def nameless(news):
    draw, words = random.Random(0), re.findall(r"\b[a-z]+", " ".join(d.text for d in news(20)))
    return [Document(" ".join(draw.choices(words, k=25)).capitalize() + ".") for _ in range(300)]


@pytest.mark.parametrize("by", [None, "month", "field:month"])
def test_a_last_month_in_another_language_or_without_names_fails_every_gate(
    check, same, nameless, by
):
    before = dated(same, "2005-01-10", month="2005-01")
    for text, change, key in ((same, backwards, "foreign"), (nameless, str, "names_gone")):
        result = check(before + dated(text, "2005-02-10", change, month="2005-02"), by=by)
        assert (result.period, getattr(result.latest, key)) == ("2005-02", True)
        assert statuses(result) == [3, 3, 3]


def test_a_feed_of_one_error_message_fails_every_gate(check):
    assert statuses(check([Document("The page is closed.")] * 2000)) == [3, 3, 3]


def test_a_month_of_symbols_with_a_few_odd_words_fails_every_gate(check, same):
    junk = dated(same[:20], "2005-02-10", lambda text: backwards(text) + " # ¤" * 300)
    assert statuses(check(dated(same, "2005-01-10") + junk, by="month")) == [3, 3, 3]


def test_predictions_that_stopped_fail_every_gate(news, same):
    text = [replace(d, date="2005") for d in same] + dated(news(240, seed=6), "2006")
    assert statuses(freshner.check(None, text, by="year", reference=news(240))) == [3, 3, 3]


@pytest.mark.parametrize(
    ("date", "by"), [("2005-02-01", "month"), ("2005-02-01", None), (None, None)]
)
def test_too_little_new_text_is_judged_with_the_period_before(check, same, later, news, date, by):
    first_day = dated(news(3, seed=7), date)
    healthy = check(dated(same, "2005-01-10") + first_day, by=by)
    assert (healthy.verdict, healthy.pooled.verdict) == ("insufficient", "fresh")
    assert statuses(healthy) == [0, 0, 3]
    aged = check(dated(later, "2005-01-10") + first_day, by=by)
    assert (aged.verdict, statuses(aged)) == ("aged", [3, 3, 3])


def test_a_feed_that_has_all_but_died_passes_no_gate(check, same, news):
    trickle = dated(news(3, seed=7), "2005-02-10") + dated(news(3, seed=8), "2005-03-10")
    assert statuses(check(dated(same, "2005-01-10") + trickle, by="month")) == [2, 2, 3]


def test_a_few_gold_names_do_not_test_a_gate(news, same):
    model = freshner.train(news(240), dev=news(40, seed=1), method="svm", jobs=1)
    gold = [replace(d, spans=d.spans[1:]) if n == 0 else d for n, d in enumerate(same[:40])]
    text = dated(same, None)
    little, enough = (freshner.check(model, text, gold=gold[:n], jobs=1) for n in (3, 40))
    assert (status(little, "aged"), status(enough, "aged")) == (2, 0)


@pytest.fixture(scope="module")
def unproved(reference_model, later):
    return freshner.refresh(reference_model, dated(later, "2021-03"), jobs=1)


def test_text_that_a_refresh_read_does_not_clear_the_alarm(check, unproved, later, news, tmp_path):
    assert check(later).verdict == "aged"
    freshner.refresh(unproved, news(200, seed=9), jobs=1).save(tmp_path / "twice")
    for model, reference in ((unproved, None), (tmp_path / "twice", None), (unproved, later)):
        result = freshner.check(model, later, reference=reference, jobs=1)
        assert result.latest.already_read
        assert result.verdict in ("aged", "insufficient")
        assert 0 not in statuses(result)


def test_text_read_in_training_does_not_clear_the_alarm(news, later):
    model = freshner.train(news(240), dev=news(240, seed=1), text=later, jobs=1)
    result = freshner.check(model, later, jobs=1)
    assert result.verdict in ("aged", "insufficient")
    assert 0 not in statuses(result)


def test_read_text_among_new_text_does_not_raise_the_estimate(check, news, later):
    alone, mixed = (check(dated(text, None)) for text in (later, news(240) + later))
    assert mixed.latest.estimated_f1 == pytest.approx(alone.latest.estimated_f1)
    assert mixed.verdict == "aged"


def test_a_refresh_without_proof_leaves_later_text_aged(check, unproved, later_news):
    text = later_news(160, seed=7)
    assert freshner.check(unproved, text, jobs=1).verdict == check(text).verdict == "aged"


@pytest.mark.usefixtures("full_training")
def test_gold_that_shows_no_gain_sets_no_baseline(reference_model, later, marked):
    labelled = [marked("Nobody came to [Lima LOC].")]
    same_again = freshner.refresh(reference_model, labelled=labelled, gold=later, jobs=1)
    assert not same_again.manifest.refresh.proved
    assert freshner.check(same_again, later, jobs=1).verdict == "aged"


def test_a_proved_refresh_sets_the_baseline_and_later_ones_keep_it(
    reference_model, later, later_news, tmp_path
):
    def without_places(documents):
        """No tagger gets these right, so that F1 stays well below the first baseline."""
        return [replace(d, spans=[s for s in d.spans if s.label != "LOC"]) for d in documents]

    proved = freshner.refresh(
        reference_model, later, labelled=later_news(60, seed=8), gold=without_places(later), jobs=1
    )
    proved.save(tmp_path / "proved")
    first, new = reference_model.manifest.dev.f1, proved.manifest.refresh.after.f1
    assert new < first - 0.1
    assert statuses(freshner.check(proved, later, jobs=1)) == [0, 0, 0]
    again = freshner.refresh(tmp_path / "proved", later_news(160, seed=9), jobs=1)
    for model in (tmp_path / "proved", again):
        result = freshner.check(model, later_news(160, seed=10), jobs=1)
        assert (result.baseline_f1, result.first_baseline_f1) == (new, first)
        assert status(result, "aged") == 0
    page = write_check(result, tmp_path / "report").read_text(encoding="utf-8")
    assert f"The baseline is {100 * new:.1f}" in page
    assert f"The first baseline was {100 * first:.1f}" in page


def test_months_like_the_references_have_not_drifted_and_later_years_have(public_data):
    def releases(since, until):
        read = freshner.read(
            public_data / "congress" / f"{since[:4]}.jsonl.xz", since=since, until=until
        )
        return [replace(document, spans=[]) for document in read]

    own, later = releases("2013-01", "2013-03"), releases("2026-01", "2026-12")
    result = freshner.check(None, own[::2] + later, by="month", reference=own[1::2], jobs=1)
    assert [period.cbdf > period.cbdf_limit for period in result.periods] == [False] * 3 + [True]
