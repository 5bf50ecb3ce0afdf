"""The files in `cases/`, each through the command line."""

import json
import re
from functools import reduce
from pathlib import Path

import pytest
from typer.testing import CliRunner

from freshner.cli import app
from freshner.cli.flags import respelled
from freshner.errors import InputError

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "cases.json").read_bytes())


def cases_with(key):
    chosen = [case for case in CASES if key in case]
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case["name"])


@pytest.fixture
def run(case, tmp_path, monkeypatch):
    monkeypatch.chdir(FOLDER)
    arguments = [str(tmp_path / "out.jsonl") if word == "OUT" else word for word in case["args"]]
    return lambda: CliRunner().invoke(app, arguments, catch_exceptions=False)


def spaced_evenly(names):
    return names and [[" ".join(re.split(r"\s+", text)), label] for text, label in names]


@cases_with("documents")
def test_a_file_gives_its_documents(case, run, tmp_path):
    assert run().exit_code == 0
    records = map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())
    for expected, record in zip(case["documents"], records, strict=True):
        text, spans = record["text"], record.get("spans")
        names = spans and [[text[span["start"] : span["end"]], span["label"]] for span in spans]
        assert spaced_evenly(names) == spaced_evenly(expected["names"])
        assert expected.get("contains", "") in text
        if "date" in expected:
            assert re.fullmatch(rf"{expected['date']}(H[12])?", record["date"])


@cases_with("scores")
def test_predictions_get_their_scores(case, run):
    report = json.loads(run().stdout)
    scores = {key: reduce(dict.get, key.split("."), report) for key in case["scores"]}
    assert scores == pytest.approx(case["scores"], abs=0.0005)


@cases_with("error")
def test_a_bad_file_is_refused_and_nothing_is_written(case, run, tmp_path):
    with pytest.raises(InputError) as refusal:
        run()
    assert [part for part in case["error"] if part not in respelled(str(refusal.value))] == []
    assert list(tmp_path.iterdir()) == []
