"""Which names could be short for which: surnames, given names, parts of a body's name, acronyms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import product

import numpy as np

from freshner.entities.forms import Spelling
from freshner.entities.initials import LONGEST_NAME, abbreviations
from freshner.entities.keys import LONGEST_ACRONYM, Words, is_initial, key_of
from freshner.entities.kinds import Kind, kind_of
from freshner.entities.merging import Name
from freshner.entities.titles import GENERATIONS, MASCULINE, MRS
from freshner.kernels.compiled import Ints, Mask

_LONGEST_BODY = 12  # Words.
# A part of a name that is in so many times more documents than the whole, and in a few more, is a
# name in its own right: Congress is not short for the Library of Congress.
_WIDER, _FEW = 3, 2
_PLACE_SHARE = 0.2  # A word that is labelled a place so often is not short for a body.
_CLIPPED = range(3, 6)  # The lengths of Ben, Calif. and Chris.
_CLIPPED_OFF = 3  # Letters, at least. Paula is not Paul.


class Role(IntEnum):
    """What a short form is to a full name."""

    SURNAME = 0  # With initials or without.
    PART = 1  # Of a person's name.
    OF_BODY = 2
    ACRONYM = 3
    CLIPPED = 4  # Calif.
    PLACE = 5  # Without what follows its comma.
    WIFE = 6  # Mrs Smith may be the one Smith whom a document names in full.
    SPOUSE = 7  # But not beside a Mr Smith, and neither may he.
    INITIALS = 8  # Of every word, with periods: U.S. Few names of one kind share those.
    NAMESAKE = 9  # A surname that a tagger takes for a place, if it is that in most documents.


ABBREVIATIONS = (Role.ACRONYM, Role.INITIALS, Role.CLIPPED)

_BY_SURNAME = (Role.SURNAME, Role.WIFE, Role.NAMESAKE)
_UNCONDITIONAL = (Role.SPOUSE, Role.WIFE, Role.NAMESAKE)

_Key = tuple[Role, str]


@dataclass(frozen=True, eq=False)
class ShortForms:
    """A *use* is a name under one kind of label: Washington as a person, or as a place.

    A *fit* is a use that could be short for another. Fits are in the order of their full uses.
    """

    use_of: Ints  # (spellings,)
    name_of: Ints  # (uses,)
    main_use: Ints  # (names,) The first that is of the same kind as the name.
    is_usual: Mask  # (uses,) Whether it is of the same kind as its name.
    bounds: Ints  # (uses + 1,) Of the fits in which each is the full one.
    full: Ints  # (fits,) A use.
    short: Ints  # (fits,) A use.
    roles: Ints  # (fits,)

    @classmethod
    def of(
        cls, names: Sequence[Name], spellings: Sequence[Spelling], *, is_tagged: bool
    ) -> "ShortForms":
        use_of = [0] * len(spellings)
        uses: list[tuple[int, Kind, bool]] = []
        asking: dict[_Key, list[int]] = defaultdict(list)
        for number, name in enumerate(names):
            for (kind, is_mr), members in _uses(name, spellings).items():
                for key in _asked(name, kind, is_mr, spellings, is_tagged):
                    asking[key].append(len(uses))
                for member in members:
                    use_of[member] = len(uses)
                uses.append((number, kind, is_mr))
        fits = [
            (use, short, key[0])
            for use, (number, _, is_mr) in enumerate(uses)
            for key in _offered(names[number], is_mr)
            if key in asking
            for short in asking[key]
            if _may_be_short(names[uses[short][0]], names[number], key[0])
        ]
        full, short, roles = np.array(fits, np.int64).reshape(-1, 3).T
        name_of = np.array([number for number, _, _ in uses], np.int64)
        is_usual = np.array([kind is names[number].kind for number, kind, _ in uses], bool)
        by_name = np.lexsort((~is_usual, name_of))
        return cls(
            np.array(use_of, np.int64),
            name_of,
            by_name[np.searchsorted(name_of, np.arange(len(names)))],
            is_usual,
            np.searchsorted(full, np.arange(len(uses) + 1)),
            *map(np.ascontiguousarray, (full, short, roles)),
        )


def _uses(name: Name, spellings: Sequence[Spelling]) -> dict[tuple[Kind, bool], Sequence[int]]:
    """Only one word can be a surname under one label and a place under another."""
    if len(name.words) > 1 or (len(name.spellings) == 1 and " " not in name.text):
        return {(name.kind, False): name.spellings}
    uses: dict[tuple[Kind, bool], list[int]] = {}
    for number in name.spellings:
        text, label, *_ = spellings[number]
        is_mr = " " in text and text.partition(" ")[0].rstrip(".").casefold() in MASCULINE
        uses.setdefault((kind_of(label), is_mr), []).append(number)
    return dict(uses)


def _asked(
    name: Name, kind: Kind, is_mr: bool, spellings: Sequence[Spelling], is_tagged: bool
) -> Iterator[_Key]:
    """What a full name must offer, for this use to be short for it."""
    key, shown = name.key, key_of(name.written[0])
    if name.words[0] == MRS and name.words[1:] and kind is Kind.PERSON:
        yield from ((Role.WIFE, name.words[-1]), (Role.SPOUSE, key))
        return
    if is_mr:
        yield Role.SPOUSE, key
    if Kind.PERSON in (kind, name.kind):
        yield Role.SURNAME, " ".join(name.words)
    elif is_tagged and len(name.words) == 1:
        yield Role.NAMESAKE, key
    if name.kind is Kind.PERSON:
        yield Role.PART, key
    elif kind is Kind.BODY and not (is_tagged and _is_often_place(name, spellings)):
        yield Role.OF_BODY, key
    elif kind is Kind.PLACE:
        yield Role.PLACE, key
        if name.text.endswith("."):
            yield Role.CLIPPED, key
    if _is_acronym(shown):
        yield Role.ACRONYM, shown.casefold()
        if len(name.words) == len(shown):
            yield Role.INITIALS, name.label + shown.casefold()


def _is_acronym(letters: str) -> bool:
    """Mostly capitals: DoD."""
    if len(letters) > LONGEST_ACRONYM or letters.istitle():
        return False
    return 2 * sum(map(str.isupper, letters)) > max(len(letters), 2)


def _is_often_place(name: Name, spellings: Sequence[Spelling]) -> bool:
    if len(name.spellings) == 1 or len(name.words) > 1:
        return False
    own = [spellings[number] for number in name.spellings]
    as_place = sum(each.mentions for each in own if kind_of(each.label) is Kind.PLACE)
    return as_place >= _PLACE_SHARE * sum(each.mentions for each in own)


def _offered(name: Name, is_mr: bool) -> Iterator[_Key]:
    words = name.words
    if is_mr:
        yield Role.SPOUSE, MRS + words[0]
    elif words[0] == MRS and words[1:]:
        yield Role.SPOUSE, words[-1]
    elif name.kind is Kind.PERSON:
        if len(words) <= LONGEST_NAME:
            yield from _of_person(words) if words[1:] else _of_unspaced(words[0])
    elif len(words) <= _LONGEST_BODY:
        if words[1:]:
            yield from (
                (Role.ACRONYM, letters) for own in name.written for letters in _acronyms(own)
            )
            yield Role.INITIALS, name.label + "".join(word[0] for word in words)
        if name.kind is Kind.BODY and not ("/" in name.text and name.text.isupper()):  # CDU/CSU
            for at in range(1, len(words)):
                yield Role.OF_BODY, key_of(words[at:])
                if not is_initial(words[at]):
                    yield Role.OF_BODY, key_of(words[:at])
        elif name.kind is Kind.PLACE:
            yield from _of_place(name)


def _of_person(words: Words) -> list[_Key]:
    at = len(words) - 1 - (words[-1] in GENERATIONS)
    given, surname = words[0], words[at]
    parts = ["".join(words[start:end]) for start, end in _stretches(len(words), at)]
    if at > 1:
        parts.append(given + surname)
    if at:
        parts += [given[:n] + surname for n in _CLIPPED if n + _CLIPPED_OFF <= len(given)]
    return [
        *product(_BY_SURNAME, [surname]),
        *product([Role.SURNAME], map(" ".join, abbreviations(words))),
        *product([Role.PART], [part for part in parts if not is_initial(part)]),
    ]


@cache
def _stretches(length: int, surname: int) -> list[tuple[int, int]]:
    """Of a name's words: all but the whole, the surname alone, and what follows it."""
    every = ((start, end) for start in range(surname + 1) for end in range(start + 1, length + 1))
    return [stretch for stretch in every if stretch not in ((0, length), (surname, surname + 1))]


