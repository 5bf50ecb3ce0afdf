"""The map-reduce over a text, on threads or on a cluster.

A text is cut into shards, and a shard into batches. Batches are summed within their shard, and
then the shards are summed. None of that depends on where it runs, and so neither does the result.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

from freshner.batches import batches
from freshner.document import Document
from freshner.extras import optional
from freshner.parallel.threads import map_in_order, sum_in_pairs

if TYPE_CHECKING:
    from freshner.parallel.cluster import Cluster

Item = TypeVar("Item")
Result = TypeVar("Result")

Text = Iterable[Document]
Number = tuple[int, int]  # A batch's in its shard, and that shard's.


@runtime_checkable
class Files(Protocol):
    """A text in files, such as `formats.Source`."""

    @property
    def is_shared(self) -> bool:
        """Whether another process could read it."""

    def shards(self) -> Sequence[Text]: ...


@dataclass(frozen=True)
class Spread:
    """A text whose passes run on a cluster."""

    text: Text
    cluster: "Cluster"

    def __iter__(self) -> Iterator[Document]:
        return iter(self.text)


def cluster_at(address: str) -> "Cluster":
    """Raises at once unless the cluster is fit for work."""
    optional("distributed", "dask", "a cluster")
    from freshner.parallel.cluster import Cluster

    return Cluster(address)


def spread(text: Text, address: str | None) -> Text:
    """The same text. If there is an address, every pass over it will run on that cluster."""
    if address is None:
        return text
    cluster = cluster_at(address)
    return Spread(text, cluster) if text else text


def shards_of(text: Text) -> Sequence[Text]:
    text = text.text if isinstance(text, Spread) else text
    return text.shards() if isinstance(text, Files) else [text]


def cluster_that_reads(text: Text) -> "Cluster | None":
    """The text's cluster, if its workers can read the shards for themselves."""
    if isinstance(text, Spread) and isinstance(text.text, Files) and text.text.is_shared:
        return text.cluster
    return None


def map_for(
    text: object, function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None
) -> Iterator[Result]:
    """`map_in_order`, or the same on the text's cluster."""
    if isinstance(text, Spread):
        return text.cluster.map(function, items)
    return map_in_order(function, items, jobs)


def map_batches(
    function: Callable[[list[Document], Number], Result],
    text: Text,
    jobs: int | None,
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
    for _, own in groupby(map_for(text, apply, numbered, jobs), lambda result: result[0]):
        yield (result for _, result in own)


def sum_over(
    text: Text,
    count: Callable[[list[Document], Number], Result],
    add: Callable[[Result, Result], Result],
    zero: Result,
    jobs: int | None,
    done: Callable[[Result], None] = lambda _: None,
) -> Result:
    """`count` each batch, and `add` the counts up. `done` is shown each part once, for progress."""

    def shown(results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            done(result)
            yield result

    if cluster := cluster_that_reads(text):
        found = cluster.map(partial(_sum_of_shard, count, add), enumerate(shards_of(text)))
        sums: Iterable[Result] = shown(own for own in found if own is not None)
    else:
        sums = (sum_in_pairs(shown(own), add, zero) for own in map_batches(count, text, jobs))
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
