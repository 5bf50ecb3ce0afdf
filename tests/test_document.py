import datetime

import pytest

from freshner.document import Document, Span
from freshner.errors import InputError


def test_a_span_gets_its_text_by_code_points_and_keeps_its_score():
    document = Document("🙂 Ana left", [Span(2, 5, "PER", "stale", 0.5)])
    assert document.spans == (Span(2, 5, "PER", "Ana", 0.5),)


def test_unlabeled_differs_from_having_no_names():
    assert Document("a").spans is None
    assert Document("a", []).spans == ()


@pytest.mark.parametrize(("start", "end"), [(-1, 2), (0, 4), (1, 1), (2, 1)])
def test_a_span_outside_the_text_is_refused_with_the_place(start, end):
    with pytest.raises(InputError, match=rf"a\.jsonl, line 7: the span {start}\.\.{end}"):
        Document("Ana", [Span(start, end, "PER")], place="a.jsonl, line 7")


@pytest.mark.parametrize(
    ("given", "expected"),
    [("1994H2", "1994H2"), (1994, "1994"), (datetime.date(1994, 5, 17), "1994-05-17")],
)
def test_a_date_is_converted(given, expected):
    assert str(Document("a", date=given).date) == expected


def test_the_place_is_no_part_of_a_documents_value():
    assert Document("a", place="here") == Document("a", place="there")


def test_a_missing_text_is_refused_where_the_document_is_made():
    with pytest.raises(InputError, match="must be a string, not nan"):
        Document(float("nan"))


def test_a_tuple_is_no_span():
    with pytest.raises(InputError, match=r"Write Span\(start, end, label\)"):
        Document("Ana", [(0, 3, "PER")])
