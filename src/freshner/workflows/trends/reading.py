"""The one pass over the text. All that later steps need of it goes to disk, batch by batch."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from freshner import progress
from freshner.batches import batches
from freshner.document import TAGGED_BY, Document, Span
from freshner.drift.repeats import sentence_keys
from freshner.entities.forms import Spelling
from freshner.errors import InputError
from freshner.io.parsing.records import json_line, record_of
from freshner.kernels.compiled import Ints, Keys
from freshner.model.model import Model, tagger_of
from freshner.parallel.executor import Executor
from freshner.parallel.forks import delaying_forks
from freshner.taggers.protocol import Tagger
from freshner.text.corpus import Corpus, owners
from freshner.text.tokenizer import standard_tokenizer
from freshner.workflows.check.calendar import Key, key_for
from freshner.workflows.trends.spool import Spool, Tally, distinct


@dataclass(frozen=True, eq=False)
class Batch:
    """Documents and sentences are numbered within it, and offsets count within a document."""

    dates: Ints  # (documents,) In `Text.dates`.
    spellings: Ints  # (mentions,) In `Text.spellings`.
    documents: Ints  # (mentions,)
    sentences: Ints  # (mentions,) -1 in a document that has none.
    offsets: Ints  # (mentions, 2)
    sentence_documents: Ints  # (sentences,)
    sentence_offsets: Ints  # (sentences, 2)
    fingerprints: Keys  # (sentences,)


@dataclass(frozen=True, eq=False)
class Text:
    spellings: Sequence[Spelling]
    dates: Sequence[Key]  # Each date that a document has, with its field if periods go by one.
    documents: Counter[Key]
    characters: int
    is_tagged: bool  # Whether the labels are a tagger's, and not people's.
    batches: Spool[Batch]
    texts: Spool[tuple[str, str | int | None]]  # Each document's, with its id.
    firsts: Sequence[int]  # The number of each batch's first document.
    records: Spool[list[bytes]]  # As `tag` writes them, if they were asked for.


class _Found(NamedTuple):
    batch: Batch  # Its spellings are numbered as below, and it has no dates yet.
    spellings: list[tuple[str, str]]
    has_scores: bool
    records: list[bytes]


def read_text(
    documents: Iterable[Document],
    model: Model | None,
    by: str | None,
    keep_records: bool,
    executor: Executor,
    stack: ExitStack,
) -> Text:
    """With no `model`, the names are the documents' own spans."""
    tagger, name = (tagger_of(model), model.manifest.name) if model else (None, "")
    source = documents if model else _with_spans(documents)
    waiting: deque[list[Document]] = deque()
    sent = _noted(batches(source, tagger.batch_characters if tagger else None), waiting)
    found = executor.map(partial(_found, tagger, name, keep_records), sent)
    spellings: dict[tuple[str, str], int] = defaultdict(count().__next__)
    dates: dict[Key, int] = defaultdict(count().__next__)
    mentions, holders, dated = Tally(), Tally(), Tally()
    spooled, kept = Spool[Batch](stack), Spool[list[bytes]](stack)
    texts, firsts = Spool[tuple[str, str | int | None]](stack), []
    characters, is_tagged = 0, model is not None
    with progress.step("Tagging" if model else "Reading", unit="characters") as advance:
        for batch, local, has_scores, records in found:
            held = waiting.popleft()
            numbers = np.fromiter(map(spellings.__getitem__, local), np.int64, len(local))
            holders.add(
                numbers[distinct(batch.spellings * len(held) + batch.documents) // len(held)]
            )
            keys = np.array([dates[key_for(document, by)] for document in held], np.int64)
            batch = replace(batch, dates=keys, spellings=numbers[batch.spellings])
            mentions.add(batch.spellings)
            dated.add(keys)
            spooled.append(batch)
            kept.append(records)
            firsts.append(len(texts))
            texts.extend((document.text, document.id) for document in held)
            is_tagged |= has_scores
            characters += (size := sum(len(document.text) for document in held))
            advance(size)
    if not dates:
        raise InputError("there are no documents to count names in.")
    counts = zip(
        spellings, mentions.totals()[1].tolist(), holders.totals()[1].tolist(), strict=True
    )
    return Text(
        [Spelling(text, label, often, widely) for (text, label), often, widely in counts],
        list(dates),
        Counter(dict(zip(dates, dated.totals()[1].tolist(), strict=True))),
        characters,
        is_tagged,
        spooled,
        texts,
        firsts,
        kept,
    )


def _noted(
    items: Iterable[list[Document]], waiting: deque[list[Document]]
) -> Iterator[list[Document]]:
    """Each batch also waits for its result. `tee` would hold on to dozens that are done."""
    for item in items:
        waiting.append(item)
        yield item


def _with_spans(documents: Iterable[Document]) -> Iterator[Document]:
    first, is_labelled = None, False
    for document in documents:
        first, is_labelled = first or document, is_labelled or document.spans is not None
        yield document
    if first and not is_labelled:
        raise InputError(
            "has no `spans`, so it holds no names. Give `model=`, or text that has been tagged.",
            first.place or "The text",
        )


def _found(
    tagger: Tagger | None, name: str, keep_records: bool, documents: list[Document]
) -> _Found:
    names: Sequence[Sequence[Span]]
    with delaying_forks():
        if tagger:
            findings = tagger.tag(documents)
            corpus, names = findings.corpus, findings.spans
        else:
            corpus, names = standard_tokenizer(documents), [d.spans or () for d in documents]
    spans = list(chain.from_iterable(names))
    local: dict[tuple[str, str], int] = defaultdict(count().__next__)
    spelled = map(local.__getitem__, map(attrgetter("text", "label"), spans))
    spellings = np.fromiter(spelled, np.int64, len(spans))
    starts = np.fromiter(map(attrgetter("start"), spans), np.int64, len(spans))
    ends = starts + np.array([len(text) for text, _ in local], np.int64)[spellings]
    batch = _batch(corpus, names, np.column_stack((starts, ends)), spellings)
    if keep_records and tagger:
        documents = [
            replace(d, spans=own, labelled_for=None, meta={**d.meta, TAGGED_BY: name})
            for d, own in zip(documents, names, strict=True)
        ]
    records = [json_line(record_of(d), d) for d in documents] if keep_records else []
    has_scores = any(own[0].score is not None for own in names if own)
    return _Found(batch, list(local), has_scores, records)


def _batch(
    corpus: Corpus, names: Sequence[Sequence[Span]], offsets: Ints, spellings: Ints
) -> Batch:
    documents = np.repeat(np.arange(len(names)), list(map(len, names)))
    firsts, lasts = corpus.sentences[:-1], corpus.sentences[1:] - 1
    edges = np.column_stack((corpus.starts[firsts], corpus.ends[lasts]))
    holders = owners(corpus.documents, firsts)
    fingerprints = sentence_keys(corpus) if len(corpus) else np.zeros(0, np.uint64)
    # A span may lie where there is no token, as in markup. It gets the nearest sentence, if any.
    bounds = np.searchsorted(holders, np.arange(len(names) + 1))
    sentences = owners(edges[:, 0], offsets[:, 0] + corpus.origins[documents])
    sentences = np.where(np.diff(bounds)[documents], np.maximum(sentences, bounds[documents]), -1)
    edges -= corpus.origins[holders, None]
    return Batch(
        np.zeros(0, np.int64),
        spellings,
        documents,
        sentences,
        offsets,
        holders,
        edges,
        fingerprints,
    )
