"""CSV, Excel and Parquet, in which a row is a document."""

import datetime
import json

import openpyxl
import pandas as pd
import pytest

from freshner.errors import InputError
from freshner.io import read

ROWS = [("1994-05-17", "Ana left, at last."), ("1994-06-03", 'Rui said "no".')]
CLEAN = 'date,text\n1994-05-17,"Ana left, at last."\n1994-06-03,"Rui said ""no""."\n'


def rows(path, **options):
    return [(str(document.date), document.text) for document in read(path, **options)]


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, content in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == "hidden" else "visible"
            for row in content:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return workbook


@pytest.fixture
def parquet(tmp_path):
    arrow, files = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

    def parquet(columns, metadata=None):
        files.write_table(arrow.table(columns, metadata=metadata), tmp_path / "a.parquet")
        return tmp_path / "a.parquet"

    return parquet


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Text\nExported in 2001,\n\n" + CLEAN + ",\n\n",
        CLEAN.replace('"\n1994-06', '"\n,\ndate,text\n1994-06'),
        'sep=;\n Date ;TEXT;\n17.05.1994;Ana left, at last.;\n03.06.1994;"Rui said ""no"".";\n',
        'text\tdate\nAna left, at last.\t5/17/1994\nRui said "no".\t6/3/1994\n',
        'date, text\n17 May 1994, "Ana left, at last."\n"June 3, 1994", "Rui said ""no""."',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(save, content):
    assert rows(save("a.csv", content)) == ROWS


def test_in_a_table_of_one_column_commas_are_text(save):
    assert rows(save("a.csv", "text\nAna left, at last.\n")) == [("None", "Ana left, at last.")]


def test_a_stray_nul_does_not_make_a_file_binary(save):
    assert rows(save("a.csv", CLEAN.replace("last.", "last.\0")))[1] == ROWS[1]


def test_quotes_between_tabs_may_be_text(save):
    assert rows(save("a.tsv", 'date\ttext\n1994\t"No," he said.\n')) == [("1994", '"No," he said.')]


def test_a_table_saved_as_text_may_have_a_title(save):
    assert rows(save("a.txt", "News\t\n\t\ndate\ttext\n1994\tAna\n")) == [("1994", "Ana")]
    assert len(list(read(save("b.txt", "\tA poem\n\ttext\n\tand more\n\tyet more\n")))) == 1


@pytest.mark.parametrize("name", ["a.txt", "a", "a.dat", "a.tsv"])
@pytest.mark.parametrize("mark", [",", ";", "|", ", "])
def test_a_table_is_told_by_its_header_under_any_suffix(save, name, mark):
    table = 'date~text\r\n1994~"Ana left,\r\nat last."\r\n1995~Rui\r\n'.replace("~", mark)
    assert rows(save(name, table)) == [("1994", "Ana left,\r\nat last."), ("1995", "Rui")]


def test_a_table_saved_as_text_may_have_commas_under_a_title_or_one_long_row(save):
    assert rows(save("a.txt", "News,\n,\ndate,text\n1994,Ana\n")) == [("1994", "Ana")]
    assert rows(save("b.txt", f'text,date\n"{"Ana " * 3000}",1994\n')) == [("1994", "Ana " * 3000)]


@pytest.mark.parametrize(
    "prose",
    [
        "Images, text, sound\nAna, Rui, and Eva wrote it.\n",
        "Images, text, sound\nAna, Rui, and Eva\nwrote it.\n",
        "They sent\nimages, text, and sound\nto Ana, Rui, and Eva\nin Porto, Faro, and Braga.\n",
        "Its columns are\nid,date,text\nand no others.\n",
        "Text\nAna left.\nRui came, at last.\n",
        "| id | text |\n|---|---|\n| 1 | Ana |\n",
    ],
)
def test_prose_with_the_word_text_is_no_table(save, prose):
    assert rows(save("a.txt", prose)) == [("None", prose)]


@pytest.mark.parametrize(
    ("header", "cells", "date", "warning"),
    [
        ("Publication Date,born", "17.05.1994,1950-01-01", "1994-05-17", "taken from"),
        ("created_at,published", "1990-01-01,1994-05-17", "1994-05-17", "taken from 'published'"),
        ("published,born", "yes,1950-01-01", "None", ""),
        ("date,published", ",1994-05-17", "None", ""),
        ("posted,created", "1994,1995", "None", "neither is read"),
        ("published,born", "03/04/1994,1950", "None", "`date_format="),
    ],
)
def test_the_dates_may_have_another_heading(save, caplog, header, cells, date, warning):
    assert rows(save("a.csv", f"{header},text\n{cells},Ana\n")) == [(date, "Ana")]
    assert warning in caplog.text if warning else not caplog.text


def test_classes_of_texts_are_not_taken_for_tags(save):
    path = save("a.csv", "body,label\n" + "Ana left,OTHER\nRain fell,OTHER\nRui won,SPORT\n" * 5)
    assert [document.spans for document in read(path, text_field="body")] == [None] * 15


def test_other_columns_pass_through_and_select(save):
    path = save("a.csv", "ID,Body,desk\n7,Ana,sport\n8,Rui,arts\n")
    [document] = read(path, text_field="body", where={"desk": "arts"})
    assert (document.id, document.text, document.meta) == ("8", "Rui", {"desk": "arts"})


