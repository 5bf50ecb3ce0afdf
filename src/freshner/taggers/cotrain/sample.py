"""A sample of an archive's sentences, of bounded size, in which even the rare seeds occur."""

import operator
from dataclasses import dataclass

import numpy as np

from freshner.kernels.compiled import Doubles, Ints
from freshner.lexicon.archive import Archive
from freshner.taggers.phrases import Phrases, extended
from freshner.text.corpus import Corpus, bounds_of, owners
from freshner.text.vocabulary import Vocabulary

_SENTENCES_PER_SEED = 20  # A seed is drawn about this often, if it occurs so often.


def sentences_of(corpus: Corpus, chosen: Ints) -> Corpus:
    tokens, bounds = corpus.tokens_of(chosen)
    present, types = np.unique(corpus.types[tokens], return_inverse=True)
    return Corpus.textless(corpus.vocabulary.take(present), types, bounds)


def first_sentences(corpus: Corpus, tokens: int) -> Corpus:
    """Those that begin within that many tokens."""
    return sentences_of(corpus, np.flatnonzero(corpus.sentences[:-1] < tokens))


def end_to_end(first: Corpus, second: Corpus) -> Corpus:
    vocabulary, types = Vocabulary.joined([first.vocabulary, second.vocabulary]).distinct()
    tokens = np.concatenate((first.types, second.types + len(first.vocabulary)))
    bounds = np.concatenate((first.sentences, second.sentences[1:] + len(first)))
    return Corpus.textless(vocabulary, types[tokens], bounds)


def mixed(old: Corpus, new: Corpus, tokens: int) -> Corpus:
    """The same share of two samples, in an order that makes any start a sample of both."""
    old = sentences_of(old, np.flatnonzero(~np.isin(old.fingerprints(), new.fingerprints())))
    places = np.concatenate([sample.sentences[:-1] / max(len(sample), 1) for sample in (old, new)])
    both = sentences_of(end_to_end(old, new), places.argsort(kind="stable"))
    return first_sentences(both, tokens)


@dataclass(frozen=True, eq=False)
class _Draw:
    corpus: Corpus
    sort_keys: Doubles  # (sentences,) Distinct and rising.

    @classmethod
    def lowest(cls, corpus: Corpus, sort_keys: Doubles, tokens: int) -> "_Draw":
        """Copies of a sentence have the same sort key, so only one of them is kept."""
        sort_keys, order = np.unique(sort_keys, return_index=True)
        kept = (bounds_of(np.diff(corpus.sentences)[order])[:-1] < tokens) & (sort_keys < 1)
        return cls(sentences_of(corpus, order[kept]), sort_keys[kept])


def count_phrases(archive: Archive, numbered: Phrases, count: int) -> Ints:
    def matches(corpus: Corpus) -> Ints:
        return np.bincount(numbered.find(corpus).labels, minlength=count)

    return archive.sum("Looking for the seeds", matches, operator.add, np.zeros(count, np.int64))


def draw_sentences(
    archive: Archive, numbered: Phrases, occurrences: Ints, tokens: int, seed: int
) -> Corpus:
    """About that many tokens of distinct sentences, in an order that makes any start a sample.

    `occurrences` counts each of the `numbered` seeds in the archive.
    """
    share = tokens / max(archive.coverage.tokens, tokens)
    chances = np.maximum(share, _SENTENCES_PER_SEED / np.maximum(occurrences, 1))
    chances = np.minimum(chances, 1)

    def draw(corpus: Corpus) -> _Draw:
        keys = corpus.fingerprints() + np.uint64(seed)
        for _ in range(2):
            keys = extended(keys, keys >> np.uint64(32))
        chance, found = np.full(len(keys), share), numbered.find(corpus)
        np.maximum.at(chance, owners(corpus.sentences, found.starts), chances[found.labels])
        return _Draw.lowest(corpus, (keys >> np.uint64(11)) / 2.0**53 / chance, tokens)

    def add(a: _Draw, b: _Draw) -> _Draw:
        return _Draw.lowest(
            end_to_end(a.corpus, b.corpus), np.append(a.sort_keys, b.sort_keys), tokens
        )

    return archive.sum("Drawing sentences", draw, add, _Draw(Corpus.none(), np.zeros(0))).corpus
