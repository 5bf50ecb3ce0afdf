import pytest

import freshner
from freshner.scoring.scores import paired_gain


@pytest.fixture
def harem(marked):
    return lambda gold, found: freshner.score(marked(gold), marked(found), metric="harem")


@pytest.mark.parametrize(
    ("found", "credit"),
    [
        ("o [Banco de Portugal ORG] caiu", 1),
        ("o Banco de [Portugal ORG] caiu", 0.5 * 1 / 3),
        ("[o Banco de Portugal ORG] caiu", 0.5 * 3 / 4),
        ("o Banco [de Portugal caiu ORG]", 0.5 * 2 / 4),
        ("o [Banco de Portugal LOC] caiu", 0),
    ],
)
def test_wrong_boundaries_earn_half_the_share_of_tokens_in_common(harem, found, credit):
    assert harem("o [Banco de Portugal ORG] caiu", found).f1 == pytest.approx(credit)


@pytest.mark.parametrize(
    ("gold", "found", "credit"),
    [
        # The first is an example of HAREM's own documentation.
        ("[Instituto D.Francisco Gomes X]", "Instituto [D.Francisco Gomes X]", 0.375),
        ("[Acme Lda. X] caiu", "[Acme Lda X]. caiu", 1),
        ("«[Os Maias X]»", "[«Os Maias» X]", 1),
        ("[Faro, Portugal X]", "[Faro X], Portugal", 0.5 * 1 / 2),
        ("[Trás-os-Montes Sul X]", "Trás-os-Montes [Sul X]", 0.5 * 1 / 4),
        ("[Expo 98 X]", "[Expo X] 98", 0.5 * 1 / 3),
        ("[Audi A4 X]", "[Audi X] A4", 0.5 * 1 / 3),
        ("[Portugal X]", "[Portu X]gal", 0.5 * 1 / 2),
        ("[Acme, X] Faro", "Acme[, Faro X]", 0),
        ("um [€ X]", "um [€ X]", 1),
    ],
)
def test_atoms_are_runs_of_letters_and_single_digits(harem, gold, found, credit):
    assert harem(gold, found).f1 == pytest.approx(credit)


def test_each_piece_of_a_split_name_earns_its_part(harem):
    scores = harem("[Banco de Portugal ORG]", "[Banco ORG] de [Portugal ORG]")
    assert (scores.recall, scores.precision) == pytest.approx((1 / 3, 1 / 6))


def test_identification_ignores_labels_and_the_relative_score_ignores_misses(harem):
    scores = harem("[Ana PER] [Faro LOC] [Rui PER] Sol", "[Ana PER] [Faro ORG] Rui [Sol ORG]")
    found = scores.f1, scores.identification.f1, scores.relative.f1
    assert found == pytest.approx((1 / 3, 2 / 3, 1 / 2))


@pytest.mark.parametrize(("label", "f1"), [("LOC", 1), ("ORG", 1), ("PER", 0)])
def test_a_vague_label_accepts_either_reading(harem, label, f1):
    assert harem("[Portugal LOC|ORG]", f"[Portugal {label}]").f1 == f1


def test_clean_accuracy_leaves_out_predictions_that_are_no_name(marked):
    gold = marked("[Ana Lima PER] saw [Faro LOC] on Monday")
    scores = freshner.score(gold, marked("[Ana PER] Lima saw [Faro ORG] on [Monday PER]"))
    assert (scores.accuracy, scores.clean_accuracy) == pytest.approx((1 / 3, 1 / 2))
    assert freshner.score(gold, marked(gold.text)).accuracy is None


def test_a_paired_gain_shows_what_two_separate_intervals_hide(marked):
    right, wrong = marked("[Ana PER]"), marked("[Ana LOC]")
    gold, before, after = [right] * 100, *([right] * n + [wrong] * (100 - n) for n in (50, 58))
    gain = paired_gain(gold, before, after)
    assert gain.f1 == pytest.approx(0.08)
    assert gain.interval[0] > 0
    assert freshner.score(gold, before).f1_interval[1] > freshner.score(gold, after).f1_interval[0]
