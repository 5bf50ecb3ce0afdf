"""The kernels that cut characters into tokens."""

import numpy as np

from freshner.kernels.compiled import Bytes, Codes, Ints, inner, kernel
from freshner.kernels.simd_text import run_length
from freshner.text.characters import (
    APOSTROPHE,
    COMBINING,
    COMMA,
    DIGIT,
    IDEOGRAPH,
    INVISIBLE,
    LOWER,
    PERIOD,
    SLASH,
    SPACE,
    UPPER,
)

# Where a mark may stand in a word: well-known, #hashtag, pre- and post-war.
INSIDE, LEADING, TRAILING = 1, 2, 4

_PREFIXES = tuple(b"ONM")
_CLITICS = tuple(int.from_bytes(end.encode()) for end in ("s", "t", "d", "m", "re", "ve", "ll"))


@kernel
def find_tokens(
    codes: Codes, kinds: Bytes, places: Bytes, firsts: Ints, stops: Ints
) -> tuple[Ints, Ints, Ints]:
    """The start and end of each token, and the tokens that are one period straight after a word.

    codes, kinds: (characters,), with a line break after each text and SIMD_BYTES after the last.
    places: (kinds,), where each kind of mark may stand in a word.
    firsts, stops: (texts,), the stretches to scan.
    """
    starts = np.empty(len(codes), np.int64)  # Pages that are never touched cost nothing.
    ends, periods = np.empty(len(codes), np.int64), np.empty(len(codes) // 2, np.int64)
    count, dotted = 0, 0
    for text in range(len(firsts)):
        at, stop = firsts[text], stops[text]
        while at < stop:
            start, letters = at, run_length(kinds, at, DIGIT)
            at += letters
            kind = kinds[np.uint64(at)]
            if letters and kind == SPACE:  # As after most words.
                starts[np.uint64(count)], ends[np.uint64(count)] = start, at
                at, count = at + 1, count + 1
                continue
            if not letters and kind <= INVISIBLE:
                at += 1
                continue
            # An apostrophe that follows no word is a quotation mark.
            leads = places[kind] & LEADING and (kind != APOSTROPHE or kinds[at - 1] >= DIGIT)
            if letters or (leads and kinds[at + 1] >= DIGIT):
                at = _word_end(codes, kinds, places, max(at, start + 1))
            else:
                at += 1
                while kinds[at] == COMBINING or (codes[at] == codes[at - 1] and kind != IDEOGRAPH):
                    at += 1
                if kind == PERIOD and kinds[start - 1] >= DIGIT and at == start + 1:
                    periods[dotted], dotted = count, dotted + 1
            starts[count], ends[count] = start, at
            at, count = at + (kinds[at] == SPACE), count + 1
    return starts[:count], ends[:count], periods[:dotted]


@inner
def _word_end(codes: Codes, kinds: Bytes, places: Bytes, at: int) -> int:
    """A word's final period is always a token of its own."""
    while True:
        while kinds[at] >= DIGIT:
            at += run_length(kinds, at, DIGIT)
        kind = kinds[at]
        if kind < INVISIBLE:
            return at
        before, after = kinds[at - 1], kinds[at + 1]
        if kind == COMMA:  # 1,000 and 12:30, where periods may stand in numbers too.
            joins = before == DIGIT and after == DIGIT and places[PERIOD] & INSIDE != 0
        elif kind == PERIOD and before == LOWER and after == UPPER:  # "z.B." but not "the end.Then"
            joins = kinds[at - 2] != LOWER and places[PERIOD] & INSIDE != 0
        elif kind == SLASH and before == LOWER and after == UPPER and kinds[at + 2] == LOWER:
            joins = False  # Hamburg/Bremen, whatever the corpus does.
        elif kind == APOSTROPHE and not places[kind] & INSIDE:
            joins = _is_in_a_name(codes, kinds, places[kind], at)
        else:
            joins = after >= DIGIT and (kind == INVISIBLE or places[kind] & INSIDE != 0)
        if not joins:
            trails = places[kind] & TRAILING and kind != PERIOD and after != kind
            return at + 1 if trails and (kind != APOSTROPHE or after >= DIGIT) else at
        at += 1


@inner
def _is_in_a_name(codes: Codes, kinds: Bytes, place: int, at: int) -> bool:
    """Where it as a rule parts words: in O'Brien and Ba'ath, but not in L'Italie or Ana's."""
    if kinds[at + 1] != UPPER and kinds[at + 1] != LOWER:
        return False
    if kinds[at - 1] == UPPER and kinds[at - 2] < DIGIT and kinds[at + 1] == UPPER:
        if codes[at - 1] in _PREFIXES:
            return bool(kinds[at + 2] >= UPPER)
        # An article has no capital in the middle of a sentence.
        return (
            kinds[at + 2] == LOWER and kinds[at - 2] == SPACE and at > 2 and kinds[at - 3] == LOWER
        )
    if place != LEADING:  # Only where it opens endings are all the others known to be no ending.
        return False
    ending, end = 0, at + 1
    while kinds[end] >= DIGIT and end < at + 4:
        ending, end = ending << 8 | codes[end] | 32, end + 1
    return ending not in _CLITICS
