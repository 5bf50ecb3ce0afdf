"""The sentences that a teacher could be asked about, and which of them to spend its time on."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from freshner.data.sentences import Sentences
from freshner.document import Document
from freshner.drift.reference import Passages
from freshner.drift.repeats import Repeats, sentence_keys
from freshner.kernels.compiled import Doubles, Ints, Mask
from freshner.text.characters import UPPER
from freshner.text.corpus import Corpus, owners
from freshner.text.tokenizer import Tokenizer

_LONGEST = 150  # Tokens. Text without full stops is cut into sentences of at most this many.
_SLIGHT = 0.02  # A mention with fewer expected errors would teach nothing of its word.
_STAKE = 0.5  # A word is worth its expected errors in the whole text, to this power.
_COVERED = 0.4  # What is left of that, each time that a sentence with the word is chosen.
_COST = 0.7  # A sentence costs its length to this power, since short ones are mostly not prose.
_PROSE, _NOT_PROSE = (
    0.6,
    3,
)  # With more of its words capitalised, a sentence costs so many times more.
_MOST_WEIGHT = 10  # Of a small input's errors, beside the largest one's.
_CASED = 0.01  # A text with a smaller share of capitalised words does not mark its names so.


@dataclass(frozen=True, eq=False)
class Questions:
    sentences: list[Document]
    lengths: list[int]  # In tokens.

    @property
    def words(self) -> int:
        return sum(self.lengths)


class Reservoir:
    """A fair sample of a stream's documents, of about so many characters."""

    def __init__(self, characters: int, seed: int) -> None:
        self._room, self._random = characters, np.random.default_rng(seed)
        self._heap: list[tuple[float, int, Document]] = []
        self._count = 0
        self.seen = 0  # Characters.

    def add(self, document: Document) -> None:
        self._count, self.seen = self._count + 1, self.seen + len(document.text)
        heapq.heappush(self._heap, (self._random.random(), self._count, document))
        self._room -= len(document.text)
        while self._room + len(self._heap[0][2].text) < 0:
            self._room += len(heapq.heappop(self._heap)[2].text)

    @property
    def documents(self) -> list[Document]:
        return [document for _, _, document in sorted(self._heap, key=lambda entry: entry[1])]


