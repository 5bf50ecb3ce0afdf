import json
import shlex
from dataclasses import replace

import pytest

import freshner


@pytest.fixture
def texts(here, reference_model, news, later_news):
    reference_model.save("my model")
    freshner.convert(news(240, seed=5, years=(2005,)), "same.jsonl")
    freshner.convert(later_news(160), "later.jsonl")


def test_check_prints_the_json_that_it_writes_with_the_promised_keys(run, here, texts):
    text = (here / "same.jsonl").read_text() + (here / "later.jsonl").read_text()
    result = run("check 'my model' - --from jsonl --by year -o out --json", stdin=text).json
    assert result == json.loads((here / "out/report.json").read_text())
    assert [period["verdict"] for period in result["periods"]] == ["fresh", "aged"]
    assert result.keys() >= {"verdict", "baseline_f1"}
    promised = (
        "period cbdf new_name_rate estimated_f1 estimated_f1_interval new_names suspect_names"
    )
    assert result["periods"][0].keys() >= set(promised.split())


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        ("same.jsonl", [0, 0, 0]),
        ("note.txt", [2, 2, 3]),
        ("later.jsonl --tolerance 0.99", [0, 3, 3]),
        ("later.jsonl", [3, 3, 3]),
    ],
)
def test_a_gate_fails_on_its_verdict_and_worse_after_the_report(run, here, texts, text, statuses):
    for gate, status in zip(("aged", "drifted", "insufficient"), statuses, strict=True):
        assert run(f"check 'my model' {text} -o {gate} --fail-on {gate} --json").status == status
        assert (here / gate / "report.html").exists()


def test_a_gate_that_could_not_have_failed_says_so(run, texts):
    assert "could not be tested" in run("check model note.txt -o out --fail-on aged").err


def test_a_gate_that_can_never_fail_is_wrong_usage(run, here, texts, news):
    blind = run("check --predictions later.jsonl --reference same.jsonl -o out --fail-on aged")
    assert (blind.status, "cannot fail" in blind.err) == (2, True)
    assert (here / "out/report.html").exists()
    freshner.train(news(240), dev=news(20, seed=1), method="svm", jobs=1).save("svm")
    unmeasured = run("check svm later.jsonl --by year -o out --fail-on aged")
    assert (unmeasured.status, "--gold for 2021" in unmeasured.err) == (2, True)


def test_the_commands_that_it_advises_run_as_they_stand(run, texts):
    shown = run("check 'my model' same.jsonl later.jsonl --since 2020 -o out").out
    refresh, diff = (line for line in shown.splitlines() if line.startswith("  freshner "))
    assert shlex.split(refresh)[1:7] == [
        *("refresh", "my model", "same.jsonl", "later.jsonl", "--since", "2020")
    ]
    assert [run(line.removeprefix("  freshner ")).status for line in (refresh, diff)] == [0, 0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check model -o out", "and then the text"),
        ("check model note.txt -o out --fail-on fresh", "takes one of"),
        ("check model note.txt -o note.txt", "is a file"),
        ("check model gold.jsonl --predictions --reference gold.jsonl -o out", "takes none"),
        ("suggest model gold.jsonl -o gold.jsonl", "is an input too"),
        ("suggest model gold.jsonl -o out/", "is a folder"),
        ("suggest missing gold.jsonl -o out --to pdf", "not a format"),
    ],
)
def test_wrong_usage_is_refused_and_writes_nothing(run, here, contents, line, message):
    before, refused = contents(here), run(line)
    assert (refused.status, message in refused.err) == (2, True)
    assert contents(here) == before


def test_suggest_writes_sentences_that_check_refuses_until_they_are_corrected(run, texts):
    assert run("suggest model later.jsonl -n 20 --random -o sample.jsonl").status == 0
    line = "check model later.jsonl --gold sample.jsonl -o out --json"
    assert "uncorrected" in run(line).err
    sample = list(freshner.read("sample.jsonl"))
    freshner.convert([replace(d, spans=d.spans[:1]) for d in sample], "sample.jsonl")
    assert run(line).json["periods"][0]["gold_names"] == sum(bool(d.spans) for d in sample)


def test_suggest_reads_standard_input_and_writes_columns(run):
    shown = run("suggest model - -n 1 --to conll", stdin="Heavy rain fell in Bodega all night.")
    assert ["Bodega", "B-LOC"] in [line.split() for line in shown.out.splitlines()]


def test_names_in_a_terminal_stay_text(run, marked):
    odd = replace(marked("x"), text="x\x1b[2J[red] left", spans=[freshner.Span(0, 10, "[b]\x07")])
    freshner.convert([odd], "odd.jsonl")
    freshner.train([odd], method="lookup").save("odd")
    for line in (
        "check --predictions odd.jsonl --reference gold.jsonl -o out",
        "diff model odd odd.jsonl",
        "names odd",
        "names odd 'x\x1b[2J[red]'",
    ):
        shown = run(line).out
        assert "[2J[red]" in shown
        assert "[b]" in shown
        assert not {"\x1b", "\x07"} & set(shown)


def test_diff_and_names_print_json_and_sentences(run, texts):
    line = "diff model 'my model' later.jsonl --gold later.jsonl"
    result = run(f"{line} --json").json
    assert result["gain"]["f1"] == pytest.approx(result["after"]["f1"] - result["before"]["f1"])
    assert f"{100 * result['after']['f1']:.1f}" in run(line).out
    assert "agree on every name" in run("diff model model note.txt").out
    assert run("names model --json").json["lists"].keys() == {"PER", "LOC", "ORG"}
    assert "Weight of its spelling" in run("names model Bank").out


@pytest.mark.parametrize("line", ["model note.txt -o model", "model . -o report"])
def test_the_report_goes_neither_into_a_model_nor_among_the_input(run, here, contents, line):
    before = contents(here)
    assert run(f"check {line}").status == 2
    assert contents(here) == before
