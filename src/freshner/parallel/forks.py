"""Forking while another thread tags.

A child has only the thread that forked, so a lock that another thread held stays locked for ever.
A tagger holds several: its type table's, Numba's compiler's, and those of modules being imported.
So a fork waits until no other thread is inside a tagger, and none compiles.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from numba.core.compiler_lock import global_compiler_lock


class _Gate:
    def __init__(self) -> None:
        self.inside: set[int] = set()  # Threads.
        self.entry = threading.RLock()  # A fork holds it, so that the threads inside get fewer.
        self.exit = threading.Condition()


_gate = _Gate()


@contextmanager
def delaying_forks() -> Iterator[None]:
    """Other threads' forks wait for this block. It must not itself wait for a pool of threads."""
    if (thread := threading.get_ident()) in _gate.inside:
        yield
        return
    try:
        with _gate.entry:
            _gate.inside.add(thread)
        yield
    finally:
        with _gate.exit:
            _gate.inside.discard(thread)
            _gate.exit.notify_all()


def _before_fork() -> None:
    if threading.get_ident() not in _gate.inside:  # Else the others may be waiting for this one.
        _gate.entry.acquire()
        with _gate.exit:
            _gate.exit.wait_for(lambda: not _gate.inside)
    global_compiler_lock._lock.acquire()


def _after_fork() -> None:
    global_compiler_lock._lock.release()
    if threading.get_ident() not in _gate.inside:
        _gate.entry.release()


def _in_child() -> None:
    global _gate
    _after_fork()
    _gate = _Gate()
    if sys.version_info < (3, 12):  # Until then, each `cached_property` has a lock.
        for member in _cached_properties():
            member.lock = threading.RLock()  # type: ignore[attr-defined]


def _cached_properties() -> Iterator[object]:
    modules = [module for name, module in sys.modules.items() if name.startswith("freshner.")]
    classes = {
        kind for module in modules for kind in vars(module).values() if isinstance(kind, type)
    }
    members = (member for kind in classes for member in vars(kind).values())
    return (member for member in members if isinstance(member, cached_property))


if sys.platform != "win32":
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_in_child)
