"""What every method trains from, and what its trainer does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

import msgspec

from freshner.data.name_lists import NameLists
from freshner.document import Document
from freshner.errors import InputError
from freshner.lexicon.archive import Archive
from freshner.lexicon.pretrained import Pretrained
from freshner.parallel.executor import Executor
from freshner.parallel.threads import Threads
from freshner.stored import Stored
from freshner.taggers.protocol import MethodState, Tagger
from freshner.text.conventions import learn_tokenizer
from freshner.text.names import LabelledCorpus

MOST_LABELS = 200  # The chain's work grows with the square of their number.

Settings = TypeVar("Settings", bound=msgspec.Struct)
Trained = TypeVar("Trained", bound=Tagger)


@dataclass(frozen=True, eq=False)
class Previous:
    """What a refresh starts from. The rest of the old unlabeled text is gone."""

    tagger: Tagger
    state: MethodState


@dataclass(frozen=True, eq=False, kw_only=True)
class TrainingData:
    labelled: Sequence[Document]
    text: Iterable[Document] = ()  # Unlabeled. It is read several times.
    lists: NameLists = field(default_factory=dict)
    vectors: Pretrained | None = None
    previous: Previous | None = None
    seed: int = 0
    executor: Executor = field(default_factory=lambda: Threads(1))


class Trainer(ABC, Generic[Settings, Trained]):
    """Reads the unlabeled text once for all, and can then train on any of the labelled text."""

    def __init__(self, settings: Settings, data: TrainingData) -> None:
        self.settings, self.data = settings, data
        old = data.previous
        self.tokenizer = old.tagger.tokenizer if old else learn_tokenizer(data.labelled, data.text)
        self.archive = Archive(data.text, self.tokenizer, data.executor)

    @abstractmethod
    def train(self, documents: Sequence[Document]) -> Trained: ...

    def refit(self, tagger: Trained, documents: Sequence[Document]) -> Trained:
        """Train on more labelled text, and keep the calibration."""
        return replace(self.train(documents), calibration=tagger.calibration)

    def completed(self, tagger: Trained, documents: Sequence[Document]) -> Trained:
        """Adds what only the final tagger needs. It was trained on these documents."""
        return tagger

    def with_vectors(self, vectors: Pretrained) -> Self | None:
        """The same trainer with these word vectors, if it has none and could use some."""
        return None

    def aligned(self, documents: Sequence[Document]) -> LabelledCorpus:
        labelled = LabelledCorpus.align(self.tokenizer(documents), documents)
        if not len(labelled.names):
            raise InputError(
                "no span begins and ends where tokens do. Offsets count code points from 0, "
                "end excluded.",
                documents[0].place,
            )
        if len(labelled.labels) > MOST_LABELS:
            raise InputError(
                f"there are {len(labelled.labels)} labels, such as {labelled.labels[0]!r}, and the "
                f"limit is {MOST_LABELS}. If they are not labels, give `tag_column=`."
            )
        return labelled

    def state(self) -> MethodState:
        """What a refresh will get back in `Previous`, after the last `train`."""
        return {}


@dataclass(frozen=True)
class Method:
    settings: type[msgspec.Struct]
    trainer: Callable[[Any, TrainingData], Trainer[Any, Any]]
    store: Callable[[Any], Stored]
    restore: Callable[[Stored], Tagger]  # Raises ValueError unless the data is sound.
    idle: tuple[str, ...] = ()  # Settings that are for another method of the same family.
    takes_lists: bool = False
    takes_vectors: bool = False
    has_probabilities: bool = False  # Its uncertainty is good enough to estimate F1 from.
    finds_new_names: bool = True
    learns_from_text: bool = True  # If not, a refresh with text alone keeps the tagger.
    is_slow: bool = False  # To train, even on little text.
