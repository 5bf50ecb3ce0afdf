"""From documents to a `Corpus`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, compress, pairwise

import numpy as np

from freshner.document import Document, Offsets, check_fit
from freshner.kernels.compiled import Bytes, Codes, Ints, Mask, kernel
from freshner.kernels.simd_text import SIMD_BYTES
from freshner.text import characters, scanner
from freshner.text.corpus import Corpus, owners
from freshner.text.keys import ABSENT, KeyIndex, word_keys
from freshner.text.plain import Plain, markup_in
from freshner.text.sentences import find_sentences
from freshner.text.vocabulary import Vocabulary

ORDINAL = "0"  # Among the abbreviations, it stands for every short number: "3. Mai".

LONGEST_ENDING = 4  # Letters.

_SHORTEST_STEM = 3

# What a period after a word does. The last two do not end the sentence.
_STOPS, _ABBREVIATES, _JOINS = range(3)

_SHORT = 2  # Characters of an initial or an ordinal.
_SHORT_NUMBER = re.compile(r"\d{1,2}")
_DOTTED = re.compile(r"([^\W\d]{1,2}\.)+[^\W\d]{1,2}")  # U.S, z.B, Ph.D


def stem_class(word: str) -> str:
    """The entry that would make `word`, followed by a period, an abbreviation."""
    return ORDINAL if _SHORT_NUMBER.fullmatch(word) else word


def hashed(words: Iterable[str | int]) -> tuple[int, ...]:
    """The words' keys in order, since a model holds no word in the clear. A key stays as it is."""
    keys = (Vocabulary.of([word]).keys[0] if isinstance(word, str) else word for word in words)
    return tuple(sorted(set(np.fromiter(keys, np.uint64).tolist())))


