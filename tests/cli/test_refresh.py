from dataclasses import replace

import pytest

import freshner


@pytest.fixture
def later(here, later_news):
    freshner.convert([replace(d, spans=None) for d in later_news(40)], "later.jsonl")
    freshner.convert(later_news(30, seed=1), "labelled.jsonl")
    freshner.convert(later_news(30, seed=2), "recent.jsonl")


def test_it_writes_a_new_model_and_leaves_the_old(run, here, later, contents):
    old = contents(here / "model")
    result = run("refresh model later.jsonl -o new --json --jobs 1").json
    assert result["verified"] is False
    assert result["before"]["f1"] == run("info model --json").json["dev"]["f1"]
    assert run("info new --json").json["dates"]["last"] == "2021-03-01"
    assert contents(here / "model") == old


def test_new_labels_are_verified_on_gold(run, later):
    shown = run("refresh model later.jsonl --labelled labelled.jsonl --gold recent.jsonl -o new")
    before, after = (run(f"eval {m} recent.jsonl --json").json["f1"] for m in ("model", "new"))
    assert after > before
    assert f"from {100 * before:.1f} to {100 * after:.1f}" in " ".join(shown.out.split())
    assert run("info new --json").json["refresh"]["verified"] is True


def test_new_labels_need_no_new_text(run, later):
    result = run("refresh model --labelled labelled.jsonl --gold recent.jsonl -o new --json").json
    assert result["after"]["f1"] > result["before"]["f1"]
    assert "nothing new" in run("refresh model -o newer").err


def test_a_failed_gate_exits_with_3_and_writes_no_model(run, here, later, news):
    swapped = {"PER": "LOC", "LOC": "PER", "ORG": "PER"}
    wrong = [
        replace(d, spans=[freshner.Span(s.start, s.end, swapped[s.label]) for s in d.spans])
        for d in news(300, seed=9)
    ]
    freshner.convert(wrong, "wrong.jsonl")
    shown = run("refresh model later.jsonl --labelled wrong.jsonl --gold gold.jsonl -o new")
    assert shown.status == 3
    assert "Keep the old model" in " ".join(shown.err.split())
    assert not (here / "new").exists()


@pytest.mark.parametrize("target", ["model", "model/inside"])
def test_the_old_model_is_never_the_target(run, here, later, contents, target):
    old = contents(here / "model")
    assert run(f"refresh model later.jsonl -o {target} --force").status == 2
    assert contents(here / "model") == old


def test_labels_keep_their_own_encoding_and_fields_and_may_come_in_several_files(run, here, marked):
    (here / "news.csv").write_text("body\nHeavy rain fell in Évora all night.\n", "cp1252")
    freshner.convert([marked("A água subiu em [Évora ORG].")], "a.jsonl")
    freshner.convert([marked("Até [São Brás ORG].")], "b.conll")
    reading = "--encoding cp1252 --text-field body"
    shown = run(f"refresh model news.csv {reading} --labelled a.jsonl --labelled b.conll -o new")
    assert shown.status == 0, shown.err
    added = freshner.read("new.training/added.jsonl")
    assert [span.text for document in added for span in document.spans] == ["Évora", "São Brás"]


def test_a_new_label_is_reported_apart_and_brings_no_warning(run, marked):
    laws = [marked(f"They passed the [{w} Act LAW].") for w in ("Road", "Rain", "Port", "Farm")]
    freshner.convert(laws[:3], "laws.jsonl")
    freshner.convert([marked("[Ana PER] read the [Mill Act LAW] twice.")], "law.jsonl")
    shown = run("refresh model --labelled laws.jsonl --gold law.jsonl -o new")
    assert "LAW is a new label, learned from 3 labelled names. On the 1 in the gold" in shown.out
    assert "never uses LAW" in shown.err
    assert "labelled_for" not in shown.err
