"""What the whole text shows of a capitalised word: is it a common word, or a proper one?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from freshner.kernels.compiled import Doubles, Ints, Keys, Mask
from freshner.lexicon.words import MOST_WORDS, bounded
from freshner.taggers.cotrain.language import Language, WordClasses
from freshner.taggers.cotrain.positions import marked, openings
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex, word_keys
from freshner.text.vocabulary import Vocabulary

# A rare word is judged by the words that end as it does: a compound is a noun if its head is one.
_ENDINGS = (0, 2, 3, 4, 5, 6, 7)
_WHOLE_WORD = 99
_ENDING_PRIOR, _WORD_PRIOR = 3, 2  # How many uses the share of the next shorter ending counts as.
_MOST_SAY = 3  # A word counts as at most this many uses of its ending.
_ONLY_FIRST = 10  # A word that opens so many sentences, and has no capital elsewhere, is common.
_NOUN_SHARE = 0.3  # A word that follows an article more often than this is a common noun.


@dataclass(frozen=True, eq=False)
class Verdicts:
    """By the keys of words in lower case."""

    small: Keys  # Usually written in lower case.
    proper: Keys  # Usually written with a capital, even within a sentence.
    endings: Keys  # (endings,) Empty, unless the language gives every noun a capital.
    shares: Doubles  # (endings,) How often words that end so follow an article or the like.

    def is_small(self, words: WordClasses) -> Mask:
        return np.not_equal(self._small.find(words.keys), ABSENT) & ~words.all_capitals

    def is_proper(self, words: WordClasses) -> Mask:
        return np.not_equal(self._proper.find(words.keys), ABSENT) | words.all_capitals

    def is_noun(self, words: WordClasses) -> Mask:
        return (self.noun_shares(words) > _NOUN_SHARE) | words.listed(words.language.noun_endings)

    def noun_shares(self, words: WordClasses) -> Doubles:
        """For each type, the share of its longest known ending."""
        shares = np.zeros(len(words.keys))
        for length in (*_ENDINGS, _WHOLE_WORD) if len(self.endings) else ():
            found = self._endings.find(_ending_keys(words.vocabulary.lower_case, length))
            shares = np.where(found == ABSENT, shares, self.shares[found])
        return shares * ~words.all_capitals

    @cached_property
    def _small(self) -> KeyIndex:
        return KeyIndex.of(self.small)

    @cached_property
    def _proper(self) -> KeyIndex:
        return KeyIndex.of(self.proper)

    @cached_property
    def _endings(self) -> KeyIndex:
        return KeyIndex.of(self.endings)


@dataclass(frozen=True, eq=False)
class Usage:
    words: Vocabulary  # In lower case.
    # (words, 4) In lower case; with a capital within a sentence; so as a noun; as a first word.
    counts: Ints

    @classmethod
    def none(cls) -> "Usage":
        return cls(Vocabulary.of([]), np.zeros((0, 4), np.int64))

    @classmethod
    def of(cls, corpus: Corpus, language: Language) -> "Usage":
        words, types = WordClasses(corpus.vocabulary, language), corpus.types
        lower, first = (words.letters & ~words.capital)[types], openings(corpus, words)
        capital = (words.capital & ~words.all_capitals)[types]
        within = capital & ~first
        uses = (lower, within, within & marked(corpus, words), capital & first)
        counts = [np.bincount(types[use], minlength=len(words.keys)) for use in uses]
        return cls.none() + cls(corpus.vocabulary.lower_case, np.column_stack(counts))

    def __add__(self, other: "Usage") -> "Usage":
        words, types = Vocabulary.joined([self.words, other.words]).distinct()
        both = np.concatenate((self.counts, other.counts))
        counts = [np.bincount(types, column, len(words)) for column in both.T]
        return Usage(*bounded(words, np.column_stack(counts).astype(np.int64)))

    def verdicts(self) -> Verdicts:
        frequent = np.argsort(-self.counts.sum(axis=1), kind="stable")[:MOST_WORDS]
        words, counts = self.words.take(frequent), self.counts[frequent]
        lower, capital, as_noun, first = counts.T
        small = (lower > capital) | ((capital == 0) & (first >= _ONLY_FIRST))
        seen = np.flatnonzero(capital * as_noun.any())
        endings, shares = _noun_shares(words.take(seen), capital[seen], as_noun[seen])
        return Verdicts(words.keys[small], words.keys[~small & (capital > 0)], endings, shares)


def _noun_shares(words: Vocabulary, uses: Ints, as_noun: Ints) -> tuple[Keys, Doubles]:
    """Each ending's share, smoothed towards that of the next shorter one."""
    keys, values, shares = [], [], np.zeros(len(words))
    for length in (*_ENDINGS, _WHOLE_WORD):
        whole = length == _WHOLE_WORD
        say, prior = (uses, _WORD_PRIOR) if whole else (np.minimum(uses, _MOST_SAY), _ENDING_PRIOR)
        distinct, first, ending = np.unique(
            _ending_keys(words, length), return_index=True, return_inverse=True
        )
        hits = np.bincount(ending, say * as_noun / uses) + prior * shares[first]
        pooled = hits / (np.bincount(ending, say) + prior)
        shares = pooled[ending]
        keys.append(distinct)
        values.append(pooled)
    return np.concatenate(keys), np.concatenate(values)


def _ending_keys(words: Vocabulary, length: int) -> Keys:
    starts = np.maximum(words.starts, words.ends - length)
    return word_keys(words.codes, starts, words.ends) ^ np.uint64(length << 56)
