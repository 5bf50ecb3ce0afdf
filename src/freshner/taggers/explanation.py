"""Why a tagger gives a name its label: the part of the decision that needs no context."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """What the co-training tagger makes of a name's spelling, before it sees any context."""

    label: str | None  # None if it takes it for no name.
    strength: float


@dataclass(frozen=True, kw_only=True)
class Word:
    """What a window tagger knows of one token. The words around it have their say too."""

    word: str
    count: int | None  # In the unlabeled text. None if the model keeps no counts.
    tagged: Mapping[str, float]  # The lexicon's share of its occurrences that got each label.
    similar: tuple[str, ...]  # By their vectors.
    spelling: Mapping[str, float]  # What its characters add to each label's score against no name,
    lexicon: Mapping[str, float]  # and what its lexicon entry adds to that. Both are in nats.


@dataclass(frozen=True)
class Explanation:
    rule: Rule | None = None
    words: tuple[Word, ...] = ()
