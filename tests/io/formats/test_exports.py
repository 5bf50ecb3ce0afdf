"""What annotation tools and other libraries save."""

import csv
import io
import json

import pytest

from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.io import documents_of, read, write

TEXT = "Ana saw Porto."
ANA = {"start": 0, "end": 3, "label": "PER"}
REGION = {"start": 0, "end": 3, "text": "Ana", "labels": ["PER"]}
PORTO = {"start": 8, "end": 13, "text": "Porto", "labels": ["LOC"]}
PAIR = [TEXT, {"entities": [[0, 3, "PER"]]}]
RASA = {"start": 0, "end": 3, "value": "Anabela", "entity": "PER"}
SAGEMAKER = {"startOffset": 0, "endOffset": 3, "label": "PER"}
TAXON = {"start": 0, "end": 3, "taxonomy": [["Being", "PER"]]}


def annotation(value, to_name="text", **fields):
    return {"result": [{"type": "labels", "to_name": to_name, "value": value}], **fields}


def task(*annotations, **data):
    return {"data": data or {"text": TEXT}, "annotations": annotations}


@pytest.mark.parametrize(
    "record",
    [
        {"text": TEXT, "label": [["0", "3", "PER"]], "Comments": []},
        {"text": TEXT, "relations": [], "entities": [ANA]},
        {"text": TEXT, "ner": [REGION], "annotation_id": 4, "annotator": 1, "created_at": "2020"},
        {"data": {"text": TEXT}, "completions": [annotation(REGION)]},
        task(annotation(REGION), body=TEXT),
        task(annotation(PORTO), annotation(REGION)),
        task(annotation(REGION, ground_truth=True), annotation(PORTO)),
        task(annotation(REGION), annotation(PORTO, reviews=[{"accepted": False}])),
        {
            "text": TEXT,
            "tokens": [{"start": 0, "end": 3}, {"start": 4, "end": 7}],
            "spans": [{"token_start": 0, "token_end": 0, "label": "PER"}],
        },
        {"tokens": ["Ana", "saw", "Porto."], "ner_tags": ["PER-B", "OTHER", "OTHER"]},
        {"tokens": ["Ana", "saw", "Porto."], "ner_tags": ["B-PER", "0", "0"]},
        {"content": TEXT, "annotation": [{"label": "PER", "points": [{"start": 0, "end": 2}]}]},
        {"content": TEXT, "annotation": [{"label": ["PER"], "points": [{"start": 0, "end": 2}]}]},
        {"tokenized_text": ["Ana", "saw", "Porto."], "ner": [[0, 0, "PER"]]},
        {"text": TEXT, "label": {"PER": {"Ana": [[0, 2]]}}},
        {"text": TEXT, "entities": [{"name": "Ana", "span": [0, 3], "type": "PER"}]},
        {"rasa_nlu_data": {"common_examples": [{"text": TEXT, "entities": [RASA]}]}},
        {"source": TEXT, "job": {"annotations": {"entities": [SAGEMAKER]}}, "job-metadata": {}},
        PAIR,
        {"classes": ["PER"], "annotations": [None, PAIR]},
        {
            "data": {"text": TEXT},
            "annotations": [{"result": [{"type": "taxonomy", "value": TAXON}]}],
        },
        {
            "text": TEXT,
            "kind": [{"taxonomy": [["News"]]}, TAXON],
            "annotation_id": 1,
            "annotator": 1,
        },
        {"words": ["Ana", "saw", "Porto."], "labels": ["U-PER", "O", -100]},
        {"text": TEXT, "tokens": ["Ana", "", "saw", "Porto", "."], "tags": ["PER", *"OOOO"]},
    ],
)
def test_each_shape_gives_the_same_document(save, names, record):
    [document] = read(save("a.json", json.dumps([record], indent=2)))
    assert (document.text, document.date, document.meta) == (TEXT, None, {})
    assert names([document]) == [["Ana/PER"]]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (
            {"text": TEXT, "annotations": [{"start_offset": 0, "end_offset": 3, "label": 7}]},
            "label 7",
        ),
        ({"tokenized_text": ["a"], "ner": [[0, 1, "PER"]]}, "offsets that do not fit"),
        ({"text": TEXT, "label": {"PER": {"Rui": [[0, 2]]}}}, "recorded as 'Rui'"),
        ({"text": TEXT, "entities": [RASA, {"start": 8, "end": 13}]}, "lacks its label"),
        ({"tokens": ["a", "b"], "ner_tags": ["O"]}, "2 tokens but 1"),
        ({"text": "a b", "tokens": ["a", "b"], "labels": ["O"]}, "2 tokens but 1"),
        (task(annotation({"start": "/p[1]", "end": "/p[1]"})), "Only names in a <Text>"),
        (task({"result": [{"type": "hypertextlabels", "value": {}}]}), "Only names in a <Text>"),
        ({"text": TEXT, "answer": "accept", "spans": [{"label": "PER"}]}, "no 'start' and 'end'"),
    ],
)
def test_an_export_that_cannot_give_its_names_is_refused(save, record, message):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        list(read(save("a.jsonl", [record])))


