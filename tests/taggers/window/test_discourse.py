from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from freshner.taggers.window import discourse
from freshner.text.keys import KeyIndex
from freshner.text.names import LabelledCorpus
from freshner.text.tokenizer import Tokenizer
from freshner.text.vocabulary import Vocabulary


def aligned(documents):
    return LabelledCorpus.align(Tokenizer()(documents), documents)


def favoured(documents, step):
    """Each word that the step adds to, with the tags that it adds to."""
    text = aligned(documents)
    corpus, words = text.corpus, text.corpus.vocabulary.words()
    tags = ["O", *(f"{part}-{label}" for part in "BI" for label in text.labels)]
    scores, changed = np.zeros((len(corpus), len(tags)), np.int16), np.zeros(len(corpus), bool)
    if step == "repeats":
        discourse.match_dynamic_lexicon(corpus, text.names, scores, changed)
    else:
        separates = KeyIndex.of(Vocabulary.of([",", "and"]).keys)
        discourse.coordinate(corpus, text.names, separates, scores, changed)
    assert changed.tolist() == scores.any(axis=1).tolist()
    return [(words[corpus.types[token]], tags[tag]) for token, tag in np.argwhere(scores > 0)]


def test_a_name_and_its_last_word_are_looked_for_in_their_own_document(marked):
    documents = [marked("[Ana Lima PER] came. Ana Lima sat. Lima left."), marked("Lima is big.")]
    expected = [("Ana", "B-PER"), ("Lima", "I-PER"), ("Lima", "B-PER")]
    assert favoured(documents, "repeats") == expected


def test_a_match_inside_a_longer_name_is_left_alone(marked):
    assert favoured([marked("[Porto LOC] loves [FC Porto Sul ORG].")], "repeats") == []


def test_two_members_of_a_list_speak_for_the_third(marked):
    document = marked("We saw [Porto LOC], [Braga LOC], and Faro yesterday.")
    assert favoured([document], "lists") == [("Faro", "B-LOC")]


def test_one_member_of_a_list_does_not(marked):
    assert favoured([marked("We saw [Porto LOC], Braga and Faro.")], "lists") == []


def test_a_long_phrase_ends_a_list(marked):
    document = marked("[Porto LOC], [Braga LOC] were hit by a great storm, Faro said.")
    assert favoured([document], "lists") == []


def test_separators_are_learned_from_names_that_share_a_label(marked):
    documents = [marked("[Ana PER] und [Rui PER] in [Faro LOC].")] * 3
    assert discourse.learn_separators(aligned(documents)) == (",", "und")


@given(st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=12), min_size=1), st.randoms())
def test_matching_is_leftmost_longest_within_each_document(documents, random):
    types = [word for document in documents for word in document]
    bounds = np.cumsum([0, *map(len, documents)])
    runs, entries, matches = [], [], []
    for first, end in pairwise(bounds.tolist()):
        lexicon = {}
        for start in sorted(random.choices(range(first, end), k=3)):
            stop = random.randint(start + 1, end)
            entries.append(lexicon.setdefault(tuple(types[start:stop]), len(set(entries))))
            runs.append((start, stop))
        at = first
        while at < end:
            stops = [s for s in range(at + 1, end + 1) if tuple(types[at:s]) in lexicon]
            matches += [[at, stop, lexicon[tuple(types[at:stop])]] for stop in stops[-1:]]
            at = max([at + 1, *stops])

    starts, ends = np.array(runs).T.copy()
    found = discourse._match(np.array(types, np.int32), bounds, 3, starts, ends)
    assert (found[0].tolist(), found[1].tolist()) == (entries, matches)


@given(st.lists(st.text(",,,xab", min_size=1, max_size=16), min_size=1, max_size=4))
def test_lists_are_found_as_a_plain_search_finds_them(sentences):
    """A comma separates, x is no name, and a and b are names with the labels 0 and 1."""
    text = "".join(sentences)
    bounds = np.cumsum([0, *map(len, sentences)])
    expected = set()
    for first, end in pairwise(bounds.tolist()):
        lists, gap = [], None
        for at in range(first + 1, end):
            if text[at] != ",":
                if gap == "":
                    lists[-1].append(at)
                gap = None if gap is None or (len(gap) >= 3 and text[at] == "x") else gap + text[at]
            elif gap is not None:
                gap = ""
            elif at < end - 1:
                lists.append([at - 1])
                gap = ""
        for members in lists:
            written = [text[member] for member in members]
            label = max("ab", key=written.count)
            if written.count(label) >= 2:
                expected |= {member for member in members if text[member] != label}

    labels = np.array(["ab".find(token) for token in text], np.int32)
    scores, changed = np.zeros((len(text), 5), np.int16), np.zeros(len(text), bool)
    discourse._coordinate(
        np.array(list(text)) == ",", bounds[:-1], bounds[1:], labels, scores, changed
    )
    assert set(np.flatnonzero(changed)) == expected
