import pytest

from freshner import InputError
from freshner.data.name_lists import name_lists


def test_a_file_gives_its_distinct_names_in_order(tmp_path):
    file = tmp_path / "people.txt"
    file.write_bytes("\ufeffRui  Sá\r\n\r\n Ana \r\nRui Sá".encode())
    assert name_lists({"PER": file, "LOC": ["Porto"]}) == {
        "PER": ["Rui Sá", "Ana"],
        "LOC": ["Porto"],
    }


@pytest.mark.parametrize(
    ("content", "problem"),
    [("Ana\nRui\tPER\n", r"people.txt, line 2.*one name a line"), ("\n \n", "holds no names")],
)
def test_a_file_that_is_no_list_is_refused(tmp_path, content, problem):
    (tmp_path / "people.txt").write_text(content)
    with pytest.raises(InputError, match=problem):
        name_lists({"PER": tmp_path / "people.txt"})


@pytest.mark.parametrize(
    ("sources", "problem"),
    [
        (["Ana"], "maps each label"),
        ({"": ["Ana"]}, "is not a label"),
        ({"PER": []}, "is empty"),
        ({"PER": ["Ana", None]}, "only strings"),
    ],
)
def test_lists_of_the_wrong_shape_are_refused(sources, problem):
    with pytest.raises(InputError, match=problem):
        name_lists(sources)


def test_a_name_on_two_lists_is_reported(caplog):
    name_lists({"LOC": ["Porto"], "ORG": ["Porto", "Benfica"]})
    assert "1 name(s), such as 'Porto', are on several lists" in caplog.text
