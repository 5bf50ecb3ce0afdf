import pytest

from freshner import Document
from freshner.lexicon.archive import Archive
from freshner.parallel.threads import Threads
from freshner.text.tokenizer import Tokenizer


@pytest.fixture
def archive_of(monkeypatch):
    """Makes an archive of texts, in batches so small that their counts have to be merged."""
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 3)
    return lambda texts, jobs=1: Archive(
        [Document(text) for text in texts], Tokenizer(), Threads(jobs)
    )
