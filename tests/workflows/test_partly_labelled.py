from dataclasses import replace

import pytest

import freshner
from freshner import Document, InputError
from freshner.model.model import training_of

OLD, NEW = ["LOC", "PER"], ["ORG"]


def only(labels, documents, **fields):
    return [
        replace(document, spans=[s for s in document.spans if s.label in labels], **fields)
        for document in documents
    ]


def f1_of(labels, model, gold):
    return freshner.evaluate(model, gold, labels=labels).f1


def held(model):
    return training_of(model).labelled()


@pytest.fixture(scope="module")
def old_text(news):
    return only(OLD, news(120, seed=1))


@pytest.fixture(scope="module")
def new_text(news):
    return only(NEW, news(60, seed=2))


@pytest.fixture(scope="module")
def gold(news):
    return news(60, seed=3)


@pytest.fixture(scope="module")
def old_model(old_text):
    return freshner.train(old_text)


@pytest.mark.parametrize("method", ["crf", "svm"])
def test_a_file_with_one_label_adds_it_and_costs_the_others_nothing(
    method, old_text, new_text, gold, tmp_path, caplog
):
    files = [tmp_path / "old.jsonl", tmp_path / "new.jsonl"]
    for documents, file in zip((old_text, new_text), files, strict=True):
        freshner.convert(documents, file)

    model = freshner.train(files, method=method)

    assert f1_of(OLD, model, gold) > 0.95
    assert f1_of(NEW, model, gold) > 0.95
    assert "old.jsonl" in next(m for m in caplog.messages if "never uses ORG" in m)
    assert "new.jsonl" in next(m for m in caplog.messages if "never uses LOC, PER" in m)


def test_a_refresh_adds_a_label_that_the_old_text_was_not_labelled_for(old_model, new_text, gold):
    model = freshner.refresh(old_model, labelled=new_text)

    assert f1_of(OLD, model, gold) > 0.95
    assert f1_of(NEW, model, gold) > 0.95


def test_the_old_dev_set_does_not_count_a_new_label_as_wrong(old_text, new_text, news):
    old = freshner.train(old_text, dev=only(OLD, news(10, seed=4)))

    assert freshner.refresh(old, labelled=new_text).manifest.dev_f1 > 0.95


def test_the_same_text_with_a_new_label_keeps_its_old_names(old_model, old_text, news):
    again = only(NEW, news(120, seed=1))

    kept = held(freshner.refresh(old_model, labelled=again)).documents

    def names(documents):
        return sorted((d.text, s.start, s.label) for d in documents for s in d.spans)

    assert names(kept) == names(old_text + again)


def test_new_labels_replace_only_what_they_were_labelled_for(old_model, old_text):
    first = next(d for d in old_text if {s.label for s in d.spans} == set(OLD))
    no_people = replace(first, spans=[], labelled_for=["PER"])

    after = held(old_model).with_added([no_people]).documents

    assert [d for d in after if d.text == first.text] == [
        *only(["LOC"], [first], labelled_for=["LOC"]),
        no_people,
    ]


def test_a_few_sentences_without_a_label_are_still_labelled_for_it(model, news, caplog):
    few = only(OLD, news(3, seed=5))

    added = held(freshner.refresh(model, labelled=few)).added

    assert [document.labelled_for for document in added] == [None] * 3
    assert "never uses" not in caplog.text


def test_scoring_counts_only_the_labels_that_the_gold_was_labelled_for(model, gold):
    marked = freshner.evaluate(model, only(NEW, gold, labelled_for=NEW))

    assert marked.f1 == f1_of(NEW, model, gold)
    assert freshner.evaluate(model, only(NEW, gold)).f1 < 0.6


@pytest.mark.parametrize(
    ("name", "to"),
    [
        ("x.jsonl", None), ("x.json", None), ("x.conll", None), ("x.spacy", None),
        ("x.csv", "marked"), ("x.jsonl", "hf"), ("x.jsonl", "doccano"), ("x.json", "label-studio"),
    ],
)  # fmt: skip
def test_a_file_keeps_what_its_text_was_labelled_for(name, to, gold, tmp_path):
    freshner.convert(only(OLD, gold[:2], labelled_for=OLD), tmp_path / name, to=to)

    assert [d.labelled_for for d in freshner.read(tmp_path / name)] == [("LOC", "PER")] * 2


def test_labelled_for_must_list_labels():
    with pytest.raises(InputError, match="must be a list of labels"):
        Document("Ana left.", [], labelled_for=[1])
