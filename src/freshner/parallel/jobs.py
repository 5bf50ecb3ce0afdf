"""How work travels to another process, and how its outcome travels back."""

import dataclasses
import logging
import pickle
import threading
from collections.abc import Callable
from typing import Any

import cloudpickle

from freshner.errors import FreshnerError


@dataclasses.dataclass
class Outcome:
    result: Any = None
    error: Exception | None = None
    warnings: list[tuple[str, str]] = dataclasses.field(default_factory=list)  # Kind and message.


class Job:
    """A function that a worker unpickles once, and that its threads then share."""

    _unpickling = threading.Lock()

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._pickled = cloudpickle.dumps(function)
        self._function: Callable[[Any], Any] | None = None

    def __call__(self, item: bytes) -> bytes:
        """From a pickled item to its pickled `Outcome`."""
        outcome, logger = Outcome(), logging.getLogger("freshner")
        logger.addHandler(listener := _Listener(outcome.warnings))
        try:
            outcome.result = self._unpickled()(pickle.loads(item))
        except (FreshnerError, OSError) as error:
            outcome.error = error
        finally:
            logger.removeHandler(listener)
        return bytes(cloudpickle.dumps(outcome))

    def _unpickled(self) -> Callable[[Any], Any]:
        with self._unpickling:
            if self._function is None:
                self._function, self._pickled = pickle.loads(self._pickled), b""
            return self._function


class _Listener(logging.Handler):
    """Keeps this thread's warnings, which the user would never see in a worker's log."""

    def __init__(self, warnings: list[tuple[str, str]]) -> None:
        super().__init__(logging.WARNING)
        self._warnings, self._thread = warnings, threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            kind = getattr(record, "kind", f"{record.name}:{record.lineno}")
            self._warnings.append((kind, record.getMessage()))
