import json

import freshner
from freshner.reports.errors import write_errors

GOLD = "[Ana Lima PER] met [Rui PER] of [Acme ORG] in [Porto LOC] on Monday, and [Faro LOC] won."
FOUND = "Ana [Lima PER] met Rui of [Acme LOC] in [Porto LOC] on [Monday PER], and [Faro LOC] won."


def test_each_error_has_one_kind(marked):
    errors = freshner.score([marked(GOLD)] * 2, [marked(FOUND)] * 2).errors
    assert (errors.missed, errors.spurious, errors.wrong_label, errors.wrong_boundary) == (2,) * 4
    assert [vars(c) for c in errors.confusions] == [{"gold": "ORG", "predicted": "LOC", "count": 2}]
    assert {(e.kind, e.name, e.found, e.count) for e in errors.examples} == {
        ("wrong_boundary", "Ana Lima", "Lima", 2),
        ("missed", "Rui", None, 2),
        ("wrong_label", "Acme", None, 2),
        ("spurious", "Monday", None, 2),
    }
    assert {"".join(vars(c).values()) for c in errors.examples[1].contexts} == {marked(GOLD).text}


def test_a_name_that_is_found_in_two_pieces_is_one_error(marked):
    errors = freshner.score([marked("[Ana Lima PER]")], [marked("[Ana PER] [Lima PER]")]).errors
    assert (errors.wrong_boundary, errors.spurious) == (1, 0)


def test_recall_is_given_apart_for_the_names_that_were_taught(marked):
    model = freshner.train([marked("We saw [Ana PER] and [Rui PER].")], method="lookup")
    gold = [marked("[Ana PER] thanked [Eva PER], [Rui PER] and [Bo PER] for it.")]
    result = freshner.evaluate(model, gold)
    assert [vars(part) for part in (result.seen, result.unseen)] == [
        {"recall": 1, "gold": 2},
        {"recall": 0, "gold": 2},
    ]
    assert freshner.evaluate(model.tag_only(), gold).seen is None


def test_the_page_keeps_text_as_text(marked, tmp_path):
    result = freshner.score([marked("<img> [<i>A PER] [B PER]")], [marked("<img> <i>A [B PER]")])
    page = write_errors(result, tmp_path).read_text()
    assert "&lt;img&gt;" in page
    assert "<img>" not in page
    assert json.loads((tmp_path / "report.json").read_text())["errors"]["missed"] == 1
