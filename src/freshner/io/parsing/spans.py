"""Spans as annotation tools and scripts record them, made into spans that can be trusted."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from freshner.document import Offsets, Span
from freshner.errors import InputError
from freshner.io.faults import Warnings, WholeFileError

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")  # Characters that UTF-16 counts twice.
_ENDS_JUDGED = 200  # Spans that settle a file's habit, so that a big file is refused early.
_INCLUSIVE_SHARE = 0.8  # Not all: a name that ends in "Inc." looks whole without its full stop.


class SpanCleaner:
    """Checks and repairs the spans of one file. Call `finish` after the last document."""

    def __init__(self, origin: str, warnings: Warnings) -> None:
        self.expects_utf16 = False  # Where offsets fit either way.
        self._origin = origin
        self._warnings = warnings
        self._changes: Counter[str] = Counter()
        self._counts_utf16 = False
        self._ends_seen = 0
        self._letters_cut_off: list[str] = []
        self._first_cut = ("", "")  # An example, and its place.

    def clean(self, text: str, spans: Sequence[Span], place: str) -> list[Span]:
        """Spans in text order, each once. A span's `text` is as recorded, or else empty."""
        return self.trimmed(text, self.placed(text, spans, [place] * len(spans)))

    def placed(self, text: str, spans: Sequence[Span], places: Sequence[str]) -> Sequence[Span]:
        """The same spans, checked, with offsets that count the text's code points."""
        if not spans:
            return spans
        if "\r\n" in text and (moved := _counting_crlf_once(text, spans)):
            self._changes["converted from offsets that count CRLF as one"] += len(moved)
            spans = moved
        elif not text.isascii() and _has_astral(text):
            spans = self._in_code_points(text, spans, places[0])
        for span, place in zip(spans, places, strict=True):
            _check(text, span, place)
            if self._ends_seen < _ENDS_JUDGED:
                self._note_end(text, span, place)
        return spans

    def trimmed(self, text: str, spans: Iterable[Span]) -> list[Span]:
        """Placed spans without whitespace at their edges, in text order and each once."""
        kept: dict[tuple[int, int, str], Span] = {}
        for span in spans:
            start, end = span.start, span.end
            if not (name := text[start:end].strip()):
                self._changes["dropped as blank"] += 1
                continue
            if len(name) < end - start:
                self._changes["trimmed of whitespace"] += 1
                start, end = trimmed(text, start, end)
            if (start, end, span.label) in kept:
                self._changes["dropped as repeats"] += 1
            else:
                kept[start, end, span.label] = Span(start, end, span.label, name, span.score)
        return sorted(kept.values(), key=lambda span: (span.start, -span.end))

    def finish(self) -> None:
        if self._ends_seen < _ENDS_JUDGED:
            self._judge_ends()
        if changes := ", ".join(f"{count} {how}" for how, count in self._changes.items()):
            self._warnings.give(f"spans were changed: {changes}.", self._origin)

    def _in_code_points(self, text: str, spans: Sequence[Span], place: str) -> Sequence[Span]:
        """Of the two ways to count an emoji, take the one that fits the names."""
        shifted = _from_utf16(text, spans)
        doubtful = [pair for pair in zip(spans, shifted, strict=True) if pair[0] != pair[1]]
        as_given = sum(_misfit(text, given) for given, _ in doubtful)
        as_utf16 = sum(_misfit(text, other) for _, other in doubtful)
        if as_given < as_utf16:
            self._counts_utf16 = False
        elif not as_utf16 and (as_given or self.expects_utf16):
            self._counts_utf16 = True
        elif as_given:
            span = next(given for given, _ in doubtful if _misfit(text, given))
            _check(text, span, place)
            raise InputError(
                f"the span {span.start}..{span.end} cuts a word whether offsets count code points "
                f"({text[span.start : span.end]!r}) or UTF-16 units. Correct it, or confirm it by "
                'recording the name under "text" in the span.',
                place,
            )
        if not self._counts_utf16 or not doubtful:
            return spans
        self._changes["converted from UTF-16 offsets"] += len(doubtful)
        return shifted

    def _note_end(self, text: str, span: Span, place: str) -> None:
        self._ends_seen += 1
        last = text[span.end : span.end + 1]
        if not span.text and _is_letter(last) and not _cuts_word(text, span.end + 1):
            if not self._letters_cut_off:
                name = text[span.start : span.end]
                self._first_cut = f"{name!r} for {name + last!r}", place
            self._letters_cut_off.append(last)
        if self._ends_seen == _ENDS_JUDGED:
            self._judge_ends()

    def _judge_ends(self) -> None:
        cut_off = self._letters_cut_off
        if not cut_off or len(cut_off) < _INCLUSIVE_SHARE * self._ends_seen:
            return
        example, place = self._first_cut
        problem = f"spans stop one character short of a word's end, as in {example}."
        # Always the same letter may be an ending left out on purpose, as in "Annas Haus".
        if len(set(cut_off)) == 1:
            self._warnings.give(f"{problem} If the ends are inclusive, add 1 to each.", place)
        else:
            raise WholeFileError(
                f"{problem} The file was written with inclusive ends: add 1 to each.", place
            )


