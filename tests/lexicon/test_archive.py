import operator

import pytest

from freshner import Document
from freshner.lexicon.archive import Archive
from freshner.parallel.threads import Threads
from freshner.text.coverage import Coverage, Dates
from freshner.text.tokenizer import Tokenizer


@pytest.mark.parametrize("jobs", [1, 3])
def test_every_pass_covers_each_document_once(monkeypatch, jobs):
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 2)
    dates = ["1995-02-03", None, "1994H2", "1996-11", "1996"]
    archive = Archive([Document("a b c", date=date) for date in dates], Tokenizer(), Threads(jobs))
    for _ in range(2):
        assert archive.sum("Counting", len, operator.add, 0) == 15
        assert archive.coverage == Coverage(5, 15, Dates("1994H2", "1996"), undated=1)


def test_an_empty_archive_sums_to_zero():
    archive = Archive(iter([]), Tokenizer(), Threads(1))
    assert archive.sum("Counting", len, operator.add, 0) == 0
    assert archive.coverage == Coverage(0, 0, Dates(None, None))
