"""Tags on tokens, and the documents that they describe."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from freshner.dates import Date
from freshner.document import Document, Offsets, Span
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.faults import WholeFileError

_PREFIXED = re.compile(r"([BIESLUMbi])[-_](.+)|([BI])")
_SUFFIXED = re.compile(r"([^\W\d_].+)[-_]([BIESLU])")
_STACKING = re.compile(r"[|+]")
_FOR_OUTSIDE = ("0", "-", "OTHER", "Other", "other")  # In a file that has no O.
_DIGITS = 10  # Fewer number any list of tags.
UNNAMED_LABEL = "NAME"  # For files with one kind of name, which tag it just B and I.


class Tag(NamedTuple):
    label: str | None  # None outside a name.
    opens: bool = False  # Starts a name, even right after another of the same label.
    closes: bool = False
    known: bool = True  # False for a token that nobody has labelled.


Stack = tuple[Tag, ...]  # A token's tags, the outermost name first.

OUTSIDE: Stack = (Tag(None),)
UNKNOWN: Stack = (Tag(None, known=False),)
UNKNOWN_SPELLING = "_"


def parse_tag(spelling: str) -> Tag | None:
    """A tag of IOB1, IOB2, BIOES or BILOU. One rule reads them all, and a stray I- opens a name."""
    if spelling in ("O", "o"):
        return OUTSIDE[0]
    if spelling == UNKNOWN_SPELLING:
        return UNKNOWN[0]
    if found := _PREFIXED.fullmatch(spelling):
        place, label = (found[1] or found[3]).upper(), found[2] or UNNAMED_LABEL
    elif found := _SUFFIXED.fullmatch(spelling):
        label, place = found.groups()
    else:
        return None
    return Tag(label, opens=place in "BSU", closes=place in "ESLU")


@lru_cache(maxsize=4096)
def parse_stack(spelling: str) -> Stack | None:
    """One tag, or several as in `I-ORG|B-LOC`. `B-ORG|LOC` is one tag with a vague label."""
    parts = _STACKING.split(spelling)
    tags = [tag for part in parts if len(part) > 1 and (tag := parse_tag(part))]
    if len(parts) > 1 and len(tags) + parts.count("O") == len(parts):
        return tuple(tags) or OUTSIDE
    return (tag,) if (tag := parse_tag(spelling)) else None


def outside_in(spellings: Iterable[str]) -> str | None:
    """What stands for no name among tags such as B-PER, if that is not O."""
    seen = Counter(spellings)
    if "O" in seen or not any(stack[0].label for stack in map(parse_stack, seen) if stack):
        return None
    return max(filter(seen.get, _FOR_OUTSIDE), key=seen.__getitem__, default=None)


def may_be_outside(spelling: object) -> bool:
    return spelling in _FOR_OUTSIDE


def numbered_tag(number: str, names: Sequence[str], place: str | None = None) -> Stack:
    if len(number) < _DIGITS and 0 <= int(number) < len(names):
        name = names[int(number)]
        if may_be_outside(name) and name == outside_in(names):
            return OUTSIDE
        return parse_stack(name) or (Tag(name),)
    raise (InputError if names else WholeFileError)(
        f"the tag {number:.20} has no name. If tags are numbers, list what they stand "
        "for from 0 on, as in `tag_names=['O', 'B-PER', 'I-PER']`. No name is the letter O.",
        place,
    )


class TaggedText:
    """Builds one document, a token at a time."""

    def __init__(self) -> None:
        self.gap = ""  # What will stand before the next token.
        self._pieces: list[str] = []
        self._length = 0
        self._tokens: list[Offsets] = []
        self._stacks: list[Stack] = []
        self._marked: dict[Hashable, tuple[int, int, str]] = {}
        self._sentence_ends: list[int] = []  # As counts of tokens.
        self._names_have_ended = False

    def __bool__(self) -> bool:
        return bool(self._tokens)

    @property
    def in_sentence(self) -> bool:
        return len(self._tokens) > (self._sentence_ends[-1] if self._sentence_ends else 0)

    @property
    def is_too_long(self) -> bool:
        return len(self._tokens) > limits.DOCUMENT_TOKENS or self._length > limits.RECORD_CHARACTERS

    def add(self, token: str, stack: Stack, gap_after: str = " ") -> None:
        if self._names_have_ended:
            stack = tuple(tag._replace(opens=True) if tag.label else tag for tag in stack)
            self._names_have_ended = False
        start = self._length + len(self.gap)
        self._pieces += self.gap, token
        self._length, self.gap = start + len(token), gap_after
        self._tokens.append((start, self._length))
        self._stacks.append(stack)

    def mark(self, name: Hashable, label: str, part: Offsets) -> None:
        """For files that number their names: this part of the last token belongs to that one."""
        start, end = (self._tokens[-1][0] + at for at in part)
        first, last, _ = self._marked.get(name, (start, end, label))
        self._marked[name] = min(first, start), max(last, end), label

    def end_sentence(self) -> None:
        """A name may still run on, and then the sentence does too."""
        if self.in_sentence:
            self._sentence_ends.append(len(self._tokens))

    def end_line(self) -> None:
        """End the sentence and any name, and go on in a new line."""
        self.end_sentence()
        if self:
            self.gap, self._names_have_ended = "\n", True

    def document(
        self, id: str | int | None, date: Date | None, meta: Mapping[str, Any], place: str
    ) -> Document:
        self.end_sentence()
        text, tokens = "".join(self._pieces), self._tokens
        spans, ignore = names_in(text, tokens, self._stacks)
        if self._marked:
            spans = _in_order([*(spans or ()), *(Span(*name) for name in self._marked.values())])
        ends = self._ends_outside(spans or ())
        sentences = [
            (tokens[first][0], tokens[end - 1][1])
            for first, end in zip([0, *ends], ends, strict=False)
        ]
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

    def _ends_outside(self, spans: Sequence[Span]) -> list[int]:
        """A sentence's end is withdrawn where a name runs on, as no tagger could find that name."""
        ends, passed, reached = [], 0, 0
        for end in self._sentence_ends:
            at = self._tokens[end - 1][1]
            while passed < len(spans) and spans[passed].start < at:
                reached, passed = max(reached, spans[passed].end), passed + 1
            if reached <= at:
                ends.append(end)
        return ends


