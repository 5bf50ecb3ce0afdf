"""What kind of character each code point is."""

import unicodedata
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from freshner.kernels.compiled import Bytes, Codes, Ints, Mask, kernel
from freshner.text.typography import APOSTROPHES, HYPHENS, QUOTES, fold

# The order matters. Kinds up to INVISIBLE start no token, and kinds from DIGIT on make up words.
(
    UNSEEN, SPACE, NEWLINE, INVISIBLE,
    SYMBOL, IDEOGRAPH, STOP, CLOSER, COMMA,
    PERIOD, HYPHEN, APOSTROPHE, SLASH, AMPERSAND, UNDERSCORE, AT, HASH,
    DIGIT, UPPER, LOWER, CASELESS, COMBINING,
) = range(22)  # fmt: skip

# Punctuation that some corpora keep in a word and others part from it.
MARKS = {
    ".": PERIOD,
    "-": HYPHEN,
    "'": APOSTROPHE,
    "/": SLASH,
    "&": AMPERSAND,
    "_": UNDERSCORE,
    "@": AT,
    "#": HASH,
}


_PUNCTUATION = {
    **MARKS,
    **dict.fromkeys(HYPHENS, HYPHEN),
    **dict.fromkeys(APOSTROPHES, APOSTROPHE),
    **dict.fromkeys(",:", COMMA),
    **dict.fromkeys("!?…‼⁇⁈⁉։؟۔।॥።፧။។。！？", STOP),
    **dict.fromkeys(QUOTES + '")]}」』）', CLOSER),
    **dict.fromkeys("\n\r\v\f\x85\u2028\u2029", NEWLINE),
    **dict.fromkeys("׳״·", CASELESS),  # Written inside Hebrew and Catalan words.
}
_CATEGORIES = {"Lu": UPPER, "Lt": UPPER, "Ll": LOWER, "Nd": DIGIT, "Cf": INVISIBLE, "Cc": SPACE}
_MAJOR_CATEGORIES = {"L": CASELESS, "N": DIGIT, "M": COMBINING, "Z": SPACE}


Value = TypeVar("Value", bound=np.generic)

# Filled as characters turn up: all of Unicode would take longer than tagging a book.
_kinds = np.zeros(0x110000, np.uint8)
_lower_case = np.zeros(0x110000, np.uint32)
_upper_case = np.zeros(0x110000, np.uint32)
_foldable = np.zeros(0x110000, np.bool_)


def code_points(text: str) -> Codes:
    return np.array([text]).view(np.uint32)[: len(text)]


def text_of(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def kinds_of(codes: Codes) -> Bytes:
    kinds = _look_up(_kinds, codes)
    if np.count_nonzero(kinds) == len(kinds):  # None is UNSEEN.
        return kinds
    for code in np.unique(codes[kinds == UNSEEN]).tolist():
        character = chr(code)
        _lower_case[code] = ord(character.lower()[0])
        _upper_case[code] = ord(character.upper()[0])
        _foldable[code] = _may_fold(character)
        _kinds[code] = _kind(character)  # Last, since another thread takes it to mean "filled".
    return _look_up(_kinds, codes)


def in_words(kinds: Bytes) -> Mask:
    """Letters and digits, and ideographs, each of which is a token by itself."""
    inside: Mask = (kinds >= DIGIT) | (kinds == IDEOGRAPH)
    return inside


def as_ideographs(codes: Codes, kinds: Bytes) -> Bytes:
    """The kinds, if each letter without case is to be a token. A syllable in jamo stays one."""
    changed = np.where(kinds == CASELESS, np.uint8(IDEOGRAPH), kinds)
    changed[(codes >= 0x1160) & (codes <= 0x11FF)] = COMBINING
    return changed


def lower_case(codes: Codes) -> Codes:
    """One code point for one, so that offsets hold."""
    kinds_of(codes)
    return _look_up(_lower_case, codes)


def upper_case(codes: Codes) -> Codes:
    kinds_of(codes)
    return _look_up(_upper_case, codes)


def foldable(codes: Codes) -> Ints:
    """The places of characters that `fold` may change. It leaves a word without them as it is."""
    kinds_of(codes)
    return _look_up(_foldable, codes).nonzero()[0]


def _kind(character: str) -> int:
    if character in _PUNCTUATION:
        return _PUNCTUATION[character]
    if unicodedata.name(character, "").startswith(("CJK ", "HIRAGANA LETTER")):
        return IDEOGRAPH
    category = unicodedata.category(character)
    return _CATEGORIES.get(category) or _MAJOR_CATEGORIES.get(category[0], SYMBOL)


def _may_fold(character: str) -> bool:
    joins = unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"  # Jamo.
    return joins or fold(character * 2) != character * 2


@kernel
def _look_up(table: NDArray[Value], codes: Codes) -> NDArray[Value]:
    """table[codes], without first copying the codes to 64 bits as NumPy does."""
    values = np.empty(len(codes), table.dtype)
    for i in range(len(codes)):
        values[i] = table[codes[i]]
    return values
