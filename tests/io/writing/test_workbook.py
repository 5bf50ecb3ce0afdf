import time
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from freshner import Document, InputError, Span, convert
from freshner.io import read
from freshner.io.writing import sheet

TRICKY = ["=1+1", "{=A1}", "https://example.org", "007", "<r><t>a</t></r>", "_x0041_", "a;=1 & é"]


def rows_of(path):
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()


def test_a_workbook_has_a_row_for_each_name_with_numbers_as_numbers(tmp_path):
    long_id = 1234567890123456789
    document = Document("Ana\nLima left.", [Span(0, 8, "PER", score=0.5)], long_id, "1994-05")
    convert(document, tmp_path / "a.xlsx")
    assert rows_of(tmp_path / "a.xlsx") == [
        ["id", "date", "name", "label", "score", "start", "end", "context"],
        [str(long_id), "1994-05", "Ana Lima", "PER", 0.5, 0, 8, "Ana Lima left."],
    ]


@pytest.mark.parametrize("to", ["csv", "counts"])
def test_text_is_unchanged_and_never_a_formula_or_a_link(tmp_path, to):
    documents = [Document(text, [Span(0, len(text), "X")], text) for text in TRICKY]
    convert(documents, tmp_path / "a.xlsx", to=to)
    header, *rows = rows_of(tmp_path / "a.xlsx")
    assert sorted(row[header.index("name")] for row in rows) == sorted(TRICKY)
    with zipfile.ZipFile(tmp_path / "a.xlsx") as book:
        page = book.read("xl/worksheets/sheet1.xml")
    assert b"<f" not in page
    assert b"hyperlink" not in page


def test_a_marked_workbook_reads_back(tmp_path, marked):
    documents = [marked("[Ana PER] left.", id="a", date="1994"), *(Document(t, []) for t in TRICKY)]
    convert(documents, tmp_path / "a.xlsx", to="marked")
    assert list(read(tmp_path / "a.xlsx")) == documents


def test_the_bytes_do_not_depend_on_the_time(tmp_path, news):
    convert(news(3), tmp_path / "a.xlsx")
    time.sleep(2)  # A zip counts time in steps of two seconds.
    convert(news(3), tmp_path / "b.xlsx")
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()


def test_too_many_rows_are_refused(tmp_path, marked, monkeypatch):
    monkeypatch.setattr(sheet, "ROWS", 3)
    convert(marked("[Ana PER] " * 2), tmp_path / "a.xlsx")
    with pytest.raises(InputError, match=r"more than the 3 rows.*\.csv"):
        convert(marked("[Ana PER] " * 3), tmp_path / "a.xlsx")
    assert len(rows_of(tmp_path / "a.xlsx")) == 3


@pytest.mark.parametrize("text", ["a" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_a_text_too_long_for_a_cell_is_refused_and_not_cut(tmp_path, text):
    with pytest.raises(InputError, match=r"row 2: .* 32,768 characters"):
        convert(Document(text), tmp_path / "a.xlsx", to="marked")
    convert(Document(text[1:]), tmp_path / "a.xlsx", to="marked")
    assert [document.text for document in read(tmp_path / "a.xlsx")] == [text[1:]]