@dataclass(frozen=True)
class Tokenizer:
    """Which marks stay in a word. `conventions.learn_tokenizer` takes them from the user's data."""

    inside: str = ".-&_"
    leading: str = "@#"
    trailing: str = ".-"  # The period stays only on an abbreviation.
    # These two may be given as words, as format 1 stores them, and are kept as keys.
    abbreviations: tuple[str | int, ...] = ()  # Without their period. Initials need not be listed.
    parted: tuple[str | int, ...] = ()  # Abbreviations whose period is a token even so.
    letters: bool = False  # Whether each letter of a script without case is a token.
    endings: tuple[str | int, ...] = ()  # They are parted from capitalised words: Obama-s.

    def __post_init__(self) -> None:
        object.__setattr__(self, "abbreviations", hashed(self.abbreviations))
        object.__setattr__(self, "parted", hashed(self.parted))
        object.__setattr__(self, "endings", hashed(self.endings))

    def __call__(self, documents: Sequence[Document]) -> Corpus:
        """Tokens and sentences that a document brings are used as they are."""
        texts = [document.text for document in documents]
        written = characters.code_points("\n".join([*texts, "\n" * SIMD_BYTES]))
        origins = np.array([0, *accumulate(len(text) + 1 for text in texts)])
        raw = np.array([document.tokens is None for document in documents], bool)
        has_given = np.count_nonzero(raw) < len(raw)
        edits, replacements = markup_in(texts, written, origins)
        if has_given:
            given = _given_tokens(documents, written, origins)
            kept = raw[owners(origins, edits[:, 0])] | _are_within(edits, replacements, given)
            edits, replacements = edits[kept], list(compress(replacements, kept))
        plain = Plain.of(written, edits, replacements)
        codes, kinds = plain.codes, characters.kinds_of(plain.codes)
        if self.letters:
            kinds = characters.as_ideographs(codes, kinds)
        limits = plain.to_seen(origins - 1)  # The line break before each text, and after the last.

        starts, ends, abbreviated = self._scan(codes, kinds, limits[:-1][raw] + 1, limits[1:][raw])
        if has_given:
            firsts, lasts = (plain.to_seen(np.ascontiguousarray(side)) for side in given.T)
            at = np.searchsorted(starts, firsts)
            starts, ends = np.insert(starts, at, firsts), np.insert(ends, at, lasts)
            abbreviated = np.insert(abbreviated, at, False)
        bounds = starts.searchsorted(limits, "right")
        opens = find_sentences(codes, kinds, starts, ends, bounds, abbreviated)
        vocabulary, types = Vocabulary.intern(codes, starts, ends)

        starts, ends = plain.to_written(starts, ends)
        if has_given:
            own = at + np.arange(len(at))
            starts[own], ends[own] = given.T
        if any(document.sentences for document in documents):
            _impose_sentences(documents, origins, bounds, starts, opens[:-1])
        return Corpus(vocabulary, types, starts, ends, opens.nonzero()[0], bounds, origins)

    def tokenized(self, document: Document) -> Document:
        """The document with its tokens and sentences."""
        corpus = self([document])
        tokens = list(zip(corpus.starts.tolist(), corpus.ends.tolist(), strict=True))
        sentences = [(tokens[a][0], tokens[b - 1][1]) for a, b in pairwise(corpus.sentences)]
        return replace(document, tokens=tokens, sentences=sentences)

    def _scan(
        self, codes: Codes, kinds: Bytes, firsts: Ints, stops: Ints
    ) -> tuple[Ints, Ints, Mask]:
        """The tokens of these stretches, and which of them are an abbreviation's period."""
        starts, ends, periods = scanner.find_tokens(codes, kinds, self._places, firsts, stops)
        stems, types = Vocabulary.intern(codes, starts[periods - 1], ends[periods - 1])
        roles = self._periods_after(stems)[types]
        starts, ends, abbreviated = _with_periods(starts, ends, periods, roles)
        if self.endings:
            cut, at = self._endings_in(codes, kinds, starts, ends)
            starts, ends = np.insert(starts, cut + 1, at), np.insert(ends, cut, at)
            abbreviated = np.insert(abbreviated, cut, False)
        return starts, ends, abbreviated

    def _endings_in(
        self, codes: Codes, kinds: Bytes, starts: Ints, ends: Ints
    ) -> tuple[Ints, Ints]:
        """The tokens that have one, and where it begins."""
        cuts, known = np.zeros(len(starts), np.int64), np.array(self.endings, np.uint64)
        for size in range(1, LONGEST_ENDING + 1):
            words = np.flatnonzero(
                (kinds[starts] == characters.UPPER) & (ends - starts >= size + _SHORTEST_STEM)
            )
            words = words[np.isin(word_keys(codes, ends[words] - size, ends[words]), known)]
            cuts[words] = ends[words] - size
        return np.flatnonzero(cuts), cuts[cuts > 0]

    def _periods_after(self, stems: Vocabulary) -> Bytes:
        """Only a word that is listed, short or dotted needs a closer look."""
        odd = (self._listed.find(stems.keys) != ABSENT) | (stems.ends - stems.starts <= _SHORT)
        odd[stems.ends.searchsorted((stems.codes == ord(".")).nonzero()[0])] = True
        roles = np.zeros(len(stems), np.uint8)
        if not np.count_nonzero(odd):
            return roles
        words = stems.take(odd.nonzero()[0])
        roles[odd] = list(map(self._period_after, words.words(), words.keys.tolist()))
        return roles

    def _period_after(self, word: str, key: int) -> int:
        role = self._roles.get(key, _STOPS)
        if role == _STOPS and ((len(word) == 1 and word.isupper()) or _DOTTED.fullmatch(word)):
            role = _JOINS  # Initials.
        elif role == _STOPS and stem_class(word) == ORDINAL:
            role = self._ordinal_role
        return role if "." in self.trailing else min(role, _ABBREVIATES)

    @cached_property
    def _roles(self) -> dict[str | int, int]:
        return dict.fromkeys(self.abbreviations, _JOINS) | dict.fromkeys(self.parted, _ABBREVIATES)

    @cached_property
    def _ordinal_role(self) -> int:
        return self._roles.get(hashed([ORDINAL])[0], _STOPS)

    @cached_property
    def _listed(self) -> KeyIndex:
        return KeyIndex.of(np.fromiter(self._roles, np.uint64))

    @cached_property
    def _places(self) -> Bytes:
        places = np.zeros(characters.COMBINING + 1, np.uint8)
        for mark, kind in characters.MARKS.items():
            places[kind] = (
                scanner.INSIDE * (mark in self.inside)
                + scanner.LEADING * (mark in self.leading)
                + scanner.TRAILING * (mark in self.trailing)
            )
        return places


