"""Sentences whose case says nothing: in lower case, in capitals, or with every word capitalised.

Each of their words is given its commonest case, and a capital if the lexicon lacks it. That is
often wrong, so such a sentence is scored by weights that were trained on text recased likewise.
"""

from dataclasses import replace

import numpy as np

from freshner.kernels.compiled import Bytes, Ids, Ints, Mask, kernel
from freshner.text import characters
from freshner.text.characters import HYPHEN, LOWER, UPPER
from freshner.text.corpus import Corpus, bounds_of
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.vocabulary import Vocabulary

# How a word is written. Headlines leave short words in lower case.
_UNCASED, _SHORT_LOWER, _LOWER, _CAPITALISED, _CAPITALS = range(5)
_SHORT = 3  # Letters.
_FEWEST_CAPITALISED = 3
_LONGEST_NAME, _KNOWN = 4, 0.2  # Of a longer sentence's words, so many must be known.
_NEEDLESS = 0.2  # Of a title's capitalised words, at least so many are commoner in lower case.


def caseless_sentences(corpus: Corpus, words: KeyIndex) -> Ints:
    """`words` are the lexicon's, the commonest first."""
    vocabulary = corpus.vocabulary
    styles = _styles(vocabulary.kinds, vocabulary.starts, vocabulary.ends)
    suspects = _suspects(styles, corpus.types, corpus.sentences)
    if not len(suspects):
        return suspects[:, 0]
    sentences, short, lower, capitalised, capitals = suspects.T
    in_capitals = (capitals > 1) & (10 * (short + lower + capitalised) <= capitals)

    # Between sentences with capitals, one that has none is more likely a piece of a sentence.
    has_none = np.zeros(len(corpus.sentences), bool)
    has_none[sentences] = capitalised + capitals == 0
    in_lower_case = has_none[sentences] & (short + lower > 0)
    for edge, neighbour in ((sentences, sentences - 1), (sentences + 1, sentences + 1)):
        in_lower_case &= has_none[neighbour] | np.isin(corpus.sentences[edge], corpus.documents)

    titles = np.flatnonzero((capitalised >= _FEWEST_CAPITALISED) & (10 * lower <= capitalised))
    found = in_capitals | in_lower_case
    if len(titles):
        tokens, bounds = corpus.tokens_of(sentences[titles])
        written = vocabulary.take(types := corpus.types[tokens])
        is_needless = _rank(written.lower_case, words) < _rank(written, words)
        is_needless &= styles[types] == _CAPITALISED
        is_needless[bounds[:-1]] = False
        needless = np.diff(bounds_of(is_needless)[bounds])
        found[titles] |= needless >= _NEEDLESS * capitalised[titles]
    return _of_known_words(corpus, sentences[found], styles, words)


def _of_known_words(corpus: Corpus, sentences: Ints, styles: Bytes, words: KeyIndex) -> Ints:
    """In another language, recasing would make a name of every word."""
    if not len(sentences):
        return sentences
    tokens, bounds = corpus.tokens_of(sentences)
    present, types = np.unique(corpus.types[tokens], return_inverse=True)
    is_word = styles[present] != _UNCASED
    is_known = is_word & (words.find(corpus.vocabulary.take(present).lower_case.keys) != ABSENT)
    known, count = (np.diff(bounds_of(each[types])[bounds]) for each in (is_known, is_word))
    kept: Ints = sentences[(count <= _LONGEST_NAME) | (known >= _KNOWN * count)]
    return kept


