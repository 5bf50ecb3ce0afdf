"""A tokenizer and a token classifier as a tagger.

The library's own pipeline reads only B- and I- tags, and with some tokenizers it makes a comma part
of the name before it. So this takes the network's tags, and reads them as it would a column file's.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any

from freshner.document import SCORE_DIGITS, Document, Offsets, Span
from freshner.io.parsing.tags import Tag, parse_tag
from freshner.kernels.compiled import Floats
from freshner.taggers.transformer.encoder import Encoder
from freshner.taggers.transformer.words import sentences_of


@dataclass(frozen=True, eq=False)
class WordTags:
    """What the network believes of each word of one document."""

    text: str
    words: list[Offsets]  # The document's tokens, if it has any.
    sentences: list[int]  # (sentences + 1,) Bounds in words.
    tags: tuple[Tag, ...]
    probabilities: Floats  # (words, tags)

    def names(self) -> Iterator[Span]:
        """By each word's likeliest tag. A score is the mean probability of those tags."""
        tags = [self.tags[best] for best in self.probabilities.argmax(axis=1)]
        openers = set(self.sentences)
        bounds = [at for at in range(len(tags)) if at in openers or _part(tags[at - 1], tags[at])]
        for first, stop in pairwise([*bounds, len(tags)]):
            if label := tags[first].label:
                score = round(
                    float(self.probabilities[first:stop].max(axis=1).mean()), SCORE_DIGITS
                )
                start, end = self.words[first][0], self.words[stop - 1][1]
                yield Span(start, end, label, self.text[start:end], score)


def _part(before: Tag, after: Tag) -> bool:
    return before.label != after.label or before.closes or after.opens


class TokenClassifier:
    def __init__(self, tokenizer: Any, network: Any) -> None:
        self.encoder = Encoder(tokenizer, network)
        spellings = [spelling for _, spelling in sorted(network.config.id2label.items())]
        self.tags = tuple(parse_tag(spelling) or Tag(spelling) for spelling in spellings)
        self.labels = tuple(sorted({tag.label for tag in self.tags if tag.label}))

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        return [list(word_tags.names()) for word_tags in self.word_tags(documents)]

    def word_tags(self, documents: Sequence[Document]) -> list[WordTags]:
        """Each document's words, with their probabilities over `tags`."""
        cut = sentences_of(documents, self.encoder)
        windows = self.encoder.windows([word.pieces for word in words] for words in chain(*cut))
        probabilities = self.encoder.probabilities(windows)
        found, done = [], 0
        for document, sentences in zip(documents, cut, strict=True):
            words = [(word.start, word.end) for word in chain(*sentences)]
            bounds = [0, *accumulate(map(len, sentences))]
            rows = probabilities[done : done + len(words)]
            found.append(WordTags(document.text, words, bounds, self.tags, rows))
            done += len(words)
        return found
