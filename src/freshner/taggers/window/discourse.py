"""The discourse level: what a document's other names say about a word.

The paper tags every match outright. Here a match adds to the scores of the tags that it speaks
for, and its sentence is decoded again, so strong local evidence can still overrule it.
"""

from collections import Counter

import numpy as np

from freshner.kernels.compiled import Ids, Ints, Mask, Shorts, inner, kernel
from freshner.taggers.window.window import UNITS
from freshner.text.corpus import Corpus, ranges
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.names import LabelledCorpus, Names

# Each was chosen on the dev sets of seven corpora.
_REPEAT_BONUS = 8 * UNITS
_LIST_BONUS = 2 * UNITS

_DOUBT = 0.2  # Keeps a single unsure name from counting in full.
_LONGEST_ENTRY = 8  # Tokens.
_LONGEST_MEMBER = 3  # More tokens than these between two separators end a list, unless a name.
_FEWEST_LISTS = 3
_SHORT_TEXT = 200  # Tokens.
_SAME_LABEL_SHARE = 0.8


def learn_separators(text: LabelledCorpus) -> tuple[str, ...]:
    """The comma, and the words that stand between two names mostly when they share a label."""
    names, words = text.names, text.corpus.vocabulary.words()
    pairs = np.flatnonzero(names.ends[:-1] + 1 == names.starts[1:])
    between = text.corpus.types[names.ends[pairs]]
    seen = Counter(between.tolist())
    alike = Counter(between[names.labels[pairs] == names.labels[pairs + 1]].tolist())
    learned = {
        words[word]
        for word, count in alike.items()
        if count >= max(_FEWEST_LISTS, _SAME_LABEL_SHARE * seen[word])
    }
    return tuple(sorted(learned | {","}))


def match_dynamic_lexicon(
    corpus: Corpus, names: Names, scores: Shorts, changed: Mask, letters: bool = False
) -> None:
    """Favour a name's label wherever else its words, or its last word, occur in the document.

    An entry is a run of types. Each name votes for its label with its probability, and the votes
    are shared among all the entry's occurrences: one name does not make a common word a name.
    """
    is_short = len(corpus) < _SHORT_TEXT
    if is_short and corpus.type_counts()[corpus.types[names.ends - 1]].max(initial=0) < 2:
        return  # Every entry ends in a name's last word, and none of those comes again.
    lengths = names.ends - names.starts
    # Where tokens are letters, one alone stands for nothing.
    whole = (lengths <= _LONGEST_ENTRY) & (lengths > letters)
    parted = (lengths > 1) & (not letters)
    if not len(voters := np.append(np.flatnonzero(whole), np.flatnonzero(parted))):
        return
    starts = np.append(names.starts[whole], names.ends[parted] - 1)
    order = np.argsort(starts, kind="stable")
    starts, voters = starts[order], voters[order]
    entries, matches = _match(
        corpus.types, corpus.documents, len(corpus.vocabulary), starts, names.ends[voters]
    )

    labels, size = scores.shape[1] // 2, entries.max() + 1
    cells = entries * labels + names.labels[voters]
    votes = np.bincount(cells, names.scores[voters], size * labels).reshape(size, labels)
    firsts, stops, entry = matches.T
    label = votes.argmax(axis=1)[entry]
    cast = np.bincount(entries, names.scores[voters])[entry]
    others = np.maximum(np.bincount(entry)[entry] - 1, cast)
    bonus = _REPEAT_BONUS * votes[entry, label] / (others + _DOUBT)

    # A match is no news where it is that name already, or a part of a longer one.
    owner = names.token_names(len(corpus))
    opening, closing = owner[firsts], owner[stops - 1]
    size_of, label_of = np.append(lengths, 0), np.append(names.labels, -1)  # The last is for none.
    longer = np.maximum(size_of[opening], size_of[closing]) > stops - firsts
    news = ~longer & ((label_of[opening] != label) | (label_of[closing] != label))
    if not news.any():
        return
    tokens, bounds = ranges(firsts[news], stops[news])
    tags = np.repeat(1 + labels + label[news], np.diff(bounds))
    tags[bounds[:-1]] -= labels
    scores[tokens, tags] += np.repeat(bonus[news].astype(np.int16), np.diff(bounds))
    changed[tokens] = True


