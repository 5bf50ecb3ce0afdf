"""What another library may be given, and how its answers are fitted to the document."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from operator import itemgetter

from freshner.document import Document, Span
from freshner.taggers.abbreviations import may_abbreviate

_SURROGATES = re.compile("[\ud800-\udfff]")
# Where to cut, from the place least likely to be inside a name to the most.
_BREAKS = [
    re.compile(pattern)
    for pattern in (
        r"\n\s*\n",
        r"\b(?P<word>\w+)\.\s|[!?]\s|。",
        r"\n",
        r"[,;:]\s",
        r"(?<!\.)\s",
        r"\s",
    )
]


def pieces(text: str, longest: int) -> Iterator[tuple[int, str]]:
    """The whole text in pieces, each with its offset. Half characters become U+FFFD."""
    text, start = _SURROGATES.sub("\ufffd", text), 0
    while len(text) - start > longest:
        limit = start + longest
        breaks = (_breaks(kind, text, start + longest // 4, limit) for kind in _BREAKS)
        end = next((found[-1] for found in breaks if found), limit)
        yield start, text[start:end]
        start = end
    if text:
        yield start, text[start:]


def _breaks(kind: re.Pattern[str], text: str, start: int, end: int) -> list[int]:
    matches = kind.finditer(text, start, end)
    return [m.end() for m in matches if not may_abbreviate(m.groupdict().get("word") or "")]


def fitted(document: Document, spans: Iterable[Span]) -> list[Span]:
    """Without spaces at their edges, widened to the given tokens, and without overlap."""
    text, tokens = document.text, document.tokens
    kept: list[Span] = []
    for span in spans:
        name = text[span.start : span.end]
        start, end = span.end - len(name.lstrip()), span.start + len(name.rstrip())
        if tokens is not None:
            first = bisect_right(tokens, start, key=itemgetter(1))
            stop = bisect_left(tokens, end, key=itemgetter(0))
            start, end = (tokens[first][0], tokens[stop - 1][1]) if first < stop else (0, 0)
        if start < end and (not kept or kept[-1].end <= start):
            kept.append(Span(start, end, span.label, text[start:end], span.score))
    return kept
