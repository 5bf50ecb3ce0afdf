"""Equal samples of corpora, for CBDF.

CBDF grows with the size of the sample and of the pieces that are shuffled. So a corpus is cut into
short extracts, each gets a random sort key, and the sample is those with the lowest keys. Samples
of batches add up to the sample of the whole, which bounds memory.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from freshner.document import Document
from freshner.drift.cbdf import FREQUENT_WORDS, SLICES
from freshner.drift.overlap import names_in
from freshner.kernels.compiled import Doubles, Ids, Ints
from freshner.parallel.mapreduce import Number, sum_over
from freshner.parallel.threads import Threads
from freshner.text import characters
from freshner.text.vocabulary import Vocabulary

SAMPLE_WORDS = 1_000_000

_COLUMNS = 10 * FREQUENT_WORDS  # A word this far down the whole list is not frequent in a half.


@dataclass(frozen=True)
class Unit:
    """What is counted: words, or names."""

    find: Callable[[Sequence[Document]], tuple[Vocabulary, Ids]]
    per_extract: int
    fewest: int  # A smaller sample shows nothing but chance.

    def sample_size(self, *limits: int) -> int:
        """The most that is within the limits and fills the slices evenly."""
        return min(limits) - min(limits) % (SLICES * self.per_extract)


def _words(documents: Sequence[Document]) -> tuple[Vocabulary, Ids]:
    """Runs of letters, digits and underscores, so that no corpus's tokenisation plays a part."""
    codes = characters.code_points(" ".join([document.text for document in documents]))
    kinds = characters.kinds_of(codes)
    visible = kinds != characters.INVISIBLE
    codes, kinds = codes[visible], kinds[visible]
    running = (kinds >= characters.DIGIT) | (kinds == characters.UNDERSCORE)
    edges = np.diff(running, prepend=False, append=False)
    alone = kinds == characters.IDEOGRAPH
    starts = np.flatnonzero(edges[:-1] & running | alone)
    ends = np.flatnonzero(edges[1:] & running | alone) + 1
    return Vocabulary.intern(codes, starts, ends)


def _names(documents: Sequence[Document]) -> tuple[Vocabulary, Ids]:
    return Vocabulary.of(names_in(documents)).distinct()


# An extract of CETEMPúblico has about 100 words, and about 5 names.
UNITS = {"words": Unit(_words, 100, 2000), "names": Unit(_names, 5, 200)}


@dataclass(frozen=True, eq=False)
class Sample:
    vocabulary: Vocabulary
    extracts: Ids  # (extracts, words in each), in the order of their sort keys.
    sort_keys: Doubles  # (extracts,)

    @classmethod
    def of(cls, batch: Sequence[Document], number: Number, unit: Unit, seed: int) -> "Sample":
        """All the extracts of the batch with that number. They run on across short documents."""
        vocabulary, types = unit.find(batch)
        count = len(types) // unit.per_extract
        extracts = types[: count * unit.per_extract].reshape(count, unit.per_extract)
        sort_keys = np.random.default_rng([seed, *number]).random(count)
        return cls(vocabulary, extracts[np.argsort(sort_keys)], np.sort(sort_keys))

    @property
    def size(self) -> int:
        return self.extracts.size

    def merged(self, other: "Sample", size: int) -> "Sample":
        """At most `size` words of the two."""
        vocabulary, types = Vocabulary.joined([self.vocabulary, other.vocabulary]).distinct()
        sort_keys = np.concatenate((self.sort_keys, other.sort_keys))
        kept = np.argsort(sort_keys, kind="stable")[: size // self.extracts.shape[1]]
        both = np.concatenate((self.extracts, other.extracts + len(self.vocabulary)))
        extracts = types[both[kept]]
        used = np.bincount(extracts.ravel(), minlength=len(vocabulary)) > 0
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        return Sample(vocabulary.take(np.flatnonzero(used)), renumbered[extracts], sort_keys[kept])


def draw(
    documents: Iterable[Document], unit: Unit, size: int, seed: int, jobs: int | None
) -> Sample:
    """A sample that holds `size` words, or the whole corpus if that is smaller."""

    def extracts(batch: list[Document], number: Number) -> Sample:
        return Sample.of(batch, number, unit, seed)

    return sum_over(
        documents, extracts, lambda a, b: a.merged(b, size), extracts([], (0, 0)), Threads(jobs)
    )


def sliced(a: Sample, b: Sample, size: int) -> tuple[Vocabulary, Ints, Ints]:
    """The words of `size` tokens from each sample, and both sides' counts: (SLICES, words + 1)."""
    vocabulary, types = Vocabulary.joined([a.vocabulary, b.vocabulary]).distinct()
    sides = types[a.extracts.ravel()[:size]], types[b.extracts.ravel()[:size] + len(a.vocabulary)]
    totals = np.bincount(np.concatenate(sides), minlength=len(vocabulary))
    # Columns go by key, which is as good as by chance, so that ties favour neither side.
    by_key = np.argsort(vocabulary.keys)
    words = by_key[np.sort(np.argsort(-totals[by_key], kind="stable")[:_COLUMNS])]
    columns = np.full(len(vocabulary), len(words))
    columns[words] = np.arange(len(words))

    def counts(tokens: Ids) -> Ints:
        slices = columns[tokens].reshape(SLICES, -1)
        return np.array([np.bincount(row, minlength=len(words) + 1) for row in slices])

    return vocabulary.take(words), counts(sides[0]), counts(sides[1])
