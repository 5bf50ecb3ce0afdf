"""How much text there was, and from when."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from freshner.dates import Date
from freshner.document import Document


@dataclass(frozen=True)
class Dates:
    """The earliest and the latest date, each at its own precision. None for undated text."""

    first: str | None = None
    last: str | None = None

    @classmethod
    def of(cls, dates: Iterable[Date | None]) -> "Dates":
        known = {Date(date.first, date.precision) for date in dates if date}
        if not known:
            return cls()
        return cls(str(min(known)), str(max(known, key=lambda date: (date.last, date))))

    def __add__(self, other: "Dates") -> "Dates":
        written = (self.first, self.last, other.first, other.last)
        return Dates.of(Date.parse(date) for date in written if date)


@dataclass(frozen=True)
class Coverage:
    documents: int = 0
    tokens: int = 0
    dates: Dates = Dates()  # Of the documents that have one.
    undated: int = 0  # Documents.

    def __post_init__(self) -> None:
        if not self.dates.first:  # Format 1 does not count them.
            object.__setattr__(self, "undated", self.documents)

    @classmethod
    def of(cls, documents: Sequence[Document], tokens: int) -> "Coverage":
        dates = [document.date for document in documents if document.date]
        return cls(len(documents), tokens, Dates.of(dates), len(documents) - len(dates))

    def __add__(self, other: "Coverage") -> "Coverage":
        return Coverage(
            self.documents + other.documents,
            self.tokens + other.tokens,
            self.dates + other.dates,
            self.undated + other.undated,
        )
