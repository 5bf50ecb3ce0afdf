"""A call of a tagger has a fixed cost of several articles, so requests share calls."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import chain, islice

from freshner.document import Document

_LINGER = 0.003  # Seconds to wait for the clients that were there a moment ago.
_TURNS = 3  # Of the event loop, in which a request gets from its socket to its route.
_QUICK = 200_000  # Characters. So few are tagged sooner than a thread hands them back and forth.

_Outcome = list[Document] | Exception


class Batcher:
    """A lone client never waits. Several wait for one another, but only for a moment."""

    def __init__(
        self, tag: Callable[[list[Document]], list[Document]], is_fast: Callable[[], bool]
    ) -> None:
        """A tagger that is not fast never holds up the other routes."""
        self._tag, self._is_fast = tag, is_fast
        self._waiting: list[tuple[Sequence[Document], asyncio.Future[_Outcome]]] = []
        self._expected = 1  # Requests.
        self._begun, self._full = asyncio.Event(), asyncio.Event()

    async def __call__(self, documents: Sequence[Document]) -> list[Document]:
        self._waiting.append((documents, answer := asyncio.Future[_Outcome]()))
        self._begun.set()
        if len(self._waiting) >= self._expected:
            self._full.set()
        if isinstance(outcome := await answer, Exception):
            raise outcome
        return outcome

    async def run(self) -> None:
        while True:
            await self._begun.wait()
            timer = asyncio.get_running_loop().call_later(_LINGER, self._full.set)
            await self._full.wait()
            timer.cancel()
            batch, self._waiting = self._waiting, []
            self._begun.clear()
            outcomes = await self._outcomes([documents for documents, _ in batch])
            for _ in range(_TURNS):  # Those that came in meanwhile are from other clients.
                await asyncio.sleep(0)
            self._expected = len(batch) + len(self._waiting)
            self._full.clear()
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if not answer.done():
                    answer.set_result(outcome)

    async def _outcomes(self, requests: Sequence[Sequence[Document]]) -> list[_Outcome]:
        """An error goes to the request that caused it, and to no other."""
        documents = list(chain(*requests))
        try:
            if self._is_fast() and sum(len(document.text) for document in documents) <= _QUICK:
                found = iter(self._tag(documents))
            else:
                found = iter(await asyncio.to_thread(self._tag, documents))
        except Exception as error:
            if len(requests) == 1:
                return [error]
            return [(await self._outcomes([request]))[0] for request in requests]
        return [list(islice(found, len(request))) for request in requests]
