"""The keys and the files that outside scripts rely on."""

import re

import pytest

import freshner


@pytest.mark.parametrize("method", ["crf", "svm"])
def test_a_model_trained_without_dev_text_tags_new_names(run, news, method):
    freshner.convert(news(60), "train.conll")
    trained = run(f"train train.conll -o new --method {method} --jobs 1")
    assert "held-out" in trained.err
    assert re.search(r"^All +\d", trained.out, re.MULTILINE)
    assert run("eval new gold.jsonl --json").json["f1"] > 0.9


def test_force_replaces_a_model(run):
    assert run("train gold.jsonl -o model --method lookup --force").status == 0
    assert run("info model --json").json["method"] == "lookup"


def test_info_has_the_promised_keys(run):
    info = run("info model --json").json
    assert (info["format_version"], info["method"]) == (2, "crf")
    assert info["labels"] == ["LOC", "ORG", "PER"]
    assert info["dates"] == {"first": "2001-03-01", "last": "2004-03-01"}
    assert 0.9 < info["dev"]["f1"] <= 1


def test_info_tells_a_reader_the_size_and_dates(run):
    assert "in 80 documents, 2001-03-01 to 2004-03-01" in " ".join(run("info model").out.split())


def test_score_counts_a_right_a_wrong_and_a_missed_name(run, here):
    (here / "a.conll").write_text("Ana B-PER\nin O\nPorto B-LOC\nor O\nFaro B-LOC\n")
    (here / "b.conll").write_text("Ana B-PER\nin O\nPorto B-PER\nor O\nFaro O\n")
    scores = run("score a.conll b.conll --json").json
    assert (scores["gold"], scores["predicted"]) == (3, 2)
    assert [scores[key] for key in ("precision", "recall", "f1")] == pytest.approx(
        [1 / 2, 1 / 3, 2 / 5]
    )
    assert scores["per_label"]["PER"]["f1"] == pytest.approx(2 / 3)
    assert scores.keys() >= {"f1_interval", "signature"}
    assert run("score a.conll b.conll --labels LOC --json").json["f1"] == 0
    assert re.search(r"All +50.0 +33.3 +40.0", run("score a.conll b.conll").out)


@pytest.mark.parametrize("output", ["found.jsonl", "found.conll", "found.jsonl.gz"])
def test_tag_and_then_score_equals_eval(run, output):
    run("train gold.jsonl -o weak --method lookup --until 2002")
    run(f"tag weak gold.jsonl -o {output}")
    scored = run(f"score gold.jsonl {output} --json").json
    assert 0 < scored["f1"] < 1
    assert (
        scored["per_label"] == run("eval weak gold.jsonl --allow-taught --json").json["per_label"]
    )


def test_convert_selects_and_writes_to_standard_output(run):
    records = run("convert gold.jsonl --since 2004 -o -").records
    assert [record["id"] for record in records] == ["2-3", "2-7", "2-11", "2-15", "2-19"]


def test_a_bad_record_is_placed_and_the_old_output_stays(run, here):
    with (here / "gold.jsonl").open("a") as file:
        file.write('{"text": "cut of')
    (here / "out.jsonl").write_text("old")
    outcome = run("tag model gold.jsonl -o out.jsonl --force")
    assert outcome.status == 2
    assert "gold.jsonl, line 21" in outcome.err
    assert (here / "out.jsonl").read_text() == "old"


def test_compare_takes_another_librarys_model(run, news):
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "DAY", "pattern": "Monday"}])
    nlp.to_disk("nlp")
    freshner.convert(documents := news(400), "a.jsonl")
    counts = run("compare a.jsonl a.jsonl --model spacy:./nlp/ --json").json["name_counts"]
    assert counts["a"] == sum(document.text.count("Monday") for document in documents)
