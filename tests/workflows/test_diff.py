import pytest
from hypothesis import given
from hypothesis import strategies as st

import freshner
from freshner import Document, InputError, Span
from freshner.workflows.diff.changes import Changes

TEXT = [
    Document("Ana saw Faro and New York with Rui."),
    Document("Eva left Faro.\nIvo met Eva."),
    Document("Ivo stayed."),
]


@pytest.fixture(scope="module")
def models(marked):
    lessons = (
        "[Ana PER], [Rui PER], [Faro PER], [York LOC].",
        "[Ana PER], [Eva PER], [Ivo PER], [Faro LOC], [New York LOC].",
    )
    return [freshner.train([marked(text)], method="lookup", jobs=1) for text in lessons]


def rows(changes):
    return [(c.name, c.old_label, c.new_label, c.old_name, c.count) for c in changes]


def test_each_kind_of_change_is_counted_by_name(models):
    result = freshner.diff(*models, iter([*TEXT, Document("Ivo left.")]))
    assert rows(result.gained) == [("Ivo", None, "PER", None, 3), ("Eva", None, "PER", None, 2)]
    assert rows(result.lost) == [("Rui", "PER", None, None, 1)]
    assert rows(result.relabelled) == [("Faro", "PER", "LOC", None, 2)]
    assert rows(result.resized) == [("New York", "LOC", "LOC", "York", 1)]
    assert result.gained[0].examples == ("Eva left Faro. Ivo met Eva.", "Ivo stayed.")
    assert result.to_frame()["count"].sum() == 9
    assert result.gain is None


def test_the_spellings_of_an_entity_are_one_change(marked):
    changes, gained = (
        Changes(),
        marked("[Ana Lima PER], [ANA LIMA PER], [Ana Lima PER], [Lima PER]"),
    )
    changes.add(gained.text, (), gained.spans)
    (change,) = changes.most_frequent("gained", 10)
    assert (change.name, change.count) == ("Ana Lima", 4)
    assert {s.text: s.mentions for s in change.spellings} == {
        "Ana Lima": 2,
        "ANA LIMA": 1,
        "Lima": 1,
    }


def test_top_shortens_the_lists_and_not_the_totals(models):
    result = freshner.diff(*models, TEXT, top=1)
    assert len(result.gained) == 1
    assert result.mentions == {
        "unchanged": 1,
        "gained": 4,
        "lost": 1,
        "relabelled": 2,
        "resized": 1,
    }


def test_a_model_does_not_differ_from_itself(models):
    result = freshner.diff(models[0], models[0], TEXT)
    assert (result.mentions["unchanged"], sum(result.mentions.values())) == (5, 5)
    assert result.to_frame().empty


def test_gold_gives_both_scores_and_the_paired_gain(models, marked):
    gold = [marked(f"[Ana PER] met [Eva PER] and [Zoe PER] {'again ' * n}") for n in range(6)]
    result = freshner.diff(*models, TEXT, gold=gold)
    assert (result.before.f1, result.after.f1) == pytest.approx((2 / 4, 4 / 5))
    assert (result.gain.f1, *result.gain.interval) == pytest.approx((0.3, 0.3, 0.3))


def test_gold_that_either_model_wrote_or_was_taught_is_refused(models, marked):
    for model in models:
        with pytest.raises(InputError, match="own predictions"):
            freshner.diff(*models, TEXT, gold=list(model.pipe(TEXT)))
    taught = [marked("[Ana PER], [Rui PER], [Faro PER], [York LOC].")]
    for pair in (models, models[::-1]):
        with pytest.raises(InputError, match="was taught"):
            freshner.diff(*pair, TEXT, gold=taught)


@pytest.fixture(scope="module")
def sample(marked):
    """Gold of 100 documents. Only A knows Rui, only B knows Eva, and neither knows Zoe."""

    def sample(rui, eva):
        names = ["Rui"] * rui + ["Eva"] * eva + ["Zoe"] * (100 - rui - eva)
        return [marked(f"[Ana PER] met [{name} PER] {n} times.") for n, name in enumerate(names)]

    return sample


@pytest.mark.parametrize(
    ("rui", "eva", "tolerance", "proved"),
    # The change in F1 is about (eva - rui) / 240, give or take sqrt(eva + rui) / 120.
    [(1, 1, 0.02, True), (30, 30, 0.02, False), (30, 30, 0.1, True), (40, 0, 0.1, False)],
)
def test_no_worse_needs_the_whole_interval_within_the_tolerance(
    models, sample, rui, eva, tolerance, proved
):
    result = freshner.diff(*models, TEXT, gold=sample(rui, eva), labels="PER", tolerance=tolerance)
    assert result.no_worse is proved


@pytest.mark.parametrize(("documents", "tolerance"), [(100, 0.01), (29, 0.5)])
def test_agreeing_on_little_gold_proves_nothing(models, sample, documents, tolerance):
    with pytest.raises(InputError, match="needs at least"):
        freshner.diff(
            *models, TEXT, gold=sample(0, 0)[:documents], labels="PER", tolerance=tolerance
        )


def test_a_label_that_the_gold_lacks_is_warned_of_and_can_be_left_out(models, marked, caplog):
    gold = [marked("[Ana PER] met [Zoe PER] in York.")]
    assert freshner.diff(*models, TEXT, gold=gold).gain.f1 == pytest.approx(2 / 3 - 2 / 4)
    assert "`labels=['PER']`." in caplog.text
    assert freshner.diff(*models, TEXT, gold=gold, labels=["PER"]).gain.f1 == 0
    with pytest.raises(InputError, match="has no LOC"):
        freshner.diff(*models, TEXT, gold=gold, labels="PER,LOC")


def test_no_proof_rests_on_a_label_that_a_or_the_gold_lacks(models, sample, marked):
    gold = sample(1, 1)
    with pytest.raises(InputError, match="not all have LOC, so"):
        freshner.diff(*models, TEXT, gold=gold, tolerance=0.1)
    gold.append(marked("[Acme ORG] grew."))
    with pytest.raises(InputError, match="not all have ORG, so"):
        freshner.diff(*models, TEXT, gold=gold, labels="PER,ORG", tolerance=0.1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tolerance": 0.02}, "`gold=`"),
        ({"labels": "PER"}, "`gold=`"),
        ({"tolerance": 2, "gold": TEXT}, "share of F1"),
    ],
)
def test_options_that_cannot_apply_are_refused(models, options, cause):
    with pytest.raises(InputError, match=cause):
        freshner.diff(*models, TEXT, **options)


@st.composite
def spans(draw):
    cuts = sorted(draw(st.sets(st.integers(0, 8))))
    labels = [draw(st.sampled_from(["A", "B", None])) for _ in cuts]
    return [Span(a, b, own, "x") for a, b, own in zip(cuts, cuts[1:], labels, strict=False) if own]


@given(spans(), spans())
def test_every_name_of_both_sides_is_accounted_for_once(before, after):
    changes = Changes(most=1)
    changes.add("x" * 8, before, after)
    totals = changes.totals
    paired = totals["unchanged"] + totals["relabelled"] + totals["resized"]
    assert totals["unchanged"] == len(set(before) & set(after))
    assert (paired + totals["lost"], paired + totals["gained"]) == (len(before), len(after))