def coordinate(
    corpus: Corpus, names: Names, separating: KeyIndex, scores: Shorts, changed: Mask
) -> None:
    """Where two or more members of a list share a label, favour it for the others."""
    counts = np.bincount(corpus.sentences.searchsorted(names.starts, "right"))
    if not len(stops := (counts > 1).nonzero()[0]):
        return
    labels = names.token_labels(len(corpus))
    separators = (separating.find(corpus.vocabulary.keys) != ABSENT).take(corpus.types)
    starts, ends = corpus.sentences[stops - 1], corpus.sentences[stops]
    _coordinate(separators & (labels < 0), starts, ends, labels, scores, changed)


@kernel
def _match(
    types: Ids, documents: Ints, vocabulary: int, starts: Ints, ends: Ints
) -> tuple[Ints, Ints]:
    """Enter the runs `starts..ends` in their documents' lexicons, and find the longest matches.

    Gives each run's entry, and the matches as rows of start, end and entry.
    """
    entries = np.empty(len(starts), np.int64)
    matches = np.empty((len(types), 3), np.int64)
    longest = np.zeros(vocabulary, np.uint8)  # Of the entries that open with each type.
    slots = 2  # Of a hash table, which is at most half full.
    while slots <= 2 * len(starts):
        slots *= 2
    keys, numbers = np.zeros(slots, np.int64), np.empty(slots, np.int64)
    run, size, found = 0, 0, 0
    for document in range(len(documents) - 1):
        first_run, token, end = run, documents[document], documents[document + 1]
        while run < len(starts) and starts[run] < end:
            key = _run_key(types, starts[run], ends[run], document)
            slot = _slot(keys, key)
            if not keys[slot]:
                keys[slot], numbers[slot], size = key, size, size + 1
            entries[run] = numbers[slot]
            longest[types[starts[run]]] = max(longest[types[starts[run]]], ends[run] - starts[run])
            run += 1
        while token < end:
            while token < end - 1 and not longest[np.uint32(types[np.uint64(token)])]:
                token += 1
            stop = token + 1
            for length in range(min(longest[types[token]], end - token), 0, -1):
                slot = _slot(keys, _run_key(types, token, token + length, document))
                if keys[slot]:
                    stop, entry = token + length, numbers[slot]
                    matches[found, 0], matches[found, 1], matches[found, 2] = token, stop, entry
                    found += 1
                    break
            token = stop
        for done in range(first_run, run):
            longest[types[starts[done]]] = 0
    return entries, matches[:found]


@inner
def _run_key(types: Ids, start: int, end: int, document: int) -> int:
    """Never zero, which marks a free slot."""
    key = document << 32
    for token in range(start, end):
        key = (key + types[token] + 1) * 0x2545F4914F6CDD1D
        key ^= key >> 31
    return key | 1 << 62


@inner
def _slot(keys: Ints, key: int) -> int:
    slot = key & (len(keys) - 1)
    while keys[slot] and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@kernel
def _coordinate(
    separators: Mask,
    starts: Ints,
    ends: Ints,
    token_labels: Ids,
    scores: Shorts,
    changed: Mask,
) -> None:
    """A list is a chain of separators with short members between them.

    Its members are known by the token before the first separator, and the token after each.
    """
    labels = scores.shape[1] // 2
    members = np.empty(len(separators) + 1, np.int64)
    votes = np.zeros(labels + 1, np.int64)  # The last counts the members that are no names.
    for sentence in range(len(starts)):
        token, end = starts[sentence] + 1, ends[sentence]
        while token < end - 1:
            if not separators[token]:
                token += 1
                continue
            members[0], count = token - 1, 1
            while token < end and separators[token]:
                while token < end and separators[token]:  # ", and"
                    token += 1
                members[count], count = token, count + (token < end)
                limit = token + _LONGEST_MEMBER
                while token < end and not separators[token]:
                    if token >= limit and token_labels[token] < 0:
                        break
                    token += 1
            if count < 3:
                continue
            for member in members[:count]:
                votes[token_labels[member]] += 1
            label = 0
            for other in range(labels):
                label = other if votes[other] > votes[label] else label
            for member in members[: count if votes[label] >= 2 else 0]:
                if token_labels[member] != label:
                    scores[member, 1 + label] += _LIST_BONUS
                    if member == members[0]:  # Known by its last token.
                        scores[member, 1 + labels + label] += _LIST_BONUS
                    changed[member] = True
            votes[:] = 0
