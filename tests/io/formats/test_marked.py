import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from freshner import Document, InputError, Span
from freshner.io import read, write

words = st.text('Aé1[]()\\;,"=-@', min_size=1, max_size=5)


def test_a_sample_is_written_with_its_marks_and_its_origin(tmp_path, marked):
    meta = {"excerpt_of": "a1", "suggested": "random"}
    sample = [marked("[Ana Lima PER] left.", id="a1:4", date="1994", meta=meta), marked("Rain.")]
    write(sample, tmp_path / "a.csv", "marked")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines() == [
        "id,date,excerpt_of,suggested,marked_text,tagged_by,labelled_for,confirmed",
        "a1:4,1994,a1,random,[Ana Lima](PER) left.,,,",
        ",,,,Rain.,,,",
    ]
    assert list(read(tmp_path / "a.csv")) == sample


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(words, st.booleans()), min_size=1, max_size=4))
def test_brackets_and_formulas_of_the_text_read_back(tmp_path, pieces):
    text, spans = "", []
    for word, is_name in pieces:
        spans += [Span(len(text), len(text) + len(word), "PER")] * is_name
        text += f"{word} "
    write([written := Document(text.strip(), spans)], tmp_path / "a.csv", "marked")
    assert list(read(tmp_path / "a.csv")) == [written]


def test_no_text_starts_a_formula(tmp_path):
    write([Document("=1;@A1")], tmp_path / "a.csv", "marked")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[1] == r",,,,\=1;\@A1,,,"


def test_semicolons_and_stray_spaces_do_no_harm(save, names):
    path = save("a.csv", "date;Marked_Text\n17.05.1994;[Ana ] ( PER ) and [Rui](PER)s (son)\n")
    assert names(read(path)) == [["Ana/PER", "Rui/PER"]]


@pytest.mark.parametrize("slip", ["[Ana] left", "Ana](PER)", "[Ana(PER)", "[Ana]()", "[Ana](PER"])
def test_a_broken_mark_is_refused_with_its_row_or_skipped(save, names, slip):
    path = save("a.csv", f"marked_text\n[Rui](PER)\n{slip}\n")
    with pytest.raises(InputError, match=r"3.*marks no name"):
        list(read(path))
    assert names(read(path, skip_bad=True)) == [["Rui/PER"]]


def test_a_column_of_plain_text_comes_first(save):
    [document] = read(save("a.csv", "marked_text,text\n[Ana],[Rui](PER)\n"))
    assert (document.text, document.spans) == ("[Rui](PER)", None)
