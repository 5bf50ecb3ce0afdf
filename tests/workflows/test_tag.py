import gzip
import json

import pandas
import pytest

import freshner
from freshner import Document, InputError, Span

ROAD = "The road to Bodega is closed."


@pytest.fixture
def folder_of(tmp_path):
    def folder_of(files):
        for name, text in files.items():
            path = tmp_path / "in" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                gzip.compress(text.encode()) if name.endswith(".gz") else text.encode()
            )
        return tmp_path / "in"

    return folder_of


def test_spans_are_replaced_and_all_else_is_kept(model):
    given = Document(ROAD, [Span(0, 3, "OLD")], id=7, date="1994H1", meta={"desk": "roads"})
    (found,) = freshner.tag(model, [given])
    assert [(span.text, span.label) for span in found.spans] == [("Bodega", "LOC")]
    assert (found.text, found.id, str(found.date)) == (ROAD, 7, "1994H1")
    assert found.meta == {"desk": "roads", "tagged_by": model.manifest.name}


def test_wrong_arguments_are_refused_before_the_first_document_is_asked_for(model, tmp_path):
    for tagger, documents, jobs in [(model, tmp_path / "no", 1), (tmp_path, [], 1), (model, [], 0)]:
        with pytest.raises(InputError):
            freshner.tag(tagger, documents, jobs=jobs)


def test_a_frame_of_texts_gives_a_frame_of_names_that_joins_back(model):
    texts = pandas.DataFrame(
        {"text": ["", ROAD], "id": [10, 11], "date": [None, "1994-05"], "desk": ["a", "b"]},
        index=["x", "y"],
    )
    names = freshner.tag(model, texts).to_frame()
    assert names.drop(columns="score").to_dict("records") == [
        {
            "document": 1,
            "id": 11,
            "date": "1994-05",
            "start": 12,
            "end": 18,
            "label": "LOC",
            "text": "Bodega",
        }
    ]
    assert list(texts.iloc[names["document"]]["desk"]) == ["b"]


def test_a_frame_without_names_still_has_its_columns(model):
    empty, full = (freshner.tag(model, Document(text)).to_frame() for text in ("", ROAD))
    assert (len(empty), list(empty.columns)) == (0, list(full.columns))


def test_a_row_whose_text_is_no_string_is_named(model):
    with pytest.raises(InputError, match="row 2"):
        list(freshner.tag(model, pandas.DataFrame({"text": [ROAD, 5]})))


def test_columns_have_the_tokens_and_sentences_that_the_tagger_saw(model, tmp_path):
    freshner.tag(model, [Document("the U.S. Army paid 1,000 today")]).write(tmp_path / "out.conll")
    (written,) = freshner.read(tmp_path / "out.conll")
    tokens = [written.text[start:end] for start, end in written.tokens]
    assert tokens == ["the", "U.S.", "Army", "paid", "1,000", "today"]
    assert len(written.sentences) == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_gets_a_file_for_each_input(model, folder_of, tmp_path, monkeypatch, jobs):
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 2)
    records = '{"text": "b"}\n{"text": "c"}\n'
    inputs = folder_of({"a.txt": "a", "b/b.jsonl.gz": records, "c.txt": "", "d.1.txt": "d"})
    assert freshner.tag(model, inputs, jobs=jobs).write(f"{tmp_path}/out/") == 4
    written = {
        file.relative_to(tmp_path / "out").as_posix(): [
            json.loads(line)["text"] for line in file.read_text().splitlines()
        ]
        for file in (tmp_path / "out").rglob("*.jsonl")
    }
    assert written == {"a.jsonl": ["a"], "b/b.jsonl": ["b", "c"], "c.jsonl": [], "d.1.jsonl": ["d"]}


def test_a_number_after_the_last_period_stays_in_the_name(model, folder_of, tmp_path):
    inputs = freshner.read(folder_of({"news.1996": "a", "news.1997": "b"}), format="text")
    freshner.tag(model, inputs).write(tmp_path, to="conll")
    assert sorted(file.name for file in tmp_path.glob("news*")) == [
        "news.1996.conll",
        "news.1997.conll",
    ]


@pytest.mark.parametrize(
    ("files", "output", "cause"),
    [
        ({"a.jsonl": '{"text": "a"}\n{"text": "cut'}, "out/", "a.jsonl, line 2"),
        ({"a.jsonl": '{"text": "a"}\n{"text": "cut'}, "new/", "a.jsonl, line 2"),
        ({"a.txt": "a", "a.md": "b"}, "out/", "the output of both a.md and a.txt"),
        ({"a.txt": "a", "b.jsonl": '{"text": "b"}'}, "in/", "is an input too"),
        ({"a.txt": "a", "taken.txt": "b"}, "out/", "cannot be replaced"),
        ({"a.jsonl/b.txt": "a"}, "out/", "is a file"),
        ({"a.txt": ""}, "out/", "every file is empty"),
    ],
)
def test_a_file_in_a_folder_of_outputs_appears_whole_or_not_at_all(
    model, folder_of, tmp_path, contents, monkeypatch, files, output, cause
):
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 1)
    (tmp_path / "out" / "taken.jsonl").mkdir(parents=True)
    (tmp_path / "out" / "a.jsonl").write_text("old")
    inputs = folder_of(files)
    before = contents(tmp_path)
    with pytest.raises(InputError, match=cause):
        freshner.tag(model, inputs, jobs=1).write(f"{tmp_path}/{output}", force=True)
    assert contents(tmp_path) == before


def test_documents_in_memory_cannot_be_written_file_by_file(model, tmp_path):
    with pytest.raises(InputError, match="Name a file"):
        freshner.tag(model, [Document(ROAD)]).write(tmp_path)


@pytest.mark.parametrize("to", ["jsonl", "conll", "hf", "spacy", "doccano"])
def test_a_folder_of_outputs_reads_back_in_each_format(model, folder_of, tmp_path, to):
    if to == "spacy":
        pytest.importorskip("spacy")
    inputs = folder_of({"a.txt": ROAD, "b.txt": "", "c.txt": "It is over."})
    freshner.tag(model, inputs, jobs=1).write(f"{tmp_path}/out/", to=to)
    found = [[span.text for span in d.spans] for d in freshner.read(tmp_path / "out")]
    assert found == [["Bodega"], []]


def test_a_table_and_a_file_hold_all_documents_whatever_was_taken_before(model, tmp_path):
    tagged = freshner.tag(model, [Document(ROAD)] * 3, jobs=1)
    next(tagged)
    assert len(tagged.to_frame()) == tagged.write(tmp_path / "names.jsonl") == 3
    assert len(list(tagged)) == 2


def test_a_used_iterator_replaces_no_file(model, tmp_path):
    tagged = freshner.tag(model, iter([Document(ROAD)]), jobs=1)
    tagged.write(output := tmp_path / "names.jsonl")
    with pytest.raises(InputError, match="has been used"):
        tagged.write(output)
    assert "Bodega" in output.read_text()


def test_every_row_of_a_frame_keeps_its_position(model):
    frame = pandas.DataFrame({"text": [None, ROAD, ROAD], "answer": ["accept", "reject", "ignore"]})
    assert list(freshner.tag(model, frame, jobs=1).to_frame()["document"]) == [1, 2]


@pytest.mark.parametrize(
    ("documents", "way_out"),
    [([ROAD], r"Document\(text\)"), (Document("A road", tokens=["A", "road"]), "offset pairs")],
)
def test_words_where_a_path_or_offsets_belong_are_explained(model, documents, way_out):
    with pytest.raises(InputError, match=way_out):
        list(freshner.tag(model, documents, jobs=1))