def test_rows_without_text_are_counted(save, caplog):
    assert rows(save("a.csv", CLEAN + "1995,\n1996,\n")) == ROWS
    assert "line 4: rows left out for having no text, of which this is the first: 2" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("date,body\n1994,Ana\n", r"\['date', 'body'\].*`text_field="),
        ("text,Text\na,b\n", "line 1: two columns"),
        (CLEAN + "1995,Ana, at last\n", "line 4: the row has more cells"),
        (CLEAN + '1995,"Ana\n1996,Rui\n', "line 4: a quote opens"),
        (CLEAN + "34471,Ana\n", "line 4: .*format the column as dates"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        rows(save("a.csv", content))


def test_a_workbook_gives_each_visible_sheet_of_texts(workbook, caplog):
    path = workbook(
        notes=[["Kept by Eva"]],
        may=[["News"], [], [None, "Date", "Text"], [None, datetime.date(1994, 5, 17), ROWS[0][1]]],
        hidden=[["text"], ["Draft"]],
        june=[["text", "date"], ROWS[1][::-1], [12, 1995]],
    )
    assert rows(path) == [*ROWS, ("1995", "12")]
    assert "'hidden' is hidden" in caplog.text
    assert "'notes' has no column of texts" in caplog.text


@pytest.mark.parametrize("format", [None, "marked"])
def test_marked_text_may_be_saved_as_a_workbook(workbook, names, format):
    path = workbook(Sample=[["marked_text"], ["[Ana](PER) left."], ["Rain."]])
    assert names(read(path, format=format)) == [["Ana/PER"], []]


def test_a_bad_cell_is_placed_by_sheet_and_row(workbook):
    path = workbook(a=[["text"], ["Ana"]], b=[[], ["text", "date"], ["Rui", "soon"]])
    with pytest.raises(InputError, match="sheet 'b', row 3: 'soon'"):
        rows(path)


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded(workbook):
    book = openpyxl.load_workbook(path := workbook(a=[["text"], ["Ana"]]))
    book.active["XFD1048576"] = "x"
    book.save(path)
    with pytest.raises(InputError, match="stray cell"):
        rows(path)


def test_a_workbook_that_lost_some_bytes_is_refused(workbook, save):
    content = workbook(a=[["text"], ["Ana"]]).read_bytes()
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        rows(save("b.xlsx", content[:100] + content[140:]))


def test_parquet_rows_are_records(parquet, names):
    span = {"start": 0, "end": 3, "label": "PER"}
    dates = [datetime.date(1994, 5, 17), None]
    path = parquet({"text": ["Ana", "b"], "date": dates, "spans": [[span], None]})
    assert rows(path) == [("1994-05-17", "Ana"), ("None", "b")]
    assert names(read(path)) == [["Ana/PER"], None]


def test_parquet_may_name_its_own_integer_tags(parquet, names):
    noted = {"info": {"features": {"ner_tags": {"feature": {"names": ["O", "B-PER"]}}}}}
    columns = {"tokens": [["Ana", "left"]], "ner_tags": [[1, 0]]}
    assert names(read(parquet(columns, {"huggingface": json.dumps(noted)}))) == [["Ana/PER"]]


def test_parquet_that_is_cut_off_is_refused(parquet, save):
    with pytest.raises(InputError, match="cut off"):
        rows(save("b.parquet", parquet({"text": ["Ana"]}).read_bytes()[:-9]))


@pytest.mark.parametrize(
    "columns",
    [
        {"spans": [[{"start": 0, "end": 3, "label": "PER"}]]},
        {"entities": [[(0, 3, "PER")]]},
        {"tokens": [["Ana", "left"]], "ner_tags": [["B-PER", "O"]]},
    ],
)
def test_lists_that_pandas_printed_into_cells_are_read(tmp_path, names, columns):
    pd.DataFrame({"text": ["Ana left"], **columns}).to_csv(tmp_path / "a.csv")
    assert names(read(tmp_path / "a.csv")) == [["Ana/PER"]]


def test_lists_that_numpy_printed_are_refused_and_not_run_together(save):
    with pytest.raises(InputError, match="line 2: 'tokens' holds"):
        rows(save("a.csv", "text,tokens,ner_tags\nAna left,['Ana' 'left'],['B-PER' 'O']\n"))


def test_names_in_a_cell_that_cannot_be_read_are_warned_of(save, names, caplog):
    assert names(read(save("a.csv", 'text,entities\nAna,"[(0, 3, PER)]"\n'))) == [None]
    assert "'entities' seems to hold names" in caplog.text


def test_a_class_that_looks_like_a_tag_leaves_a_row_a_text(save):
    content = "text\tlabel\nAna left.\tO\nRui came.\tB\n"
    assert rows(save("a.tsv", content)) == [("None", "Ana left."), ("None", "Rui came.")]


def test_a_count_of_tokens_is_a_field_like_any_other(save):
    [document] = read(save("a.csv", "text,tokens,sentences\nAna left,2,1.0\n"))
    assert (document.tokens, document.meta) == (None, {"tokens": "2", "sentences": "1.0"})