def names_in(
    text: str, tokens: Sequence[Offsets], stacks: Sequence[Stack]
) -> tuple[list[Span] | None, list[Offsets]]:
    """The names, and the stretches of unknown tokens. If no tag is known, the text is unlabeled."""
    if stacks and all(stack == UNKNOWN for stack in stacks):
        return None, []
    names: list[tuple[int, int, str]] = []
    ignore: list[Offsets] = []
    running: dict[str, list[int]] = {}  # Each label's names that may go on, the outermost last.
    for at, stack in enumerate(stacks):
        if stack == OUTSIDE:
            running.clear()
            continue
        (start, end), before, running = tokens[at], running, {}
        if stack == UNKNOWN:
            ignore.append((ignore.pop()[0] if at and stacks[at - 1] == UNKNOWN else start, end))
        for label, opens, closes, _ in stack:
            if not label:
                continue
            if opens or not before.get(label):
                rank = len(names)
                names.append((start, end, label))
            else:
                rank = before[label].pop()
                names[rank] = names[rank][0], end, label
            if not closes:
                running.setdefault(label, []).insert(0, rank)
    spans = (Span(start, end, label, text[start:end]) for start, end, label in names)
    return _in_order(spans), ignore


def _in_order(spans: Iterable[Span]) -> list[Span]:
    return sorted(dict.fromkeys(spans), key=lambda span: (span.start, -span.end))
