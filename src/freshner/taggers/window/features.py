"""The features of a word type: f1 its surface, f2 its length, f3 its characters, f4 its entry.

A feature is a key: a hash of its template and its value. Stored weights depend on these keys, so a
change to a template needs a new model format.
"""

from dataclasses import dataclass

import numpy as np

from freshner.kernels.compiled import Bytes, Codes, Floats, Ids, Ints, Keys, Mask, inner, kernel
from freshner.lexicon.lexicon import Lexicon
from freshner.taggers.window.letters import InContext
from freshner.text.characters import CASELESS, COMBINING, DIGIT, HYPHEN, kinds_of
from freshner.text.corpus import ranges
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.vocabulary import Vocabulary

# A key's three lowest bits name its family. ALWAYS holds the bias and the sentence's edge. The last
# three are f3: whole words and stems, n-grams at a word's ends, and n-grams within it.
ALWAYS, SURFACE, LENGTH, WORDS, AFFIXES, NGRAMS = FAMILIES = range(6)
(
    _BIAS, _EDGE, _SHAPE, _KINDS, _NUMBER, _LENGTH,
    _WORD, _STEM, _LAST_PART, _PREFIX, _SUFFIX, _ANYWHERE, _ENDING, _AT, _PAIR, _SCRIPTS,
) = range(0, 1600, 100)  # fmt: skip

_LONGEST = 24  # Characters past these count only in the whole word and its suffixes.
_LONGEST_SHAPE = 6
_LONGEST_AFFIX = 5
_LONGEST_ENDING = 3
_SHORTEST_STEM = 4
_IN_CONTEXT = 5  # Features of a letter with its neighbours.
_HIRAGANA, _KATAKANA, _AFTER_KANA = 0x3040, 0x30A0, 0x3100
_MOST_FEATURES = 12 + 2 * _LONGEST_AFFIX + _LONGEST_ENDING + 2 * _LONGEST


@dataclass(frozen=True, eq=False)
class TypeFeatures:
    """A row per type, and a last row for the edge of the sentence."""

    bounds: Ints  # (types + 2,) Each row's stretch of `features`.
    features: Ids  # Places in a list of keys, or ABSENT.
    entries: Floats  # (types + 1, columns) What the lexicon says.

    @classmethod
    def of(cls, vocabulary: Vocabulary, known: KeyIndex, lexicon: Lexicon) -> "TypeFeatures":
        words = vocabulary.alone if isinstance(vocabulary, InContext) else vocabulary
        keys, bounds = feature_keys(words)
        entries = lexicon.describe(words, keys, bounds[:-1])
        if isinstance(vocabulary, InContext):
            keys, bounds = _with_context(keys, bounds, vocabulary)
        return cls(bounds, known.find(keys), entries)

    def known(self) -> "TypeFeatures":
        return self.keeping(self.features != ABSENT)

    def take(self, rows: Ints) -> "TypeFeatures":
        places, bounds = ranges(self.bounds[rows], self.bounds[rows + 1])
        return TypeFeatures(bounds, self.features[places], self.entries[rows])

    def keeping(self, kept: Mask) -> "TypeFeatures":
        return TypeFeatures(*_kept(self.bounds, self.features, kept), self.entries)


def families(keys: Keys) -> Bytes:
    return (keys & np.uint64(7)).astype(np.uint8)


def knows_capitals(keys: Keys) -> bool:
    """Whether weights with these features were trained on text that has any."""
    features = feature_keys(Vocabulary.of(["Xx"]))[0]
    return any(key in keys for key in features[families(features) == SURFACE])


def feature_keys(vocabulary: Vocabulary) -> tuple[Keys, Ints]:
    """Every type's f1 to f3, then the edge's one feature, and the bounds between them."""
    lower = vocabulary.lower_case.codes
    found = _extract(vocabulary.codes, lower, vocabulary.kinds, vocabulary.starts, vocabulary.ends)
    return _with_context(*found, vocabulary) if isinstance(vocabulary, InContext) else found


def _with_context(keys: Keys, bounds: Ints, types: InContext) -> tuple[Keys, Ints]:
    letters = np.stack((types.before, types.codes[types.starts], types.after))
    scripts = kinds_of(letters.ravel()).reshape(letters.shape).astype(np.int64)
    scripts[(letters >= _HIRAGANA) & (letters < _AFTER_KANA)] = COMBINING + 1
    scripts[(letters >= _KATAKANA) & (letters < _AFTER_KANA)] = COMBINING + 2
    return _add_context(keys, bounds, types.alone.keys, types.before, types.after, scripts)


