"""Identification: the runs of tokens that may be names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from freshner.kernels.compiled import Mask
from freshner.taggers.cotrain.language import Language, WordClasses
from freshner.taggers.cotrain.positions import after, before, openings
from freshner.taggers.cotrain.usage import Verdicts
from freshner.text.corpus import Corpus, ranges
from freshner.text.names import Names

_LONGEST = 8  # Tokens. A longer run of capitals is a headline.


class Candidates(Protocol):
    """A source of candidates. `Capitals`, `Phrases` and `WindowTagger` are such sources."""

    def find(self, corpus: Corpus) -> Names:
        """Only the boundaries are used."""
        ...


@dataclass(frozen=True, eq=False)
class Capitals:
    """Runs of capitalised words, without the words whose capital has another cause."""

    language: Language
    verdicts: Verdicts

    def find(self, corpus: Corpus) -> Names:
        words, types = WordClasses(corpus.vocabulary, self.language), corpus.types
        capital = (words.capital & ~words.function)[types]
        noun = self.verdicts.is_noun(words)[types]
        proper, small = self.verdicts.is_proper(words)[types], self.verdicts.is_small(words)[types]

        leads = before(corpus, capital & ~noun)
        capital &= ~openings(corpus, words) | proper | (leads & ~small)
        capital &= ~(words.listed(self.language.titles)[types] & before(corpus, capital))
        # A common noun stands alone, as in "Stadt Ulm", so that it hides no name.
        joinable = capital & ~noun
        joiner = (words.listed(self.language.joiners) & ~words.capital)[types]
        joinable |= joiner & after(corpus, joinable) & before(corpus, joinable)
        inside = capital | joinable
        starts = np.flatnonzero(inside & ~(joinable & after(corpus, joinable)))
        ends = np.flatnonzero(inside & ~(joinable & before(corpus, joinable))) + 1
        runs = Names(starts, ends, np.zeros(len(starts), np.int32), np.ones(len(starts)))
        return runs.take(ends - starts <= _LONGEST)

    def common(self, corpus: Corpus, candidates: Names) -> Mask:
        """The candidates that are a common word. They seed the class of what is no name."""
        words = WordClasses(corpus.vocabulary, self.language)
        listed = words.listed(f"{self.language.others} {self.language.titles}")
        common = listed | self.verdicts.is_small(words) | self.verdicts.is_noun(words)
        alone: Mask = candidates.ends - candidates.starts == 1
        alone &= common[corpus.types[candidates.starts]]
        return alone

    def by_chance(self, corpus: Corpus, seeds: Names) -> Mask:
        """The matches that are a common word at the head of a sentence: "May we go?"."""
        words = WordClasses(corpus.vocabulary, self.language)
        small = (words.capital & self.verdicts.is_small(words))[corpus.types]
        alone: Mask = seeds.ends - seeds.starts == 1
        alone &= (small & openings(corpus, words))[seeds.starts]
        return alone


def identify(corpus: Corpus, sources: Sequence[Candidates]) -> Names:
    """An earlier source has the say on boundaries."""
    found, *others = [source.find(corpus) for source in sources]
    for other in others:
        found = found.merged(other.take(~overlapping(other, found)))
    return found


def with_seeds(found: Names, seeds: Names, tokens: int) -> Names:
    """A seed replaces the runs within it, and gives way to a run that it would cut."""
    inner = np.zeros(tokens + 1, bool)  # Places between two tokens of one run.
    inner[ranges(found.starts + 1, found.ends)[0]] = True
    seeds = seeds.take(~inner[seeds.starts] & ~inner[seeds.ends])
    return seeds.merged(found.take(~overlapping(found, seeds)))


def overlapping(runs: Names, others: Names) -> Mask:
    """The runs that share a token with any of the others."""
    begun = np.searchsorted(others.starts, runs.ends)
    return np.greater(begun, np.searchsorted(others.ends, runs.starts, "right"))
