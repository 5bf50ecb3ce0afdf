"""Work on threads. Results come in order, so the outcome is the same for any number of them."""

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


class Threads:
    def __init__(self, jobs: int | None = None) -> None:
        self.jobs = thread_count(jobs)

    @property
    def local(self) -> "Threads":
        return self

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        return map_in_order(function, items, self.jobs)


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
