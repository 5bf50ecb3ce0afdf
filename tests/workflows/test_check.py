from dataclasses import replace

import pytest

import freshner
from freshner import Document, InputError, Span
from freshner.taggers.window.tagger import WindowTagger


def bare(documents, **fields):
    return [replace(document, spans=None, **fields) for document in documents]


@pytest.fixture(scope="module")
def same(news):
    return news(240, seed=5, years=(2005,))


@pytest.fixture(scope="module")
def later(later_news):
    return later_news(160, seed=6)


@pytest.fixture(scope="module")
def check(reference_model):
    return lambda text, **options: freshner.check(reference_model, text, **{"jobs": 1, **options})


@pytest.fixture(scope="module")
def both(check, same, later):
    return check(bare(later + same), by="year")


def verdicts(result):
    return {period.period: period.verdict for period in result.periods}


def test_text_of_the_same_kind_is_fresh_and_text_that_it_fails_on_is_aged(
    both, reference_model, same, later
):
    true = [freshner.evaluate(reference_model, own).f1 for own in (same, later)]
    assert true[0] > 0.97 > 0.8 > true[1]
    assert list(verdicts(both).items()) == [("2005", "fresh"), ("2021", "aged")]
    assert (both.verdict, both.period) == ("aged", "2021")
    assert both.periods[0].estimated_f1 == pytest.approx(true[0], abs=0.03)
    assert both.baseline_f1 == reference_model.manifest.dev.f1
    assert both.to_frame()["documents"].tolist() == [240, 160]


def test_the_texts_own_labels_the_order_and_the_threads_play_no_part(check, both, same, later):
    assert check(iter(same + later), by="year", jobs=2) == both


def test_a_fall_within_the_tolerance_is_only_drift(check, later):
    assert check(later, tolerance=0.99).verdict == "drifted"


@pytest.mark.parametrize("text", ["", " … ", "Heavy rain fell in Bodega all night."])
def test_too_little_text_is_insufficient_and_is_not_extrapolated(check, text):
    result = check([Document(text)])
    assert (result.verdict, result.latest.estimated_f1) == ("insufficient", None)
    assert result.latest.notes == (
        f"A verdict needs 500 names. The tagger found {text.count('Bodega')}.",
    )


def test_one_document_repeated_is_still_one_document(check, later):
    long = Document(" ".join(document.text for document in later[:10]))
    once, often = check([long]).latest, check([long] * 50).latest
    assert (often.verdict, often.names) == ("insufficient", once.names)
    assert often.notes[0].startswith("98% of the text is repeated")
    assert often.notes[1] == once.notes[0]


def test_boilerplate_raises_no_alarm_even_with_changing_numbers(check, same):
    footer = " Filed {0} by Zork Media of Quux, page {0}."
    text = [Document(d.text + footer.format(number)) for number, d in enumerate(same)]
    result = check(text)
    assert result.verdict == "fresh"
    assert "boilerplate" in result.latest.notes[0]


def test_one_long_document_raises_no_alarm(check, news, later_news):
    long = Document(" ".join(document.text for document in later_news(1000)))
    assert check([*bare(news(800, seed=5), date=None), long]).verdict == "fresh"


def test_another_language_is_named_and_gets_no_estimate(check, same):
    result = check([Document(document.text.lower()[::-1]) for document in same])
    assert (result.verdict, result.latest.foreign) == ("drifted", True)
    assert result.latest.estimated_f1 is None
    assert "another language" in result.latest.notes[0]


def test_undated_text_may_be_the_newest_and_so_counts(check, same, later):
    assert verdicts(check(bare(later, date=None))) == {"undated": "aged"}
    mixed = check(same + bare(later, date=None))
    assert (verdicts(mixed)["2005-03-01"], mixed.verdict) == ("fresh", "aged")
    assert "without a date" in mixed.notes[0]


