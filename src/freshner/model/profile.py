"""One pass of a tagger over a text, which keeps all that `check` needs and none of the text."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Self, TypeVar

import numpy as np

from freshner import progress
from freshner.batches import BATCH_CHARACTERS, batches
from freshner.document import Document, Span
from freshner.drift.estimate import MISSED, NAMES, RIGHT, TOKENS
from freshner.drift.mentions import Mentions
from freshner.drift.read import MOST_SENTENCES, ReadSentences
from freshner.drift.reference import Passages
from freshner.drift.repeats import Repeats, sentence_keys
from freshner.errors import InputError
from freshner.kernels.compiled import Doubles, Ints, Keys, Mask
from freshner.parallel.executor import Executor
from freshner.parallel.mapreduce import (
    map_batches,
    require_documents,
    shards_of,
    workers_read,
)
from freshner.taggers.protocol import (
    Tagger,
)
from freshner.text.corpus import Corpus, owners
from freshner.text.coverage import Dates
from freshner.text.tokenizer import Tokenizer, laid_out

Group = TypeVar("Group", bound=Hashable)

_WAITING_CHARACTERS = 30 * BATCH_CHARACTERS  # Held back so that mixed periods make full batches.


@dataclass(frozen=True, eq=False)
class _Tagged:
    documents: Sequence[Document]
    corpus: Corpus
    fingerprints: Keys
    was_read: Mask  # (sentences,)
    names: Sequence[Sequence[Span]]
    near_misses: Sequence[Sequence[Span]]
    sums: Doubles  # (sentences, 4) In the columns of `drift.estimate`.

    @classmethod
    def by(cls, tagger: Tagger, read: ReadSentences, documents: Sequence[Document]) -> "_Tagged":
        found = tagger.tag(documents, examine=True)
        corpus, names = found.corpus, found.spans
        sums = np.zeros((len(corpus.sentences) - 1, 4))
        sums[:, TOKENS] = np.diff(corpus.sentences)
        near_misses: Sequence[Sequence[Span]] = [()] * len(documents)
        sentences = _sentences_of(names, corpus)
        sums[:, NAMES] = np.bincount(sentences, minlength=len(sums))
        if uncertainty := found.uncertainty:
            near_misses = uncertainty.near_misses.spans(corpus, documents, tagger.labels)
            sums[:, RIGHT] = np.bincount(sentences, uncertainty.names.scores, len(sums))
            sums[:, MISSED] = np.add.reduceat(uncertainty.missed, corpus.sentences[:-1])
        keys = sentence_keys(corpus)
        was_read = read.among(keys, owners(corpus.documents, corpus.sentences[:-1]))
        return cls(documents, corpus, keys, was_read, names, near_misses, sums)

    def count(self, spans: Sequence[Sequence[Span]], counted: Mask, mentions: Mentions) -> None:
        """Add those spans that lie in the counted sentences."""
        if not len(self.corpus):
            return
        wanted = iter(counted[_sentences_of(spans, self.corpus)].tolist())
        for document, document_spans in zip(self.documents, spans, strict=True):
            mentions.add(document.text, [span for span in document_spans if next(wanted)])


def _sentences_of(spans: Sequence[Sequence[Span]], corpus: Corpus) -> Ints:
    if not len(corpus):
        return np.zeros(0, np.int64)
    offsets = laid_out(
        [[(s.start, s.end) for s in document_spans] for document_spans in spans], corpus.origins
    )
    return np.maximum(owners(corpus.starts[corpus.sentences[:-1]], offsets[:, 0]), 0)


class Evidence:
    """What a verdict rests on: a sample of some sentences' words, and the tagger's doubts."""

    def __init__(self) -> None:
        self.passages = Passages.none()
        self._rows = [np.zeros((0, 4))]

    @property
    def documents(self) -> Doubles:
        """(documents, 4), in the columns of `drift.estimate`."""
        return np.concatenate(self._rows)

    def total(self, column: int) -> int:
        return round(float(self.documents[:, column].sum()))

    def add(self, batch: _Tagged, counted: Mask) -> None:
        corpus, dates = batch.corpus, [document.date for document in batch.documents]
        self.passages += Passages.of(corpus, np.repeat(counted, np.diff(corpus.sentences)), dates)
        owner: Ints = owners(corpus.documents, corpus.sentences[:-1])[counted]
        sums = [
            np.bincount(owner, column, len(batch.documents)) for column in batch.sums[counted].T
        ]
        self._rows.append(np.column_stack(sums))

    def extend(self, later: Self) -> None:
        self.passages += later.passages
        self._rows += later._rows


class Profile(Evidence):
    """Everything but `tokens` counts a repeated sentence once."""

    def __init__(self) -> None:
        super().__init__()
        self.tokens = 0
        self.dates = Dates()
        self.unread = Evidence()  # Of the sentences that the tagger was not trained on.
        self.names, self.near_misses = Mentions(), Mentions()
        self._sentences: list[Keys] = []

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        whole = cls()
        for part in parts:
            whole.extend(part)
        return whole

    @property
    def repeated_share(self) -> float:
        return 1 - self.total(TOKENS) / self.tokens if self.tokens else 0

    @property
    def sentences(self) -> ReadSentences:
        return ReadSentences.of(*self._sentences)

    def add(self, batch: _Tagged, counted: Mask) -> None:
        """`counted` are the sentences that have not been seen before."""
        self.tokens += len(batch.corpus)
        self.dates += Dates.of(document.date for document in batch.documents)
        super().add(batch, counted)
        self.unread.add(batch, counted & ~batch.was_read)
        batch.count(batch.names, counted, self.names)
        batch.count(batch.near_misses, counted, self.near_misses)
        self._note([batch.fingerprints[counted]])

    def extend(self, later: Self) -> None:
        self.tokens += later.tokens
        self.dates += later.dates
        super().extend(later)
        self.unread.extend(later.unread)
        self.names.extend(later.names)
        self.near_misses.extend(later.near_misses)
        self._note(later._sentences)

    def _note(self, fingerprints: list[Keys]) -> None:
        self._sentences += fingerprints
        if sum(map(len, self._sentences)) > 2 * MOST_SENTENCES:
            self._sentences = [self.sentences.keys]


def profile(
    tagger: Tagger,
    documents: Iterable[Document],
    title: str,
    executor: Executor,
    read: ReadSentences | None = None,
) -> Profile:
    return profiles(tagger, documents, lambda _: 0, title, executor, read)[0]


def profiles(
    tagger: Tagger,
    documents: Iterable[Document],
    group_of: Callable[[Document], Group],
    title: str,
    executor: Executor,
    read: ReadSentences | None = None,
) -> dict[Group, Profile]:
    tag = partial(_Tagged.by, tagger, read or ReadSentences())
    found: dict[Group, Profile] = defaultdict(Profile)
    with progress.step(title, unit="tokens") as advance:
        if workers_read(documents, executor):
            shards = _read_by_workers(tag, tagger.tokenizer, documents, group_of, executor, advance)
        else:
            shards = _read_here(tag, documents, group_of, executor, advance)
        for shard in shards:
            for group, part in shard.items():
                if found.setdefault(group, part) is not part:
                    found[group].extend(part)
    if not found:
        require_documents(documents)
    return found


def _read_here(
    tag: Callable[[Sequence[Document]], _Tagged],
    text: Iterable[Document],
    group_of: Callable[[Document], Group],
    executor: Executor,
    advance: progress.Advance,
) -> Iterator[dict[Group, Profile]]:
    repeats: dict[Group, Repeats] = defaultdict(Repeats)
    cut = partial(_grouped, group_of=group_of)
    for shard in map_batches(lambda batch, _: tag(batch), text, executor, cut):
        found: dict[Group, Profile] = defaultdict(Profile)
        for batch in shard:
            group = group_of(batch.documents[0])
            found[group].add(batch, repeats[group].first_seen(batch.fingerprints))
            advance(len(batch.corpus))
        yield found


def _read_by_workers(
    tag: Callable[[Sequence[Document]], _Tagged],
    tokenizer: Tokenizer,
    text: Iterable[Document],
    group_of: Callable[[Document], Group],
    executor: Executor,
    advance: progress.Advance,
) -> Iterator[dict[Group, Profile]]:
    """A sentence may repeat one in another shard, so workers first send their fingerprints."""
    shards = shards_of(text)

    def fingerprints(shard: Iterable[Document]) -> list[tuple[Group, Keys]]:
        return [(group_of(b[0]), sentence_keys(tokenizer(b))) for b in _grouped(shard, group_of)]

    def profiled(item: tuple[Iterable[Document], list[Mask]]) -> dict[Group, Profile]:
        found: dict[Group, Profile] = defaultdict(Profile)
        for documents, counted in zip_longest(_grouped(item[0], group_of), item[1]):
            batch = tag(documents or [])
            if counted is None or len(counted) != len(batch.fingerprints):
                raise InputError("a file changed while it was read. Run this again.")
            found[group_of(documents[0])].add(batch, counted)
        return found

    repeats: dict[Group, Repeats] = defaultdict(Repeats)
    counted = (
        [repeats[group].first_seen(keys) for group, keys in keyed_batches]
        for keyed_batches in executor.map(fingerprints, shards)
    )
    for found in executor.map(profiled, zip(shards, counted, strict=True)):
        advance(sum(part.tokens for part in found.values()))
        yield found


def _grouped(
    documents: Iterable[Document], group_of: Callable[[Document], Group]
) -> Iterator[list[Document]]:
    """Batches, each of one group."""
    for waiting in batches(documents, _WAITING_CHARACTERS):
        groups: dict[Group, list[Document]] = defaultdict(list)
        for document in waiting:
            groups[group_of(document)].append(document)
        for members in groups.values():
            yield from batches(members)
