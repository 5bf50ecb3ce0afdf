from hypothesis import given
from hypothesis import strategies as st

from freshner.taggers.transformer.windows import Layout

CLS, SEP = -1, -2


def sentence(lengths):
    """Piece 100 is the first of word 1, and 101 its second."""
    return [range(100 * n, 100 * n + size) for n, size in enumerate(lengths)]


@given(st.lists(st.integers(1, 50), max_size=60), st.integers(1, 40))
def test_each_word_is_tagged_once_on_its_first_piece_in_a_window_that_fits(lengths, room):
    windows = list(Layout([CLS], [SEP], room).windows(sentence(lengths)))
    tagged = [window.pieces[first] for window in windows for first in window.firsts]
    assert tagged == [100 * number for number in range(len(lengths))]
    assert all((w.pieces[0], w.pieces[-1]) == (CLS, SEP) for w in windows)
    assert all(len(window.pieces) <= room + 2 for window in windows)


def test_a_word_has_context_on_both_sides_where_its_sentence_is_cut():
    first, second = Layout([CLS], [SEP], 16).windows(sentence([1] * 20))
    assert first.pieces[first.firsts[-1] :] == [1300, 1400, 1500, SEP]
    assert second.pieces[: second.firsts[0] + 1] == [CLS, 1200, 1300, 1400]
