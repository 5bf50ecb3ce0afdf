"""One spelling for what is typeset in several ways, and so the one key of a name."""

import re
import unicodedata
from functools import lru_cache

from freshner.markup import plain

QUOTES = "„“”‟«»‹›"
APOSTROPHES = "’‘‚‛`´ʼ"
HYPHENS = "‐‑⸗"
_DASHES = "‒–—―−"
INVISIBLES = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"

_FOLDS = {
    **dict.fromkeys(["``", "''", *QUOTES], '"'),
    **dict.fromkeys(["--", *HYPHENS, *_DASHES], "-"),
    **dict.fromkeys(APOSTROPHES, "'"),
    **dict.fromkeys(INVISIBLES, ""),
}
# Normalising a run of accents takes the square of its length. Only an endless word is cut.
_PIECE = re.compile(r"(?s).{1,1000}(?:\Z|(?<=[\0\s]))|.{1,1000}")


def fold(text: str) -> str:
    """One spelling for quotes, apostrophes, dashes, Unicode forms, long s and soft hyphens."""
    for written, folded in _FOLDS.items():  # Many times faster than str.translate or a regex.
        text = text.replace(written, folded)
    return "".join([unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text)])


@lru_cache(maxsize=2**16)  # A few names make up most mentions.
def name_key(text: str) -> str:
    """A name is the same however it is typeset, marked up, broken over lines or labelled."""
    return " ".join(fold(plain(text)).replace("\0", " ").split())
