import os
from dataclasses import dataclass, field, replace

import pytest

from freshner import Document, Span
from freshner.taggers.protocol import Findings, Tagger
from freshner.taggers.remembering import RememberingTagger
from freshner.text.tokenizer import standard_tokenizer

TEXTS = [Document("Zanzibar is far."), Document("Porto is near.")]


@dataclass(frozen=True, eq=False)
class FirstWord(Tagger):
    calls: list = field(default_factory=list)

    def tag(self, documents, examine=False):
        self.calls.append(documents)
        words = [document.text.split()[0] for document in documents]
        spans = [[Span(0, len(word), "LOC", word, 0.5)] for word in words]
        return Findings(self.tokenizer(documents), spans)


@pytest.fixture
def tagger(checkpoints):
    return FirstWord(("LOC",), standard_tokenizer)


def test_the_same_text_is_tagged_once_and_none_of_it_is_kept(tagger, checkpoints):
    first, again = (RememberingTagger.of(tagger, "a")(TEXTS) for _ in range(2))
    assert (again, len(tagger.calls)) == (first, 1)
    (kept,) = (checkpoints.parent / "names").iterdir()
    assert b"Zanzibar" not in kept.read_bytes()


def test_another_tagger_text_or_tokenisation_is_tagged_anew(tagger):
    RememberingTagger.of(tagger, "a")(TEXTS)
    RememberingTagger.of(tagger, "b")(TEXTS)
    RememberingTagger.of(tagger, "a")([TEXTS[0], Document("Braga is near.")])
    RememberingTagger.of(tagger, "a")([TEXTS[0], replace(TEXTS[1], sentences=[(0, 14)])])
    assert len(tagger.calls) == 4


@pytest.mark.parametrize("spoil", [lambda f: f.write_bytes(b"\x92"), lambda f: os.utime(f, (0, 0))])
def test_what_is_damaged_or_long_unused_is_tagged_anew(tagger, checkpoints, spoil):
    first = RememberingTagger.of(tagger, "a")(TEXTS)
    spoil(next((checkpoints.parent / "names").iterdir()))
    assert (RememberingTagger.of(tagger, "a")(TEXTS), len(tagger.calls)) == (first, 2)
