"""The kernels that cut characters into tokens, and tokens into sentences."""

import numpy as np

from freshner.kernels.compiled import Bytes, Codes, Ints, Mask, kernel
from freshner.text.characters import (
    APOSTROPHE,
    CLOSER,
    COMBINING,
    COMMA,
    DIGIT,
    IDEOGRAPH,
    INVISIBLE,
    LOWER,
    NEWLINE,
    PERIOD,
    STOP,
    UPPER,
)

# Where a mark may stand in a word: well-known, #hashtag, pre- and post-war.
INSIDE, LEADING, TRAILING = 1, 2, 4

# Text whose longest line lies between these widths may have been wrapped by an editor or a printer.
_NARROWEST_COLUMN, _WIDEST_COLUMN = 30, 120
_FULL_LINE = 0.75  # A wrapped line and the next word fill at least this share of the column.


@kernel
def find_tokens(codes: Codes, kinds: Bytes, places: Bytes, texts: Ints) -> tuple[Ints, Ints]:
    """The start and end of each token. A word's final period is always a token of its own.

    codes, kinds: (characters,), with a space after each text.
    places: (kinds,), where each kind of mark may stand in a word.
    texts: (texts, 2), the stretches to scan.
    """
    starts = np.empty(len(codes), np.int64)  # Pages that are never touched cost nothing.
    ends = np.empty(len(codes), np.int64)
    count = 0
    for text in range(len(texts)):
        at, stop = texts[text, 0], texts[text, 1]
        while at < stop:
            kind = kinds[at]
            if kind <= INVISIBLE:
                at += 1
                continue
            starts[count] = at
            # An apostrophe that follows no word is a quotation mark.
            leads = places[kind] & LEADING and (kind != APOSTROPHE or kinds[at - 1] >= DIGIT)
            if kind >= DIGIT or (leads and kinds[at + 1] >= DIGIT):
                at = _word_end(kinds, places, at + 1)
            else:
                at += 1
                while kinds[at] == COMBINING or (codes[at] == codes[at - 1] and kind != IDEOGRAPH):
                    at += 1
            ends[count] = at
            count += 1
    return starts[:count], ends[:count]


@kernel
def _word_end(kinds: Bytes, places: Bytes, at: int) -> int:
    while True:
        while kinds[at] >= DIGIT:
            at += 1
        kind = kinds[at]
        if kind < INVISIBLE:
            return at
        before, after = kinds[at - 1], kinds[at + 1]
        if kind == COMMA:  # 1,000 and 12:30, where periods may stand in numbers too.
            joins = before == DIGIT and after == DIGIT and places[PERIOD] & INSIDE != 0
        elif kind == PERIOD and before == LOWER and after == UPPER:  # "z.B." but not "the end.Then"
            joins = kinds[at - 2] != LOWER and places[PERIOD] & INSIDE != 0
        else:
            joins = after >= DIGIT and (kind == INVISIBLE or places[kind] & INSIDE != 0)
        if not joins:
            trails = places[kind] & TRAILING and kind != PERIOD and after != kind
            return at + 1 if trails and (kind != APOSTROPHE or after >= DIGIT) else at
        at += 1


@kernel
def final_periods(kinds: Bytes, starts: Ints, ends: Ints) -> Ints:
    """The tokens that are one period, straight after a word."""
    periods, count = np.empty(len(starts), np.int64), 0
    for token, start in enumerate(starts):
        if kinds[start] == PERIOD and kinds[start - 1] >= DIGIT and ends[token] == start + 1:
            periods[count], count = token, count + 1
    return periods[:count]


@kernel
def find_sentences(
    codes: Codes, kinds: Bytes, starts: Ints, ends: Ints, documents: Ints, abbreviated: Mask
) -> Mask:
    """Whether each token opens a sentence.

    documents: (documents + 1,), bounds in tokens.
    abbreviated: (tokens,), true for a period that belongs to an abbreviation.
    """
    opens = np.zeros(len(starts), np.bool_)
    breaks = _line_breaks(codes, kinds, starts, ends)
    for document in range(len(documents) - 1):
        first, stop = documents[document], documents[document + 1]
        if first == stop:
            continue
        column = _longest_line(starts, ends, breaks, first, stop)
        wrapped = _NARROWEST_COLUMN <= column <= _WIDEST_COLUMN
        opens[first] = True
        line, stopped, capitals = starts[first], False, False
        for token in range(first + 1, stop):
            last, kind = kinds[starts[token - 1]], kinds[starts[token]]
            capitals |= last == UPPER
            if last >= DIGIT and not breaks[token]:  # As after nearly every word.
                stopped = False
                continue
            if last == STOP or (last == PERIOD and not abbreviated[token - 1]):
                stopped = kinds[ends[token - 1] - 1] < DIGIT
            elif last != CLOSER and last != APOSTROPHE:
                stopped = False
            spaced = starts[token] > ends[token - 1] or kind == IDEOGRAPH
            # In text that has capitals, a sentence does not open in lower case.
            goes_on = (kind == LOWER and capitals) or kind in (COMMA, PERIOD, STOP)
            ends_here = stopped and spaced
            if breaks[token]:
                ends_here |= not (wrapped and ends[token] - line >= _FULL_LINE * column)
                line = starts[token]
            if breaks[token] > 1 or (ends_here and not goes_on):
                opens[token], stopped, capitals = True, False, False
    return opens


@kernel
def _line_breaks(codes: Codes, kinds: Bytes, starts: Ints, ends: Ints) -> Bytes:
    """How many lines end just before each token: 0, 1, or 2 for more."""
    breaks = np.zeros(len(starts), np.uint8)
    for token in range(1, len(starts)):
        if (starts[token] - ends[token - 1] > 1) | (kinds[starts[token] - 1] == NEWLINE):
            for at in range(ends[token - 1], starts[token]):
                crlf = codes[at] == 13 and codes[at + 1] == 10
                if kinds[at] == NEWLINE and not crlf and breaks[token] < 2:
                    breaks[token] += 1
    return breaks


@kernel
def _longest_line(starts: Ints, ends: Ints, breaks: Bytes, first: int, stop: int) -> int:
    longest, line = 0, starts[first]
    for token in range(first, stop):
        if breaks[token]:
            line = starts[token]
        longest = max(longest, ends[token] - line)
    return longest
