"""Learn how the user's data is tokenised, so that raw text is cut as the training text was."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
import scipy

from freshner.batches import batches
from freshner.document import Document
from freshner.kernels.compiled import Ints
from freshner.text.characters import CASELESS, DIGIT, IDEOGRAPH, MARKS, UPPER, code_points, kinds_of
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.tokenizer import (
    LONGEST_ENDING,
    ORDINAL,
    Tokenizer,
    laid_out,
    standard_tokenizer,
    stem_class,
)
from freshner.text.typography import fold

_SAMPLE_BATCHES = 20  # Three million words show every abbreviation that matters.

_FEWEST_MARKS = 5  # With fewer of a mark to go by, the default holds.
_USUAL = 0.2  # A place in the word is usual for a mark that stands there in this share of uses.
_USUAL_PERIOD = 0.01  # Lower, since nearly all periods end sentences under any convention.
_NAMES_CUT = 0.005  # A mark leaves the word if it would hide the edge of this share of names.

_NAMES_IN_WORDS = 0.03  # With more names inside words without case, each letter becomes a token.
_FEWEST_ENDINGS = 3
_SCRIPT_SAMPLE = 100_000  # Characters.

_LONGEST_ABBREVIATION = 6
_DOTTED_SHARE = 0.6  # An abbreviation is seldom seen without its period,
_DOTTED_SHARE_OF_NUMBERS = 0.1  # but most numbers are not ordinals.
_BY_CHANCE = 0.01
_GOING_ON = 0.6  # In given sentences, the share of an abbreviation's periods that end none.


def learn_tokenizer(labelled: Sequence[Document], text: Iterable[Document] = ()) -> Tokenizer:
    """Follow the given tokens where there are any, and else the edges of the labelled names."""
    given = [document for document in labelled if document.tokens is not None]
    raw = [document for document in labelled if document.tokens is None]
    tokenizer = standard_tokenizer
    joined: Counter[str] = Counter()
    apart: Counter[str] = Counter()
    stems: set[str] = set()
    if given:
        corpus = tokenizer(given)
        tokenizer, (joined, apart, stems) = _marks_as_in(corpus), _periods_in(corpus)
    sample = [d for batch in islice(batches(text), _SAMPLE_BATCHES) for d in batch]
    stems |= _abbreviations_in([d for d in raw + sample if d.tokens is None], tokenizer)

    for document in raw:  # A name that ends at a period shows that the period is not the word's.
        for span in document.spans or ():
            if document.text.startswith(".", span.end):
                apart.update(map(stem_class, fold(span.text).split()[-1:]))
    parted = {stem for stem in stems if apart[stem] > joined[stem]}
    tokenizer = replace(tokenizer, abbreviations=tuple(stems - parted), parted=tuple(parted))
    return _cutting_words(_freeing_names(tokenizer, raw), labelled, sample)


def _marks_as_in(corpus: Corpus) -> Tokenizer:
    uses: Counter[tuple[str, str]] = Counter()
    for word, count in zip(corpus.vocabulary.words(), corpus.type_counts().tolist(), strict=True):
        for mark in MARKS.keys() & set(word):
            uses[mark, "any"] += count
            if word.strip(mark):
                uses[mark, "inside"] += count * (mark in word.strip(mark))
                uses[mark, "leading"] += count * word.startswith(mark)
                uses[mark, "trailing"] += count * word.endswith(mark)

    def marks(place: str) -> str:
        return "".join(mark for mark in MARKS if stands(mark, place))

    def stands(mark: str, place: str) -> bool:
        if uses[mark, "any"] < _FEWEST_MARKS:
            return mark in getattr(Tokenizer, place)
        if mark == "." and place == "leading":
            return False
        usual = _USUAL_PERIOD if mark == "." or (mark, place) == ("-", "trailing") else _USUAL
        return uses[mark, place] >= usual * uses[mark, "any"]

    return Tokenizer(marks("inside"), marks("leading"), marks("trailing"))


def _periods_in(corpus: Corpus) -> tuple[Counter[str], Counter[str], set[str]]:
    """How often each stem keeps its period and loses it, and after which the sentence goes on."""
    words = corpus.vocabulary.words()
    classes = [stem_class(word.removesuffix(".")) for word in words]
    keeps = np.array([word.endswith(".") and word[-2:-1].isalnum() for word in words], bool)
    kept, lost = np.flatnonzero(keeps[corpus.types]), _before_periods(corpus)

    def count(tokens: Ints) -> Counter[str]:
        return Counter(classes[stem] for stem in corpus.types[tokens].tolist())

    # Two more tokens, since a closing quotation mark may follow the period that ends a sentence.
    last_two = np.concatenate((corpus.sentences, corpus.sentences - 1))
    going_on = count(kept[~np.isin(kept + 1, last_two)]) + count(lost[~np.isin(lost + 2, last_two)])
    joined, apart = count(kept), count(lost)
    stems = {
        stem
        for stem, times in going_on.items()
        if times > max(1, _GOING_ON * (joined[stem] + apart[stem]))
    }
    return joined, apart, stems


def _abbreviations_in(documents: Sequence[Document], tokenizer: Tokenizer) -> set[str]:
    """Short words that mostly come with a period, after which a sentence seldom seems to open.

    A sentence seems to open at a new line or text, and at a capitalised word that is more often
    written in lower case.
    """
    corpus = replace(tokenizer, trailing="")(documents)
    stems = _before_periods(corpus)
    stems = stems[corpus.ends[stems] == corpus.starts[stems + 1]]
    if not len(stems):
        return set()
    vocabulary, counts = corpus.vocabulary, corpus.type_counts()
    lower = KeyIndex.of(vocabulary.keys).find(vocabulary.lower_case.keys)
    capital = vocabulary.kinds[vocabulary.starts] == UPPER
    opener = np.append((capital & (lower != ABSENT) & (counts[lower] > counts))[corpus.types], True)
    text = "\n".join(document.text for document in documents) + "\n"
    line_ends = np.array([text[end] in "\r\n" for end in corpus.ends[stems + 1].tolist()])
    opens = opener[stems + 2] | line_ends

    classes, class_of = np.unique(
        [stem_class(w) if len(w) <= _LONGEST_ABBREVIATION else "" for w in vocabulary.words()],
        return_inverse=True,
    )
    seen = np.bincount(class_of, counts)
    dotted = np.bincount(class_of[corpus.types[stems]], minlength=len(classes))
    opened = np.bincount(class_of[corpus.types[stems[opens]]], minlength=len(classes))
    usual = np.where(classes == ORDINAL, _DOTTED_SHARE_OF_NUMBERS, _DOTTED_SHARE)
    chosen = (
        (classes != "")
        & (dotted >= usual * seen)
        & (opened < dotted * opens.mean() / 2)
        & (scipy.special.bdtr(opened, dotted, opens.mean()) < _BY_CHANCE)
    )
    return set(classes[chosen].tolist())


def _before_periods(corpus: Corpus) -> Ints:
    """The words that are followed by a period as a token of its own."""
    vocabulary = corpus.vocabulary
    period = np.array([word == "." for word in vocabulary.words()], bool)
    word = vocabulary.kinds[vocabulary.ends - 1] >= DIGIT
    return np.flatnonzero(word[corpus.types[:-1]] & period[corpus.types[1:]])


def _freeing_names(tokenizer: Tokenizer, documents: Sequence[Document]) -> Tokenizer:
    """Part from words the marks at which labelled names begin or end: "Anglo-" or "@"."""
    corpus = tokenizer(documents)
    spans = [[(span.start, span.end) for span in document.spans or ()] for document in documents]
    starts, ends = laid_out(spans, corpus.origins).T
    text = " ".join(document.text for document in documents) + " "
    cuts = Counter(fold(text[start - 1]) for start in starts[~np.isin(starts, corpus.starts)])
    cuts.update(fold(text[end]) for end in ends[~np.isin(ends, corpus.ends)])

    def kept(marks: str) -> str:
        return "".join(mark for mark in marks if cuts[mark] <= _NAMES_CUT * len(starts))

    return replace(
        tokenizer,
        inside=kept(tokenizer.inside),
        leading=kept(tokenizer.leading),
        trailing=kept(tokenizer.trailing),
    )


def _cutting_words(
    tokenizer: Tokenizer, labelled: Sequence[Document], text: Sequence[Document]
) -> Tokenizer:
    """Where names begin or end inside words, cut the words: into letters, or before an ending."""
    sample = tokenizer(next(batches(labelled or text, _SCRIPT_SAMPLE), []))
    words = sample.vocabulary
    is_letter = np.isin(words.kinds[words.starts], (CASELESS, IDEOGRAPH))
    if 2 * (is_letter & (words.ends - words.starts == 1))[sample.types].sum() > len(sample):
        return replace(tokenizer, letters=True)

    raw = [document for document in labelled if document.tokens is None]
    corpus, whole = tokenizer(raw), " ".join(document.text for document in raw) + " "
    spans = [[(span.start, span.end) for span in document.spans or ()] for document in raw]
    starts, ends = laid_out(spans, corpus.origins).T
    kinds = kinds_of(code_points(whole))
    cut = ends[~np.isin(ends, corpus.ends)]
    beside = np.append(starts[~np.isin(starts, corpus.starts)] - 1, cut)
    if np.count_nonzero(kinds[beside] >= CASELESS) > _NAMES_IN_WORDS * len(starts):
        return replace(tokenizer, letters=True)
    stops = np.append(corpus.ends, len(whole))[np.searchsorted(corpus.ends, cut)]
    rests = Counter(whole[end:stop] for end, stop in zip(cut.tolist(), stops.tolist(), strict=True))
    enough = max(_FEWEST_ENDINGS, _NAMES_CUT * len(starts))
    endings = (
        r for r, n in rests.items() if n >= enough and r.isalpha() and len(r) <= LONGEST_ENDING
    )
    return replace(tokenizer, endings=tuple(endings))
