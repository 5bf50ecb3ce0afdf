"""Each case forks in a process of its own, while a thread there is held up inside the tagger."""

import subprocess
import sys

import pytest

SCRIPT = """
import os, signal, sys, threading, time
import freshner
from freshner.taggers.window.table import TypeTable, _Page
from freshner.taggers.window.tagger import WindowTagger
from numba.core.compiler_lock import global_compiler_lock

model, inside = freshner.load(sys.argv[1]), threading.Event()

def held_up(function):
    def wrapper(*arguments, **options):
        if not inside.is_set():
            inside.set()
            time.sleep(0.5)
        return function(*arguments, **options)
    return wrapper

def locked(function, lock=threading.Lock()):
    def wrapper(*arguments):
        with lock:
            return function(*arguments)
    return wrapper

work = lambda: model("Rain fell in Bodega.")
{setup}
threading.Thread(target=work).start()
assert inside.wait(90)
if (child := os.fork()) == 0:
    signal.alarm(90)
    names = next(model.pipe(["The road to Bodega is closed."], jobs=2)).spans
    os._exit([name.text for name in names] != ["Bodega"])
model("The parent goes on too.")
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""
SETUPS = {
    "the type table's lock": "_Page.reserve = held_up(_Page.reserve)",
    "a cached property": "TypeTable.__init__ = held_up(TypeTable.__init__)",
    "a lock of any tagger": "WindowTagger.decode = locked(held_up(WindowTagger.decode))",
    "the compiler": "work = global_compiler_lock(held_up(int))",
}


@pytest.mark.parametrize("place", SETUPS)
def test_a_child_can_tag_whatever_another_thread_was_doing(model_folder, place):
    script = SCRIPT.format(setup=SETUPS[place])
    done = subprocess.run([sys.executable, "-c", script, model_folder], capture_output=True)
    assert done.returncode == 0, done.stderr
