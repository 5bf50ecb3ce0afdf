"""The kernels that cut tokens into sentences."""

import numpy as np

from freshner.kernels.compiled import Bytes, Codes, Ints, Mask, inner, kernel
from freshner.markup import EMAIL, URL
from freshner.text.characters import (
    APOSTROPHE,
    CLOSER,
    COMMA,
    DIGIT,
    IDEOGRAPH,
    LOWER,
    NEWLINE,
    PERIOD,
    STOP,
    UPPER,
)

# What lies just before a token. A paragraph ends at a blank line or a tab.
_SPACE, _WRAP, _LINE_END, _PARAGRAPH_END = range(4)

_NARROWEST_COLUMN, _WIDEST_COLUMN = 18, 1 << 20
_FULL_LINE = 0.75  # A wrapped line and the next word fill at least this share of the column.
_LOWER_CASE_LINES = 0.15  # Of wrapped prose, at least so many open in lower case.
_FEW_LINES = 6  # Fewer may all open with a capital by chance.
_ITEMS = 3  # So many lines in a row that look like names are a list.
_LONGEST_ITEM = 7  # Tokens.
_TAB, _FEED, _RETURN, _BLANK = b"\t\n\r "
_ADDRESSES = ord(URL), ord(EMAIL)


def find_sentences(
    codes: Codes, kinds: Bytes, starts: Ints, ends: Ints, documents: Ints, abbreviated: Mask
) -> Mask:
    """(tokens + 1,): whether each token opens a sentence. The last, for the end, is true.

    documents: (documents + 1,), bounds in tokens.
    abbreviated: (tokens,), true for a period that belongs to an abbreviation.
    """
    breaks = np.zeros(len(starts) + 1, np.uint8)
    breaks[documents] = _PARAGRAPH_END
    _mark_breaks(codes, kinds, starts, ends, breaks)
    return _opening(codes, kinds, starts, ends, breaks, abbreviated)


@kernel
def _opening(
    codes: Codes, kinds: Bytes, starts: Ints, ends: Ints, breaks: Bytes, abbreviated: Mask
) -> Mask:
    opens = np.zeros(len(breaks), np.bool_)
    opens[len(starts)] = True
    stopped, capitals, kind = False, False, np.uint8(0)
    for token in range(len(starts)):
        last, kind = kind, kinds[np.uint64(starts[token])]
        capitals |= last == UPPER
        if last >= DIGIT and breaks[token] <= _WRAP:  # As after nearly every word.
            stopped = False
            continue
        if last == STOP or (last == PERIOD and not abbreviated[token - 1]):
            stopped = kinds[ends[token - 1] - 1] < DIGIT
        elif last != CLOSER and last != APOSTROPHE:
            stopped = opens[token - 1] and codes[starts[token - 1]] in _ADDRESSES
        spaced = starts[token] > ends[token - 1] or kind == IDEOGRAPH
        # In text that has capitals, a sentence does not open in lower case.
        goes_on = (kind == LOWER and capitals) or kind in (COMMA, PERIOD, STOP)
        ends_here = (stopped and spaced) or breaks[token] == _LINE_END
        if breaks[token] == _PARAGRAPH_END or (ends_here and not goes_on):
            opens[token], stopped, capitals = True, False, False
    return opens


@kernel
def _mark_breaks(codes: Codes, kinds: Bytes, starts: Ints, ends: Ints, breaks: Bytes) -> None:
    """breaks: (tokens + 1,), in which each document's start and end are marked already."""
    # For each line of this paragraph: its first token, its width, and the length of its list.
    lines, count = np.empty((3, len(breaks)), np.int64), 0
    end = 0
    for token in range(len(breaks)):
        if token < len(starts):
            gap = starts[token] - end
            if (gap > 1) | ((gap == 1) & (codes[np.uint64(end)] != _BLANK)):
                breaks[token] = max(breaks[token], _gap(codes, kinds, end, starts[token]))
            end = ends[token]
        if breaks[token]:
            lines[0, count], count = token, count + 1
            if breaks[token] == _PARAGRAPH_END:
                if count > 2:
                    _unwrap(kinds, starts, ends, lines[0, :count], lines[1], lines[2], breaks)
                lines[0, 0], count = token, 1


@inner
def _gap(codes: Codes, kinds: Bytes, start: int, end: int) -> int:
    lines, tabs = 0, 0
    for at in range(start, end):
        lines += kinds[at] == NEWLINE and not (codes[at] == _RETURN and codes[at + 1] == _FEED)
        tabs += codes[at] == _TAB
    if lines > 1 or (tabs and not lines):  # At the start of a line, a tab only indents it.
        return _PARAGRAPH_END
    return _LINE_END if lines else _SPACE


@inner
def _unwrap(
    kinds: Bytes, starts: Ints, ends: Ints, lines: Ints, widths: Ints, items: Ints, breaks: Bytes
) -> None:
    """Marks the line ends of one paragraph that are there only because the line was full.

    lines: (lines + 1,), bounds in tokens. The column is the usual width, whatever the longest.
    widths, items: room for a number for each line.
    """
    count = len(lines) - 1
    stops, lower_case, opening_low = 0, 0, 0
    for line in range(count):
        first, stop = lines[line], lines[line + 1]
        widths[line], items[line] = ends[stop - 1] - starts[first], 0
        own_stops, own_lower_case = 0, 0
        for token in range(first, stop):
            own_stops += kinds[starts[token]] == PERIOD or kinds[starts[token]] == STOP
            own_lower_case += kinds[starts[token]] == LOWER
        is_capitalised = kinds[starts[first]] == UPPER and kinds[starts[stop - 1]] == UPPER
        if is_capitalised and not own_stops and 2 * own_lower_case < stop - first <= _LONGEST_ITEM:
            items[line] = 1 + (items[line - 1] if line else 0)
        stops, lower_case = stops + own_stops, lower_case + own_lower_case
        opening_low += line > 0 and kinds[starts[first]] == LOWER
    is_prose = opening_low >= _LOWER_CASE_LINES * (count - 1)
    if not is_prose and not (stops and (count < _FEW_LINES or not lower_case)):
        return
    for line in range(count - 2, -1, -1):  # Each item gets the length of its whole list.
        items[line] = max(items[line], items[line + 1]) if items[line] else 0
    column = _median(widths[: max(count - 1, 2)])
    for line in range(count - 1):
        token = lines[line + 1]
        filled = widths[line] + 1 + ends[token] - starts[token]
        is_listed = max(items[line], items[line + 1]) >= _ITEMS
        if not is_listed and filled >= max(_FULL_LINE * column, _NARROWEST_COLUMN):
            breaks[token] = _WRAP


@inner
def _median(values: Ints) -> int:
    """The higher of two, by bisection. Numba takes seconds to compile a sort."""
    low, high = 0, _WIDEST_COLUMN
    while low < high:
        middle, above = (low + high) // 2, 0
        for value in values:
            above += value > middle
        low, high = (middle + 1, high) if 2 * above >= len(values) else (low, middle)
    return low