def trimmed(text: str, start: int, end: int) -> Offsets:
    """The stretch without the whitespace at its edges. It is empty if that was all."""
    rest = text[start:end].lstrip()
    start = end - len(rest)
    return start, start + len(rest.rstrip())


def in_utf16(text: str, spans: Iterable[Span]) -> list[Span]:
    """The same spans, with offsets as JavaScript counts them."""
    return _shifted(spans, [found.start() for found in _ASTRAL.finditer(text)], 1)


def _has_astral(text: str) -> bool:
    """Encoding is several times as quick as a search."""
    return len(text.encode("utf-16-le", "surrogatepass")) > 2 * len(text)


def _from_utf16(text: str, spans: Iterable[Span]) -> list[Span]:
    pairs = [found.start() + rank for rank, found in enumerate(_ASTRAL.finditer(text))]
    return _shifted(spans, pairs, -1)


def _counting_crlf_once(text: str, spans: Sequence[Span]) -> list[Span] | None:
    """The spans as a tool meant them that saw each CRLF as LF, if only that makes them all fit."""

    def fit(reading: Iterable[Span]) -> bool:
        return not any(_misfit(text, span) for span in reading)

    if fit(spans) or fit(_from_utf16(text, spans)):
        return None
    breaks = [found.start() - rank for rank, found in enumerate(re.finditer("\r\n", text))]
    seen = spans, _from_utf16(text.replace("\r\n", "\n"), spans)
    return next(filter(fit, (_shifted(reading, breaks, 1) for reading in seen)), None)


def _shifted(spans: Iterable[Span], marks: Sequence[int], step: int) -> list[Span]:
    """Each offset moves a step for each mark before it."""
    return [
        replace(
            span,
            start=span.start + step * bisect_left(marks, span.start),
            end=span.end + step * bisect_left(marks, span.end),
        )
        for span in spans
    ]


def _check(text: str, span: Span, place: str) -> None:
    if not 0 <= span.start < span.end <= len(text):
        raise InputError(
            f"the span {span.start}..{span.end} ({span.label}) does not lie in a text of "
            f"{len(text)} characters. Offsets count code points from 0, end excluded.",
            place,
        )
    if not span.label:
        raise InputError(f"the span {span.start}..{span.end} has an empty label.", place)
    if span.text and span.text != text[span.start : span.end] and _misfit(text, span):
        inclusive = text[span.start : span.end + 1] == span.text
        raise InputError(
            f"the span {span.start}..{span.end} is recorded as {span.text!r:.80}, but the text "
            f"there is {text[span.start : span.end]!r:.80}. "
            + (
                "Its end is inclusive: add 1 to each end."
                if inclusive
                else "Offsets count code points in the untouched text, from 0, end excluded."
            ),
            place,
        )


def _misfit(text: str, span: Span) -> int:
    """How many of a span's two edges look wrong."""
    if not 0 <= span.start < span.end <= len(text):
        return 2
    if span.text:  # Tools record a line break in a name as they please.
        return 0 if text[span.start : span.end].split() == span.text.split() else 2
    start, end = trimmed(text, span.start, span.end)
    return _cuts_word(text, start) + _cuts_word(text, end)


def _cuts_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and _is_letter(text[at - 1]) and _is_letter(text[at])


def _is_letter(character: str) -> bool:
    """Scripts without case do not count: in many, a name rightly ends inside a run of letters."""
    return character.islower() or character.isupper() or character.isdigit()
