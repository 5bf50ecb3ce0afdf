"""Named-entity taggers that train on a CPU, tag at compiled speed and show how they age."""

import importlib
from typing import TYPE_CHECKING, Any

from freshner.version import __version__

if TYPE_CHECKING:
    from freshner.document import Document, Span
    from freshner.errors import FreshnerError, GateError, InputError
    from freshner.io import read
    from freshner.model.model import Model, info, load
    from freshner.workflows.check import check
    from freshner.workflows.compare import compare
    from freshner.workflows.convert import convert
    from freshner.workflows.demo import demo
    from freshner.workflows.diff import diff
    from freshner.workflows.evaluate import evaluate, score
    from freshner.workflows.names import names
    from freshner.workflows.refresh import refresh
    from freshner.workflows.study import study
    from freshner.workflows.suggest import suggest
    from freshner.workflows.tag import tag
    from freshner.workflows.train import train

__all__ = [
    "Document",
    "FreshnerError",
    "GateError",
    "InputError",
    "Model",
    "Span",
    "__version__",
    "check",
    "compare",
    "convert",
    "demo",
    "diff",
    "evaluate",
    "info",
    "load",
    "names",
    "read",
    "refresh",
    "score",
    "study",
    "suggest",
    "tag",
    "train",
]

# Each name is imported on first use, so that reading a file does not wait for Numba.
_HOMES = {
    "document": ("Document", "Span"),
    "errors": ("FreshnerError", "GateError", "InputError"),
    "formats": ("read",),
    "model.model": ("Model", "info", "load"),
    "workflows.check": ("check",),
    "workflows.compare": ("compare",),
    "workflows.convert": ("convert",),
    "workflows.demo": ("demo",),
    "workflows.diff": ("diff",),
    "workflows.evaluate": ("evaluate", "score"),
    "workflows.names": ("names",),
    "workflows.refresh": ("refresh",),
    "workflows.study": ("study",),
    "workflows.suggest": ("suggest",),
    "workflows.tag": ("tag",),
    "workflows.train": ("train",),
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # Or a type checker would accept any name at all.

    def __getattr__(name: str) -> Any:
        from freshner.arguments import checked

        home = next((home for home, names in _HOMES.items() if name in names), None)
        if home is None:
            raise AttributeError(f"module 'freshner' has no attribute {name!r}")
        found = getattr(importlib.import_module(f"freshner.{home}"), name)
        if not isinstance(found, type):
            found = checked(found)
            found.__module__ = __name__  # Where pickle will look for it.
        return globals().setdefault(name, found)
