"""A network with its tokenizer: from words to pieces, and from pieces to tags.

A token classifier is trained on lists of words, with each word's tag on its first piece. So each
word is cut by itself here too, whatever stands next to it in the text.
"""

import re
import threading
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from freshner.document import Offsets
from freshner.kernels.compiled import Floats
from freshner.taggers.transformer.devices import pieces_at_once
from freshner.taggers.transformer.windows import Layout, Window, batches_by_length

if TYPE_CHECKING:
    import torch

_SURROGATES = re.compile("[\ud800-\udfff]")  # Half characters, which the tokenizer refuses.
_PIECES_OF_ONE_LANGUAGE = range(10_000, 100_000)


class Cut(NamedTuple):
    pieces: tuple[int, ...]  # Never empty. The first bears the tag, even if it is a lone "▁".
    offsets: Sequence[Offsets]  # They count a space before the word.


class Encoder:
    def __init__(self, tokenizer: Any, network: Any) -> None:
        """Takes a fast tokenizer and a token classifier of transformers, on any device."""
        self.tokenizer, self.network = tokenizer, network
        self._layout = Layout.of(tokenizer, network.config)
        self._lock = threading.Lock()  # The tokenizer cannot be shared, and torch has its threads.

    def cut(self, words: Sequence[str]) -> list[Cut]:
        if not words:
            return []
        with self._lock:
            # Byte-level BPE knows the start of a word by the space before it. The others ignore it.
            cut = self.tokenizer(
                [" " + _SURROGATES.sub("\ufffd", word) for word in words],
                add_special_tokens=False,
                split_special_tokens=True,
                return_offsets_mapping=True,
                verbose=False,
            )
        unknown = (self.tokenizer.unk_token_id or 0,)
        pairs = zip(cut["input_ids"], cut["offset_mapping"], strict=True)
        return [Cut(tuple(pieces) or unknown, offsets) for pieces, offsets in pairs]

    def lacks(self, words: Sequence[str]) -> bool:
        """Whether it has no piece for most of these words, where one language's would be whole."""
        if len(self.tokenizer) not in _PIECES_OF_ONE_LANGUAGE:
            return False
        unknown = self.tokenizer.unk_token_id
        whole = [len(cut.pieces) == 1 and unknown not in cut.pieces for cut in self.cut(words)]
        return sum(whole) < len(whole) / 2

    def windows(self, sentences: Iterable[Iterable[Sequence[int]]]) -> list[Window]:
        """From the pieces of each word of each sentence."""
        return [window for sentence in sentences for window in self._layout.windows(sentence)]

    def probabilities(self, windows: Sequence[Window]) -> Floats:
        """(words, tags), for the words of all the windows."""
        import torch

        bounds = [0, *accumulate(len(window.firsts) for window in windows)]
        found = np.empty((bounds[-1], self.network.config.num_labels), np.float32)
        with self._lock, torch.inference_mode():
            self.network.eval()
            for rows in batches_by_length(windows, pieces_at_once(self.network.device)):
                words = np.concatenate([np.arange(bounds[row], bounds[row + 1]) for row in rows])
                found[words] = self.logits([windows[row] for row in rows]).softmax(-1).cpu().numpy()
        return found

    def logits(self, batch: Sequence[Window]) -> "torch.Tensor":
        """(words, tags), from one pass of the network. The windows are filled up on the right."""
        import torch
        from torch.nn.utils.rnn import pad_sequence

        network, rows = self.network, [torch.tensor(window.pieces) for window in batch]
        pieces = pad_sequence(rows, True, network.config.pad_token_id or 0).to(network.device)
        mask = pad_sequence([torch.ones_like(row) for row in rows], True).to(network.device)
        by_piece: torch.Tensor = network(input_ids=pieces, attention_mask=mask).logits
        numbers = [row for row, window in enumerate(batch) for _ in window.firsts]
        return by_piece[numbers, [first for window in batch for first in window.firsts]].float()
