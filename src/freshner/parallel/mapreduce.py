"""The map-reduce over a text, on threads or on a cluster.

A text is cut into shards, and a shard into batches. Batches are summed within their shard, and
then the shards are summed. None of that depends on where it runs, and so neither does the result.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Protocol, TypeVar, runtime_checkable

from freshner.batches import batches
from freshner.document import Document
from freshner.parallel.executor import Executor

Result = TypeVar("Result")
Zero = TypeVar("Zero")

Text = Iterable[Document]
Number = tuple[int, int]  # A batch's in its shard, and that shard's.


@runtime_checkable
class Files(Protocol):
    """A text in files, such as `io.Source`."""

    @property
    def is_shared(self) -> bool:
        """Whether another process could read it."""

    def shards(self) -> Sequence[Text]: ...


def shards_of(text: Text) -> Sequence[Text]:
    return text.shards() if isinstance(text, Files) else [text]


def workers_read(text: Text, executor: Executor) -> bool:
    """Whether the work runs in other processes, which can read the shards for themselves."""
    return executor is not executor.local and isinstance(text, Files) and text.is_shared


def map_batches(
    function: Callable[[list[Document], Number], Result],
    text: Text,
    executor: Executor,
    cut: Callable[[Text], Iterable[list[Document]]] = batches,
) -> Iterator[Iterator[Result]]:
    """The results of each shard that has documents. The text is read by this process."""

    def apply(item: tuple[list[Document], Number]) -> tuple[int, Result]:
        return item[1][1], function(*item)

    numbered = (
        (batch, (number, shard))
        for shard, documents in enumerate(shards_of(text))
        for number, batch in enumerate(cut(documents))
    )
    for _, shard_results in groupby(executor.map(apply, numbered), lambda result: result[0]):
        yield (result for _, result in shard_results)


def sum_over(
    text: Text,
    count: Callable[[list[Document], Number], Result],
    add: Callable[[Result, Result], Result],
    zero: Result,
    executor: Executor,
    done: Callable[[Result], None] = lambda _: None,
) -> Result:
    """`count` each batch, and `add` the counts up. `done` is shown each part once, for progress."""

    def shown(results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            done(result)
            yield result

    if workers_read(text, executor):
        found = executor.map(partial(_sum_of_shard, count, add), enumerate(shards_of(text)))
        sums: Iterable[Result] = shown(
            partial_sum for partial_sum in found if partial_sum is not None
        )
    else:
        sums = (
            sum_in_pairs(shown(shard_sums), add, zero)
            for shard_sums in map_batches(count, text, executor)
        )
    total = sum_in_pairs(sums, add, zero)
    if total is zero:
        require_documents(text)
    return total


def require_documents(text: Text) -> None:
    """For when no shard had any. A shard may be empty, but files as a whole say why they are."""
    next(iter(text), None)


def _sum_of_shard(
    count: Callable[[list[Document], Number], Result],
    add: Callable[[Result, Result], Result],
    shard: tuple[int, Text],
) -> Result | None:
    counts = (count(batch, (number, shard[0])) for number, batch in enumerate(batches(shard[1])))
    return sum_in_pairs(counts, add, None)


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
