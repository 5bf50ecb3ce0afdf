"""Lays sentences out in windows of pieces, each short enough for the encoder."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

_LONGEST = 128  # Pieces. Taggers are trained on sentences, and longer windows cost more per piece.
_CONTEXT = 8  # Where a sentence is cut, one part in so many of the window is only context.


class Window(NamedTuple):
    """Each word is tagged in exactly one window, and the windows follow the order of the words."""

    pieces: list[int]  # With the encoder's special pieces around them.
    firsts: list[int]  # The place in `pieces` of the first piece of each word that it tags.


class Layout(NamedTuple):
    """What an encoder wants around its pieces, and how many fit between."""

    before: list[int]
    after: list[int]
    room: int

    @classmethod
    def of(cls, tokenizer: Any, config: Any) -> "Layout":
        example = tokenizer("a")
        pieces, sources = example["input_ids"], example.sequence_ids()
        before, after = pieces[: sources.index(0)], pieces[len(pieces) - sources[::-1].index(0) :]
        longest = min(_LONGEST, tokenizer.model_max_length)
        if (positions := getattr(config, "max_position_embeddings", 0)) > 0:
            longest = min(longest, positions - 2)  # RoBERTa keeps two positions for padding.
        return cls(before, after, longest - len(before) - len(after))

    def windows(self, sentence: Iterable[Sequence[int]]) -> Iterator[Window]:
        """From each word's pieces: one window if they fit, and otherwise several that overlap."""
        context = self.room // _CONTEXT
        words = [pieces[: self.room - 2 * context] for pieces in sentence]
        bounds = [0, *accumulate(map(len, words))]
        done = 0
        while done < len(words):
            first = bisect_left(bounds, bounds[done] - context)
            limit = bounds[first] + self.room
            stop = bisect_right(bounds, limit) - 1
            tagged = stop if stop == len(words) else bisect_right(bounds, limit - context) - 1
            yield Window(
                [*self.before, *chain.from_iterable(words[first:stop]), *self.after],
                [len(self.before) + at - bounds[first] for at in bounds[done:tagged]],
            )
            done = tagged


def batches_by_length(windows: Sequence[Window], most_pieces: int) -> Iterator[list[int]]:
    """The numbers of the windows, in batches that need little padding."""
    rows = sorted(range(len(windows)), key=lambda row: len(windows[row].pieces))
    while rows:
        count = max(1, most_pieces // len(windows[rows[-1]].pieces))
        yield rows[-count:]
        del rows[-count:]
