import random
from dataclasses import replace

import numpy as np
import pytest

import freshner
from freshner import Document, InputError
from freshner.data.splits import count_tokens
from freshner.workflows.study.design import Design

YEARS = range(2001, 2006)


def lookup(documents, by="year", **options):
    return freshner.study(documents, by=by, method="lookup", **{"jobs": 1, **options})


def redated(documents, old, new):
    return [replace(d, date=new) if d.date.first.year == old else d for d in documents]


@pytest.fixture(scope="module")
def turnover(marked):
    """Every document names its year's ten people, and each year one of the ten is replaced."""
    return [
        marked(
            " ".join(f"We met [P{n} PER] on day {year}{day}." for n in range(year, year + 10)),
            date=str(year),
        )
        for year in YEARS
        for day in range(5)
    ]


@pytest.fixture(scope="module")
def aged(turnover):
    return lookup(turnover)


def test_each_cell_scores_one_periods_tagger_on_anothers_text(aged):
    assert aged.periods == tuple(map(str, YEARS))
    assert len(aged.cells) == 25
    for cell in aged.cells:
        known = 10 - abs(cell.gap)
        assert cell.gap == int(cell.test) - int(cell.train)
        assert (cell.f1, cell.accuracy) == pytest.approx((2 * known / (10 + known), 1))
        assert cell.type_overlap == pytest.approx(known / (20 - known))
        assert cell.context_overlap == 1


def test_a_steady_turnover_of_names_decays(aged):
    assert aged.verdict == "decays"
    assert aged.decay.per_year == pytest.approx(-0.06, abs=0.005)
    assert {(c.x, c.y): c.r for c in aged.correlations}["gap", "f1"] < -0.99
    assert [own.distinct_names for own in aged.per_period] == [{"PER": 10}] * 5


def test_shuffled_dates_decay_at_most_once_in_20_seeds(marked):
    draw = random.Random(0)
    documents = [
        marked(
            " ".join(f"[P{3 * year + draw.randrange(12)} PER] left." for _ in range(4)),
            date=str(year),
        )
        for year in range(2001, 2005)
        for _ in range(8)
    ]
    verdicts = []
    for seed in range(20):
        dates = random.Random(seed).sample([d.date for d in documents], len(documents))
        dealt = [replace(d, date=date) for d, date in zip(documents, dates, strict=True)]
        verdicts.append(lookup(dealt, seed=seed).verdict)
    assert lookup(documents).verdict == "decays"
    assert verdicts.count("decays") <= 1


def test_a_period_too_small_for_cbdf_gives_none_and_says_what_is_needed(aged):
    assert np.isnan(aged.matrix("cbdf")).all()
    assert "needs 2,000 words" in aged.notes[-1]


def test_every_tagger_learns_from_as_many_tokens_and_none_of_its_test_documents(news):
    design = Design.of(news(60, years=(2001, 2001, 2002)), None, "year", "exact", 0)
    for fold in design.folds:
        for period, training in fold.training.items():
            assert count_tokens(training) == design.labelled_tokens
            assert {d.id for d in training}.isdisjoint(d.id for d in fold.test[period])
    for period, documents in design.periods.items():
        assert sorted(d.id for d in design.tested(period)) == sorted(d.id for d in documents)


def test_labelled_sentences_are_cut_out_of_the_unlabeled_text(news):
    labelled = news(20, years=(2001, 2002))
    text = [Document(f"{d.text} Item {d.id} ends here.", date=d.date) for d in labelled]
    design = Design.of(labelled, text, "year", "exact", 0)
    left = [document.text for own in design.text.values() for document in own]
    assert len(left) == 20
    assert all(own.startswith("Item") and own.count(".") <= 1 for own in left)
    assert {count_tokens(own) for own in design.text.values()} == {design.text_tokens}


def test_a_repeated_document_counts_once(turnover):
    result = lookup([*turnover, replace(turnover[0], text=turnover[0].text + "\n")])
    assert result.per_period[0].documents == 5
    assert "repeats another's: 1 of" in result.notes[0]


def test_an_empty_and_a_tiny_period_are_named_and_the_gaps_allow_for_them(turnover):
    result = lookup(redated(turnover, 2004, "2009")[4:])
    assert result.periods == ("2002", "2003", "2005", "2009")
    assert result.matrix("gap")[0].tolist() == [0, 1, 3, 7]
    assert "two or more documents: 2001" in result.notes[0]
    assert "between 2003 and 2005" in result.notes[1]


