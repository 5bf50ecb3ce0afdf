import pytest

from freshner.errors import InputError
from freshner.io import read


def dates(source):
    return [document.date and str(document.date) for document in source]


@pytest.mark.parametrize(
    "text", ["One.\r\n\r\nTwo.\r", "Plan B", "Leu O Globo\nViu a casa\n", "[1] A note"]
)
def test_a_file_is_one_untouched_document(save, text):
    [document] = read(save("a.txt", text))
    assert (document.text, document.id, document.spans) == (text, "a.txt", None)


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("1994-05-17.txt", "1994-05-17"),
        ("post_19940517.txt", "1994-05-17"),
        ("17.05.1994.txt", "1994-05-17"),
        ("1994/05/17/a.txt", "1994-05-17"),
        ("1994_05 notes.txt", "1994-05"),
        ("1994Q2.txt", "1994Q2"),
        ("1994-Lima.txt", "1994"),
        ("1994/0001.txt", "1994"),
        ("item-19945.txt", None),
        ("19941399.txt", None),
    ],
)
def test_a_date_in_the_name_is_the_documents(save, tmp_path, name, date):
    save(name, "a")
    assert dates(read(tmp_path)) == [date]


def test_a_serial_number_is_not_a_year(save, tmp_path):
    save("doc-0001.txt", "a")
    save("doc-1994.txt", "a")
    assert dates(read(tmp_path)) == [None, None]


def test_a_number_is_not_a_year_where_its_neighbours_have_none(save, tmp_path):
    for name in ["1994_7", "1995_1801", "post_1801", "post_7", "year_1996"]:
        save(f"{name}.txt", "a")
    assert dates(read(tmp_path)) == ["1994", "1995", None, None, "1996"]


def test_a_neighbour_settles_the_order_of_day_and_month(save, tmp_path):
    save("03-04-1994.txt", "a")
    save("25-04-1994.txt", "a")
    assert dates(read(tmp_path)) == ["1994-04-03", "1994-04-25"]


def test_an_order_that_nothing_settles_is_asked_for(save):
    path = save("03-04-1994.txt", "a")
    with pytest.raises(InputError, match="`date_format="):
        list(read(path))
    assert dates(read(path, date_format="%m-%d-%Y")) == ["1994-03-04"]


def test_each_line_may_be_a_document(save):
    documents = read(save("1994-05-17.txt", "One\r\n\nTwo"), format="lines")
    assert [(d.text, str(d.date)) for d in documents] == [
        ("One", "1994-05-17"),
        ("Two", "1994-05-17"),
    ]
