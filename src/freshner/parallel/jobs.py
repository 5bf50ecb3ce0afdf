"""How work travels to another process, and how its outcome travels back."""

import dataclasses
import io
import logging
import pickle
import threading
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

import cloudpickle

from freshner.errors import FreshnerError


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Leaves behind what a dataclass has cached, such as a tagger's table and its lock."""

    def reducer_override(self, value: Any) -> Any:
        if cached := _cached_in(type(value)):  # type: ignore[arg-type]
            state = {name: own for name, own in vars(value).items() if name not in cached}
            return object.__new__, (type(value),), state
        return super().reducer_override(value)


@cache
def _cached_in(kind: type) -> set[str]:
    if not dataclasses.is_dataclass(kind):
        return set()
    return {name for name, member in vars(kind).items() if isinstance(member, cached_property)}


def packed(value: object) -> bytes:
    with io.BytesIO() as parcel:
        _Packer(parcel).dump(value)
        return parcel.getvalue()


def unpacked(parcel: bytes) -> Any:
    return pickle.loads(parcel)


@dataclasses.dataclass
class Outcome:
    result: Any = None
    error: Exception | None = None
    warnings: list[tuple[str, str]] = dataclasses.field(default_factory=list)  # Kind and message.


class Job:
    """A function that a worker unpacks once, and that its threads then share."""

    _unpacking = threading.Lock()

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._parcel = packed(function)
        self._function: Callable[[Any], Any] | None = None

    def __call__(self, item: bytes) -> bytes:
        """From a packed item to its packed `Outcome`."""
        outcome, logger = Outcome(), logging.getLogger("freshner")
        logger.addHandler(listener := _Listener(outcome.warnings))
        try:
            outcome.result = self._unpacked()(unpacked(item))
        except (FreshnerError, OSError) as error:
            outcome.error = error
        finally:
            logger.removeHandler(listener)
        return packed(outcome)

    def _unpacked(self) -> Callable[[Any], Any]:
        with self._unpacking:
            if self._function is None:
                self._function, self._parcel = unpacked(self._parcel), b""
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
