"""Sentences as the page gets them, and answers as it sends them. Offsets count code points."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

import msgspec

from freshner.data.fair_sample import is_fair
from freshner.data.labels_file import Change, document_in, sentence_key
from freshner.document import CONFIRMED, TAGGED_BY, Document, Offsets, Span, flattened
from freshner.errors import InputError
from freshner.io.formats import jsonl
from freshner.io.parsing.spans import trimmed
from freshner.labelling.plan import NameQuestion, Question
from freshner.text.tokenizer import Tokenizer


class Name(msgspec.Struct):
    start: int
    end: int
    label: str


class Labelling(msgspec.Struct):
    spans: list[Name]
    ignore: list[Offsets] = []
    labelled_for: list[str] | None = None

    @classmethod
    def of(cls, document: Document) -> "Labelling":
        names = [Name(s.start, s.end, s.label) for s in flattened(document.spans or ())]
        asked = document.labelled_for
        return cls(names, list(document.ignore), None if asked is None else list(asked))

    def laid_on(self, sentence: Document) -> Document:
        names, text = sorted(self.spans, key=lambda name: name.start), sentence.text
        for pairs in ([(name.start, name.end) for name in names], self.ignore):
            edges = [0, *(edge for pair in pairs for edge in pair), len(text)]
            if any(a > b for a, b in pairwise(edges)) or any(a == b for a, b in pairs):
                raise InputError("Stretches must lie in the text, and not be empty or overlap.")
        spans = [Span(*trimmed(text, name.start, name.end), name.label) for name in names]
        return replace(sentence, spans=spans, ignore=self.ignore, labelled_for=self.labelled_for)


class Card(msgspec.Struct):
    key: str
    text: str
    labelling: Labelling
    tokens: list[Offsets]
    fair: bool
    origin: str
    # The record as JSON. It comes back with the answer, which a restarted server can then take.
    source: str
    before: str = ""
    after: str = ""

    @classmethod
    def of(cls, question: Question, tokenizer: Tokenizer) -> "Card":
        sentence = question.sentence
        origin = sentence.meta.get("excerpt_of", sentence.id), sentence.date
        return cls(
            question.key,
            sentence.text,
            Labelling.of(sentence),
            list(tokenizer.tokenized(sentence).tokens or ()),
            is_fair(sentence),
            " · ".join(str(part) for part in origin if part is not None),
            b"".join(jsonl.write([replace(sentence, spans=None, ignore=())])).decode(),
            question.before,
            question.after,
        )


class NameCard(msgspec.Struct):
    key: str
    name: str
    label: str | None
    mentions: int
    contexts: list[tuple[Card, int]]

    @classmethod
    def of(cls, question: NameQuestion, tokenizer: Tokenizer) -> "NameCard":
        contexts = [(Card.of(context, tokenizer), start) for context, start in question.contexts]
        return cls(question.key, question.name, question.label, question.mentions, contexts)


class Answer(msgspec.Struct):
    key: str
    source: str
    now: Labelling | None  # None takes the answer back.
    was: Labelling | None = None

    def as_change(self) -> Change:
        sentence = document_in(self.source)
        if self.key.rstrip("+") != sentence_key(sentence) or TAGGED_BY in sentence.meta:
            raise InputError("`source` must be sent back as it came, with its `key`.")
        time = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        sentence = replace(sentence, meta={**sentence.meta, CONFIRMED: time})
        was, now = (side.laid_on(sentence) if side else None for side in (self.was, self.now))
        return Change(self.key, was, now)


def cards_of(documents: Iterable[tuple[str, Document]], tokenizer: Tokenizer) -> list[Card]:
    return [Card.of(Question(key, document, "", ""), tokenizer) for key, document in documents]


def matching(
    documents: Mapping[str, Document], words: str, label: str
) -> list[tuple[str, Document]]:
    """Those with all these words, and a name with this label if one is given. The latest first."""
    wanted = words.casefold().split()
    return [
        (key, document)
        for key, document in reversed(list(documents.items()))
        if all(word in document.text.casefold() for word in wanted)
        and (not label or any(span.label == label for span in document.spans or ()))
    ]
