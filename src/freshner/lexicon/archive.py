"""Unlabeled text that is too large to hold, and is gone over several times."""

import operator
from collections.abc import Callable, Iterable
from typing import TypeVar

from freshner import progress
from freshner.document import Document
from freshner.parallel.executor import Executor
from freshner.parallel.mapreduce import Number, sum_over
from freshner.text.corpus import Corpus
from freshner.text.coverage import Coverage
from freshner.text.tokenizer import Tokenizer

Result = TypeVar("Result")


class Archive:
    def __init__(self, documents: Iterable[Document], tokenizer: Tokenizer, executor: Executor):
        """`documents` must give the same documents each time."""
        self._documents = documents
        self._tokenizer = tokenizer
        self._executor = executor
        self._coverage: Coverage | None = None  # Any pass measures it.

    @property
    def coverage(self) -> Coverage:
        if self._coverage is None:
            self.sum("Reading the text", len, operator.add, 0)
        return self._coverage or Coverage()

    def sum(
        self,
        title: str,
        count: Callable[[Corpus], Result],
        add: Callable[[Result, Result], Result],
        zero: Result,
    ) -> Result:
        """The map-reduce: `count` each batch, and `add` the counts up."""
        if not self._documents:
            return zero
        tokenizer = self._tokenizer  # A worker gets `measure`, which must not bring the documents.

        def measure(batch: list[Document], _: Number) -> tuple[Result, Coverage]:
            corpus = tokenizer(batch)
            return count(corpus), Coverage.of(batch, len(corpus))

        tokens = self._coverage.tokens if self._coverage else None
        with progress.step(title, tokens, "tokens") as advance:
            total, self._coverage = sum_over(
                self._documents,
                measure,
                lambda a, b: (add(a[0], b[0]), a[1] + b[1]),
                (zero, Coverage()),
                self._executor,
                lambda part: advance(part[1].tokens),
            )
        return total
