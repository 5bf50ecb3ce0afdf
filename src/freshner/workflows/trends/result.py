"""What `trends` finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from freshner.entities.kinds import Kind, kind_of
from freshner.notebook import Displayed
from freshner.notes import Note
from freshner.results import Result, frame

if TYPE_CHECKING:
    import pandas

# So many leaders of each label, and changes of each kind, have examples and companions.
LEADERS, CHANGES = 18, 10


class Spelling(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    text: str
    mentions: int
    automatic: str | None = None  # The entity that it would be in, if an alias had not moved it.
    automatic_label: str | None = None  # That entity's.


@dataclass(frozen=True)
class Example:
    before: str
    name: str
    after: str
    id: str | int | None
    date: str | None


@dataclass(frozen=True)
class Companion:
    name: str
    label: str
    documents: int  # That name both.


class Entity(msgspec.Struct, frozen=True, gc=False):
    """A struct and not a dataclass, because an archive has hundreds of thousands."""

    name: str
    label: str
    spellings: Sequence[Spelling]
    mentions: int
    documents: int
    by_period: Mapping[str, int]  # Documents. A period that has none is left out.
    distinct_documents: int  # The same two, with each repeated sentence counted once.
    distinct_by_period: Mapping[str, int]
    ambiguous: bool  # Whether it is a short form, where nothing told whose it is.
    examples: Sequence[Example] = ()
    named_with: Sequence[Companion] = ()


@dataclass(frozen=True)
class Change:
    name: str
    label: str
    period: str  # The first after the change.
    before: float  # The share of the documents that name it, in the periods that were compared.
    after: float
    since: str  # The first of those periods.
    until: str  # The last.
    p_value: float  # Corrected for all the comparisons.


@dataclass(frozen=True)
class Stretch:
    """Some periods, and how well the tagger does on them."""

    first: str
    last: str
    estimated_f1: float
    estimated_f1_interval: tuple[float, float]
    below_baseline: bool  # Whether `check` would call it aged.

    @property
    def span(self) -> str:
        return self.first if self.first == self.last else f"{self.first} to {self.last}"


@dataclass(frozen=True, kw_only=True)
class Trends(Result, Displayed):
    model: str | None  # None if the names came with the text.
    by: str | None  # None if the text has no dates.
    periods: tuple[str, ...]
    gaps: tuple[str, ...]  # The periods before which the calendar has some without text.
    documents: int
    by_period: Mapping[str, int]
    distinct_documents: int  # Without those that only repeat others.
    distinct_by_period: Mapping[str, int]
    aged: bool | None  # Whether the tagger has aged over the span. None if that is unknown.
    stretches: tuple[Stretch, ...]
    notes: tuple[Note, ...]
    new: tuple[Change, ...]
    rising: tuple[Change, ...]
    falling: tuple[Change, ...]
    entities: Sequence[Entity]  # Those in the most documents first.

    def __repr__(self) -> str:
        return f"<Trends of {len(self.entities):,} entities in {self.documents:,} documents>"

    @property
    def changes(self) -> dict[str, tuple[Change, ...]]:
        return {"new": self.new, "rising": self.rising, "falling": self.falling}

    def shares(self, entity: Entity) -> list[float]:
        """Of each period's documents, those that name it. A repeated sentence counts once."""
        sizes = self.distinct_by_period
        return [entity.distinct_by_period.get(p, 0) / max(sizes[p], 1) for p in self.periods]

    def to_frame(self) -> "pandas.DataFrame":
        """A row per entity, with its documents in a column per period."""
        totals = ["name", "label", "mentions", "documents"]
        rows = [{**e.by_period, **{key: getattr(e, key) for key in totals}} for e in self.entities]
        table = frame(rows).reindex(columns=[*totals, *self.periods])
        return table.fillna(0).astype(dict.fromkeys(self.periods, int))


def leaders(entities: Sequence[Entity]) -> dict[str, list[int]]:
    """The places of each label's leaders, without repeats and short forms. People come first."""
    found: dict[str, list[int]] = {}
    totals: dict[str, int] = {}
    for at in sorted(range(len(entities)), key=lambda at: -entities[at].distinct_documents):
        entity = entities[at]
        totals[entity.label] = totals.get(entity.label, 0) + entity.distinct_documents
        if not entity.ambiguous and len(own := found.setdefault(entity.label, [])) < LEADERS:
            own.append(at)
    labels = sorted(found, key=lambda label: (list(Kind).index(kind_of(label)), -totals[label]))
    return {label: found[label] for label in labels}
