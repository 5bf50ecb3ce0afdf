"""A text, and the names in it."""

import datetime
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import msgspec

from freshner.dates import Date
from freshner.errors import InputError
from freshner.markup import without_markup

Offsets = tuple[int, int]

SCORE_DIGITS = 4  # To which a tagger rounds the score of a span.
TAGGED_BY = "tagged_by"  # A key of `meta`. It names the tagger that made the spans, if one did.
CONFIRMED = "confirmed"  # A key of `meta`. It tells when a person answered, in the labelling page.
LABELLED_FOR = "labelled_for"  # The field's key in a record.

_LETTER = re.compile(r"[^\W_]")  # Or a digit.
_VISIBLE = re.compile(r"\S")
_CONTEXT = 20  # Characters that a message shows on each side of a fault.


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
    labelled_for: Sequence[str] | None = None  # If given, `spans` is silent on the other labels.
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
            labelled_for: Sequence[str] | None = None,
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
        if self.labelled_for is not None:
            object.__setattr__(self, "labelled_for", self._listed(self.labelled_for))

    def is_labelled_for(self, label: str) -> bool:
        """Whether `spans` has all the names with this label."""
        return self.labelled_for is None or label in self.labelled_for

    def _listed(self, given: object) -> tuple[str, ...]:
        """A table's cell has the labels in one string, with commas between them."""
        labels = given.split(",") if isinstance(given, str) else given
        if not isinstance(labels, list | tuple | set) or not all(
            isinstance(x, str) for x in labels
        ):
            raise InputError(
                f"'labelled_for' holds {given!r:.60}. It must be a list of labels such as "
                '["PER", "LOC"].',
                self.place,
            )
        return tuple(sorted({label.strip() for label in labels} - {""}))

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


def with_names(document: Document, spans: Iterable[Span], tagger: str) -> Document:
    """With a tagger's spans, which lie in the text and so need not be checked one by one."""
    meta = {**document.meta, TAGGED_BY: tagger}
    tagged = replace(document, spans=None, labelled_for=None, meta=meta)
    object.__setattr__(tagged, "spans", tuple(spans))
    return tagged


def check_fit(document: Document) -> None:
    """Refuse tokens or sentences that were made for another text, as before it was edited.

    Tokens may cut words and hold spaces, and may leave marks and markup out. But an edit shifts
    them off their words, and then letters fall between or after them.
    """
    text, tokens = document.text, document.tokens
    if tokens is not None:
        _check_tokens(document, tokens)
    for sentence in () if document.sentences is None else document.sentences:
        for at in sentence:
            if at > len(text):
                raise _misfit(document, "sentences", f"one reaches {at}, past its end", len(text))
            if _is_inside_word(text, at) and (tokens is None or not _is_token_edge(tokens, at)):
                raise _misfit(document, "sentences", f"one cuts a word at {at}", at)


def _check_tokens(document: Document, tokens: Sequence[Offsets]) -> None:
    if len(tokens) and isinstance(tokens[0], str):
        raise InputError(
            "`tokens` must be offset pairs such as [(0, 3), (4, 8)], not words.", document.place
        )
    text, reached, length = without_markup(document.text), 0, len(document.text)
    for start, end in tokens:
        if not reached <= start < end <= length:
            fault = f"the token {start}..{end} is empty, out of order or outside the text"
            raise _misfit(document, "tokens", fault, min(reached, length))
        is_plain = start == reached or (start - reached == 1 and text[reached] == " ")
        if not is_plain and _LETTER.search(text, reached, start):
            break
        reached = end
    left_out = _LETTER.search(text, reached)
    # In a script without spaces, a shift may show only in the last mark.
    is_unspaced = len(tokens) > 1 and all(a[1] == b[0] for a, b in pairwise(tokens))
    if not left_out and is_unspaced and text[reached : reached + 1].isprintable():
        left_out = _VISIBLE.match(text, reached)
    if left_out:
        at = left_out.start()
        raise _misfit(document, "tokens", f"none holds {text[at]!r} at {at}", at)


def _is_inside_word(text: str, at: int) -> bool:
    """Only lower case shows it: a script without case may start a sentence without a space."""
    return at > 0 and text[at - 1].isalpha() and text[at : at + 1].islower()


def _is_token_edge(tokens: Sequence[Offsets], at: int) -> bool:
    before = bisect_right(tokens, at, key=itemgetter(0))
    return before > 0 and at in tokens[before - 1]


def _misfit(document: Document, key: str, fault: str, at: int) -> InputError:
    around = document.text[max(0, at - _CONTEXT) : at + _CONTEXT]
    return InputError(
        f"{key!r} does not fit the text: {fault}, in {around!r}. If the text was edited, make "
        f"them again, or leave them out with `retokenize=True` ({key}=None in a Document).",
        document.place,
    )


def flattened(spans: Iterable[Span]) -> list[Span]:
    """In text order, each span that no longer one overlaps. Among equals the first is kept."""
    ordered = sorted(spans, key=lambda span: span.start)
    if all(one.end <= other.start for one, other in pairwise(ordered)):
        return ordered
    kept: list[Span] = []
    for span in sorted(ordered, key=lambda span: span.start - span.end):
        at = bisect_left(kept, span.end, key=lambda other: other.start)
        if at == 0 or kept[at - 1].end <= span.start:
            kept.insert(at, span)
    return kept