# For work in which no model has a say, so that its results are the same whatever the tagger.
standard_tokenizer = Tokenizer()


def laid_out(offsets: Sequence[Sequence[Offsets]], origins: Ints) -> Ints:
    """Each document's offset pairs, moved to where its text lies in the corpus: (pairs, 2)."""
    pairs = np.fromiter(chain.from_iterable(chain.from_iterable(offsets)), np.int64).reshape(-1, 2)
    return pairs + np.repeat(origins[:-1], [len(stretches) for stretches in offsets])[:, None]


@kernel
def _with_periods(starts: Ints, ends: Ints, periods: Ints, roles: Bytes) -> tuple[Ints, Ints, Mask]:
    """Joins periods to their words in place, and marks those that stay apart but abbreviate."""
    abbreviated, done, gone = np.zeros(len(starts), np.bool_), 0, 0
    for i in range(len(periods) + 1):
        period = periods[i] if i < len(periods) else len(starts)
        if i == len(periods) or roles[i] == _JOINS:
            for token in range(np.uint64(done), np.uint64(period)):
                place = token - np.uint64(gone)
                starts[place], ends[place] = starts[token], ends[token]
            if i < len(periods):
                ends[period - gone - 1] += 1
                done, gone = period + 1, gone + 1
        else:
            abbreviated[period - gone] = roles[i] == _ABBREVIATES
    count = len(starts) - gone
    return starts[:count], ends[:count], abbreviated[:count]


def _given_tokens(documents: Sequence[Document], codes: Codes, origins: Ints) -> Ints:
    """Checked. Most hold all that is visible of their text, and need no closer look."""
    offsets = [document.tokens or () for document in documents]
    for stretches, document in zip(offsets, documents, strict=True):
        if stretches and isinstance(stretches[0], str):
            check_fit(document)
    tokens = laid_out(offsets, origins)
    owner = np.repeat(np.arange(len(documents)), [len(stretches) for stretches in offsets])
    starts, ends = tokens.T
    wrong = (starts >= ends) | (starts < origins[owner]) | (ends >= origins[owner + 1])
    wrong[1:] |= starts[1:] < ends[:-1]
    if wrong.any():
        check_fit(documents[int(owner[wrong.argmax()])])
    visible = np.append(0, np.cumsum(codes > ord(" ")))
    held = np.bincount(owner, visible[ends] - visible[starts], len(documents))
    for number in np.flatnonzero(held < np.diff(visible[origins])).tolist():
        check_fit(documents[number])
    return tokens


def _are_within(edits: Ints, replacements: Sequence[str], tokens: Ints) -> Mask:
    """Whether each lies in one of the given tokens, and leaves something of it."""
    starts, ends = np.vstack((tokens, (0, 0)))[owners(tokens[:, 0], edits[:, 0])].T
    is_visible = np.array([bool(seen.strip()) for seen in replacements], bool)
    is_inner = (starts < edits[:, 0]) & (edits[:, 1] < ends)
    within: Mask = (edits[:, 1] <= ends) & (is_visible | is_inner)
    return within


def _impose_sentences(
    documents: Sequence[Document], origins: Ints, bounds: Ints, starts: Ints, opens: Mask
) -> None:
    for document in documents:
        if document.tokens is None:  # Else they have shown that the text is the one they were for.
            check_fit(document)
    given = [document.sentences or () for document in documents]
    owner = owners(origins, starts)
    opens[np.array([bool(sentences) for sentences in given])[owner]] = False
    firsts = np.append(np.searchsorted(starts, laid_out(given, origins)[:, 0]), bounds)
    opens[firsts[firsts < len(opens)]] = True