def test_a_period_whose_text_lies_at_one_end_is_named(turnover):
    uneven = redated(redated(turnover, 2005, "2007"), 2004, "2005")
    assert not any("one end" in note for note in lookup(turnover[:20], by="2y").notes)
    assert any("text of 2007-2009 lies toward one end" in n for n in lookup(uneven, by="3y").notes)


def test_three_periods_give_no_verdict_and_no_correlation(turnover):
    result = lookup(turnover[:15])
    assert (result.verdict, result.decay.interval, result.correlations) == (
        "inconclusive",
        None,
        (),
    )


def test_a_field_may_name_the_periods(turnover):
    eras = [
        replace(d, meta={"era": "old" if d.date.first.year < 2003 else "new"}) for d in turnover
    ]
    result = lookup(eras, by="field:era")
    assert result.periods == ("old", "new")
    assert result.years == pytest.approx(2.5, abs=0.01)


def test_groups_that_run_side_by_side_are_not_periods(turnover):
    desks = [replace(d, meta={"desk": "ab"[number % 2]}) for number, d in enumerate(turnover)]
    with pytest.raises(InputError, match=r"much the same time.*`where=`"):
        lookup(desks, by="field:desk")


def test_a_label_that_a_period_lacks_is_named_and_can_be_left_out(turnover, marked):
    documents = [*turnover, marked("Rain in [Faro LOC].", date="2001")]
    assert any("no LOC in 2001, 2002" in note for note in lookup(documents).notes)
    assert "labels:PER|" in lookup(documents, labels="PER").signature


def test_a_vague_label_is_learned_as_its_first_reading(turnover):
    vague = [
        replace(d, spans=[freshner.Span(s.start, s.end, "PER|ORG") for s in d.spans])
        for d in turnover[:10]
    ]
    result = lookup(vague, metric="harem")
    assert result.per_period[0].distinct_names == {"ORG": 0, "PER": 10}
    assert result.cells[0].f1 == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "decade"}, r"gives 1 period.*shorter periods"),
        ({"by": "fortnight"}, "is not a period"),
        ({"by": "field:desk"}, "has no field 'desk'"),
        ({"labels": "LOC"}, "takes some of: PER"),
        ({"text": [Document("Rain fell.", date="2001")]}, "nothing from 2002, 2003"),
        ({"text": [Document("Rain fell.")]}, "has no date"),
    ],
)
def test_what_cannot_be_studied_is_refused_with_the_way_out(turnover, options, message):
    with pytest.raises(InputError, match=message):
        lookup(turnover, **options)


def test_undated_documents_are_counted_in_the_error(turnover):
    with pytest.raises(InputError, match=r"^line 0: .* 5 of the 25 documents.*`date_field=`"):
        lookup([replace(d, place=f"line {n}") for n, d in enumerate(redated(turnover, 2001, None))])


@pytest.mark.parametrize("method", ["crf", "svm", "cotrain"])
def test_a_tagger_that_reads_context_beats_the_lookup_of_its_seeds(news, method):
    result = freshner.study(news(40, years=(2001, 2002)), by="year", method=method, jobs=1)
    assert (result.matrix() > 0.5).all()
    assert all(own.lookup_f1 < 0.1 for own in result.per_period)


def test_the_result_is_the_same_for_any_number_of_threads(news):
    one, two = (freshner.study(news(16, years=(2001, 2002)), by="year", jobs=n) for n in (1, 2))
    assert one == two


def test_labels_and_text_are_varied_apart(turnover):
    text = [Document(f"Then P{year} spoke of day {year}.", date=str(year)) for year in YEARS]
    result = lookup(turnover, text=text)
    own = {(cell.train, cell.test): cell.f1 for cell in result.cells}
    assert {(c.train, c.text) for c in result.mixed_cells} >= {("2001", "2005"), ("2005", "2001")}
    assert all(cell.f1 == own[cell.train, cell.test] for cell in result.mixed_cells)
    assert result.freshness.fresh_text.f1 == result.freshness.more_text.f1 == 0
    assert result.freshness.fresh_labels.f1 == pytest.approx(1 - 12 / 16)
    assert result.cells[0].found_type_overlap == pytest.approx(1 / 10)
