"""A text, and the names in it."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec

from freshner.dates import Date
from freshner.errors import InputError

Offsets = tuple[int, int]

SCORE_DIGITS = 4  # To which a tagger rounds the score of a span.
TAGGED_BY = "tagged_by"  # A key of `meta`. It names the tagger that made the spans, if one did.


class Span(msgspec.Struct, frozen=True, gc=False):
    """A name. Offsets count code points in the untouched text, and `end` is excluded.

    A struct and not a dataclass, because tagging makes millions of them.
    """

    start: int
    end: int
    label: str
    text: str = ""  # A Document fills this in.
    score: float | None = None  # The chance that the name is right.


@dataclass(frozen=True, slots=True)
class Document:
    """A text with what is known of it. `spans=None` is unlabeled; `spans=[]` has no names."""

    text: str
    spans: Sequence[Span] | None = None
    id: str | int | None = None
    date: Date | None = None  # An ISO string or a `datetime.date` is converted.
    _: KW_ONLY
    tokens: Sequence[Offsets] | None = None  # If given, used in place of the tokeniser's.
    sentences: Sequence[Offsets] | None = None
    ignore: Sequence[Offsets] = ()  # Neither scored nor learned from.
    meta: Mapping[str, Any] = field(default_factory=dict)  # Other keys, which pass through.
    place: str | None = field(default=None, compare=False, repr=False)  # For messages.

    if TYPE_CHECKING:  # The generated one, but for what `date` may be given as.

        def __init__(
            self,
            text: str,
            spans: Sequence[Span] | None = None,
            id: str | int | None = None,
            date: Date | datetime.date | str | None = None,
            *,
            tokens: Sequence[Offsets] | None = None,
            sentences: Sequence[Offsets] | None = None,
            ignore: Sequence[Offsets] = (),
            meta: Mapping[str, Any] = ...,
            place: str | None = None,
        ) -> None: ...

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(
                f"a document's text must be a string, not {self.text!r:.60}.", self.place
            )
        if self.date is not None and not isinstance(self.date, Date):
            object.__setattr__(self, "date", Date.parse(str(self.date)))
        if self.spans is not None:
            object.__setattr__(self, "spans", tuple(map(self._placed, self.spans)))

    def _placed(self, span: Span) -> Span:
        if not isinstance(span, Span):
            raise InputError(
                f"{span!r:.60} is not a Span. Write Span(start, end, label).", self.place
            )
        if not 0 <= span.start < span.end <= len(self.text):
            raise InputError(
                f"the span {span.start}..{span.end} ({span.label}) does not lie in a text of "
                f"{len(self.text)} characters. Offsets count code points from 0, end excluded.",
                self.place,
            )
        text = self.text[span.start : span.end]
        return span if span.text == text else msgspec.structs.replace(span, text=text)
