import openpyxl
import pytest

import freshner
from freshner import Document, Span

HOSTILE = '=HYPERLINK("x")<script>\x1b[31m'


@pytest.fixture
def named(here, marked):
    texts = ["[Chuck Schumer PER] spoke, and [Schumer PER] left.", "[Charles Schumer PER] came."]
    texts += ["[Amy Schumer PER] joked, and [Schumer PER] bowed."]
    freshner.convert([marked(t, date=str(2001 + n % 2)) for n, t in enumerate(texts)], "in.jsonl")


def counts(result):
    return {entity["name"]: entity["mentions"] for entity in result["entities"]}


def test_a_corrected_workbook_overrules_the_merging_and_the_next_keeps_that(run, named, here):
    first = run("trends in.jsonl -o report --json").json
    assert run("trends in.jsonl -o same --aliases report/entities.xlsx --json").json == first
    book = openpyxl.load_workbook("report/entities.xlsx")
    header, *rows = book["Entities"].values
    assert header == ("name", "label", "mentions", "documents", "2001", "2002")
    assert ("Charles Schumer", "PER", 1, 1, None, 1) in rows
    for spelling, entity, *_ in book["Spellings"].rows:
        if spelling.value == "Chuck Schumer":
            entity.value = "Charles Schumer"
    book.save("corrected.xlsx")
    second = run("trends in.jsonl -o report --aliases corrected.xlsx --json").json
    assert counts(second) == {"Charles Schumer": 3, "Amy Schumer": 2}
    third = run("trends in.jsonl -o again --aliases report/entities.xlsx --json").json
    assert counts(third) == counts(second)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("in.jsonl --aliases report/entities.xlsx --force", "under another name"),
        ("in.jsonl --mentions report/report.json", "a file of its own"),
        ("model in.jsonl", "Give it to --model"),
        ("note.txt", "Give --model"),
    ],
)
def test_a_slip_is_refused_and_the_report_stays(run, named, here, contents, line, message):
    run("trends in.jsonl -o report")
    before, outcome = contents(here / "report"), run(f"trends {line} -o report")
    assert (outcome.status, message in outcome.err) == (2, True)
    assert contents(here / "report") == before


def test_users_text_stays_text_in_the_page_the_terminal_and_the_workbook(run, here):
    span = Span(0, len(HOSTILE), HOSTILE)
    documents = [Document(f"{HOSTILE} {w}.", [span], HOSTILE, meta={"k": f"={w}"}) for w in "ab"]
    freshner.convert(documents, "in.jsonl")
    outcome = run("trends in.jsonl --by field:k -o report")
    assert (outcome.status, "HYPERLINK" in outcome.out, "\x1b" in outcome.out) == (0, True, False)
    page = (here / "report" / "report.html").read_text()
    assert ("&lt;script&gt;" in page, "<script" in page) == (True, False)
    book = openpyxl.load_workbook("report/entities.xlsx")
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}


@pytest.mark.parametrize("target", ["Acme Works", "Acme", "Ana Jordan", "Somebody"])
def test_a_workbook_given_back_again_changes_nothing(run, marked, target):
    texts = ["[Jordan PER] spoke.", "In [Jordan LOC].", "[Acme Works ORG] is [Acme ORG]."]
    freshner.convert([marked(text) for text in texts], "in.jsonl")
    run("trends in.jsonl -o first")
    book = openpyxl.load_workbook("first/entities.xlsx")
    for spelling, entity, label, *_ in book["Spellings"].rows:
        if (spelling.value, label.value) == ("Jordan", "PER"):
            entity.value = target
    book.save("corrected.xlsx")
    second = run("trends in.jsonl -o second --aliases corrected.xlsx --json").json
    assert counts(second)["Jordan"] == 1
    assert run("trends in.jsonl -o third --aliases second/entities.xlsx --json").json == second
