"""Every command that writes keeps what is the user's."""

import pytest

COMMANDS = [
    ("tag model note.txt -o {}/", "note.jsonl"),
    ("tag model note.txt -o {}/a.conll", "a.conll"),
    ("convert gold.jsonl -o {}/a.json", "a.json"),
    ("suggest model note.txt -n 1 -o {}/a.xlsx", "a.xlsx"),
    ("study gold.jsonl --by 2y --method lookup -o {}", "cells.csv"),
]


@pytest.mark.parametrize(("line", "name"), COMMANDS)
def test_a_corrected_output_is_replaced_only_by_force_and_keeps_its_mode(
    run, here, contents, monkeypatch, line, name
):
    monkeypatch.setenv("HOME", str(here / "home"))
    line, file = line.format("~/out"), here / "home" / "out" / name
    assert [run(line).status, run(line).status] == [0, 0]
    written = file.read_bytes()
    file.write_text("corrected")
    file.chmod(0o640)
    before = contents(here)
    refused = run(line)
    assert (refused.status, contents(here)) == (2, before)
    assert f"{name}: has changed" in refused.err
    assert run(f"{line} --force").status == 0
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (written, 0o640)
    assert contents(here).keys() == before.keys()


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("check model gold.jsonl", "report.html"),
        ("study gold.jsonl --by year", "figures/matrix.pdf"),
        ("demo", "addresses.jsonl"),
        ("demo", "check/report.json"),
        ("demo", "demo-model/manifest.json"),
        ("suggest model note.txt", ""),
    ],
)
def test_a_file_of_the_users_is_refused_before_the_work(run, here, monkeypatch, line, name):
    monkeypatch.setattr(f"freshner.{line.split()[0]}", lambda *_, **__: pytest.fail("It began."))
    (file := here / "out" / name).parent.mkdir(parents=True, exist_ok=True)
    file.write_text("mine")
    outcome = run(f"{line} -o out")
    assert (outcome.status, "no record" in outcome.err, file.read_text()) == (2, True, "mine")
