"""Corpora that write something other than a word in the column of tokens."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from freshner.io.columns.layout import nearly_all

_POSITIONED = re.compile(r"(.+?)([0-9]{1,3})")
_LANGUAGE = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]+)*|simple):(?=.)")
# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7a3]")


@dataclass(frozen=True, slots=True)
class Spelling:
    shows_in: Callable[[Sequence[str]], bool]  # Given the column's first cells.
    token: Callable[[str], str] = str
    gap: str = " "  # After a token of one character. A longer one is a word.
    has_spaces: bool = False  # Whether a space has a row, so that the rows are not tokens.


def _has_positions(cells: Sequence[str]) -> bool:
    """Each character's place in its word is 0, or one more than the last."""
    if not nearly_all(_POSITIONED.fullmatch, cells):
        return False
    pairs = [found.groups() for found in map(_POSITIONED.fullmatch, cells) if found]
    places = pairwise([-1, *(int(place) for _, place in pairs)])
    in_step = [place in (0, last + 1) for last, place in places]
    return nearly_all(bool, in_step) and _are_unspaced([token for token, _ in pairs])


def _without_position(cell: str) -> str:
    return found[1] if (found := _POSITIONED.fullmatch(cell)) else cell


def _are_characters(cells: Sequence[str]) -> bool:
    return nearly_all(lambda cell: len(cell) <= 1, cells)


def _are_unspaced(cells: Sequence[str]) -> bool:
    letters = [cell for cell in cells if cell.isalpha()]
    return _are_characters(cells) and 2 * sum(map(bool, map(_UNSPACED.match, letters))) > len(
        letters
    )


_SPELLINGS = {
    "Weibo": Spelling(_has_positions, _without_position, gap=""),
    "WikiANN": Spelling(
        lambda cells: nearly_all(_LANGUAGE.match, cells),
        lambda cell: cell[found.end() :] if (found := _LANGUAGE.match(cell)) else cell,
    ),
    "KLUE": Spelling(lambda cells: "" in cells and _are_characters(cells), gap="", has_spaces=True),
    "characters": Spelling(_are_unspaced, gap=""),
    "words": Spelling(lambda cells: True),
}


def spelling_of(cells: Sequence[str]) -> Spelling:
    return next(spelling for spelling in _SPELLINGS.values() if spelling.shows_in(cells))