class Pool:
    """No sentence is taken twice, nor is a repeat of one, nor one of the `known` documents."""

    def __init__(
        self,
        documents: Sequence[Document],
        tokenizer: Tokenizer,
        known: Sequence[Document] = (),
        weights: Sequence[float] | None = None,
    ) -> None:
        """`weights` say how much an error in each document matters."""
        self.documents, self.corpus = documents, _in_short_sentences(tokenizer(documents))
        self._weights = np.array(weights) if weights else np.ones(len(documents))
        self.sentences = Sentences.of(documents, self.corpus)
        self.lengths = np.diff(self.corpus.sentences)
        repeats, seen = Repeats(), _in_short_sentences(tokenizer(known))
        repeats.first_seen(sentence_keys(seen))
        self.open: Mask = repeats.first_seen(self.sentences.fingerprints)
        self.open &= self.sentences.have_words
        self.open &= ~np.isin(self.corpus.fingerprints(), seen.fingerprints())

    @classmethod
    def of(
        cls,
        inputs: Sequence[Iterable[Document]],
        characters: int,
        seed: int,
        tokenizer: Tokenizer,
        known: Sequence[Document],
    ) -> "Pool":
        """From a sample of each input. They matter alike, so a large one drowns no other."""
        samples = [sample_of(text, characters // len(inputs), seed) for text in inputs]
        sizes = [sum(len(document.text) for document in sample) for sample in samples]
        largest = max(sizes, default=0)
        weights = [
            min(largest / max(size, 1), _MOST_WEIGHT)
            for sample, size in zip(samples, sizes, strict=True)
            for _ in sample
        ]
        return cls(list(chain(*samples)), tokenizer, known, weights)

    @property
    def words(self) -> int:
        """How many are left."""
        return int(self.lengths[self.open].sum())

    @property
    def passages(self) -> Passages:
        return Passages.of(
            self.corpus, np.ones(len(self.corpus), bool), [None] * len(self.documents)
        )

    def random(self, words: int, seed: int) -> Questions:
        """A fair sample of at most so many words."""
        order = np.random.default_rng(seed).permutation(np.flatnonzero(self.open))
        return self._take(order[np.cumsum(self.lengths[order]) <= words])

    def covering(self, words: int, errors: Doubles) -> Questions:
        """Greedily, those whose words stand for most of these `errors`, which are one per token."""

        def fits(at: int) -> bool:
            return bool(self.lengths[at] <= words)

        chosen = []
        for at in self.by_worth(errors, self._costs, self.open, fits):
            words -= self.lengths[at]
            chosen.append(at)
        return self._take(np.array(chosen, np.int64))

    def by_worth(
        self, errors: Doubles, costs: Doubles, among: Mask, fits: Callable[[int], bool]
    ) -> Iterator[int]:
        """Sentences, each with the most errors for its cost that those before it did not cover."""
        corpus, count = self.corpus, len(self.open)
        tokens = np.flatnonzero(errors > _SLIGHT)
        weighed = errors[tokens] * self._weights[owners(corpus.documents, tokens)]
        stakes = np.bincount(corpus.types[tokens], weighed, len(corpus.vocabulary)) ** _STAKE
        pairs = np.unique(owners(corpus.sentences, tokens) * len(stakes) + corpus.types[tokens])
        sentences, types = np.divmod(pairs, len(stakes))
        bounds = np.searchsorted(sentences, np.arange(count + 1))
        worth = np.bincount(sentences, stakes[types], count) / costs
        heap = [(-worth[at], at) for at in np.flatnonzero(among).tolist()]
        heapq.heapify(heap)
        while heap:  # A sentence's worth can only fall, so only the leader's is worked out again.
            _, at = heapq.heappop(heap)
            if not fits(at):
                continue
            doubted = types[bounds[at] : bounds[at + 1]]
            entry = (-stakes[doubted].sum() / costs[at], at)
            if heap and entry > heap[0]:
                heapq.heappush(heap, entry)
            else:
                stakes[doubted] *= _COVERED
                yield at

    def opening(self, words: int, seed: int) -> Questions:
        """For a student that knows nothing yet: those that cover the most capitalised words."""
        if not self.capitals.any():
            return self.random(words, seed)
        return self.covering(words, self.capitals.astype(np.float64))

    @cached_property
    def capitals(self) -> Mask:
        """(tokens,) Capitalised inside a sentence. None are, if the text does not mark names so."""
        capitals = self._capitalised
        capitals[self.corpus.sentences[:-1]] = False
        return capitals & bool(capitals.sum() > _CASED * len(capitals))

    @cached_property
    def is_prose(self) -> Mask:
        """(sentences,) Headlines and lists are full of doubts, but a teacher shares those."""
        starts = self.corpus.sentences[:-1]
        words = np.add.reduceat(self.sentences.words != 0, starts, dtype=np.int64)
        return np.add.reduceat(self._capitalised, starts, dtype=np.int64) <= _PROSE * words

    @property
    def _capitalised(self) -> Mask:
        types = self.corpus.vocabulary
        found: Mask = (types.kinds[types.starts] == UPPER)[self.corpus.types]
        return found

    @cached_property
    def _costs(self) -> Doubles:
        return (np.where(self.is_prose, 1, _NOT_PROSE) * self.lengths**_COST).astype(np.float64)

    def _take(self, chosen: Ints) -> Questions:
        self.open[chosen] = False
        sentences = [self.sentences.labelled(at) for at in chosen.tolist()]
        return Questions(sentences, self.lengths[chosen].tolist())


def sample_of(documents: Iterable[Document], characters: int, seed: int) -> list[Document]:
    reservoir = Reservoir(characters, seed)
    for document in documents:
        reservoir.add(document)
    return reservoir.documents


def _in_short_sentences(corpus: Corpus) -> Corpus:
    lengths = np.diff(corpus.sentences)
    places = np.arange(len(corpus)) - np.repeat(corpus.sentences[:-1], lengths)
    return replace(corpus, sentences=np.append(np.flatnonzero(places % _LONGEST == 0), len(corpus)))
