"""A tagger's output, or a suggested sample, does not turn into gold by changing its format."""

import json

import pytest

from freshner import convert
from freshner.io import read

TAGGED = {"tagged_by": "hf:my models/ner=é 100%"}
SUGGESTED = {"excerpt_of": "a 1", "suggested": "doubtful"}
CONFIRMED = {"confirmed": "2026-01-02T03:04:05Z"}
OUTPUTS = [
    ("a.json", None),
    ("a.conll", None),
    ("a.jsonl", "hf"),
    ("a.spacy", None),
    ("a.jsonl", "doccano"),
    ("a.json", "label-studio"),
    ("a.csv", "marked"),
    ("a.tsv", "marked"),
    ("a.xlsx", "marked"),
]


@pytest.mark.parametrize(("name", "to"), OUTPUTS)
def test_each_document_keeps_its_own_marks(tmp_path, marked, names, name, to):
    if name == "a.spacy":
        pytest.importorskip("spacy")
    metas = [{}, TAGGED, {}, SUGGESTED | CONFIRMED]
    convert([marked("[Ana PER] left", meta=meta) for meta in metas], tmp_path / name, to=to)
    documents = list(read(tmp_path / name))
    assert [document.meta for document in documents] == metas
    assert names(documents[:3]) == [["Ana/PER"]] * 3


def test_spacy_converts_a_marked_column_file(tmp_path, marked):
    converters = pytest.importorskip("spacy.training.converters")
    convert([marked("[Ana Lima PER] left", meta=TAGGED | SUGGESTED)] * 2, tmp_path / "a.conll")
    columns = (tmp_path / "a.conll").read_text()
    docs = converters.conll_ner_to_docs(columns, no_print=True)
    assert [(e.text, e.label_) for doc in docs for e in doc.ents] == [("Ana Lima", "PER")] * 2
    rows = [line.split("\t") for line in columns.splitlines() if line]
    assert [tag for _, tag in rows] == ["O", "B-PER", "I-PER", "O"] * 2


def test_in_label_studio_a_person_takes_the_mark_off(tmp_path, marked):
    path = tmp_path / "a.json"
    convert([marked("[Ana PER] left", meta=TAGGED)] * 2, path, to="label-studio")
    done, waiting = json.loads(path.read_text())
    done["annotations"] = [{"result": []}]
    path.write_text(json.dumps([done | {"id": 1}, waiting | {"id": 2}]))
    assert [(each.spans, each.meta) for each in read(path)] == [((), {}), (None, {})]