def _of_unspaced(word: str) -> Iterator[_Key]:
    """Chinese, Japanese and Korean names are one word, which opens with the surname."""
    if len(word) <= 5 and word[0] >= "\u3400":
        for at in (1, 2):
            yield from ((Role.PART, part) for part in (word[:at], word[at:]) if part)


def _of_place(name: Name) -> Iterator[_Key]:
    """No other part of it is the same place: West Virginia, Mexico City."""
    if "," in name.text:
        yield Role.PLACE, key_of(name.words[: len(name.text.partition(",")[0].split())])
    if len(name.words) == 1:
        yield from ((Role.CLIPPED, name.words[0][:size]) for size in range(_CLIPPED.start, 9))


def _acronyms(written: Words) -> set[str]:
    """DOJ has every word, DHS the capitalised ones, and CDC and HHS leave one of those out."""
    every = "".join(word[0] for word in written)
    capitals = "".join(filter(str.isupper, every))
    found = {every, capitals, "".join(filter(str.isupper, key_of(written)))}
    if len(capitals) > 3:
        found |= {capitals[1:], capitals[:-1]}
    return {letters.casefold() for letters in found}


def _may_be_short(short: Name, full: Name, role: Role) -> bool:
    if role in _UNCONDITIONAL:
        return True
    if len(short.key) >= len(full.key):
        return False
    is_plain = role in ABBREVIATIONS or (role is Role.SURNAME and len(short.words) == 1)
    return is_plain or short.documents <= _WIDER * full.documents + _FEW
