"""The user's corrections to any tagger: what is always a name, and what never is."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from freshner.data.fixes import NEVER
from freshner.document import Document, Span
from freshner.taggers.phrases import Phrases, word_keys_of
from freshner.taggers.protocol import (
    Findings,
    Tagger,
)
from freshner.text.typography import name_key


@dataclass(frozen=True, eq=False)
class FixedTagger(Tagger):
    """Names match whole tokens, in the same case, however they are spaced or typeset."""

    tagger: Tagger
    always: Phrases
    never: frozenset[str]  # Their keys.

    @classmethod
    def of(cls, tagger: Tagger, fixes: Mapping[str, str]) -> "FixedTagger":
        """`fixes` gives each name its label, or `NEVER`."""
        never = frozenset(name_key(name) for name, label in fixes.items() if label == NEVER)
        always = {name: label for name, label in fixes.items() if label != NEVER}
        labels = tuple(dict.fromkeys([*tagger.labels, *always.values()]))
        corpus = tagger.tokenizer([Document(name) for name in always])
        starts, ends = corpus.documents[:-1], corpus.documents[1:]
        places, worded = np.array([*map(labels.index, always.values())], np.int32), starts < ends
        phrases = Phrases.of(word_keys_of(corpus), starts[worded], ends[worded], places[worded])
        return cls(labels, tagger.tokenizer, tagger, phrases, never)

    @property
    def batch_characters(self) -> int | None:
        return self.tagger.batch_characters

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        found = self.tagger.tag(documents)
        listed = self.always.find(found.corpus).spans(found.corpus, documents, self.labels)
        kept = ([s for s in spans if name_key(s.text) not in self.never] for spans in found.spans)
        return Findings(found.corpus, list(map(_merged, kept, listed)))

    def stamp(self) -> list[tuple[str, int]]:
        return self.tagger.stamp()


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
