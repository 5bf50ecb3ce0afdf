import re

import pytest

import freshner
from freshner.cli import app, bars

COMMANDS = [command.name for command in app.registered_commands]


def test_the_version_is_the_packages(run):
    assert run("--version").out == f"freshner {freshner.__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_takes_quiet(run, command):
    outcome = run(f"{command} -h")
    assert outcome.status == 0
    assert "--quiet" in outcome.out
    assert not re.search(r"\.\.\.[]}]", outcome.out)


def test_the_help_lists_each_command_once_under_its_task(run):
    shown = run("--help").out
    assert re.findall(r"^  (\w+)  ", shown, re.MULTILINE) == COMMANDS
    assert re.search(r"^Keep it fresh:\n  check ", shown, re.MULTILINE)


def test_the_reading_options_stand_apart_from_a_commands_own(run):
    own, reading = run("tag --help").out.split("Reading the input:")
    assert ("--fixes" in own, "--encoding" in own, "--encoding" in reading) == (True, False, True)
    assert "<str>" not in own


@pytest.mark.parametrize("line", ["--help", "tag --help", "convert gold.jsonl -o out.csv"])
def test_help_and_convert_import_no_slow_library(start, line):
    process = start(line, {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\S+)\n", process.communicate()[1].decode()))
    assert process.returncode == 0
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "sklearn", "matplotlib", "pandas", "rich.markdown"}


@pytest.mark.parametrize(("typed", "offer"), [("con", "convert"), ("tag --qu", "--quiet")])
def test_the_shell_completes_commands_and_options(run, monkeypatch, typed, offer):
    monkeypatch.setenv("_FRESHNER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"freshner {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run("").out.split() == [offer]


@pytest.mark.parametrize("line", ["-q tag model note.txt -o a", "tag model note.txt -o a --quiet"])
def test_quiet_hides_notes_and_progress_for_one_run(run, monkeypatch, line):
    monkeypatch.setattr(bars, "_WORTH_A_LINE", 0)
    assert run(line).err == ""
    loud = run("tag model note.txt -o a").err
    assert "Tagging: 36 characters" in loud
    assert "Wrote 1 document to a." in loud


def test_quiet_keeps_warnings_and_errors(run):
    assert run("-q tag model - --date-field day", stdin='{"text": "a"}').err.startswith("Warning: ")
    assert run("-q tag model absent.txt").err.startswith("Error: absent.txt")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("tagg", "tagg"),
        ("tag model", "INPUT"),
        ("tag model absent.txt -o out", "absent.txt"),
        ("tag absent note.txt -o out/", "absent"),
        ("tag note.txt model", "note.txt: is not a model"),
        ("tag model note.txt --jobs 0", "--jobs"),
        ("tag model note.txt --to pdf -o out/", "--to takes"),
        ("tag model note.txt --from pdf", "--from takes"),
        ("tag model note.txt --encoding morse", "--encoding"),
        ("tag model gold.jsonl --where sport", "KEY=VALUE"),
        ("tag model gold.jsonl --since soon", "soon"),
        ("tag model gold.jsonl --since 2050 -o out/", "selects no document"),
        ("tag model note.txt -o note.txt/", "note.txt: is a file"),
        ("tag model note.txt -o ''", "empty string"),
        ("convert note.txt -o ''", "empty string"),
        ("train gold.jsonl -o ''", "current folder"),
        ("tag model note.txt --fixes absent.csv", "absent.csv"),
        ("tag hf: note.txt", "hf:NAME"),
        ("tag model -", "standard input: is empty"),
        ("eval model note.txt", "unlabeled"),
        ("eval model gold.jsonl --metric best", "exact"),
        ("eval model gold.jsonl --labels PERSON", "LOC, ORG, PER"),
        ("score gold.jsonl note.txt", "no `spans`"),
        ("train note.txt -o new", "unlabeled"),
        ("train gold.jsonl -o new --method magic", "crf"),
        ("train gold.jsonl -o new --set epoch=2", "Did you mean epochs?"),
        ("train gold.jsonl -o new --set epochs=0", "epochs cannot be '0'"),
        ("train gold.jsonl -o new --dev absent.jsonl", "absent.jsonl"),
        ("train gold.jsonl -o new --text absent", "absent"),
        ("train gold.jsonl -o model", "--force"),
        ("train gold.jsonl -o gold.jsonl --force", "is not a model"),
        ("train gold.jsonl -o . --force", "current folder"),
        ("info .", "is not a model"),
        ("convert gold.jsonl -o model", "is a folder"),
        ("convert gold.jsonl -o gold.jsonl", "is an input too"),
        ("convert gold.jsonl -o model/tagger.json", "is part of a model"),
        ("tag model gold.jsonl -o gold.jsonl", "is an input too"),
        ("tag model gold.jsonl -o .", "is an input too"),
        ("tag model note.txt -o model/manifest.json", "is part of a model"),
    ],
)
def test_bad_input_is_named_with_status_2_and_changes_nothing(run, here, contents, line, named):
    before = contents(here)
    outcome = run(line)
    assert (outcome.status, outcome.out) == (2, "")
    assert named in outcome.err
    assert contents(here) == before


def test_a_message_cannot_steer_the_terminal(run):
    assert "\x1b" not in run("tag model \x1b[2Jabsent").err


def test_warnings_of_a_kind_are_counted_across_files_and_hide_no_other_kind(run, here):
    (here / "in").mkdir()
    for number in range(40):
        (here / f"in/{number}.jsonl").write_text(f'{{"text": "a"}}\n{{"body{number}": 1}}\n' * 3)
        (here / f"in/{number}.txt").write_text("")
    (here / "in/z.jsonl").write_text('{"text": "a"}\nbroken')
    lines = run("-q convert in -o out.jsonl --skip-bad").err.splitlines()
    assert len(lines) == 5 + 5 + 1 + 2
    assert "not valid JSON" in lines[-3]
    assert lines[-2].startswith("Warning: 115 more like this: Skipped a record: in/")
    assert lines[-1].startswith("Warning: 35 more like this: in/")
