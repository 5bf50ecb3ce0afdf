from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import freshner
from freshner import Document, InputError

TEXT = "The minister Dalimo Verusa flew to Bodega on Monday."
PERSON, PLACE = ("Dalimo Verusa", "PER"), ("Bodega", "LOC")


def fixed(model, fixes, text=TEXT):
    (document,) = freshner.tag(model, Document(text), fixes=fixes, jobs=1)
    return [(span.text, span.label) for span in document.spans]


@pytest.mark.parametrize(
    ("fixes", "expected"),
    [
        ({}, [PERSON, PLACE]),
        ({"Bodega": "O"}, [PERSON]),
        ({"Bodega": "ORG"}, [PERSON, ("Bodega", "ORG")]),
        ({"on  Monday": "DAY", "Monday": "ORG"}, [PERSON, PLACE, ("on Monday", "DAY")]),
        ({"Mon": "ORG", "monday": "ORG", "Verusa": "O", "\u200b": "ORG"}, [PERSON, PLACE]),
        ({"Verusa": "LOC"}, [PERSON, PLACE]),
        ({"Verusa": "LOC", "Dalimo Verusa": "O"}, [("Verusa", "LOC"), PLACE]),
        ({"Verusa flew to Bodega": "ORG"}, [("Verusa flew to Bodega", "ORG")]),
        (
            {"minister Dalimo": "PER", "Verusa": "LOC"},
            [("minister Dalimo", "PER"), ("Verusa", "LOC"), PLACE],
        ),
    ],
)
def test_fixes_add_relabel_and_remove_whole_names(model, fixes, expected):
    assert fixed(model, fixes) == expected


def test_evaluate_scores_the_fixed_names_and_still_knows_an_uncorrected_sample(model, caplog):
    sample = [Document(TEXT, model(TEXT), meta={"suggested": "random"})]
    scores = freshner.evaluate(model, sample, fixes={"Bodega": "O"}, jobs=1)
    assert (scores.precision, scores.recall) == (1, 0.5)
    assert "agrees with the tagger on every name" in caplog.text


_WORDS = TEXT.split()
_RUNS = [" ".join(_WORDS[start : start + size]) for start in range(8) for size in (1, 2, 3)]


@given(st.dictionaries(st.sampled_from(_RUNS), st.sampled_from(["O", "LOC", "ORG"])))
def test_no_name_contradicts_a_fix_or_overlaps_another(model, fixes):
    (document,) = freshner.tag(model, Document(TEXT), fixes=fixes, jobs=1)
    assert all(fixes.get(span.text, span.label) == span.label for span in document.spans)
    assert all(first.end <= second.start for first, second in pairwise(document.spans))


@pytest.mark.parametrize(
    "content",
    [
        'name,label\n"Smith, Inc",ORG\nBodega,O\n',
        '"Smith, Inc", ORG\n\nBodega, O',
        "\ufeffName;Label\r\nSmith, Inc;ORG\r\nBodega;O\r\n;\r\n",
        "Smith, Inc;ORG\nBodega;O\n",
        "label\twhy\tname\nORG\t\tSmith, Inc\nO\ta shop\tBodega\n",
    ],
)
def test_a_file_is_read_as_spreadsheets_save_it(model, tmp_path, content):
    (tmp_path / "fixes.csv").write_bytes(content.encode())
    text = "The road to Bodega is closed. Smith, Inc"
    assert fixed(model, tmp_path / "fixes.csv", text) == [("Smith, Inc", "ORG")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,label\nPorto\n", "line 2: .* is not a name and a label"),
        ("name,label\nSmith, Inc,ORG\n", "line 2: .* is not a name and a label"),
        ("Porto,\n", "line 1: .* is not a name and a label"),
        ("Porto,LOC\nPorto,O\n", "line 2: 'Porto' is both LOC and O"),
        ('Faro,LOC\n"Porto,LOC\n', "line 2: is not CSV"),
    ],
)
def test_a_bad_row_is_placed(model, tmp_path, content, cause):
    (tmp_path / "fixes.csv").write_text(content)
    with pytest.raises(InputError, match=f"fixes.csv, {cause}"):
        fixed(model, tmp_path / "fixes.csv")


def test_a_label_that_the_model_lacks_gets_a_warning(model, caplog):
    fixed(model, {"Bodega": "0"})
    assert "labels that the model lacks: 0." in caplog.text


def test_the_fixes_are_never_the_output(model, tmp_path):
    (path := tmp_path / "fixes.csv").write_text("Bodega,O")
    with pytest.raises(InputError, match="is an input too"):
        freshner.tag(model, Document(TEXT), fixes=path).write(path, to="jsonl")


def test_a_model_takes_fixes_for_one_text_or_many(model):
    text, fixes = "Heavy rain fell in Bodega all night.", {"Bodega": "ORG"}
    assert [span.label for span in model(text, fixes=fixes)] == ["ORG"]
    assert [span.label for span in next(model.pipe([text], fixes=fixes)).spans] == ["ORG"]
    assert [span.label for span in model(text)] == ["LOC"]
