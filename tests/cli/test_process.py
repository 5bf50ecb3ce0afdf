"""Real processes that are stopped, or that run out of room or of readers."""

import json
import os
import resource
import select
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import freshner


@pytest.fixture
def waiting(start, here, tmp_path_factory):
    """Starts a command that has begun its output and is reading its input, which has not ended."""

    def waiting(line, **arguments):
        temporary = tmp_path_factory.mktemp("temporary")
        process = start(line, {"TMPDIR": str(temporary)}, stdin=subprocess.PIPE, **arguments)
        process.stdin.write(b"rain " * 100_000)  # More than a pipe holds, so it must be reading.
        process.stdin.flush()
        assert list(here.rglob("*.part"))
        return process, temporary

    return waiting


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("convert - -o gold.jsonl", signal.SIGINT),
        ("convert - -o gold.jsonl", signal.SIGTERM),
        ("convert - -o gold.jsonl", signal.SIGHUP),
        ("tag model gold.jsonl - -o out/", signal.SIGINT),
    ],
)
def test_a_stopped_run_leaves_no_trace(waiting, here, contents, line, number):
    before = contents(here)
    process, temporary = waiting(line, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    process.send_signal(number)
    assert process.communicate() == (b"", b"")
    assert process.returncode == -number
    assert contents(here) == before
    assert contents(temporary) == {}


def test_a_run_under_nohup_outlives_its_terminal(waiting, here):
    process, _ = waiting(
        "convert - -o out.jsonl", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    )
    process.send_signal(signal.SIGHUP)
    process.communicate()
    assert [len(document.text) for document in freshner.read("out.jsonl")] == [500_000]


def test_a_hard_kill_leaves_the_old_output_and_only_a_temporary_file(waiting, here, contents):
    before = contents(here)
    process, _ = waiting("convert - -o gold.jsonl")
    process.kill()
    process.wait()
    assert {k: v for k, v in contents(here).items() if not k.endswith(".part")} == before


def test_a_signal_that_lands_in_a_destructor_still_stops_the_run():
    script = """
import signal, time
from freshner.cli.process import stopping_cleanly

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

with stopping_cleanly():
    Doomed()
    time.sleep(20)
    print("went on", flush=True)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (-signal.SIGTERM, b"", b"")


@pytest.mark.parametrize(
    "line",
    [
        "convert gold.jsonl -o note.txt --to jsonl --force",
        "tag model gold.jsonl -o out/",
        "train gold.jsonl -o model --force --method lookup",
    ],
)
def test_a_write_that_finds_no_room_leaves_what_was_there(run, here, contents, line):
    freshner.train("gold.jsonl", method="lookup", jobs=1)  # Numba's cache needs room too.
    before, limits = contents(here), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, limits[1]))
    try:
        outcome = run(line)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert outcome.status == 1
    assert "Make room" in outcome.err
    assert contents(here) == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["convert note.txt -o -", "convert gold.jsonl -o -", "--version"])
def test_a_full_standard_output_gives_one_message(start, line):
    with Path("/dev/full").open("wb") as full:
        process = start(line, stdout=full)
    (message,) = process.communicate()[1].splitlines()
    assert b"No space left" in message
    assert process.returncode == 1


@pytest.mark.parametrize("line", ["convert note.txt -o -", "tag model gold.jsonl", "info model"])
def test_a_closed_pipe_ends_the_run_in_silence(start, line):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(f"-q {line}", stdout=writer)
    os.close(writer)
    assert process.communicate()[1] == b""
    assert process.returncode == 1


def test_a_closed_standard_input_is_an_empty_one(start):
    process = start("convert - -o out.jsonl", preexec_fn=lambda: os.close(0))
    assert process.communicate()[1] == b"Error: standard input: is empty.\n"


def test_standard_output_may_not_feed_an_input(start, here):
    before = (here / "gold.jsonl").read_bytes()
    with (here / "gold.jsonl").open("ab") as file:
        process = start("convert gold.jsonl -o -", stdout=file)
    assert b"one of the input files" in process.communicate()[1]
    assert (here / "gold.jsonl").read_bytes() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_an_error_ends_the_progress_bar_before_it_is_told(on_terminal):
    shown = on_terminal("tag model gold.jsonl -o /dev/full")
    assert 0 <= shown.index("\x1b[?25l") < shown.index("\x1b[?25h") < shown.index("Error")


@pytest.mark.parametrize(
    ("line", "record"),
    [
        ("tag model - --jobs 1", '{{"text": "{}"}}'),
        ("tag model /dev/stdin --jobs 3", "{}"),
        ("convert - -o -", '{{"text": "{}"}}'),
    ],
)
def test_a_record_is_answered_while_its_pipe_stays_open(start, line, record):
    process = start(f"-q {line}", {"TMPDIR": str(Path.cwd())}, stdin=subprocess.PIPE, bufsize=0)
    for text in "Rain fell in Bodega.", "The road to Bodega is closed.":
        process.stdin.write(record.format(text).encode() + b"\n")
        assert select.select([process.stdout], [], [], 120)[0]
        assert json.loads(process.stdout.readline())["text"] == text
    assert not list(Path().glob("freshner-*"))
    process.stdout.close()  # As `head` does.
    with suppress(BrokenPipeError):
        while process.poll() is None:
            process.stdin.write(record.format("Nobody reads this.").encode() + b"\n")
    assert (process.wait(), process.stderr.read()) == (1, b"")
