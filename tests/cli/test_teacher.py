import resource
from dataclasses import replace

import pytest

import freshner
from freshner.cli import bars


@pytest.fixture
def text(here, news):
    freshner.convert([replace(d, spans=None) for d in news(40, seed=3)], "text.jsonl")


def test_from_raw_text_to_a_checked_model(run, text):
    trained = run(
        "train --text text.jsonl --teacher model --teacher-words 900 --map PER=Who -o new"
    )
    assert "agreement with the teacher" in " ".join(trained.err.split())
    info = run("info new --json").json
    assert (info["labels"], info["teacher"]["used"]) == (["LOC", "ORG", "Who"], True)
    assert "agreement" in run("info new").out
    check = run("check new gold.jsonl --teacher model -o report --json").json
    assert {period["estimated_by"] for period in check["periods"]} == {"teacher"}
    assert "Teacher:" in run("refresh new gold.jsonl --teacher model -o newer").err


def test_a_disk_without_room_shows_before_the_teacher_reads(start, text, checkpoints):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    process = start("train --text text.jsonl --teacher model -o new", preexec_fn=small_disk)
    assert b"Make room" in process.communicate()[1]
    assert (process.returncode, checkpoints.exists()) == (2, False)


def test_the_time_left_goes_by_the_pace_of_this_run(monkeypatch):
    monkeypatch.setattr(bars.time, "monotonic", lambda: now)
    now = 0
    step = bars._Step("Asking the teacher", 1000, "")
    step.advance(400)  # Kept from an earlier run.
    now = 60
    step.advance(100)
    assert step.status() == "50%, 5 min left"
