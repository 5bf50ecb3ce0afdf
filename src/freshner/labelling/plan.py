"""What passes between the session, which answers the page, and the learner, which works apart."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from freshner.document import Document
from freshner.labelling.progress import Progress
from freshner.text.tokenizer import Tokenizer


@dataclass(frozen=True)
class Answers:
    """All that the person has said."""

    documents: Mapping[str, Document]  # By the sentence's key, the earliest first.
    skipped: Collection[str]  # Keys of sentences and of names.


@dataclass(frozen=True)
class Question:
    key: str
    sentence: Document  # With the names that a tagger proposes.
    before: str  # Some of the text around it.
    after: str


@dataclass(frozen=True)
class NameQuestion:
    key: str
    name: str
    label: str | None  # What the tagger takes it for, if for anything.
    mentions: int  # In all the text.
    contexts: Sequence[tuple[Question, int]]  # Sentences, and the name's offset in each.


@dataclass(frozen=True)
class Plan:
    """What to ask next, the best first. It lasts for many answers, should the next one be late."""

    doubtful: Sequence[Question]
    fair: Sequence[Question]
    names: Sequence[NameQuestion]
    labels: Sequence[str]
    tokenizer: Tokenizer
    progress: Progress
    start: str | None  # The name of the model or teacher that the person started with.
    is_last: bool  # Whether the learner has nothing to do until there is a new answer.