@kernel
def _add_context(
    keys: Keys, bounds: Ints, words: Keys, before: Codes, after: Codes, scripts: Ints
) -> tuple[Keys, Ints]:
    """scripts: (3, types), of the letter before, the letter itself and the one after."""
    new_bounds = bounds + _IN_CONTEXT * np.minimum(np.arange(len(bounds)), len(words))
    new = np.empty(new_bounds[-1], np.uint64)
    for word in range(len(words)):
        n = new_bounds[word]
        left, right = np.uint64(before[word]), np.uint64(after[word])
        new[n] = _key(WORDS, _PAIR, words[word] + left)
        new[n + 1] = _key(WORDS, _PAIR + 1, words[word] + right)
        new[n + 2] = _key(WORDS, _PAIR + 2, words[word] + (left << np.uint64(32)) + right)
        new[n + 3] = _key(SURFACE, _SCRIPTS, scripts[0, word] << 8 | scripts[1, word])
        new[n + 4] = _key(SURFACE, _SCRIPTS + 1, scripts[1, word] << 8 | scripts[2, word])
        for at in range(bounds[word], bounds[word + 1]):
            new[n + _IN_CONTEXT + at - bounds[word]] = keys[at]
    new[-1] = keys[-1]
    return new, new_bounds


@kernel
def _kept(bounds: Ints, features: Ids, kept: Mask) -> tuple[Ints, Ids]:
    new_bounds, chosen, count = np.zeros_like(bounds), np.empty_like(features), 0
    for word in range(len(bounds) - 1):
        for at in range(np.uint64(bounds[word]), np.uint64(bounds[word + 1])):
            chosen[np.uint64(count)] = features[at]
            count += kept[at]
        new_bounds[word + 1] = count
    return new_bounds, chosen[:count]


@kernel
def _extract(
    codes: Codes, lower: Codes, kinds: Bytes, starts: Ints, ends: Ints
) -> tuple[Keys, Ints]:
    keys = np.empty(len(starts) * _MOST_FEATURES + 1, np.uint64)
    bounds = np.zeros(len(starts) + 2, np.int64)
    n = 0
    for word in range(len(starts)):
        start, end = starts[word], ends[word]
        length = end - start
        shape, present, last_part = _surface(kinds, start, end)
        keys[n] = _key(ALWAYS, _BIAS, 0)
        keys[n + 1] = _key(SURFACE, _SHAPE, shape)
        keys[n + 2] = _key(SURFACE, _KINDS, present << 8 | kinds[start])
        keys[n + 3] = _key(LENGTH, _LENGTH, min(length, _LONGEST))
        keys[n + 4] = _gram(WORDS, _WORD, codes, start, end)
        n += 5
        if present == 1 << DIGIT:  # "A 4-digit number"
            keys[n] = _key(SURFACE, _NUMBER, min(length, _LONGEST))
            n += 1
        # "Berlin", "Berlins", "Berliner" and "Berlin-Besuch" all have the stem "berlin".
        for cut in range(min(max(length - _SHORTEST_STEM, 0), 2) + 1):
            keys[n] = _gram(WORDS, _STEM, lower, start, end - cut)
            n += 1
        if last_part > start:
            keys[n] = _gram(WORDS, _STEM, lower, start, last_part - 1)
            keys[n + 1] = _gram(WORDS, _LAST_PART, lower, last_part, end)
            n += 2
        for size in range(1, min(length, _LONGEST_AFFIX) + 1):
            keys[n] = _gram(AFFIXES, _SUFFIX, lower, end - size, end)
            keys[n + 1] = _gram(AFFIXES, _PREFIX, lower, start, start + size)
            n += 2
            if size <= _LONGEST_ENDING:  # An ending means one thing on a capitalised word.
                keys[n] = _gram(AFFIXES, _ENDING + kinds[start], lower, end - size, end)
                n += 1
        for at in range(min(length, _LONGEST) - 2):
            if at:  # The first trigram is a prefix.
                keys[n] = _gram(NGRAMS, _AT + at, lower, start + at, start + at + 3)
                n += 1
            if start + at + 4 <= end:
                keys[n] = _gram(NGRAMS, _ANYWHERE, lower, start + at, start + at + 4)
                n += 1
        bounds[word + 1] = n
    keys[n] = _key(ALWAYS, _EDGE, 0)
    bounds[-1] = n + 1
    return keys[: n + 1], bounds


@inner
def _surface(kinds: Bytes, start: int, end: int) -> tuple[int, int, int]:
    """The kinds of character run by run, the set of kinds, and where the last hyphen ends."""
    shape, runs, present, last_part, previous = 0, 0, 0, start, -1
    for at in range(start, end):
        kind = CASELESS if kinds[at] == COMBINING else int(kinds[at])
        present |= 1 << kind
        if kind != previous and runs < _LONGEST_SHAPE:
            shape, runs = shape << 8 | kind, runs + 1
        if kind == HYPHEN and at + 1 < end:
            last_part = at + 1
        previous = kind
    return shape, present, last_part


@inner
def _gram(family: int, template: int, codes: Codes, start: int, end: int) -> np.uint64:
    value = np.uint64(0xCBF29CE484222325)
    for at in range(np.uint64(start), np.uint64(end)):
        value = (value ^ np.uint64(codes[at])) * np.uint64(0x100000001B3)
    return _key(family, template, value)


@inner
def _key(family: int, template: int, value: int | np.uint64) -> np.uint64:
    key = np.uint64(value) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ (key >> np.uint64(29)) ^ np.uint64(template)) * np.uint64(0xBF58476D1CE4E5B9)
    return (key ^ (key >> np.uint64(32))) << np.uint64(3) | np.uint64(family)
