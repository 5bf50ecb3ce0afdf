import pytest

from freshner.errors import InputError
from freshner.io import read


@pytest.fixture
def dates(save):
    def dates(*values, **options):
        path = save("a.jsonl", [{"text": "a", "date": value} for value in values])
        return [document.date and str(document.date) for document in read(path, **options)]

    return dates


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (1994, "1994"),
        (1994.0, "1994"),
        (19940507, "1994-05-07"),
        ("1994/05/07", "1994-05-07"),
        ("May 1994", "1994-05"),
        ("05/1994", "1994-05"),
        ("May 7, 1994", "1994-05-07"),
        ("7-May-1994", "1994-05-07"),
        ("Sat, 07 May 1994 23:30:00 EST", "1994-05-07"),
        ("17.05.1994", "1994-05-17"),
        ("5/17/1994 10:30", "1994-05-17"),
        ("05/05/1994", "1994-05-05"),
        ("7 de março de 1994", "1994-03-07"),
        ("Samstag, 7. Mai 1994, 10:30 Uhr", "1994-05-07"),
        ("1er aout 1994", "1994-08-01"),
        ("7 févr. 1994 à 10h30", "1994-02-07"),
        ("mar, 17 may de 1994", "1994-05-17"),
        ("7 мая 1994 г.", "1994-05-07"),
        ("ottobre 1994", "1994-10"),
        ("1994年5月7日", "1994-05-07"),
        ("1994년 5월", "1994-05"),
        ("NA", None),
        ("--", None),
        ("", None),
        (None, None),
    ],
)
def test_a_date_keeps_the_precision_it_was_written_with(dates, value, expected):
    assert dates(value) == [expected]


@pytest.mark.parametrize("value", ["May 7", "17/05/94", "soon", "1994-02-30", 769132800, True, 7])
def test_what_would_need_a_guess_is_refused(dates, value):
    with pytest.raises(InputError, match=r"line 1: .*`date_format="):
        dates(value)


@pytest.mark.parametrize(
    "value", ["listopad 1994", "31 avril 1994", "mai ou juin 1994", "7 mai 94"]
)
def test_a_foreign_date_that_would_need_a_guess_is_refused(dates, value):
    with pytest.raises(InputError, match="without guessing"):
        dates(value)


def test_a_later_date_settles_the_order_of_day_and_month(dates):
    assert dates("03/04/1994", "25/04/1994") == ["1994-04-03", "1994-04-25"]
    assert dates("03/04/1994", "04/25/1994") == ["1994-03-04", "1994-04-25"]


def test_an_order_that_nothing_settles_is_asked_for(dates):
    with pytest.raises(InputError, match=r"`date_format='%d\.%m\.%Y'"):
        dates("03.04.1994", "05.06.1994")


def test_two_orders_in_one_file_are_refused(dates):
    with pytest.raises(InputError, match=r"line 2: .* with the day first"):
        dates("25/04/1994", "04/25/1994")


def test_a_date_format_gives_the_order_and_the_precision(dates):
    assert dates("03/04/94", "1995", date_format="%d/%m/%y") == ["1994-04-03", "1995"]
    assert dates("199404", date_format="%Y%m") == ["1994-04"]
    with pytest.raises(InputError, match="does not fit `date_format="):
        dates("May 1994", date_format="%d/%m/%Y")
