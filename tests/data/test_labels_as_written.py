"""Labels that are spelled in two ways, are vague, or are marked in a way that no reader knows."""

import json

import pytest

import freshner
from freshner import Document, Span
from freshner.data.gold import labelled_documents, labels_in, names_in
from freshner.errors import InputError

SLIPS = {
    "a.conll": ("Ana\tB-PER\nLima\tI-Per\n", 2),
    "a.jsonl": (json.dumps({"tokens": ["Ana", "Lima"], "ner_tags": ["B-PER", "I-Per"]}), 1),
}


def named(label):
    return Document("Ana left.", [Span(0, 3, label)])


@pytest.mark.parametrize("name", SLIPS)
def test_labels_that_differ_in_case_are_refused_until_they_are_mapped(tmp_path, name):
    content, line = SLIPS[name]
    (path := tmp_path / name).write_text(content)

    def converted(**renames):
        freshner.convert(path, tmp_path / "out.jsonl", map=renames)
        return names_in(list(freshner.read(tmp_path / "out.jsonl")))

    with pytest.raises(InputError, match=rf"line {line}: .*`map=\{{'Per': 'PER'\}}`"):
        converted()
    assert converted(Per="PER") == [("Ana Lima", "PER")]
    assert converted(Per="FAMILY") == [("Ana", "PER"), ("Lima", "FAMILY")]


def test_text_whose_labels_are_not_used_gets_only_a_warning(tmp_path, caplog):
    (path := tmp_path / "a.conll").write_text(SLIPS["a.conll"][0])
    assert [document.text for document in freshner.read(path)] == ["Ana Lima"]
    assert "differ only in case" in caplog.text


def test_a_label_must_be_spelled_as_in_the_other_inputs():
    with pytest.raises(InputError, match="differ only in case"):
        labelled_documents([named("PER"), named("per")], "to learn from")
    with pytest.raises(InputError, match="differ only in case"):
        labelled_documents([named("per")], "to learn from", beside=[named("PER")])
    assert labelled_documents([named("per")], "to learn from", [named("PER"), named("per")])


def test_a_vague_label_is_learned_as_its_first_reading_and_scored_as_it_is():
    documents = [named("PER|ORG"), named("ORG|LOC|PER")]
    assert labels_in(labelled_documents(documents, "to learn from")) == {"PER", "ORG"}
    assert labels_in(labelled_documents(documents, "to score against", vague=True)) == {
        "PER|ORG",
        "ORG|LOC|PER",
    }


@pytest.mark.parametrize(
    "document",
    [
        Document("Ana/PERSON left/O Vela/LOCATION ./O"),
        Document("Ana_NNP left_VBD ._."),
        Document("Then Ana|B-PER went away again."),
        Document("Then [PER] Ana Lima [/PER] left."),
        Document("Then <person>Ana</person> left."),
        Document('Then <name type="person">Ana</name> left.'),
        Document("Then [PER Ana Lima] left."),
        Document("Then [Ana](PER) left."),
        Document("Then {Ana|PER} left."),
        Document('DATA = [("Ana left", {"entities": [(0, 3, "PER")]})]'),
        Document("Ana left.", meta={"marks": [{"begin": 0, "length": 3}]}),
    ],
    ids=lambda document: document.text,
)
@pytest.mark.parametrize("others", [[], [named("PER")]], ids=["alone", "among labelled text"])
def test_text_that_is_labelled_in_an_unknown_way_is_refused_for_that(document, others):
    with pytest.raises(InputError, match="labelled in a way that freshner does not know"):
        labelled_documents([*others, document], "to learn from")


@pytest.mark.parametrize(
    "text", ["AC/DC and TCP/IP", "<EM>Ana</EM> [b]left[/b] (see [1](a.html))", "[per Ana] km/H"]
)
def test_prose_is_only_unlabeled(text):
    with pytest.raises(InputError, match="the text is unlabeled"):
        labelled_documents([Document(text)], "to learn from")
