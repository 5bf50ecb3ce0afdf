import pytest

from freshner import InputError
from freshner.entities.aliases import Aliases, Merge

MERGES = [
    Merge("Charles Schumer", "Charles Schumer", "PER"),
    Merge("Chuck Schumer", "Chuck Schumer", "ORG"),
    Merge("Schumer", "Charles Schumer", "PER"),
    Merge("Schumer", "Chuck Schumer", "ORG"),
    Merge("Amy Schumer", "Amy Schumer", "PER"),
]
CHARLES = ("Charles Schumer", "PER")


def after(aliases):
    changed = Aliases.of(aliases).overruled(MERGES)
    return [changed.get(at, merge[1:]) for at, merge in enumerate(MERGES)]


def test_an_entity_follows_its_name_and_takes_the_label_of_the_one_that_it_joins():
    assert after({"CHUCK SCHUMER": "Charles Schumer"}) == [CHARLES] * 4 + [("Amy Schumer", "PER")]


def test_another_spelling_leaves_alone():
    assert [name for name, _ in after({"Schumer": "A senator"})[:4]] == [
        "Charles Schumer", "Chuck Schumer", "A senator", "A senator",
    ]  # fmt: skip


def test_a_row_that_fits_nothing_brings_a_warning(caplog):
    assert after({"Shumer": "Charles Schumer"}) == [merge[1:] for merge in MERGES]
    assert "no name in the text is spelled 'Shumer'" in caplog.text


@pytest.mark.parametrize(
    "table",
    [
        'spelling,entity\n"Acme, Inc.",Acme\n',
        '"Acme, Inc.", Acme',
        "\ufeffSpelling;Entity\r\nAcme, Inc.;Acme\r\n;\r\n",
        "Acme, Inc.\tAcme\n",
        "My corrections\n\nnote;entity;spelling;\nchecked;Acme ; Acme, Inc.;\n",
    ],
)
def test_a_table_is_read_as_people_save_it(tmp_path, table):
    (path := tmp_path / "aliases.csv").write_bytes(table.encode())
    assert [row[:2] for row in Aliases.of(path).rows] == [("Acme, Inc.", "Acme")]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("spelling,entity\nSchumer,\n", "line 2: .* is not a spelling and an entity"),
        ("spelling,entity\nAcme, Inc.,Acme\n", "line 2: .* has too many cells"),
        ("Amy Schumer,A\nAmy Schumer,B\n", "line 2: 'Amy Schumer' is both 'A' and 'B'"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(tmp_path, table, message):
    (path := tmp_path / "aliases.csv").write_text(table)
    with pytest.raises(InputError, match=message):
        after(path)
