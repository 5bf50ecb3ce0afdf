"""What `names` finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from freshner.results import Result, frame
from freshner.taggers.explanation import Rule, Word

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Listed:
    name: str
    label: str  # The one that it has most often.
    taught: int  # Mentions in the labelled text and the name lists.
    found: int  # Mentions that the tagger found in the unlabeled text.


@dataclass(frozen=True, kw_only=True)
class Entry:
    name: str
    taught: Mapping[str, int]  # By label.
    found: Mapping[str, int]
    related: tuple[Listed, ...]  # Known names that have it in them.
    rule: Rule | None
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Knowledge(Result):
    entries: tuple[Entry, ...]  # For the words that were asked about.
    lists: Mapping[str, tuple[Listed, ...]]  # By label, if none were.
    totals: Mapping[str, int]  # How long each list is in full.

    def to_frame(self) -> "pandas.DataFrame":
        """A row per entry, or per listed name."""
        rows = self.entries or [name for listed in self.lists.values() for name in listed]
        return frame([vars(row) for row in rows])