def recased(corpus: Corpus, sentences: Ints, words: KeyIndex, afresh: bool = False) -> Corpus:
    """The corpus with these sentences recased. `afresh` forgets inner capitals too, as of NATO."""
    tokens, bounds = corpus.tokens_of(sentences)
    vocabulary = corpus.vocabulary
    styles = _styles(vocabulary.kinds, vocabulary.starts, vocabulary.ends)[corpus.types[tokens]]
    shouted = np.diff(bounds_of(styles == _CAPITALS)[bounds])
    shouts = 2 * shouted > np.diff(bounds_of(styles != _UNCASED)[bounds])
    forgets = np.repeat(shouts | afresh, np.diff(bounds))
    opens = np.zeros(len(tokens), bool)
    cased = np.append(np.flatnonzero(styles != _UNCASED), len(tokens) - 1)
    opens[np.minimum(cased[np.searchsorted(cased[:-1], bounds[:-1])], bounds[1:] - 1)] = True

    uses, use_of = np.unique(4 * corpus.types[tokens] + 2 * forgets + opens, return_inverse=True)
    new = _commonest_case(vocabulary.take(uses // 4), words, uses & 2 > 0, uses & 1 > 0)
    both, numbers = Vocabulary.joined([vocabulary, new]).distinct()
    types = corpus.types.copy()  # The old types come first, and so keep their numbers.
    types[tokens] = numbers[len(vocabulary) + use_of]
    return replace(corpus, vocabulary=both, types=types)


def _commonest_case(written: Vocabulary, words: KeyIndex, forgets: Mask, opens: Mask) -> Vocabulary:
    """The parts of a hyphenated word each get their own."""
    is_hyphen = written.kinds == HYPHEN
    parts = Vocabulary(written.codes * ~is_hyphen)
    lower, upper = parts.lower_case.codes, characters.upper_case(parts.codes)
    capitalised = lower.copy()
    capitalised[parts.starts] = upper[parts.starts]
    forms = np.stack((capitalised, lower, upper, parts.codes))
    choices = np.argmin([_rank(Vocabulary(form, parts.ends), words) for form in forms[:3]], axis=0)

    inner = (parts.kinds == UPPER) & (parts.codes != capitalised)
    has_inner = np.diff(bounds_of(inner)[np.append(parts.starts, len(inner))]) > 0
    choices[has_inner & ~forgets[np.searchsorted(written.ends, parts.starts)]] = 3
    codes = forms[choices.repeat(parts.ends - parts.starts + 1), np.arange(len(lower))]
    codes[is_hyphen] = written.codes[is_hyphen]
    firsts = written.starts[opens & (written.kinds[written.starts] != HYPHEN)]
    codes[firsts] = upper[firsts]
    return Vocabulary(codes, written.ends)


def _rank(forms: Vocabulary, words: KeyIndex) -> Ints:
    """An unknown word comes last."""
    return words.find(forms.keys).astype(np.uint32).astype(np.int64)


@kernel
def _styles(kinds: Bytes, starts: Ints, ends: Ints) -> Bytes:
    styles = np.zeros(len(starts), np.uint8)
    for word, start in enumerate(starts):
        if kinds[start] == LOWER:
            styles[word] = _LOWER if ends[word] - start > _SHORT else _SHORT_LOWER
        elif kinds[start] == UPPER:
            at = start + 1
            while at < ends[word] and kinds[at] != LOWER:
                at += 1
            styles[word] = _CAPITALISED if at < ends[word] else _CAPITALS
    return styles


@kernel
def _suspects(styles: Bytes, types: Ids, sentences: Ints) -> Ints:
    """(suspects, 5): each sentence that may lack case, and how many words have each style."""
    counts, found = np.empty((len(sentences), _CAPITALS + 1), np.int64), 0
    for sentence in range(len(sentences) - 1):
        short, lower, capitalised, capitals = 0, 0, 0, 0
        for token in range(np.uint64(sentences[sentence]), np.uint64(sentences[sentence + 1])):
            style = styles[np.uint32(types[token])]
            short, lower = short + (style == _SHORT_LOWER), lower + (style == _LOWER)
            capitalised += style == _CAPITALISED
            capitals += style == _CAPITALS
        has_many = capitalised >= _FEWEST_CAPITALISED or capitals > 1
        if capitalised + capitals == 0 or (has_many and 10 * lower <= max(capitalised, capitals)):
            row, found = counts[found], found + 1
            row[0], row[1], row[2], row[3], row[4] = sentence, short, lower, capitalised, capitals
    return counts[:found]
