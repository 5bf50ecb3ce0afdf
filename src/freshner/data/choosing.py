"""Choose sentences from a stream, holding only a few times as many as are wanted."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from freshner.data.sentences import Sentence, Sentences
from freshner.document import Document
from freshner.kernels.compiled import Keys, Mask
from freshner.text.corpus import owners

_SPARE = 4  # Times as many as wanted: later text may show that another sentence is the better one.
_FEWEST_HELD = 500
_MOST_WORDS = 200_000  # With twice as many, the least doubtful are forgotten.
_SLIGHT = 0.02  # A mention that is doubted less would teach nothing of its word.
_LOCAL_WEIGHT = 0.1  # Of the errors expected in a sentence itself, beside the stakes of its words.
_LONG = 60  # Tokens. A longer sentence must be worth more in proportion.
_ALIKE = 0.8  # The share of their words that near-duplicates have in common.
_MOST_COMPARED = 50  # For each word, so that text with few distinct words takes linear time too.


class _Candidate(NamedTuple):
    sentence: Sentence
    doubted: frozenset[int]
    doubt: float
    cost: float


class UncertaintySampler:
    """A word's stake is its expected errors in the whole text. One labelled mention settles it.

    So a sentence is worth the stakes of its doubted words that no chosen sentence has. The errors
    expected in the sentence itself count for little, and decide when all stakes are settled.
    """

    def __init__(self, wanted: int) -> None:
        self._wanted, self._held = wanted, max(_SPARE * wanted, _FEWEST_HELD)
        self._stakes: dict[int, float] = {}
        self._pool: list[_Candidate] = []

    def add(self, batch: Sentences, new: Mask) -> None:
        corpus, lengths = batch.corpus, np.diff(batch.corpus.sentences)
        tokens = np.flatnonzero((batch.errors > _SLIGHT) & np.repeat(new, lengths))
        keys, sentences = (
            corpus.vocabulary.keys[corpus.types[tokens]],
            owners(corpus.sentences, tokens),
        )
        words, doubts = keys.tolist(), batch.errors[tokens]
        for word, doubt in zip(words, doubts.tolist(), strict=True):
            self._stakes[word] = self._stakes.get(word, 0) + doubt

        local = _LOCAL_WEIGHT * np.bincount(sentences, doubts, len(new))
        costs = np.maximum(lengths / _LONG, 1)
        stakes = np.bincount(sentences, [self._stakes[word] for word in words], len(new))
        ranked = np.argsort(-(stakes + local) / costs, kind="stable")
        bounds = np.searchsorted(tokens, corpus.sentences).tolist()
        for at in ranked[new[ranked]][: _SPARE * self._held].tolist():
            doubted = frozenset(words[bounds[at] : bounds[at + 1]])
            self._pool.append(_Candidate(batch.cut(at), doubted, local[at], costs[at]))

        if len(self._pool) > 2 * _SPARE * self._held:
            self._pool = list(islice(self._in_order(), self._held))
        if len(self._stakes) > 2 * _MOST_WORDS:
            self._stakes = dict(Counter(self._stakes).most_common(_MOST_WORDS))

    def best(self) -> list[Document]:
        return [candidate.sentence.document for candidate in islice(self._in_order(), self._wanted)]

    def _in_order(self) -> Iterator[_Candidate]:
        """Greedily. A sentence's worth can only fall, so only the leader's is worked out again."""
        settled, distinct = set[int](), Distinct(candidate.sentence for candidate in self._pool)

        def rank(at: int) -> tuple[float, int]:
            candidate = self._pool[at]
            stakes = sum(self._stakes.get(word, 0) for word in candidate.doubted - settled)
            return -(stakes + candidate.doubt) / candidate.cost, at

        heap = sorted(map(rank, range(len(self._pool))))
        while heap:
            _, at = heapq.heappop(heap)
            if heap and rank(at) > heap[0]:
                heapq.heappush(heap, rank(at))
            elif distinct.admits(self._pool[at].sentence):
                settled |= self._pool[at].doubted
                yield self._pool[at]


class RandomSampler:
    """The sentences with the lowest sort keys, which are hashes of their words and the seed."""

    def __init__(self, wanted: int, seed: int) -> None:
        self._wanted, self._held = wanted, max(_SPARE * wanted, _FEWEST_HELD)
        self._salt = np.random.default_rng(seed).integers(2**64, dtype=np.uint64)
        self._pool: list[tuple[int, Sentence]] = []

    def add(self, batch: Sentences, new: Mask) -> None:
        sort_keys = mixed(batch.fingerprints ^ self._salt)
        if len(self._pool) == self._held:
            new = new & (sort_keys < self._pool[-1][0])
        ranked = np.argsort(sort_keys)
        drawn = [(int(sort_keys[at]), batch.cut(at)) for at in ranked[new[ranked]][: self._held]]
        self._pool = sorted(self._pool + drawn, key=lambda pair: pair[0])[: self._held]

    def best(self) -> list[Document]:
        drawn = [sentence for _, sentence in self._pool]
        distinct = filter(Distinct(drawn).admits, drawn)
        return [sentence.document for sentence in islice(distinct, self._wanted)]


class Distinct:
    """Admits a sentence unless it has admitted one with nearly the same words."""

    def __init__(self, candidates: Iterable[Sentence]) -> None:
        counts = Counter(chain.from_iterable(sentence.words for sentence in candidates))
        self._rarity = {
            word: rank for rank, word in enumerate(sorted(counts, key=counts.__getitem__))
        }
        self._by_word: dict[int, deque[frozenset[int]]] = defaultdict(
            lambda: deque(maxlen=_MOST_COMPARED)
        )

    def admits(self, sentence: Sentence) -> bool:
        # In any order of the words, two sets this alike share one of their first few members.
        # With the rarest first, few other sets do.
        words = sentence.words
        few = len(words) - int(_ALIKE * len(words)) + 1
        firsts = sorted(words, key=self._rarity.__getitem__)[:few]
        others = (other for word in firsts for other in self._by_word[word])
        if any(_are_alike(words, other) for other in others):
            return False
        for word in firsts:
            self._by_word[word].append(words)
        return True


def _are_alike(words: frozenset[int], others: frozenset[int]) -> bool:
    shared = len(words & others)
    return shared >= _ALIKE * (len(words) + len(others) - shared)


def mixed(keys: Keys) -> Keys:
    """SplitMix64's last step, after which keys that were close are far apart."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        keys = (keys ^ (keys >> np.uint64(shift))) * np.uint64(factor)
    return keys ^ (keys >> np.uint64(31))
