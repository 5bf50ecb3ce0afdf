"""The type table: each word's row is worked out once, and then looked up."""

import threading

import numpy as np

from freshner.kernels.compiled import Ids, Keys, Shorts
from freshner.kernels.simd_int16 import SIMD_INT16
from freshner.lexicon.lexicon import Lexicon
from freshner.parallel.forks import delaying_forks
from freshner.taggers.window.features import TypeFeatures
from freshner.taggers.window.window import CENTRE, WIDTH, Weights, whole_scores
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.vocabulary import Vocabulary

TABLE_BYTES = 150_000_000  # With the stored rows.
_STORED_BYTES = 90_000_000
_TYPES_AT_ONCE = 2_000  # Their features and rows in the making stay in the processor's cache.
_EDGE = 0  # The row for what lies beyond a sentence. The words' rows follow it.


class TypeTable:
    """Threads share one. When it is full it starts again, and the common words are soon back."""

    def __init__(
        self,
        weights: Weights,
        lexicon: Lexicon,
        stored: Shorts | None = None,
        size: int = TABLE_BYTES,
    ) -> None:
        """`stored` are the rows of the lexicon's first words, from `rows_to_store`."""
        self._weights, self._lexicon, self._stored = weights, lexicon, stored
        self._features = KeyIndex.of(weights.keys)
        self._edge = self._compute(Vocabulary.of([]))[-1]
        self._capacity = max(size - getattr(stored, "nbytes", 0), size // 3) // self._edge.nbytes
        self._page = _Page(self._capacity, self._edge)
        self._lock = threading.Lock()

    def scores(self, corpus: Corpus) -> Shorts:
        """(tokens, tags)"""
        with delaying_forks():
            rows, places = self._look_up(corpus.vocabulary)
        tags = len(self._weights.transitions)
        return whole_scores(rows, tags, places.take(corpus.types), _EDGE, corpus.sentences)

    def neighbours(self, words: Vocabulary) -> tuple[Shorts, Shorts]:
        """(words, tags): what each says of the token before it, and of the one after."""
        parts = self._compute(words)[:-1].reshape(len(words), WIDTH, -1)
        return parts[:, CENTRE - 1], parts[:, CENTRE + 1]

    def rows_to_store(self, words: Vocabulary) -> Shorts:
        """Of as many of the first words as a model has room for."""
        count = min(len(words), _STORED_BYTES // self._edge.nbytes)
        parts = np.array_split(np.arange(count), count // _TYPES_AT_ONCE + 1)
        return np.concatenate([self._compute(words.take(part))[:-1] for part in parts])

    def _look_up(self, vocabulary: Vocabulary) -> tuple[Shorts, Ids]:
        """Rows that no thread will change, and the place of each type among them."""
        with self._lock:
            places = self._page.words.find(vocabulary.keys)
            if not self._page.reserve(int(np.count_nonzero(places == ABSENT))):
                self._page = _Page(max(self._capacity, len(places)), self._edge)
                self._page.reserve(len(places))
                places[:] = ABSENT
            page = self._page
        new = (places == ABSENT).nonzero()[0]
        if len(new) and self._stored is not None:
            keys = vocabulary.keys[new]
            ranks = self._lexicon.index.find(keys).view(np.uint32)  # ABSENT comes last.
            is_stored = ranks < len(self._stored)
            rows = self._stored.take(ranks[is_stored], axis=0)
            with self._lock:
                places[new[is_stored]] = page.add(keys[is_stored], rows)
            new = new[~is_stored]
        for start in range(0, len(new), _TYPES_AT_ONCE):
            types = new[start : start + _TYPES_AT_ONCE]
            rows = self._compute(vocabulary.take(types))[:-1]
            with self._lock:
                places[types] = page.add(vocabulary.keys[types], rows)
        return page.padded, places + 1

    def _compute(self, vocabulary: Vocabulary) -> Shorts:
        return self._weights.rows(TypeFeatures.of(vocabulary, self._features, self._lexicon))


class _Page:
    """Rows are only ever added, so a thread can go on reading a page that has been replaced."""

    def __init__(self, capacity: int, edge: Shorts) -> None:
        self.words = KeyIndex(capacity)
        self.padded = np.empty((1 + capacity) * len(edge) + SIMD_INT16, np.int16)
        self.rows = self.padded[:-SIMD_INT16].reshape(-1, len(edge))
        self.rows[_EDGE] = edge
        self._room = capacity

    def reserve(self, words: int) -> bool:
        self._room -= words
        return self._room >= 0

    def add(self, keys: Keys, rows: Shorts) -> Ids:
        places = self.words.add(keys)
        self.rows[1 + places] = rows
        return places
