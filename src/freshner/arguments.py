"""Checks of the numbers and strings that callers give, as Typer makes them for the commands."""

import functools
import inspect
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, TypeVar, cast

from freshner.errors import InputError

LARGEST_SEED = 2**32 - 1  # scikit-learn's.

Function = TypeVar("Function", bound=Callable[..., Any])

# For each annotation: what may stand for it, such as a NumPy number, and what a message calls it.
_KINDS = {int: (Integral, "a whole number"), float: (Real, "a number"), str: (str, "a string")}


def checked(function: Function) -> Function:
    """The same function, which refuses a wrong number or string before any work is done."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def wrapper(*positional: Any, **named: Any) -> Any:
        try:
            call = signature.bind(*positional, **named)
        except TypeError as error:
            raise TypeError(f"{function.__name__}() {error}") from None
        for name, value in call.arguments.items():
            call.arguments[name] = _plain(signature.parameters[name], value)
        seed = call.arguments.get("seed")
        if seed is not None and not 0 <= seed <= LARGEST_SEED:
            raise InputError(f"seed must be from 0 to {LARGEST_SEED}, not {seed}.")
        return function(*call.args, **call.kwargs)

    return cast(Function, wrapper)


def _plain(parameter: inspect.Parameter, value: Any) -> Any:
    """A number comes back as Python's own, since it may go into JSON."""
    for kind, (accepted, noun) in _KINDS.items():
        if parameter.annotation is kind or (
            parameter.annotation == kind | None and value is not None
        ):
            if not isinstance(value, accepted):
                raise InputError(f"{parameter.name} must be {noun}, not {value!r:.60}.")
            return value if kind is str else kind(value)
    return value
