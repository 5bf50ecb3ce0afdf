import json
import re
import subprocess
import sys

import pytest

STYLE = re.compile(r"\x1b\[[\d;]*m")
COLOUR = re.compile(r"\x1b\[(\d+;)*3\d")


def test_standard_input_is_one_plain_text(run, model):
    (record,) = run("tag model -", stdin="The road to Bodega is closed.\r\n").records
    assert record["text"] == "The road to Bodega is closed.\r\n"
    assert record["tagged_by"] == model.manifest.name
    (span,) = record["spans"]
    assert 0.5 < span.pop("score") <= 1
    assert span == {"start": 12, "end": 18, "label": "LOC", "text": "Bodega"}


def test_standard_input_may_be_records(run):
    records = run(
        "tag model - --from jsonl", stdin='{"text": "", "desk": 7}\n{"text": "no"}'
    ).records
    assert [(record.get("desk"), record["spans"]) for record in records] == [(7, []), (None, [])]


def test_a_terminal_shows_names_in_colour_and_obeys_no_code_in_the_text(on_terminal, here):
    (here / "note.txt").write_text("Heavy rain fell in Bodega all night. \x1b[2J")
    shown = on_terminal("tag model note.txt")
    assert "Heavy rain fell in [Bodega LOC] all night." in STYLE.sub("", shown)
    assert COLOUR.search(shown)
    assert "\x1b[2J" not in shown


def test_typed_text_is_tagged_and_no_color_leaves_the_brackets(on_terminal):
    shown = on_terminal("tag model -", b"The road to Bodega is closed.\n\x04", NO_COLOR="1")
    assert "Ctrl-D" in shown
    assert "[Bodega LOC]" in STYLE.sub("", shown)
    assert not COLOUR.search(shown)


def test_records_on_a_terminal_are_not_mixed_with_a_progress_bar(on_terminal):
    assert json.loads(on_terminal("tag model note.txt --to jsonl"))["id"] == "note.txt"


def test_forcing_colour_does_not_turn_piped_records_into_highlights(start):
    out, err = start("tag model note.txt", {"FORCE_COLOR": "1"}).communicate()
    assert json.loads(out)["id"] == "note.txt"
    assert b"\x1b[?25l" not in err


def test_a_terminal_that_lacks_a_letter_gets_a_question_mark(on_terminal, here):
    (here / "note.txt").write_text("rain in 東京", encoding="utf-8")
    assert "??" in on_terminal("tag model note.txt", PYTHONIOENCODING="ascii")


def test_fixes_are_read_in_the_encoding_of_the_text(run, here):
    (here / "fixes.csv").write_bytes("name,label\nBodega,O\nSão,LOC\n".encode("latin-1"))
    (here / "note.txt").write_bytes("The road to Bodega is closed. São".encode("latin-1"))
    (record,) = run("tag model note.txt --fixes fixes.csv --encoding latin-1").records
    assert [(span["text"], span["score"]) for span in record["spans"]] == [("São", 1)]


@pytest.mark.parametrize(
    "command",
    [
        "tag model news -o news/names.jsonl",
        "tag model news -o news/tagged/",
        "convert news -o news/all.jsonl",
        "suggest model news -n 2 -o news/sample.jsonl",
        "train news --method lookup -o news/model",
        "refresh model news -o news/fresher",
    ],
)
def test_an_output_that_a_later_run_would_read_is_refused(run, here, contents, command):
    run("convert gold.jsonl -o news/gold.jsonl")
    before, outcome = contents(here), run(command)
    assert (outcome.status, contents(here)) == (2, before)
    assert "is inside an input folder" in outcome.err


@pytest.mark.parametrize("output", ["news.jsonl", "news/.hidden/names.jsonl"])
def test_an_output_that_no_run_would_read_is_written(run, output):
    run("convert gold.jsonl -o news/gold.jsonl")
    outcome = run(f"tag model news -o {output}")
    assert (outcome.status, "inside" in outcome.err) == (0, False)


def test_two_values_for_one_key_are_refused(run):
    outcome = run("tag model gold.jsonl --where id=2-0 --where id=2-1")
    assert (outcome.status, "two values for 'id'" in outcome.err) == (2, True)


def test_tagging_imports_none_of_the_slow_libraries(model_folder):
    code = "import freshner, sys; freshner.load(sys.argv[1])('Ana left.'); print(*sys.modules)"
    for _ in range(2):  # The first run may compile.
        imported = subprocess.check_output([sys.executable, "-c", code, model_folder], text=True)
    slow = {"scipy.linalg", "scipy.sparse", "scipy.special", "sklearn", "matplotlib", "pandas"}
    assert slow.isdisjoint(imported.split())
