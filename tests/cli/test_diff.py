import json

import pytest

import freshner

PROOF = "note.txt --gold test.jsonl --tolerance 0.05"


@pytest.fixture(autouse=True)
def _poor(here, news, marked):
    freshner.train(
        [marked("[Ana PER] left [Faro LOC] for [Acme ORG].")], method="lookup", jobs=1
    ).save("poor")
    freshner.convert([*news(30, seed=7), marked("[Rain PER] fell.")], "test.jsonl")


def test_the_gate_fails_after_the_result_unless_b_is_proved_no_worse(run):
    passed = run(f"diff poor model {PROOF}")
    assert (passed.status, "B is no worse" in passed.out) == (0, True)
    failed = run(f"diff model poor {PROOF} --json")
    assert (failed.status, json.loads(failed.out)["no_worse"]) == (3, False)
    assert "seems to lose 5 points" in run(f"diff model poor {PROOF}").out


def test_the_models_change_places_only_on_a_proof(run, here, contents):
    def stored():
        return [(contents(here / m), contents(here / f"{m}.training")) for m in ("poor", "model")]

    before = stored()
    assert run(f"diff model poor {PROOF} --swap").status == 3
    assert stored() == before
    assert run(f"diff poor model {PROOF} --swap").status == 0
    assert stored() == before[::-1]
    assert (here / "poor.training").stat().st_mode & 0o077 == 0


def test_a_model_without_training_data_is_swapped_too(run, here):
    freshner.load("poor").tag_only().save("bare")
    assert run(f"diff bare model {PROOF} --swap").status == 0
    assert [(here / f"{m}.training").exists() for m in ("bare", "model")] == [True, False]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("poor model note.txt", "--tolerance 0.02"),
        (f"model ./model {PROOF}", "both models"),
        (f"spacy:absent model {PROOF}", "two freshner models"),
        (f"poor model {PROOF}", "also holds notes.txt"),
    ],
)
def test_a_swap_that_is_not_safe_is_refused(run, here, line, message):
    (here / "poor" / "notes.txt").write_text("Mine.")
    outcome = run(f"diff {line} --swap")
    assert (outcome.status, message in outcome.err) == (2, True)


@pytest.mark.parametrize("line", ["diff poor model note.txt --gold", "eval model"])
def test_gold_with_other_labels_is_pointed_to_map(run, marked, line):
    freshner.convert([marked("[Zed PERSON] sailed home.")], "other.jsonl")
    assert "with --map" in run(f"{line} other.jsonl").err
