import itertools
import operator
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from freshner import Document, InputError
from freshner.batches import batches
from freshner.parallel.mapreduce import sum_in_pairs
from freshner.parallel.threads import map_in_order


def test_a_batch_closes_when_it_has_enough_text_or_enough_documents(monkeypatch):
    monkeypatch.setattr("freshner.batches.BATCH_CHARACTERS", 10)
    monkeypatch.setattr("freshner.batches.BATCH_DOCUMENTS", 3)
    documents = [Document("x" * size) for size in (4, 6, 99, 0, 0, 0, 1)]
    sizes = [[len(document.text) for document in batch] for batch in batches(documents)]
    assert sizes == [[4, 6], [99], [0, 0, 0], [1]]


def test_results_keep_their_order_when_a_later_one_is_done_first():
    second_done = threading.Event()

    def work(number):
        if number == 0:
            assert second_done.wait(30)
        second_done.set()
        return number

    assert list(map_in_order(work, range(9), jobs=2)) == list(range(9))


@pytest.mark.parametrize("jobs", [1, 3])
def test_an_endless_input_is_read_only_a_little_ahead(jobs):
    numbers = itertools.count()
    assert next(map_in_order(str, numbers, jobs)) == "0"
    assert next(numbers) <= jobs + 1


@pytest.mark.parametrize("jobs", [1, 3])
def test_an_error_in_the_work_reaches_the_caller(jobs):
    with pytest.raises(ZeroDivisionError):
        list(map_in_order(lambda number: 1 / number, [2, 1, 0, 3], jobs))


def test_no_threads_at_all_is_refused():
    with pytest.raises(InputError, match="1 or more"):
        list(map_in_order(str, [1], jobs=0))


@given(st.lists(st.text(max_size=2), max_size=40))
def test_summing_in_pairs_keeps_every_term_and_their_order(terms):
    assert sum_in_pairs(terms, operator.add, "") == "".join(terms)