@pytest.mark.parametrize(
    ("records", "expected"),
    [
        ([PAIR, ["Rain.", {"entities": []}], ["Sun.", {}]], [["Ana/PER"], [], None]),
        ([{"text": "a", "entities": []}, {"text": TEXT, "entities": [RASA]}], [[], ["Ana/PER"]]),
        ([{"content": "a", "annotation": None}, {"content": "b", "annotation": []}], [None, []]),
        ([{"source": "a", "job-metadata": {"failure-reason": "late"}}], [None]),
        ([{"text": "a", "label": {}}, {"text": "b", "label": {"mood": "sad"}}], [[], None]),
        ([{"tokens": ["a"], "ner_tags": [tag]} for tag in ("-", "B-X")], [[], ["a/X"]]),
    ],
)
def test_no_names_is_told_from_no_labelling(save, names, records, expected):
    assert names(read(save("a.txt", records))) == names(documents_of(records)) == expected


def test_doccanos_own_offsets_count_utf16_units_even_where_code_points_fit(save, names, tmp_path):
    record = {"text": "🎉安娜来了", "label": [[2, 4, "PER"]]}
    assert names(read(save("script.jsonl", [record]))) == [["娜来/PER"]]
    documents = read(save("a.jsonl", [record | {"Comments": []}]))
    assert names(documents) == [["安娜/PER"]]
    write(documents, tmp_path / "b.jsonl", "doccano")
    assert json.loads((tmp_path / "b.jsonl").read_bytes())["label"] == record["label"]
    assert names(read(tmp_path / "b.jsonl")) == [["安娜/PER"]]


def test_a_task_that_a_flat_export_repeats_has_its_last_annotation(save, names, caplog):
    rows = [
        ("id", "annotation_id", "annotator", "who", "text"),
        (1, 1, 1, json.dumps([REGION]), TEXT),
    ]
    rows += [(2, 2, 1, "", "Rain."), (1, 3, 2, json.dumps([PORTO]), TEXT)]
    csv.writer(table := io.StringIO()).writerows(rows)
    assert names(read(save("a.csv", table.getvalue()))) == [[], ["Porto/LOC"]]
    assert "a later one of the same task: 1" in caplog.text


def test_topics_beside_tokens_are_not_tags(save):
    [document] = read(save("a.jsonl", [{"text": "a b", "tokens": ["a", "b"], "tags": ["sport"]}]))
    assert (document.spans, document.tokens) == (None, [(0, 1), (2, 3)])
    assert document.meta == {"tags": ["sport"]}


def test_names_in_a_tasks_other_field_are_counted(save, names, caplog):
    both = {"result": annotation(REGION)["result"] + annotation(PORTO, "title")["result"]}
    assert names(read(save("a.jsonl", [task(both)]))) == [["Ana/PER"]]
    assert "lying in another field: 1" in caplog.text


def test_label_studios_csv_and_conll_exports_are_read(save, names):
    rows = [("annotation_id", "annotator", "label", "text"), (1, 1, json.dumps([REGION]), TEXT)]
    csv.writer(table := io.StringIO()).writerows([*rows, (2, 1, "", "Rain.")])
    assert names(read(save("a.csv", table.getvalue()))) == [["Ana/PER"], []]
    columns = "-DOCSTART- -X- O\nAna -X- _ B-PER\nleft -X- _ O\n\nRain -X- _ O\n"
    assert names(read(save("a.conll", columns))) == [["Ana/PER"], []]


def test_a_yes_or_no_answer_says_nothing_of_the_other_words(save):
    record = {"text": TEXT, "spans": [ANA], "answer": "accept", "_view_id": "ner"}
    [document] = read(save("a.jsonl", [record]))
    assert document.ignore == [(3, 14)]


def test_a_rejected_answer_is_not_gold_even_as_a_native_record(save):
    with pytest.raises(InputError, match="not gold"):
        list(
            read(save("a.jsonl", [{"text": "a", "spans": [], "answer": "reject"}]), format="jsonl")
        )