def test_without_by_the_periods_are_the_shortest_that_are_full(check):
    text = [Document("word " * 25_000, date=f"2020-0{m}-{d}") for m in (1, 2) for d in (10, 20)]
    assert list(verdicts(check(text))) == ["2020-01", "2020-02"]


def test_the_groups_of_an_undated_field_keep_the_order_of_the_text(check):
    text = [Document("Rain fell.", meta={"batch": name}) for name in ("old", "new", "old")]
    assert list(verdicts(check(text, by="field:batch"))) == ["old", "new"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ([], {}, "no documents"),
        ([Document("a")], {"by": "year"}, "has no date"),
        ([Document("a", date="2020")], {"by": "fortnight"}, "not a period"),
        ([Document("a", date=str(y)) for y in range(1500, 2000)], {"by": "year"}, "500 periods"),
        ([Document("a")], {"tolerance": 3}, "such as 0.03"),
        ([Document("a")], {"reference": [Document("…")]}, "reference has no words"),
    ],
)
def test_bad_input_is_refused(check, text, options, message):
    with pytest.raises(InputError, match=message):
        check(text, **options)


def test_gold_brings_the_estimate_to_the_truth(check, both, reference_model, later):
    true = freshner.evaluate(reference_model, later).f1
    period = check(bare(later), gold=later).latest
    low, high = period.estimated_f1_interval
    assert low < true < high < low + 0.12
    assert abs(period.estimated_f1 - true) < abs(both.latest.estimated_f1 - true)
    assert period.gold_names == 160 * 4 * 2


def test_gold_overrules_a_tagger_that_is_sure_and_wrong(check, same):
    gold = [
        replace(d, spans=[Span(s.start, s.end, "ORG") for s in d.spans], date=None)
        for d in same[:60]
    ]
    assert check(bare(same), gold=gold).verdict == "aged"


def test_gold_that_cannot_measure_the_tagger_is_refused(check, reference_model, news, later):
    unsound = {
        "own predictions": list(reference_model.pipe(later[:9])),
        "was taught": [replace(d, date=None) for d in news(9)],
        "no such period": news(9, seed=7, years=(1990,)),
        "tagger doubts it": freshner.suggest(reference_model, later, 9),
        "F1 would be zero": [Document("Ana left.", [Span(0, 3, "PERSON")])],
    }
    for message, gold in unsound.items():
        with pytest.raises(InputError, match=message):
            check(later, gold=gold)


def test_predictions_are_no_gold_even_without_their_marks(news, same):
    known = [
        Document(f"{s.text} was there.", [Span(0, len(s.text), s.label)])
        for d in news(20)
        for s in d.spans
    ]
    model = freshner.train(news(80), dev=news(80, seed=1) + known, method="lookup", jobs=1)
    text = [Document(f"So {span.text} too.") for document in news(80) for span in document.spans]
    gold = [Document(document.text, document.spans) for document in model.pipe(text)]
    with pytest.raises(InputError, match="own predictions"):
        freshner.check(model, text, gold=gold)


def test_a_few_true_names_that_the_tagger_gets_right_are_gold(reference_model, later):
    text = [Document("Heavy rain fell in Quixadá all night.", date="2021")]
    sample = freshner.suggest(reference_model, text, 1, random=True)
    assert freshner.check(reference_model, later, gold=sample).latest.gold_names == 1


def test_gold_outside_the_checked_periods_is_left_out(reference_model, same, later):
    assert (
        freshner.check(reference_model, later, gold=same[:9] + later[:20]).latest.gold_names
        == 20 * 4 * 2
    )


def test_undated_text_takes_all_the_gold(reference_model, later):
    text = [Document(document.text) for document in later]
    assert freshner.check(reference_model, text, gold=later[:20]).latest.gold_names == 20 * 4 * 2


