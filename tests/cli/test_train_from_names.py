from pathlib import Path

import pytest


def test_lists_and_text_give_a_model_that_tags_and_is_not_validated(run):
    Path("a.txt").write_text("Bodega\n")
    Path("b.txt").write_text("Vigo\n")
    trained = run("train --names LOC=a.txt --names LOC=b.txt --text note.txt --set step=500 -o new")
    assert "Names in the lists: LOC 2." in trained.err
    assert "Wrote new. It is not validated." in trained.err
    assert "not validated" in run("info new").out
    assert run("info new --json").json["method"] == "cotrain"
    (record,) = run("tag new -", "we left Vigo for Bodega").records
    assert [span["text"] for span in record["spans"]] == ["Vigo", "Bodega"]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("", "nothing to learn from"),
        ("--names note.txt", "takes LABEL=FILE"),
        ("--names PER=nobody.txt --text note.txt", "nobody.txt"),
        ("--names PER=note.txt", "Give --text"),
    ],
)
def test_wrong_lists_are_refused_and_no_model_is_written(run, arguments, problem):
    outcome = run(f"train {arguments} -o new")
    assert (outcome.status, Path("new").exists()) == (2, False)
    assert problem in outcome.err


def test_a_selection_applies_to_the_text_when_that_is_the_only_input(run, here, news):
    (here / "people.txt").write_text("\n".join(s.text for d in news(20, seed=2) for s in d.spans))
    command = "train --names PER=people.txt --text gold.jsonl --method lookup -o new --json"
    assert run(f"{command} --since 2004").json["text"]["documents"] == 5
