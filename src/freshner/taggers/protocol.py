"""What every tagger does."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from freshner.document import Document, Span, flattened
from freshner.kernels.compiled import Floats
from freshner.lexicon.lexicon import Lexicon
from freshner.lexicon.pretrained import Pretrained
from freshner.taggers.calibration import Calibration
from freshner.taggers.explanation import Explanation
from freshner.text.corpus import Corpus
from freshner.text.names import Names
from freshner.text.tokenizer import Tokenizer, standard_tokenizer

# The files that a method keeps for itself in a model's training data, by name.
MethodState = Mapping[str, bytes]


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """What a tagger knows of its own errors. These probabilities are not calibrated."""

    names: Names
    near_misses: Names  # Stretches outside the names that came close to being one.
    missed: Floats  # (tokens,) The probability that a name begins at a token outside the names.


@dataclass(frozen=True, eq=False)
class Findings:
    corpus: Corpus
    spans: list[list[Span]]  # Each document's names, in order and without overlap.
    uncertainty: Uncertainty | None = None  # If it was asked for, and the tagger can tell.


@dataclass(frozen=True, eq=False)
class Tagger(ABC):
    """Threads may use one at the same time."""

    labels: tuple[str, ...]
    tokenizer: Tokenizer
    calibration: Calibration = field(default=Calibration(), kw_only=True)

    @property
    def batch_characters(self) -> int | None:
        """A slow tagger takes smaller batches than the usual ones."""
        return None

    @abstractmethod
    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        """`examine` asks for the uncertainty too, which takes longer."""

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        return self.tag(documents).spans

    def explain(self, name: str, state: MethodState) -> Explanation:
        """`state` is empty for a model without its training data."""
        return Explanation()

    def inheritance(self) -> Lexicon | None:
        """What the tagger knows of words, which its refresh builds on."""
        return None

    def word_vectors(self) -> Pretrained | None:
        """From a transformer's table of pieces, for its student."""
        return None

    def is_for_another_language(self, commonest: Sequence[str]) -> bool:
        """Whether its vocabulary shows so, of a text with these words."""
        return False

    def stamp(self) -> list[tuple[str, int]]:
        """What shows that the tagger has changed, where its model's name does not."""
        return []

    def __getstate__(self) -> dict[str, Any]:
        """It travels to another process without its caches."""
        return {each.name: getattr(self, each.name) for each in fields(self)}


class TokenTagger(Tagger):
    """A tagger whose names are runs of its tokenizer's tokens."""

    @abstractmethod
    def decode(self, corpus: Corpus, examine: bool) -> tuple[Names, Uncertainty | None]:
        """The names with scores that are not yet calibrated."""

    def find(self, corpus: Corpus) -> Names:
        return self._calibrated(self.decode(corpus, examine=False)[0])

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        corpus = self.tokenizer(documents)
        names, uncertainty = self.decode(corpus, examine)
        spans = self._calibrated(names).spans(corpus, documents, self.labels)
        return Findings(corpus, spans, uncertainty)

    def _calibrated(self, names: Names) -> Names:
        return Names(names.starts, names.ends, names.labels, self.calibration(names.scores))


@dataclass(frozen=True, eq=False)
class GivenNames(Tagger):
    """Stands for another system, whose names the documents bring with them."""

    labels: tuple[str, ...] = ()
    tokenizer: Tokenizer = standard_tokenizer

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        return Findings(self.tokenizer(documents), [flattened(d.spans or ()) for d in documents])
