import ast
import re
from pathlib import Path

import pytest
import typer

import freshner
from freshner.cli import app
from freshner.cli.flags import FLAGS, respelled, with_respelled_notes
from freshner.notes import Note

PACKAGE = Path(freshner.__file__).parent
DOORS = ("cli", "reports")
DASK_FLAGS = {"--memory-limit", "--nthreads"}


def library_strings(docstrings):
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE)
        if name.parts[0] not in DOORS:
            nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
            skipped = {n.value for n in nodes if isinstance(n, ast.Expr) and not docstrings}
            for node in set(nodes) - skipped:
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield name.as_posix(), node.value


def test_the_library_names_no_flag():
    named = {
        (name, flag)
        for name, string in library_strings(docstrings=True)
        for flag in re.findall(r"(?<![-\w!])--[a-z][a-z-]+", string)
        if flag not in DASK_FLAGS
    }
    assert not named


def test_every_keyword_in_a_message_has_a_flag():
    used = {
        keyword
        for _, string in library_strings(docstrings=False)
        for keyword in re.findall(r"`(?:[\w.]+\()?(\w+)=", string)
    }
    assert "gold" in used
    assert not used - FLAGS.keys()


def test_every_flag_is_an_option_of_some_command():
    commands = typer.main.get_command(app).commands.values()
    options = {flag for command in commands for option in command.params for flag in option.opts}
    assert not set(FLAGS.values()) - options


@pytest.mark.parametrize(
    ("python", "terminal"),
    [
        ("Give `gold=` or `tag_only=True`.", "Give --gold or --tag-only."),
        ("`method='lookup'`, `format='conll'`, `n=5`", "--method lookup, --from conll, -n 5"),
        ("`labels=['LOC', 'PER']`", "--labels LOC,PER"),
        ("`where={'paper': 'Times'}`", "--where paper=Times"),
        ("`encoding=NAME`", "--encoding NAME"),
        ("`suggest(random=True)`", "`suggest --random`"),
        ("`freshner.evaluate(labels=...)`", "`freshner eval --labels`"),
        ("`freshner.evaluate()`", "`freshner eval`"),
        ("use `require('drifted')`.", "use --fail-on drifted."),
    ],
)
def test_python_is_respelled(python, terminal):
    assert respelled(python) == terminal


@pytest.mark.parametrize("text", ["`spans=None`", "`list(tag(...))`", "`close()`", "gold=1"])
def test_what_is_no_option_stays(text):
    assert respelled(text) == text


def test_the_values_of_a_note_are_not_respelled():
    note = with_respelled_notes(Note("odd", "Leave {label} out with `labels=`.", label="`by=`"))
    assert (note, note.code) == ("Leave `by=` out with --labels.", "odd")


def test_a_command_gives_flags_where_python_gives_keywords(run, news):
    freshner.train(news(20), method="lookup", jobs=1).save("lookup")
    in_python = " ".join(freshner.check("lookup", "note.txt", jobs=1).to_dict()["notes"])
    printed = run("check lookup note.txt -o report --json").json
    assert "`gold=`" in in_python
    for shown in (" ".join(printed["notes"]), Path("report/report.html").read_text("utf-8")):
        assert "--gold" in shown
        assert "`gold=`" not in shown
    assert "--to takes" in run("convert note.txt -o out.jsonl --to brot").err