def test_a_tagger_that_finds_next_to_nothing_in_much_text_has_drifted(news):
    model = freshner.train(news(240), method="lookup", jobs=1)
    result = freshner.check(model, [Document(d.text.lower()) for d in news(1500, seed=7)], jobs=1)
    assert (result.verdict, result.latest.names) == ("drifted", 0)
    assert "has failed on it" in result.latest.notes[0]
    assert (result.latest.new_name_rate, result.refreshable) == (None, False)


def test_a_model_does_not_vouch_for_text_that_it_has_read(reference_model, news):
    period = freshner.check(reference_model, news(240), jobs=1).latest
    assert (period.already_read, period.estimated_f1) == (True, None)


def test_it_knows_text_that_it_has_read_though_the_reference_kept_none_of_it(news, monkeypatch):
    text = [Document(document.text) for document in news(150, seed=3)]
    model = freshner.train(news(40), dev=news(10, seed=1), text=text, jobs=1)
    monkeypatch.setattr("freshner.workflows.check.verdict.is_within", lambda *sides: False)
    assert freshner.check(model, text, jobs=1).latest.already_read
    assert not freshner.check(model, news(150, seed=4), jobs=1).latest.already_read


def test_a_given_reference_has_not_been_read(reference_model, same):
    period = freshner.check(reference_model, same, reference=same, jobs=1).latest
    assert not period.already_read
    assert period.estimated_f1 > 0.9


def test_of_groups_side_by_side_the_worst_gives_the_verdict(reference_model, same, later):
    text = [
        Document(document.text, date="2021", meta={"desk": desk})
        for desk, own in (("abroad", later), ("home", same))
        for document in own
    ]
    result = freshner.check(reference_model, text, by="field:desk", jobs=1)
    assert verdicts(result) == {"abroad": "aged", "home": "fresh"}
    assert (result.verdict, result.period) == ("aged", "abroad")


def test_a_lone_period_is_named_by_its_own_dates(reference_model, news):
    result = freshner.check(reference_model, news(8, seed=3, years=(1908, 1942)), jobs=1)
    assert result.latest.period == "1908-03-01 to 1942-03-01"


def test_a_tag_only_model_needs_a_reference_and_then_estimates(reference_model, both, same, later):
    shared = reference_model.tag_only()
    with pytest.raises(InputError, match="`reference=`"):
        freshner.check(shared, later)
    result = freshner.check(shared, later, reference=bare(same))
    assert result.latest.estimated_f1 == both.latest.estimated_f1
    assert (result.refreshable, both.refreshable) == (False, True)


def test_predictions_give_drift_but_no_f1(news, same, later):
    result = freshner.check(None, same + later, by="year", reference=news(240))
    assert verdicts(result) == {"2005": "fresh", "2021": "drifted"}
    assert (result.latest.estimated_f1, result.baseline_f1) == (None, None)
    assert result.latest.names == 160 * 4 * 2


def test_predictions_need_spans_on_both_sides_and_a_reference(same):
    for text, reference in ((bare(same), same), (same, bare(same)), (same, None)):
        with pytest.raises(InputError, match="predictions"):
            freshner.check(None, text, reference=reference)


@pytest.mark.parametrize("id_", ["a", None])
def test_gold_may_be_a_sentence_of_the_predictions(marked, same, id_):
    text = [marked("[Ana PER] left. [Rui PER] met [Eva ORG].", id=id_)]
    meta = {"suggested": "random"} | ({"excerpt_of": id_} if id_ else {})
    gold = [marked("[Rui PER] met [Eva PER].", meta=meta)]
    assert freshner.check(None, text, reference=same, gold=gold).latest.estimated_f1 == 1 / 2
    with pytest.raises(InputError, match="not among the predictions"):
        freshner.check(None, text, reference=same, gold=[marked("[Ivo PER] left.")])


