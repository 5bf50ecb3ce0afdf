"""One way to go over a text of any size: in batches, on threads, in order.

Batches depend on the text alone, and results are joined in their order, so the outcome is the same
for any number of threads.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

from freshner.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Zero = TypeVar("Zero")


def thread_count(jobs: int | None) -> int:
    """None means every core that this process may use."""
    if jobs is None:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if jobs < 1:
        raise InputError(f"jobs must be 1 or more, not {jobs}. Leave it out to use every core.")
    return jobs


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For training. More threads would order its sums by the machine's cores, and so change the
    model. On a busy machine they also make it several times slower.
    """
    import scipy.linalg  # noqa: F401  # Only a library that is loaded can be limited.
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield


def map_in_order(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None
) -> Iterator[Result]:
    """Like `map`. It reads only as far ahead as keeps the threads busy."""
    threads = thread_count(jobs)
    _keep_freed_memory()
    if threads == 1:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _keep_freed_memory() -> None:
    """Once it has freed a block this large, glibc keeps smaller ones for the next batch.

    Otherwise it hands each batch's arrays back, and a fifth of the time goes on page faults.
    """
    np.empty(30 << 20, np.uint8)


def sum_in_pairs(
    results: Iterable[Result], add: Callable[[Result, Result], Result], zero: Zero
) -> Result | Zero:
    """Add sums of equally many results, as a binary counter carries.

    Adding each batch to one great total would copy the total once per batch.
    """
    partial: list[Result] = []
    for count, result in enumerate(results, 1):
        partial.append(result)
        for _ in range((count & -count).bit_length() - 1):
            partial[-2:] = [add(*partial[-2:])]
    if not partial:
        return zero
    total = partial.pop()
    while partial:
        total = add(partial.pop(), total)
    return total
