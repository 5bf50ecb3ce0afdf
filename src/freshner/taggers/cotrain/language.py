"""What is known of a language: a few word lists, and the contexts of a name as word patterns.

A list is words in lower case, between spaces. `-ing` stands for every longer word that ends so.
A pattern is a row of slots, one a token, around `NAME`. A slot holds a word, a class of words, or
several of these between bars. The words in slots with [brackets] make the context feature.
Besides a file's own classes there are `capital`, `number`, `word` (no function word), and `short`
and `long` (in lower case).
"""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources

import msgspec
import numpy as np

from freshner.kernels.compiled import Keys, Mask
from freshner.lexicon.words import WordCounts
from freshner.text.characters import DIGIT, LOWER, UPPER
from freshner.text.keys import word_keys
from freshner.text.vocabulary import Vocabulary

LANGUAGES = ("de", "en", "pt")

_TELLING_WORDS = 30  # Most of a text's most frequent words are function words of its language.
_LONGEST_SHORT = 3
_SHORTEST_STEM = 2
_SLOT = re.compile(r"\[(.+)\]")


@dataclass(frozen=True)
class Slot:
    distance: int  # −1 is the token before the name, and 1 the token after it.
    choices: str
    kept: bool  # Whether its word is part of the feature.


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    joiners: str  # May stand between the capitalised words of one name.
    titles: str  # Stand before a name, and are no part of it.
    others: str  # Have a capital, but are no names.
    function_words: dict[str, str]
    classes: dict[str, str]
    contexts: dict[str, list[str]]  # The patterns of each type of context.
    # Only for a language that gives every noun a capital:
    noun_markers: str = ""  # The classes of words that announce a common noun,
    adjective_endings: str = ""  # even across such a word.
    noun_endings: str = ""

    def __post_init__(self) -> None:
        if any(
            p.split().count("NAME") != 1 for patterns in self.contexts.values() for p in patterns
        ):
            raise ValueError("a pattern must have NAME once")

    def patterns(self) -> Iterator[tuple[str, list[Slot]]]:
        """Each pattern, after its type of context."""
        for context, patterns in self.contexts.items():
            for slots in map(str.split, patterns):
                name = slots.index("NAME")
                yield (
                    context,
                    [
                        Slot(place - name, _SLOT.sub(r"\1", slot), bool(_SLOT.fullmatch(slot)))
                        for place, slot in enumerate(slots)
                        if place != name
                    ],
                )


@cache
def language_named(name: str) -> Language:
    file = resources.files(__package__).joinpath("languages", f"{name}.toml")
    return msgspec.convert(tomllib.loads(file.read_text("utf-8")), Language)


def detect_language(words: WordCounts) -> str:
    vocabulary = words.most_frequent(10 * _TELLING_WORDS).vocabulary
    lower = np.flatnonzero(vocabulary.kinds[vocabulary.starts] == LOWER)
    frequent = vocabulary.take(lower[:_TELLING_WORDS])
    known = {name: WordClasses(frequent, language_named(name)).function.sum() for name in LANGUAGES}
    best = max(known, key=known.__getitem__)
    return best if 2 * known[best] > len(frequent) else "default"


class WordClasses:
    """Masks over the types of a vocabulary."""

    def __init__(self, vocabulary: Vocabulary, language: Language) -> None:
        self.vocabulary, self.language = vocabulary, language
        self.keys = vocabulary.lower_case.keys
        first = vocabulary.kinds[vocabulary.starts]
        capitals = np.add.reduceat(vocabulary.kinds == UPPER, vocabulary.starts, dtype=np.int64)
        small = np.logical_or.reduceat(vocabulary.kinds == LOWER, vocabulary.starts)
        self.letters: Mask = first > DIGIT
        self.capital: Mask = self.letters & (capitals > 0)  # Also "eBay" and "al-Sadr".
        self.all_capitals: Mask = self.letters & (capitals > 1) & ~small
        lower, short = first == LOWER, vocabulary.ends - vocabulary.starts <= _LONGEST_SHORT
        self._masks: dict[str, Mask] = {
            "capital": self.capital,
            "number": first == DIGIT,
            "word": self.letters & ~self.function,
            "short": lower & short,
            "long": lower & ~short,
        }

    @cached_property
    def function(self) -> Mask:
        return self.listed(" ".join(self.language.function_words.values())) & ~self.all_capitals

    def any_of(self, choices: str) -> Mask:
        """The types that are one of these words or classes, given between bars."""
        if choices not in self._masks:
            lists = self.language.function_words | self.language.classes
            self._masks[choices] = np.logical_or.reduce(
                [
                    self._masks[one] if one in self._masks else self.listed(lists.get(one, one))
                    for one in choices.split("|")
                ]
            )
        return self._masks[choices]

    def listed(self, entries: str) -> Mask:
        endings = [entry[1:] for entry in entries.split() if entry[0] == "-" and entry[1:]]
        found = np.isin(self.keys, Vocabulary.of(entries.split()).keys)
        lengths = self.vocabulary.ends - self.vocabulary.starts
        for length in set(map(len, endings)):
            ends_so = np.isin(self.endings(length), Vocabulary.of(endings).keys)
            found |= ends_so & (lengths >= length + _SHORTEST_STEM)
        return found

    def endings(self, length: int) -> Keys:
        """The key of each type's last characters, in lower case."""
        words = self.vocabulary.lower_case
        return word_keys(words.codes, np.maximum(words.starts, words.ends - length), words.ends)
