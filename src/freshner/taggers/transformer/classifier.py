"""A tokenizer and a token classifier as a tagger.

The library's own pipeline reads only B- and I- tags, and with some tokenizers it makes a comma part
of the name before it. So this takes the network's tags, and reads them as it would a column file's.
"""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from freshner.document import SCORE_DIGITS, Document, Offsets, Span
from freshner.io.parsing.tags import Tag, parse_tag
from freshner.kernels.compiled import Floats
from freshner.taggers.transformer.devices import pieces_at_once
from freshner.taggers.transformer.windows import Layout, Window, batches_by_length
from freshner.taggers.transformer.words import sentences_of

if TYPE_CHECKING:
    import torch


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
        """Takes a fast tokenizer and a token classifier of transformers, on any device."""
        self._tokenizer, self._network = tokenizer, network
        self._layout = Layout.of(tokenizer, network.config)
        spellings = [spelling for _, spelling in sorted(network.config.id2label.items())]
        self.tags = tuple(parse_tag(spelling) or Tag(spelling) for spelling in spellings)
        self.labels = tuple(sorted({tag.label for tag in self.tags if tag.label}))
        self._lock = threading.Lock()  # The tokenizer cannot be shared, and torch has its threads.

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        return [list(word_tags.names()) for word_tags in self.word_tags(documents)]

    def word_tags(self, documents: Sequence[Document]) -> list[WordTags]:
        """Each document's words, with their probabilities over `tags`."""
        with self._lock:
            cut = sentences_of(documents, self._tokenizer)
            windows = [w for sentence in chain(*cut) for w in self._layout.windows(sentence)]
            probabilities = self._probabilities(windows)
        found, done = [], 0
        for document, sentences in zip(documents, cut, strict=True):
            words = [(word.start, word.end) for word in chain(*sentences)]
            bounds = [0, *accumulate(map(len, sentences))]
            rows = probabilities[done : done + len(words)]
            found.append(WordTags(document.text, words, bounds, self.tags, rows))
            done += len(words)
        return found

    def _probabilities(self, windows: Sequence[Window]) -> Floats:
        """(words, tags), for the words of all the windows."""
        import torch

        bounds = [0, *accumulate(len(window.firsts) for window in windows)]
        found = np.empty((bounds[-1], len(self.tags)), np.float32)
        self._network.eval()
        with torch.inference_mode():
            for rows in batches_by_length(windows, pieces_at_once(self._network.device)):
                inputs = padded([windows[row] for row in rows], self._network)
                batch = self._network(**inputs).logits.float().softmax(-1).cpu().numpy()
                for row, by_piece in zip(rows, batch, strict=True):
                    found[bounds[row] : bounds[row + 1]] = by_piece[windows[row].firsts]
        return found


def padded(windows: Sequence[Window], network: Any) -> dict[str, "torch.Tensor"]:
    """The network's inputs for a batch of windows, filled up on the right."""
    import torch
    from torch.nn.utils.rnn import pad_sequence

    rows = [torch.tensor(window.pieces) for window in windows]
    pieces = pad_sequence(rows, batch_first=True, padding_value=network.config.pad_token_id or 0)
    mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
    return {"input_ids": pieces.to(network.device), "attention_mask": mask.to(network.device)}
