"""Cuts documents into words, as near as can be to those that a classifier was trained on."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from freshner.document import Document, Offsets
from freshner.markup import plain
from freshner.taggers.abbreviations import may_abbreviate
from freshner.taggers.transformer.encoder import Encoder
from freshner.text.tokenizer import standard_tokenizer

_SHORT_WITH_PERIOD = re.compile(r"\w{2,4}\.")
_SPACELESS_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


class Word(NamedTuple):
    start: int
    end: int
    pieces: tuple[int, ...]


Sentence = list[Word]


def sentences_of(documents: Sequence[Document], encoder: Encoder) -> list[list[Sentence]]:
    """Each document's sentences. Tokens and sentences that it brings are used as they are."""
    corpus = standard_tokenizer(documents)
    openers = set(corpus.sentences.tolist())
    found = []
    for document, origin, (first, stop) in zip(
        documents, corpus.origins, pairwise(corpus.documents), strict=False
    ):
        starts, ends = corpus.starts[first:stop] - origin, corpus.ends[first:stop] - origin
        tokens = list(zip(starts.tolist(), ends.tolist(), strict=True))
        bounds = [
            at
            for at in range(len(tokens))
            if first + at in openers and not _follows_abbreviation(document, tokens, at)
        ]
        sentences = (tokens[a:b] for a, b in pairwise([*bounds, len(tokens)]))
        found.append([_words(document, sentence, encoder) for sentence in sentences])
    return found


def _follows_abbreviation(document: Document, tokens: Sequence[Offsets], at: int) -> bool:
    if document.sentences or at < 2:
        return False
    word, mark = (document.text[start:end] for start, end in tokens[at - 2 : at])
    gap = document.text[tokens[at - 1][1] : tokens[at][0]]
    return mark == "." and may_abbreviate(word) and gap.count("\n") < 2


def _words(document: Document, tokens: Sequence[Offsets], encoder: Encoder) -> Sentence:
    text, is_raw = document.text, document.tokens is None
    if is_raw:
        tokens = _joined(text, tokens)
    cut = encoder.cut([plain(text[start:end]) for start, end in tokens])
    words: Sentence = []
    for (start, end), (pieces, offsets) in zip(tokens, cut, strict=True):
        word = Word(start, end, pieces)
        if not is_raw:
            words.append(word)
        elif _is_title(text[start:end]):  # The period may be a full stop, so no name ends with it.
            words.append(word._replace(end=end - 1))
        else:
            words += _parted(text, word, offsets)
    return words


def _joined(text: str, tokens: Sequence[Offsets]) -> list[Offsets]:
    """Joins what the encoder should read as one: "Mr.", and a run of a script without spaces.

    Training saw the first as one word, so the network's tag for its period means nothing. In the
    second, it is left to the pieces to show where words end.
    """
    joined: list[Offsets] = []
    for start, end in tokens:
        if joined and joined[-1][1] == start:
            in_run = all(map(_is_spaceless, text[start - 1 : start + 1]))
            if in_run or (end < tokens[-1][1] and _is_title(text[joined[-1][0] : end])):
                start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _is_title(spelling: str) -> bool:
    return _SHORT_WITH_PERIOD.fullmatch(spelling) is not None and spelling.istitle()


def _parted(text: str, word: Word, offsets: Sequence[Offsets]) -> Iterator[Word]:
    """Parts a word between any two pieces that meet at a character of a script without spaces."""
    start, first = word.start, 0
    for at, ((_, last_end), (next_start, _)) in enumerate(pairwise(offsets), 1):
        edge = word.start + next_start - 1  # The offsets count the space before the word.
        apart = last_end <= next_start and start < edge < word.end  # Bytes may share a character.
        if apart and any(map(_is_spaceless, text[edge - 1 : edge + 1])):
            yield Word(start, edge, word.pieces[first:at])
            start, first = edge, at
    yield Word(start, word.end, word.pieces[first:])


def _is_spaceless(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_SPACELESS_SCRIPTS)
