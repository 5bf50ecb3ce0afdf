"""What the taggers of other libraries share."""

import os
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from freshner.batches import SLOW_BATCH_CHARACTERS
from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.taggers.explanation import Explanation
from freshner.taggers.protocol import Findings, MethodState, Tagger


@dataclass(frozen=True, eq=False)
class ExternalTagger(Tagger):
    name: str  # Or path, without the library's prefix.

    @classmethod
    @abstractmethod
    def load(cls, name: str) -> Self: ...

    @abstractmethod
    def names_in(self, documents: Sequence[Document]) -> list[list[Span]]: ...

    @property
    def batch_characters(self) -> int:
        return SLOW_BATCH_CHARACTERS

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        return Findings(self.tokenizer(documents), self.names_in(documents))

    def explain(self, name: str, state: MethodState) -> Explanation:
        raise InputError(
            "is another library's model, which can only tag. Give a folder that `train` wrote.",
            self.name,
        )

    def stamp(self) -> list[tuple[str, int]]:
        files = sorted(Path(os.path.expanduser(self.name)).rglob("*"))  # noqa: PTH111
        return [(file.name, file.stat().st_mtime_ns) for file in files if file.is_file()]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads it for itself."""
        return type(self).load, (self.name,)
