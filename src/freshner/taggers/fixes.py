"""The user's corrections to any tagger: what is always a name, and what never is."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

import numpy as np

from freshner.data.fixes import NEVER
from freshner.document import Document, Span
from freshner.taggers.phrases import Phrases, word_keys_of
from freshner.taggers.protocol import Tagger
from freshner.text.tokenizer import Tokenizer


class FixedTagger:
    """Names match whole tokens, in the same case, however they are spaced."""

    def __init__(self, tagger: Tagger, fixes: Mapping[str, str]) -> None:
        """`fixes` gives each name its label, or `NEVER`."""
        self.tagger, self.fixes = tagger, fixes
        self.tokenizer: Tokenizer | None = getattr(tagger, "tokenizer", None)
        self._tokenizer = self.tokenizer or Tokenizer()
        self._never = {_unspaced(name) for name, label in fixes.items() if label == NEVER}
        always = {name: label for name, label in fixes.items() if label != NEVER}
        self.labels = tuple(dict.fromkeys([*tagger.labels, *always.values()]))
        places = {label: place for place, label in enumerate(self.labels)}
        corpus = self._tokenizer([Document(name) for name in always])
        starts, ends = corpus.documents[:-1], corpus.documents[1:]
        labels = np.array([places[label] for label in always.values()], np.int32)
        worded = starts < ends
        self._always = Phrases.of(
            word_keys_of(corpus), starts[worded], ends[worded], labels[worded]
        )

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        corpus = self._tokenizer(documents)
        listed = self._always.find(corpus).spans(corpus, documents, self.labels)
        return [
            _merged([span for span in found if _unspaced(span.text) not in self._never], always)
            for found, always in zip(self.tagger(documents), listed, strict=True)
        ]


def _unspaced(name: str) -> str:
    return " ".join(name.split())


def _merged(found: list[Span], listed: list[Span]) -> list[Span]:
    """A listed name displaces those it touches, unless it is part of one: Bank of [England]."""
    starts, ends = [span.start for span in found], [span.end for span in found]
    displaced: set[int] = set()
    inside: list[tuple[int, Span]] = []
    kept = []
    for name in listed:
        touched = range(bisect_right(ends, name.start), bisect_left(starts, name.end))
        if touched and _is_part(name, found[touched[0]]):
            inside.append((touched[0], name))
        else:
            displaced.update(touched)
            kept.append(name)
    kept += (name for holder, name in inside if holder in displaced)
    kept += (span for at, span in enumerate(found) if at not in displaced)
    return sorted(kept, key=lambda span: span.start)


def _is_part(name: Span, whole: Span) -> bool:
    within = whole.start <= name.start and name.end <= whole.end
    return within and (name.start, name.end) != (whole.start, whole.end)
