"""What a model says about itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from freshner.model.layout import FORMAT_VERSION
from freshner.results import Result
from freshner.scoring.scores import Gain, Scores
from freshner.text.coverage import Coverage, Dates


@dataclass(frozen=True)
class LearnedName:
    name: str
    label: str
    count: int  # In the new text.
    old_count: int  # How often the old model found it there, with that label.


@dataclass(frozen=True)
class Baseline:
    """The F1 from which `check` measures a fall."""

    scores: Scores
    confidence: float | None  # What a CRF expects of itself on unread text that scores so.
    dates: Dates  # Of the labels that it was measured on.
    refreshes: int  # The number of the refresh that was proved. 0 for the dev set.
    first_f1: float | None = None  # The baseline before any refresh was proved.


@dataclass(frozen=True)
class Teaching:
    name: str
    words: int  # That it read in the last run, beyond those of which an answer was kept.
    used: bool  # Whether the model learned from its answers.


@dataclass(frozen=True)
class Refresh(Result):
    of: str  # The old model's name.
    verified: bool  # Whether recent gold rules out a real loss.
    before: Scores | None  # On the gold, or else on the old dev set.
    after: Scores | None
    gain: Gain | None  # On the gold.
    learned_names: tuple[LearnedName, ...]
    proved: bool = False  # Whether the gold also shows a gain, which sets a new baseline.


@dataclass(frozen=True, kw_only=True)
class Manifest(Result):
    format_version: int = FORMAT_VERSION
    freshner_version: str
    name: str  # Goes under `tagged_by`. The same tagger always has the same name.
    method: str
    labels: tuple[str, ...]
    settings: Mapping[str, Any]
    seed: int
    dates: Dates  # Of all the text that it saw.
    labelled: Coverage
    names: Mapping[str, int]  # In the labelled text and the name lists, per label.
    text: Coverage  # The unlabeled text.
    dev: Scores | None  # None if there was too little to measure on.
    dev_confidence: float | None = None  # The F1 that a CRF expected on `dev`. `check` needs it.
    held_out: bool  # Whether `dev` was measured on a share of the labelled text, before a refit.
    dev_is_agreement: bool = False  # Whether the labels that `dev` was measured on are a tagger's.
    teacher: Teaching | None = None  # The last one.
    refreshes: int = 0
    refresh: Refresh | None = None  # The last one.
    baseline: Baseline | None = None  # That of the last proved refresh.
    optimism: float = 0.0  # The confidence, in log-odds, that it has since gained by mere reading.
    tag_only: bool  # Whether the training data was left out.

    @property
    def dev_f1(self) -> float | None:
        return self.dev.f1 if self.dev else None

    @property
    def stands_on_agreement(self) -> bool:
        """Whether its baseline is only agreement with another tagger."""
        return self.dev_is_agreement and not self.baseline

    @property
    def standing(self) -> Baseline | None:
        """The baseline that holds: a proved refresh's, or else the dev set's."""
        if self.baseline or not self.dev:
            return self.baseline
        return Baseline(self.dev, self.dev_confidence, self.labelled.dates, 0)
