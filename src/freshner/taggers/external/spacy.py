"""A spaCy pipeline as a tagger."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.extras import spacy_pipeline
from freshner.taggers.external.fitting import fitted, pieces
from freshner.taggers.external.tagger import ExternalTagger
from freshner.text.tokenizer import standard_tokenizer

_PIECE_CHARACTERS = 20_000  # spaCy wants about 1 GB for each 100,000 that it holds at once.
_FULL_STOP_LIST = 200
_STOP_WORDS = 0.15  # Of a text's hundred commonest words. In its own language, over half are.


@dataclass(frozen=True, eq=False)
class SpacyTagger(ExternalTagger):
    nlp: Any
    _lock: threading.Lock = field(default_factory=threading.Lock)  # Its vocabulary grows.

    @classmethod
    def load(cls, name: str) -> Self:
        nlp, place = spacy_pipeline(name), f"spacy:{name}"
        finders = [
            pipe
            for key, pipe in nlp.pipeline
            if "doc.ents" in nlp.get_pipe_meta(key).assigns or getattr(pipe, "annotate_ents", False)
        ]
        labels = tuple(sorted({label for f in finders for label in getattr(f, "labels", ())}))
        if not labels:
            raise InputError(
                "finds no names. Give a pipeline with an `ner` or an `entity_ruler`.", place
            )
        return cls(labels, standard_tokenizer, name, nlp)

    def is_for_another_language(self, commonest: Sequence[str]) -> bool:
        """By its stop words. A multilingual pipeline has none."""
        stop_words = self.nlp.Defaults.stop_words
        known = sum(word in stop_words for word in commonest)
        return len(stop_words) >= _FULL_STOP_LIST and known < _STOP_WORDS * len(commonest)

    def stamp(self) -> list[tuple[str, int]]:
        return super().stamp() or [(self.nlp.meta["version"], 0)]

    def names_in(self, documents: Sequence[Document]) -> list[list[Span]]:
        """The names have no scores."""
        longest = min(_PIECE_CHARACTERS, self.nlp.max_length)
        texts = [
            (text, (number, origin))
            for number, document in enumerate(documents)
            for origin, text in pieces(document.text, longest)
        ]
        at_once = max(1, _PIECE_CHARACTERS // max((len(text) for text, _ in texts), default=1))
        found: list[list[Span]] = [[] for _ in documents]
        with self._lock:
            for doc, (number, origin) in self.nlp.pipe(texts, as_tuples=True, batch_size=at_once):
                found[number] += (
                    Span(origin + name.start_char, origin + name.end_char, name.label_)
                    for name in doc.ents
                )
        return list(map(fitted, documents, found))
