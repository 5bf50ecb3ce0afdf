"""What `diff` finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from freshner.entities.lists import Spelled
from freshner.results import Result, frame
from freshner.scoring.scores import Gain, Scores

if TYPE_CHECKING:
    import pandas

KINDS = ("gained", "lost", "relabelled", "resized")


@dataclass(frozen=True)
class Change:
    name: str  # The entity's. If it was resized, what B marked.
    old_label: str | None  # A's. None if it was gained.
    new_label: str | None  # B's. None if it was lost.
    old_name: str | None  # What A marked, if it was resized.
    count: int
    examples: tuple[str, ...]
    spellings: tuple[Spelled, ...]


@dataclass(frozen=True, kw_only=True)
class Diff(Result):
    a: str
    b: str
    mentions: Mapping[str, int]  # How many are `unchanged`, and how many of each kind of change.
    gained: tuple[Change, ...]
    lost: tuple[Change, ...]
    relabelled: tuple[Change, ...]
    resized: tuple[Change, ...]  # One name on each side, with other bounds.
    before: Scores | None  # A's, on the gold.
    after: Scores | None
    gain: Gain | None
    tolerance: float | None
    no_worse: bool | None  # Whether the gold rules out a fall of `tolerance`.

    @property
    def changes(self) -> dict[str, tuple[Change, ...]]:
        return {kind: getattr(self, kind) for kind in KINDS}

    def to_frame(self) -> "pandas.DataFrame":
        """A row per listed change."""
        rows = [
            {"change": kind, **vars(c)} for kind, changes in self.changes.items() for c in changes
        ]
        return frame(rows).reindex(columns=["change", *Change.__dataclass_fields__])
