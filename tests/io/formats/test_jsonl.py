import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.io import read, write

ANA = {"text": "Ana left.", "spans": [{"start": 0, "end": 3, "label": "PER"}]}


def written(documents, tmp_path):
    write(documents, tmp_path / "out.jsonl")
    return [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]


def test_no_spans_is_unlabeled_and_an_empty_list_is_no_names(save, names):
    path = save("a.jsonl", [ANA, {"text": "Rain.", "spans": []}, {"text": "Sun."}])
    assert names(read(path)) == [["Ana/PER"], [], None]


def test_nested_spans_are_written_apart_from_the_flat_ones_and_read_back(tmp_path):
    spans = [Span(0, 14, "ORG", "Vela Lima Bank"), Span(0, 9, "PER", "Vela Lima")]
    (record,) = written([Document("Vela Lima Bank shut.", spans=spans)], tmp_path)
    assert [span["label"] for span in record["spans"]] == ["ORG"]
    assert [span["label"] for span in record["overlapped_spans"]] == ["PER"]
    (document,) = read(tmp_path / "out.jsonl")
    assert list(document.spans) == spans
    assert not document.meta


def test_a_document_knows_its_line_past_a_byte_order_mark_and_blank_lines(save):
    path = save("a.jsonl", '\ufeff{"text": "a"}\r\n\r\n{"text": "b\u2028c"}')
    assert [(d.text, d.place) for d in read(path)] == [
        ("a", f"{path}, line 1"),
        ("b\u2028c", f"{path}, line 3"),
    ]


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_longer_than_a_block_is_read_whole(save, indent):
    records = [{"text": f"[{number}], " * 40} for number in range(600)] + [{"text": "x" * 200_000}]
    documents = list(read(save("a.json", json.dumps(records, indent=indent))))
    assert [document.text for document in documents] == [record["text"] for record in records]
    assert documents[-1].place.endswith("line 1802" if indent else "line 1")


