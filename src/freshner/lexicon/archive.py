"""Unlabeled text that is too large to hold, and is gone over several times."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from freshner import progress
from freshner.document import Document
from freshner.parallel.mapreduce import Number, sum_over
from freshner.text.corpus import Corpus
from freshner.text.coverage import Coverage
from freshner.text.tokenizer import Tokenizer

Result = TypeVar("Result")


class Archive:
    def __init__(self, documents: Iterable[Document], tokenizer: Tokenizer, jobs: int | None):
        """`documents` must give the same documents each time. They may be `spread`."""
        self._documents = documents
        self._tokenizer = tokenizer
        self._jobs = jobs
        self.coverage = Coverage()  # Known after the first pass.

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

        with progress.step(title, self.coverage.tokens or None, "tokens") as advance:
            total, self.coverage = sum_over(
                self._documents,
                measure,
                lambda a, b: (add(a[0], b[0]), a[1] + b[1]),
                (zero, Coverage()),
                self._jobs,
                lambda part: advance(part[1].tokens),
            )
        return total
