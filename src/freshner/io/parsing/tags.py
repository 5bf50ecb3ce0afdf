"""Tags on tokens, and the documents that they describe."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from freshner.dates import Date
from freshner.document import Document, Offsets, Span
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.faults import WholeFileError

_PREFIXED = re.compile(r"([BIESLUMbi])[-_](.+)|([BI])")
_DIGITS = 10  # Fewer number any list of tags.
_UNNAMED_LABEL = "NAME"  # For files with one kind of name, which tag it just B and I.


class Tag(NamedTuple):
    label: str | None  # None outside a name.
    opens: bool = False  # Starts a name, even right after another of the same label.
    closes: bool = False
    known: bool = True  # False for a token that nobody has labelled.


OUTSIDE = Tag(None)
UNKNOWN = Tag(None, known=False)
UNKNOWN_SPELLING = "_"


@lru_cache(maxsize=4096)
def parse_tag(spelling: str) -> Tag | None:
    """A tag of IOB1, IOB2, BIOES or BILOU. One rule reads them all, and a stray I- opens a name."""
    if spelling in ("O", "o"):
        return OUTSIDE
    if spelling == UNKNOWN_SPELLING:
        return UNKNOWN
    if not (found := _PREFIXED.fullmatch(spelling)):
        return None
    prefix = (found[1] or found[3]).upper()
    return Tag(found[2] or _UNNAMED_LABEL, opens=prefix in "BSU", closes=prefix in "ESLU")


def numbered_tag(number: str, names: Sequence[str], place: str) -> Tag:
    if len(number) < _DIGITS and 0 <= int(number) < len(names):
        return parse_tag(names[int(number)]) or Tag(names[int(number)])
    raise (InputError if names else WholeFileError)(
        f"the tag {number:.20} has no name. If tags are numbers, list what they stand "
        "for from 0 on, as in `tag_names=['O', 'B-PER', 'I-PER']`. No name is the letter O.",
        place,
    )


class TaggedText:
    """Builds one document, a token at a time."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""
        self._tokens: list[Offsets] = []
        self._tags: list[Tag] = []
        self._sentence_ends: list[int] = []  # As counts of tokens.

    def __bool__(self) -> bool:
        return bool(self._tokens)

    @property
    def in_sentence(self) -> bool:
        return len(self._tokens) > (self._sentence_ends[-1] if self._sentence_ends else 0)

    @property
    def is_too_long(self) -> bool:
        return len(self._tokens) > limits.DOCUMENT_TOKENS or self._length > limits.RECORD_CHARACTERS

    def add(self, token: str, tag: Tag, gap_after: str = " ") -> None:
        start = self._length + len(self._gap)
        self._pieces += self._gap, token
        self._length, self._gap = start + len(token), gap_after
        self._tokens.append((start, self._length))
        self._tags.append(tag)

    def end_sentence(self, gap_after: str | None = None) -> None:
        if self.in_sentence:
            self._sentence_ends.append(len(self._tokens))
            self._gap = gap_after or self._gap

    def document(
        self, id: str | int | None, date: Date | None, meta: Mapping[str, Any], place: str
    ) -> Document:
        self.end_sentence()
        text, tokens, tags = "".join(self._pieces), self._tokens, self._tags
        # A sentence's end is withdrawn where a name runs on, for no tagger could find that name.
        ends = [end for end in self._sentence_ends if not _runs_on(tags, end)]
        sentences = [
            (tokens[first][0], tokens[end - 1][1])
            for first, end in zip([0, *ends], ends, strict=False)
        ]
        spans, ignore = names_in(text, tokens, tags)
        return Document(
            text,
            spans,
            id,
            date,
            tokens=tokens,
            sentences=sentences,
            ignore=ignore or (),
            meta=meta,
            place=place,
        )


def names_in(
    text: str, tokens: Sequence[Offsets], tags: Sequence[Tag]
) -> tuple[list[Span] | None, list[Offsets]]:
    """The names, and the stretches of unknown tokens. If no tag is known, the text is unlabeled."""
    if tags and all(tag is UNKNOWN for tag in tags):
        return None, []
    names: list[tuple[int, int, str]] = []
    ignore: list[Offsets] = []
    for at, tag in enumerate(tags):
        if tag is OUTSIDE:
            continue
        start, end = tokens[at]
        if tag.label:
            names.append((names.pop()[0] if _runs_on(tags, at) else start, end, tag.label))
        else:
            ignore.append((ignore.pop()[0] if at and tags[at - 1] is UNKNOWN else start, end))
    return [Span(start, end, label, text[start:end]) for start, end, label in names], ignore


def _runs_on(tags: Sequence[Tag], at: int) -> bool:
    """Whether the token at `at` continues the name before it."""
    if not 0 < at < len(tags):
        return False
    before, tag = tags[at - 1], tags[at]
    return tag.label is not None and tag.label == before.label and not (before.closes or tag.opens)