def test_indented_records_need_no_array(save, names):
    assert names(read(save("a.json", json.dumps(ANA, indent=2) * 2))) == [["Ana/PER"]] * 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a"}\n{"text": "b', "line 2: this is not valid JSON"),
        ('[\n{"text": "a"},\n{"text": "b"}', "line 3: this is not valid JSON"),
        ('["a", "b"]', "not a record"),
        ("[]", "holds no documents"),
        ('{"body": "a", "by": "b"}', "body, by.*`text_field="),
        ('{"text": null}', "not a string"),
        ('{"text": "a", "id": [1]}', "string or an integer"),
        ('{"text": "Ana", "spans": [[0, 3, "PER"]]}', "list of objects"),
        ('{"text": "a b", "tokens": ["a", "c"]}', "offset pairs.*`retokenize="),
        ('{"text": "a b", "tokens": [[2, 3], [0, 1]]}', r"'tokens' does not fit"),
        ('{"text": "a b", "tokens": [[1, 1]]}', r"the token 1\.\.1 is empty"),
        ('{"text": "a b", "sentences": [[0, 4]]}', r"'sentences' holds \[0, 4\]"),
        ('{"text": "a b", "ignore": [[-1, 2]]}', r"'ignore' holds \[-1, 2\]"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        list(read(save("a.jsonl", content)))


def test_names_in_another_tools_shape_are_warned_of_once(save, caplog):
    source = read(save("a.jsonl", [{"text": "Ana", "label": [[0, 3, "PER"]]}] * 2), format="jsonl")
    assert list(source) == list(source)
    assert len(caplog.messages) == 1
    assert "line 1: 'label' seems to hold names" in caplog.text


def test_topics_are_not_taken_for_names(save, caplog):
    list(read(save("a.jsonl", [{"text": "Ana", "tags": ["sport"], "label": "news"}])))
    assert not caplog.messages


def test_other_fields_may_hold_the_text_and_the_date(save):
    record = {"body": "Ana", "text": "teaser", "date": "today", "meta": {"day": "1994-05-17"}}
    [document] = read(save("a.jsonl", [record]), text_field="body", date_field="meta.day")
    assert (document.text, str(document.date)) == ("Ana", "1994-05-17")
    assert document.meta["original_text"] == "teaser"
    assert document.meta["original_date"] == "today"


def test_a_date_field_that_no_record_has_is_warned_of(save, caplog):
    list(read(save("a.jsonl", [ANA]), date_field="published"))
    assert "`date_field=" in caplog.text


def test_retokenizing_leaves_out_even_unusable_tokens(save):
    [document] = read(save("a.jsonl", [{"text": "a", "tokens": ["a"]}]), retokenize=True)
    assert (document.tokens, document.meta) == (None, {})


def test_only_what_a_document_has_is_written(tmp_path):
    assert written([Document("Ana", [Span(0, 3, "PER")]), Document("b", id=0)], tmp_path) == [
        {"text": "Ana", "spans": [{"start": 0, "end": 3, "label": "PER", "text": "Ana"}]},
        {"id": 0, "text": "b"},
    ]


def test_a_tagged_record_has_a_score_even_if_it_is_null(tmp_path):
    tagged = Document("Ana", [Span(0, 3, "PER")], meta={"tagged_by": "lookup"})
    scored = Document("Ana", [Span(0, 3, "PER", score=0.5)])
    assert [r["spans"][0]["score"] for r in written([tagged, scored], tmp_path)] == [None, 0.5]


def test_a_text_that_is_not_unicode_is_refused(tmp_path):
    with pytest.raises(InputError, match="row 4: the document cannot be written"):
        written([Document("\ud83d", place="row 4")], tmp_path)


@st.composite
def documents(draw):
    words = draw(st.lists(st.text(st.characters(categories="LNPS"), min_size=1, max_size=4)))
    text, tokens = "", []
    for word in words:
        text += draw(st.sampled_from(["", " ", "\r\n", "\u2028"]))
        tokens.append((len(text), len(text) + len(word)))
        text += word
    score = st.none() | st.floats(0, 1)
    spans = [Span(*token, "A|B", score=draw(score)) for token in tokens if draw(st.booleans())]
    return Document(
        text,
        draw(st.sampled_from([None, spans])),
        draw(st.none() | st.integers(-9, 9) | st.text(max_size=3)),
        draw(st.sampled_from([None, "1994", "1994H2", "1994-05", "1994-05-17T10:30:00Z"])),
        tokens=draw(st.sampled_from([None, tokens])),
        ignore=tokens[:1] or (),
        meta=draw(st.dictionaries(st.sampled_from("abc"), st.lists(st.booleans(), max_size=2))),
    )


@given(st.lists(documents(), min_size=1, max_size=3))
def test_what_is_written_reads_back_the_same(tmp_path_factory, originals):
    path = tmp_path_factory.getbasetemp() / "round-trip.jsonl"
    assert write(originals, path) == len(originals)
    assert list(read(path)) == originals


@pytest.mark.parametrize("indent", [None, 2])
def test_the_nan_that_python_writes_is_a_missing_value(save, indent):
    record = {"text": 'a "NaN"', "date": float("nan"), "rate": float("-inf")}
    [document] = read(save("a.json", json.dumps(record, indent=indent)))
    assert (document.text, document.date, document.meta) == ('a "NaN"', None, {"rate": None})


def test_broken_json_is_quoted_where_it_breaks(save):
    with pytest.raises(InputError, match=r"invalid character at 'None}'"):
        list(read(save("a.jsonl", '{"text": "é", "date": None}')))


@pytest.mark.parametrize("time", [769168800, "769168800.5", 769168800000])
def test_unix_time_is_read_only_on_request(save, time):
    path = save("a.jsonl", [{"text": "a", "date": time}])
    assert [str(document.date) for document in read(path, date_format="%s")] == ["1994-05-17"]
    with pytest.raises(InputError, match="`date_format="):
        list(read(path))


WORDS = [[0, 3], [4, 8], [9, 13], [13, 14]]  # Of "Ana Lima left."


@pytest.mark.parametrize(
    "record",
    [
        {"text": "So Ana Lima left.", "tokens": WORDS},
        {"text": " Ana Lima left.", "tokens": WORDS},
        {"text": "Ana Lima left. Rui came.", "tokens": WORDS},
        {"text": "Ana left.", "tokens": WORDS},
        {"text": "Ana left.", "tokens": []},
        {"text": "他北京下雨。", "tokens": [[0, 2], [2, 4], [4, 5]]},
        {"text": "So Ana left. Rui came.", "sentences": [[0, 9], [10, 19]]},
    ],
)
def test_tokens_or_sentences_of_another_text_are_refused(save, record):
    path = save("a.jsonl", [record, {"text": "b"}])
    with pytest.raises(InputError, match=r"line 1: .*`retokenize="):
        list(read(path))
    assert [document.text for document in read(path, skip_bad=True)] == ["b"]
    assert [document.tokens for document in read(path, retokenize=True)] == [None, None]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("北京下雨。", "北|京|下|雨|。"),
        ("We don't.", "We|do|n't|."),
        ("In New York\u00a0 now", "In|New York|now"),
        ("Ana, Rui \u200b left!", "Ana|Rui|left"),
        ("Ana left", "Ana| left"),
    ],
)
def test_tokens_may_cut_words_hold_spaces_and_leave_marks_out(save, text, words):
    tokens = [(text.index(word), text.index(word) + len(word)) for word in words.split("|")]
    [document] = read(save("a.jsonl", [{"text": text, "tokens": tokens}]))
    assert document.tokens == tokens
