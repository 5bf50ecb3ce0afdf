"""Each pass over a text gives on a cluster what it gives on one thread."""

import shutil

import pytest

import freshner
from freshner.cli import app
from freshner.io import Source
from freshner.io.writing.guard import RECORD
from freshner.workflows.tag.folder import LEDGER


def outputs(contents, folder):
    return {name: own for name, own in contents(folder).items() if name not in (LEDGER, RECORD)}


@pytest.fixture
def unread(monkeypatch):
    """From the call on, the test fails if this process reads a document."""
    return lambda: monkeypatch.setattr(Source, "_all_in", lambda *_: pytest.fail("It was read."))


def test_a_stream_has_the_same_records_in_the_same_order(model, text, cluster):
    fixes = {"Monday": "LOC"}
    here = list(freshner.tag(model, text, fixes=fixes, jobs=1))
    assert list(freshner.tag(model, text, fixes=fixes, cluster=cluster)) == here
    assert any(span.text == "Monday" for document in here for span in document.spans)


def test_workers_read_and_write_a_folder_themselves(
    model, model_folder, text, cluster, tmp_path, contents, unread
):
    freshner.tag(model, text, jobs=1).write("here/")
    unread()
    app(
        ["tag", str(model_folder), "text", "-o", "there/", "--cluster", cluster],
        standalone_mode=False,
    )
    assert outputs(contents, tmp_path / "there") == outputs(contents, tmp_path / "here")
    assert len(outputs(contents, tmp_path / "there")) == 6


def test_workers_read_at_a_url(model, text, cluster, tmp_path, contents, unread):
    freshner.tag(model, text, jobs=1).write("here/")
    packed = shutil.make_archive("packed", "zip", base_dir=text)
    unread()
    freshner.tag(model, f"zip://text::{tmp_path / packed}", cluster=cluster).write("there/")
    assert outputs(contents, tmp_path / "there") == outputs(contents, tmp_path / "here")


@pytest.mark.parametrize("method", ["crf", "cotrain"])
def test_training_and_refreshing_give_the_same_model(
    news, text, cluster, tmp_path, contents, method
):
    spans = [span for document in news(10, seed=10) for span in document.spans]
    names = {label: [s.text for s in spans if s.label == label] for label in ("PER", "LOC")}
    labelled = {"labelled": news(40), "dev": news(20, seed=1), "settings": {"dimensions": 8}}
    given = {"names": names, "settings": {"step": 500}} if method == "cotrain" else labelled
    for place, where in {"here": {"jobs": 1}, "there": {"cluster": cluster}}.items():
        model = freshner.train(**given, text=text, **where)
        model.save(f"{place}/old")
        freshner.refresh(model, [text / "1.jsonl.gz", text / "2.jsonl.gz"], **where).save(
            f"{place}/new"
        )
    assert contents(tmp_path / "there") == contents(tmp_path / "here")


def test_a_comparison_is_the_same(model, text, cluster, unread):
    sides = sorted(text.iterdir())[:3], sorted(text.iterdir())[3:]
    here = freshner.compare(*sides, model=model, sample_words=5000, jobs=1)
    unread()
    assert freshner.compare(*sides, model=model, sample_words=5000, cluster=cluster) == here


def test_a_check_is_the_same_though_shards_repeat_each_other(
    reference_model, text, cluster, unread
):
    here = freshner.check(reference_model, text, by="year", jobs=1)
    unread()
    there = freshner.check(reference_model, text, by="year", cluster=cluster)
    assert there.to_dict() == here.to_dict()


def test_documents_in_memory_are_sent_to_the_workers(reference_model, news, cluster):
    there = freshner.check(reference_model, news(200, seed=3), cluster=cluster)
    assert there.to_dict() == freshner.check(reference_model, news(200, seed=3)).to_dict()


def test_workers_load_another_librarys_model(text, cluster, tmp_path):
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "LOC", "pattern": "Monday"}])
    nlp.to_disk(tmp_path / "nlp")
    given = f"spacy:{tmp_path / 'nlp'}", text
    there = freshner.check(*given, reference=text, cluster=cluster)
    assert there.to_dict() == freshner.check(*given, reference=text).to_dict()
    assert there.periods[0].names > 0


def test_trends_are_the_same(model, text, cluster):
    here = freshner.trends(text, model=model, jobs=1)
    assert freshner.trends(text, model=model, cluster=cluster).to_dict() == here.to_dict()
    assert here.distinct_documents < here.documents
