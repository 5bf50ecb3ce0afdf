"""`map` on a Dask cluster. Only this module knows Dask, and it is imported only for a cluster."""

import atexit
import logging
import pickle
import pkgutil
import re
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

import cloudpickle
import distributed

from freshner.errors import FreshnerError, InputError
from freshner.extras import pip_source
from freshner.parallel.jobs import Job
from freshner.parallel.threads import Threads
from freshner.version import __version__

logger = logging.getLogger(__name__)

Item = TypeVar("Item")
Result = TypeVar("Result")

SECONDS_TO_ANSWER = 5  # For the scheduler, and then for a first worker to join it.

_ADDRESS = re.compile(r"([a-z]+://)?[^\s/]+:\d{1,5}")
_AHEAD = 2  # Tasks for each thread of the cluster, so that none waits for its next.


class Cluster:
    """Each `map` has its own connection, so there is nothing to close."""

    def __init__(self, address: str, local: Threads) -> None:
        if not _ADDRESS.fullmatch(address):
            raise InputError(
                f"{address!r:.60} is not a cluster's address. Give the one that `dask scheduler` "
                "prints, such as tcp://10.0.0.1:8786."
            )
        self.address, self.local = address, local
        self._warned: set[str] = set()
        with self._connected():
            pass

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Each worker gets `function` once, even one that joins later."""
        name = f"freshner-{secrets.token_hex(8)}"

        def task(item: bytes) -> Any:  # Local, so that the scheduler need not import freshner.
            holder: Any = distributed.get_worker().plugins[name]
            return holder.job(item)

        def withdraw(client: Any) -> None:
            with suppress(Exception):  # The cluster may be gone, and that is reported.
                client.cancel(list(running))
                client.unregister_worker_plugin(name)

        running: deque[Any] = deque()
        with ExitStack() as stack:
            client = stack.enter_context(self._connected())
            stack.callback(withdraw, client)
            # Python closes an unfinished iterator only after Dask's thread is gone, and would hang.
            atexit.register(close := stack.close)
            stack.callback(atexit.unregister, close)
            with self._reporting():
                client.register_plugin(_Holder(Job(function)), name=name)
            for number, item in enumerate(items):
                with self._reporting():
                    running.append(client.submit(task, cloudpickle.dumps(item), key=(name, number)))
                    threads = sum(client.nthreads().values())
                while len(running) > _AHEAD * threads:
                    yield self._result(running.popleft())
            while running:
                yield self._result(running.popleft())

    def _result(self, future: Any) -> Any:
        with self._reporting():
            outcome = pickle.loads(future.result())
        for kind, warning in outcome.warnings:
            if warning not in self._warned:
                self._warned.add(warning)
                logger.warning("%s", warning, extra={"kind": kind})
        if outcome.error:
            raise outcome.error
        return outcome.result

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        with _quiet():
            try:
                client = distributed.Client(
                    self.address, timeout=SECONDS_TO_ANSWER, set_as_default=False
                )
            except Exception:  # Whatever answers at a wrong port may say anything.
                raise InputError(
                    "no Dask scheduler answers there. Start `dask scheduler`, and give the address "
                    "that it prints after `Scheduler at`.",
                    self.address,
                ) from None
            try:
                with self._reporting():
                    self._require_workers(client)
                yield client
            finally:
                with suppress(Exception):
                    client.close()

    def _require_workers(self, client: Any) -> None:
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_ANSWER)
        except TimeoutError:
            raise InputError(
                f"the cluster has no workers. Run: dask worker {self.address}"
            ) from None
        versions = client.run(pkgutil.resolve_name, "freshner:__version__", on_error="return")
        for worker, version in versions.items():
            if version != __version__ and not isinstance(version, OSError):  # That one has left.
                raise InputError(
                    f"the worker lacks freshner {__version__}. Install it there from the same "
                    f"source as here, and start the worker again: pip install {pip_source('dask')}",
                    worker,
                )

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except distributed.KilledWorker:
            raise self._failure(
                "lost each worker that took one piece of the work, perhaps for lack of memory. "
                "Give the workers a higher --memory-limit, or fewer --nthreads."
            ) from None
        except (OSError, CancelledError, distributed.client.ClosedClientError):
            raise self._failure("has stopped answering. Start it, and run this again.") from None

    def _failure(self, what: str) -> FreshnerError:
        return FreshnerError(f"the cluster at {self.address} {what}")


class _Holder(distributed.WorkerPlugin):
    """The scheduler hands a plugin to every worker, which a task's argument would not survive."""

    def __init__(self, job: Job) -> None:
        self.job = job


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs a traceback for each failure that we report in a line."""
    with ExitStack() as stack:
        for theirs in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(theirs.setLevel, theirs.level)
            theirs.setLevel(logging.CRITICAL + 1)
        yield