def test_new_and_wavering_names_are_listed_with_counts_and_examples(marked):
    text = marked(
        "[Ana PER] saw [Faro LOC]. [Faro ORG] won. [Faro ORG] lost. [Faro LOC] is hot. "
        "[Rui PER] is in [Faro LOC]. [Ana PER] left."
    )
    period = freshner.check(None, [text], reference=[marked("[Ana PER] came.")]).latest
    assert [(n.name, n.label, n.count) for n in period.new_names] == [
        ("Faro", "LOC", 5),
        ("Rui", "PER", 1),
    ]
    assert period.new_name_rate == 6 / 8
    (suspect,) = period.suspect_names
    assert (suspect.name, suspect.reason, suspect.labels) == (
        "Faro",
        "wavers",
        {"LOC": 3, "ORG": 2},
    )
    assert suspect.example.startswith("Ana saw Faro.")


def test_the_lists_are_of_entities_and_a_new_spelling_is_not_a_new_one(marked):
    text = marked(
        "[Rui Costa PER] came. [RUI COSTA ORG] won. [Rui Costa's ORG] cup. [ANA PER], [Ana PER]"
    )
    period = freshner.check(None, [text], reference=[marked("[Ana PER] came.")]).latest
    assert [(n.name, n.count, len(n.spellings)) for n in period.new_names] == [("Rui Costa", 3, 3)]


@pytest.fixture(scope="module")
def ruler(tmp_path_factory, same, later):
    """A spaCy model that knows every name of `same`, and half of those of `later`."""
    spacy = pytest.importorskip("spacy")
    nlp, folder = spacy.blank("en"), tmp_path_factory.mktemp("ruler")
    names = [span for document in same + later[::2] for span in document.spans]
    nlp.add_pipe("entity_ruler").add_patterns(
        [{"label": s.label, "pattern": s.text} for s in names]
    )
    nlp.to_disk(folder)
    return freshner.load(f"spacy:{folder}")


def test_a_spacy_model_ages_against_a_labelled_reference(ruler, same, later):
    unmeasured = freshner.check(ruler, bare(later), reference=bare(same))
    assert (unmeasured.verdict, unmeasured.latest.estimated_f1) == ("drifted", None)
    measured = freshner.check(ruler, bare(later), reference=same, gold=later[:40])
    assert measured.verdict == "aged"
    assert measured.latest.estimated_f1 == pytest.approx(2 / 3, abs=0.02)  # It knows half.
    assert len(freshner.suggest(ruler, later, 5)) == 5


def test_a_label_that_the_gold_was_not_given_is_no_ageing(ruler, same):
    gold = [replace(d, spans=[s for s in d.spans if s.label == "PER"]) for d in same[:40]]
    result = freshner.check(ruler, bare(same), reference=same, gold=gold)
    assert (result.verdict, result.latest.estimated_f1) == ("fresh", 1)
    assert any("leaves out LOC, ORG" in note for note in result.notes)


def test_little_gold_says_how_large_a_fall_it_would_miss(ruler, same):
    gold = same[:3]
    period = freshner.check(ruler, bare(same), reference=same, gold=gold).latest
    points = 100 * 2 / sum(len(document.spans) for document in gold)
    assert f"more than {points:.0f} points" in period.notes[0]


@pytest.mark.parametrize(("random", "cause"), [(True, "uncorrected"), (False, "doubts it")])
def test_a_reference_of_suggestions_must_be_fair_and_corrected(ruler, same, random, cause):
    reference = bare(same) + freshner.suggest(ruler, same, 30, random=random)
    with pytest.raises(InputError, match=cause):
        freshner.check(ruler, bare(same), reference=reference)


def test_a_reference_is_tagged_once_for_all_runs(reference_model, same, later, monkeypatch):
    first, read = freshner.check(reference_model, later, reference=same), []
    tag = WindowTagger.tag
    monkeypatch.setattr(
        WindowTagger,
        "tag",
        lambda self, batch, *a, **k: read.extend(batch) or tag(self, batch, *a, **k),
    )
    assert freshner.check(reference_model, later, reference=same) == first
    assert {d.text for d in read} == {d.text for d in later}
