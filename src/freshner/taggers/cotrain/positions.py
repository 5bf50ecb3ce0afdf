"""Masks over the tokens of a corpus that say where in its sentence each one stands."""

import numpy as np

from freshner.kernels.compiled import Mask
from freshner.taggers.cotrain.language import WordClasses
from freshner.text.corpus import Corpus

_OPENERS = "\" : - ( [ ' . ! ? … ... •"  # After these, any word may have a capital.


def after(corpus: Corpus, tokens: Mask) -> Mask:
    """The tokens that follow one of these in their sentence."""
    following = np.roll(tokens, 1)
    following[corpus.sentences[:-1]] = False
    return following


def before(corpus: Corpus, tokens: Mask) -> Mask:
    """The tokens that precede one of these in their sentence."""
    preceding = np.roll(tokens, -1)
    preceding[corpus.sentences[1:] - 1] = False
    return preceding


def openings(corpus: Corpus, words: WordClasses) -> Mask:
    """The tokens whose capital says nothing, since they may open a sentence."""
    return ~after(corpus, ~words.listed(_OPENERS)[corpus.types])


def marked(corpus: Corpus, words: WordClasses) -> Mask:
    """The tokens that follow an article or the like, directly or after an adjective."""
    language = words.language
    if not language.noun_markers:
        return np.zeros(len(corpus), bool)
    direct = after(corpus, words.any_of(language.noun_markers)[corpus.types])
    adjective = words.listed(language.adjective_endings) & ~words.capital & ~words.function
    return direct | after(corpus, direct & adjective[corpus.types])
