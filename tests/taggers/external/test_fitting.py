import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner import Document, Span
from freshner.taggers.external.fitting import fitted, pieces


@given(st.text("ab .\n"), st.integers(1, 12))
def test_pieces_are_short_and_make_up_the_text(text, longest):
    cut = list(pieces(text, longest))
    assert "".join(piece for _, piece in cut) == text
    assert all(0 < len(piece) <= longest and text.startswith(piece, at) for at, piece in cut)


@pytest.mark.parametrize("title", ["Mr.", "Prof.", "Messrs.", "Проф.", "vs."])
@pytest.mark.parametrize("before", ["It was raining. ", "It was raining, "])
def test_a_cut_falls_after_a_sentence_or_clause_and_not_after_a_title(before, title):
    cut = pieces(f"{before}{title} Li came.", len(before + title) + 2)
    assert [piece for _, piece in cut] == [before, f"{title} Li came."]


@pytest.mark.parametrize(
    ("tokens", "offsets", "expected"),
    [
        (None, [(2, 9)], ["Porto"]),
        (None, [(2, 3)], []),
        ([(0, 2), (3, 8), (9, 14)], [(3, 6), (6, 8), (9, 11)], ["Porto", "Velho"]),
        ([(0, 2), (9, 14)], [(3, 8)], []),
    ],
)
def test_names_are_trimmed_and_widened_to_given_tokens(tokens, offsets, expected):
    spans = [Span(start, end, "LOC") for start, end in offsets]
    assert [s.text for s in fitted(Document("in Porto Velho", tokens=tokens), spans)] == expected
