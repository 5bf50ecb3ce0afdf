from hypothesis import given
from hypothesis import strategies as st

from freshner.lexicon.parts import heads_and_tails
from freshner.text.keys import KeyIndex
from freshner.text.vocabulary import Vocabulary


def parts(words, known):
    found = heads_and_tails(Vocabulary.of(words), KeyIndex.of(Vocabulary.of(known).keys))
    return [tuple([*known, None][at] for at in pair) for pair in zip(*found, strict=True)]


def test_the_tail_of_a_noun_is_a_noun():
    known = ["Berlin", "Ber", "besuch", "Besuch"]
    assert parts(["Berlinbesuch", "berlinbesuch", "Berlin"], known) == [
        ("Berlin", "Besuch"),
        (None, "besuch"),
        ("Ber", None),
    ]


@given(
    st.lists(st.text("aäÄ", min_size=1, max_size=7)),
    st.lists(st.text("aäAÄ", min_size=3, max_size=4), unique=True),
)
def test_the_parts_are_the_longest_that_trying_each_length_finds(words, known):
    def longest(candidates):
        return max(set(candidates) & set(known), key=len, default=None)

    def tail(word, length):
        first, rest = word[-length], word[1 - length :]
        return (first.upper() if word[0].isupper() else first) + rest

    assert parts(words, known) == [
        (longest(w[:n] for n in range(3, len(w))), longest(tail(w, n) for n in range(3, len(w))))
        for w in words
    ]