def test_a_brat_pair_is_one_document_under_either_name(save, names, tmp_path):
    text, annotations = save("a.txt", TEXT), save("a.ann", "T1\tPER 0 3\tAna\n#1\tNote T1\tx\n")
    save("annotation.conf", "[entities]\nPER\n")
    for paths in ([text], [annotations], [annotations, text], [tmp_path]):
        assert names(read(*paths)) == [["Ana/PER"]]
    assert read(text).includes(annotations)


def test_brat_counts_a_byte_order_mark(save, names):
    save("a.ann", "T1\tPER 1 4\tAna\n")
    assert names(read(save("a.txt", "\ufeff" + TEXT))) == [["Ana/PER"]]


def test_a_brat_name_with_words_between_its_fragments_is_ignored(save):
    save("a.ann", "T1\tORG 0 3;8 13\tAna Porto\n")
    [document] = read(save("a.txt", TEXT))
    assert (document.spans, document.ignore) == ((), ((0, 3), (8, 13)))


@pytest.mark.parametrize(
    ("line", "message"), [("T2\tLOC 7 11\tPorto", "recorded as"), ("LOC 8", "not an annotation")]
)
def test_a_bad_brat_line_is_refused(save, line, message):
    save("a.txt", TEXT)
    with pytest.raises(InputError, match=rf"a\.ann, line 2: .*{message}"):
        list(read(save("a.ann", f"T1\tPER 0 3\tAna\n{line}\n")))


def test_a_docbin_that_spacy_wrote_is_read(tmp_path, names):
    spacy = pytest.importorskip("spacy")
    labelled, unlabeled = spacy.blank("xx").pipe([TEXT, "Rain."])
    labelled.ents, labelled.user_data["date"] = [labelled.char_span(8, 13, "LOC")], "1994-05"
    spacy.tokens.DocBin(docs=[labelled, unlabeled], store_user_data=True).to_disk(
        tmp_path / "a.spacy"
    )
    documents = list(read(tmp_path / "a.spacy"))
    assert names(documents) == [["Porto/LOC"], None]
    assert (documents[0].text, str(documents[0].date)) == (TEXT, "1994-05")


def test_spacy_reads_a_written_docbin(tmp_path):
    spacy = pytest.importorskip("spacy")
    write([Document(" Ana  Lima left.\n", [Span(1, 10, "PER")], date="1994")], tmp_path / "a.spacy")
    [doc] = spacy.tokens.DocBin().from_disk(tmp_path / "a.spacy").get_docs(spacy.vocab.Vocab())
    assert (doc.text, doc.user_data) == (" Ana  Lima left.\n", {"date": "1994"})
    assert [(name.text, name.label_) for name in doc.ents] == [("Ana  Lima", "PER")]


def test_the_datasets_library_reads_what_is_written_and_the_reverse(tmp_path, names):
    datasets = pytest.importorskip("datasets")
    write([Document("Rain.", []), Document(TEXT, [Span(0, 3, "PER")])], tmp_path / "a.jsonl", "hf")
    table = datasets.Dataset.from_json(str(tmp_path / "a.jsonl"), cache_dir=str(tmp_path))
    assert table[1]["ner_tags"] == ["B-PER", "O", "O", "O"]
    tags = datasets.Sequence(datasets.ClassLabel(names=["O", "B-PER"]))
    table.cast_column("ner_tags", tags).to_parquet(tmp_path / "a.parquet")
    assert names(read(tmp_path / "a.parquet")) == [[], ["Ana/PER"]]


@pytest.mark.parametrize("format", ["jsonl", "conll", "hf", "doccano", "label-studio"])
def test_an_ignored_stretch_stays_ignored(tmp_path, format):
    write([Document(TEXT, [Span(0, 3, "PER")], ignore=[(8, 13)])], tmp_path / "a", format)
    [document] = read(tmp_path / "a")
    assert document.ignore == [(8, 13)]


def test_a_taggers_names_reach_label_studio_as_predictions(tmp_path):
    tagged = Document(TEXT, [Span(0, 3, "PER", score=0.5)], meta={"tagged_by": "crf"})
    write([tagged], tmp_path / "a.json", "label-studio")
    [written] = json.loads((tmp_path / "a.json").read_bytes())
    [region] = written["predictions"][0]["result"]
    assert (written["annotations"], region["value"], region["score"]) == ([], REGION, 0.5)
