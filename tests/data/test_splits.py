from hypothesis import given
from hypothesis import strategies as st

from freshner.data.splits import excerpt, folds


def names(documents):
    return sorted(span.text for document in documents for span in document.spans)


@given(st.integers(1, 30), st.integers(0, 9))
def test_every_name_is_on_exactly_one_side_of_each_fold(news, count, seed):
    for kept, held in folds(news(count), seed):
        assert names(kept + held) == names(news(count))


def test_a_small_text_is_measured_on_whole_and_copies_stay_together(news):
    drawn = folds(news(20) * 2, seed=0)
    assert [(len(kept), len(held)) for kept, held in drawn] == [(32, 8)] * 5
    assert names(d for _, held in drawn for d in held) == names(news(20) * 2)
    for kept, held in drawn:
        assert {d.text for d in kept}.isdisjoint(d.text for d in held)


def test_a_large_text_gives_up_only_three_thousand_names(marked):
    documents = [marked(f"{number}: " + "[Ana PER] left. " * 100) for number in range(200)]
    ((_, held),) = folds(documents, seed=0)
    assert len(names(held)) == 3000


def test_one_long_document_is_cut_between_sentences(marked):
    kept, (held,) = folds([marked("[Ana PER] left. " * 10)], seed=0)[1]
    assert [d.text for d in (*kept, held)] == ["Ana left. " * count for count in (2, 6, 2)]


def test_a_name_that_a_cut_runs_through_is_ignored(marked):
    part = excerpt(marked("[Ana Lima PER] saw [Porto LOC]"), 4, 18)
    assert (part.text, names([part]), part.ignore) == ("Lima saw Porto", ["Porto"], [(0, 4)])
