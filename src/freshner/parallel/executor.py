"""What runs the passes over a text. The result is the same wherever they run."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

from freshner.extras import optional
from freshner.parallel.threads import Threads

Item = TypeVar("Item")
Result = TypeVar("Result")


class Executor(Protocol):
    @property
    def local(self) -> Threads:
        """For the work that stays in this process. `Threads` are their own."""

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Like `map`. It reads only as far ahead as keeps the workers busy."""


def executor_for(jobs: int | None, cluster: str | None = None) -> Executor:
    """Raises at once unless the cluster at that address is fit for work."""
    if cluster is None:
        return Threads(jobs)
    optional("distributed", "dask", "a cluster")
    from freshner.parallel.cluster import Cluster

    return Cluster(cluster, Threads(jobs))
