"""What a tagger must do, and what trains one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, runtime_checkable

from freshner.document import Document, Span
from freshner.kernels.compiled import Floats
from freshner.lexicon.archive import Archive
from freshner.lexicon.words import WordCounts
from freshner.taggers.calibration import Calibration
from freshner.text.corpus import Corpus
from freshner.text.names import Names
from freshner.text.tokenizer import Tokenizer


class Tagger(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        """Each document's names, in order and without overlap. Threads may call it at once."""
        ...


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """Its probabilities are the tagger's own, and not calibrated."""

    names: Names
    near_misses: Names  # Stretches outside the names that came close to being one.
    missed: Floats  # (tokens,) The probability that a name begins at a token outside the names.


@runtime_checkable
class Doubter(Protocol):
    """A tagger that can also say what it nearly took for a name."""

    @property
    def tokenizer(self) -> Tokenizer: ...

    def examine(self, corpus: Corpus) -> Uncertainty: ...


Trained = TypeVar("Trained", bound=Tagger)


@dataclass(frozen=True, eq=False)
class Past:
    """What a trainer inherits when it refreshes a tagger. The rest of the old text is gone."""

    tagger: Any  # One that this method trained.
    words: WordCounts
    sample: Corpus


class Trainer(Protocol[Trained]):
    """Has read the unlabeled text, and can train on any part of the labelled text."""

    tokenizer: Tokenizer
    archive: Archive  # The unlabeled text.
    words: WordCounts  # Of the archive, and of any text before it.
    sample: Corpus  # The sentences of that text that the last `train` learned from, if any.

    def train(self, documents: Sequence[Document]) -> Trained: ...

    def calibrated(self, tagger: Trained, calibration: Calibration) -> Trained: ...

    def refit(self, tagger: Trained, documents: Sequence[Document]) -> Trained:
        """Train on more labelled text, and keep the calibration."""
        ...
