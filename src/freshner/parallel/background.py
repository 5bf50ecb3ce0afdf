"""An object in a process of its own, so that its work never holds this one's interpreter lock.

Unlike `multiprocessing`, it neither forks nor runs the caller's script again, and the process ends
with its parent even after `kill -9`.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from freshner.errors import FreshnerError, InputError

Held = TypeVar("Held")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

# Imports and labelled text make many objects and hardly any garbage, so it is collected seldom.
_START = """import gc, sys
gc.set_threshold(100_000)
sys.path[:] = sys.argv[1:]
import {0}, {1}
{0}.work()"""


class Background(Generic[Held]):
    """For one thread at a time. Arguments, results and errors travel as pickles."""

    def __init__(self, kind: type[Held]) -> None:
        """Returns at once. The process imports `kind` meanwhile."""
        self._kind = kind
        start = _START.format(__name__, kind.__module__)
        self._process = subprocess.Popen(
            [sys.executable, "-c", start, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the parent.
        )

    def create(self, *arguments: object) -> None:
        self._ask(self._kind, arguments, {})

    def call(
        self,
        method: Callable[Concatenate[Held, Arguments], Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result:
        """`method` is any function of the object that can be imported."""
        result: Result = self._ask(method, arguments, named)
        return result

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def _ask(self, *call: object) -> Any:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests
        assert answers
        request = pickle.dumps(call)
        try:
            pickle.dump(request, requests)
            requests.flush()
            result, error = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise FreshnerError(
                "the background process ended, perhaps for lack of memory. Run the command again."
            ) from None
        if error:
            raise error
        return result


def work() -> None:
    """The other side. The first request makes the object."""
    answers, requests = os.fdopen(os.dup(1), "wb"), SimpleQueue[bytes]()
    os.dup2(2, 1)  # What a library prints must not get among the answers.

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    held: list[object] = []
    while True:
        try:
            function, arguments, named = pickle.loads(requests.get())
            result = function(*held, *arguments, **named)
            held, result = (held, result) if held else ([result], None)
            answer = pickle.dumps((result, None))
        except Exception as error:
            answer = pickle.dumps((None, _portable(error)))
        with suppress(BrokenPipeError):
            answers.write(answer)
            answers.flush()


def _portable(error: Exception) -> Exception:
    """Not every exception can be unpickled."""
    if isinstance(error, OSError | MemoryError):
        return error
    if isinstance(error, FreshnerError):
        return (InputError if isinstance(error, InputError) else FreshnerError)(str(error))
    traceback.print_exception(error)
    return FreshnerError(f"{type(error).__name__}: {error}")
