"""How a result shows itself in a notebook, although the reports lie in a layer above it."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    _render: ClassVar[Callable[["Displayed"], str]]  # `freshner/__init__.py` sets it.

    def _repr_html_(self) -> str:
        return self._render()
