"""The page and the spreadsheet, in which users' text must stay text."""

import csv
from html.parser import HTMLParser

import pytest

from freshner.document import Document, Span
from freshner.io import write
from freshner.io.writing import sheet

MARKUP = '"><script src=x></script>&amp;\x1b[31m'


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(source.partition("<body>")[2])

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs).get("data-label")))

    def handle_data(self, data):
        self.text += data


def spreadsheet(documents, folder, format=None):
    write(documents, folder / "a.csv", format)
    with (folder / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_page_marks_names_and_shows_markup_as_text(tmp_path):
    name = Span(0, len(MARKUP), MARKUP)
    write([Document(f"{MARKUP} {MARKUP}", [name], id=MARKUP)], tmp_path / "a.html")
    page, shown = Page((tmp_path / "a.html").read_text("utf-8")), MARKUP.replace("\x1b", "\ufffd")
    assert page.elements == [("article", None), ("h2", None), ("p", None), ("mark", shown)]
    assert page.text.strip() == f"{shown}{shown} {shown}"


def test_a_spreadsheet_has_a_row_for_each_name_with_whole_words_around_it(tmp_path):
    text = "station " * 20 + "João\nLima" + " station" * 20
    named = Document(text, [Span(160, 169, "PER", score=0.5)], "a1", "1994-05")
    [row] = spreadsheet([Document("Rain.", []), named], tmp_path)
    context = "station " * 7 + "João Lima" + " station" * 7
    assert list(row.values()) == ["a1", "1994-05", "João Lima", "PER", "0.5", "160", "169", context]


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@A1", "\t=1", "＝1", "a;=1", '"=1'])
@pytest.mark.parametrize("format", ["csv", "counts"])
def test_no_cell_starts_a_formula_under_either_separator(tmp_path, formula, format):
    document = Document(formula, [Span(0, len(formula), formula)], formula)
    [row] = spreadsheet([document], tmp_path, format)
    cells = [cell.lstrip('" ') for value in row.values() for cell in value.split(";")]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@＝\t"))] == []
    name = formula.replace("＝", "=") if format == "counts" else formula  # It folds typography.
    assert row["name"].replace("'", "") == name.strip()


def test_counts_have_a_row_for_each_year_name_and_label(tmp_path, marked):
    documents = [
        marked("[Rui PER] in [Lima LOC]", date="1995"),
        marked("[Lima PER], [Rui Sá PER] and [Rui\nSá PER] in [Lima LOC]", date="1994-05-17"),
        marked("[Rui Sá PER]", date="1994H2"),
        marked("[Rui PER]"),
        Document("Unlabeled.", date="1996"),
    ]
    rows = spreadsheet(documents, tmp_path, "counts")
    assert [",".join(row) for row in (rows[0], *(row.values() for row in rows))] == [
        "year,name,label,mentions,documents",
        ",Rui,PER,1,1",
        "1994,Lima,LOC,1,1",
        "1994,Rui Sá,PER,3,2",
        "1994,Lima,PER,1,1",
        "1995,Lima,LOC,1,1",
        "1995,Rui,PER,1,1",
    ]


@pytest.mark.parametrize(("names", "warned"), [(2, False), (3, True)])
def test_a_table_too_long_to_open_gets_a_warning(
    tmp_path, marked, monkeypatch, caplog, names, warned
):
    monkeypatch.setattr(sheet, "ROWS", 3)
    assert len(spreadsheet([marked("[Ana PER] " * names)], tmp_path)) == names
    assert ("opens only the first 3" in caplog.text) == warned
