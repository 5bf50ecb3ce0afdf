"""Pipes that are read once, while their writer is still at work."""

import json
import os
import sys
import tempfile
import threading
from contextlib import suppress
from itertools import chain, islice

import pytest

from freshner import InputError, read
from freshner.io import limits
from freshner.io.bursts import bursts, read_once
from freshner.io.reading import replay


@pytest.fixture
def pipe(monkeypatch):
    """The writing end of standard input."""
    reading, writing = os.pipe()
    monkeypatch.setattr(sys, "stdin", os.fdopen(reading))
    with os.fdopen(writing, "wb", buffering=0) as end:
        yield end


@pytest.fixture
def pour(pipe, monkeypatch):
    """Writes blocks from a thread, and closes the pipe. Only its first 20 kB are kept."""
    monkeypatch.setattr(limits, "PIPE_OPENING_BYTES", 20_000)

    def write(blocks):
        with suppress(OSError, ValueError), pipe:
            pipe.writelines(blocks)

    return lambda blocks: threading.Thread(target=write, args=[blocks], daemon=True).start()


def lines(count, **fields):
    return (json.dumps({"text": str(n), **fields}).encode() + b"\n" for n in range(count))


def records(**options):
    return read("-", format="jsonl", **options)


def texts(documents):
    return [document.text for document in documents]


def test_a_burst_ends_at_a_pause_even_in_mid_record_or_after_one_left_out(pipe):
    parts = bursts(records(where={"desk": "tv"}))
    pipe.write(b'{"text": "a", "desk": "tv"}\n\n{"text": "b"}\n{"text": "c\xc3')
    assert texts(next(parts)) == ["a"]
    pipe.write(b'\xa9", "desk": "tv"}\n')
    assert texts(next(parts)) == ["cé"]
    pipe.close()
    assert list(parts) == []


def test_what_precedes_a_bad_record_comes_before_the_error(pipe):
    pipe.write(b'{"text": "a"}\nbroken\n')
    parts = bursts(records())
    assert texts(next(parts)) == ["a"]
    with pytest.raises(InputError, match="standard input, line 2"):
        next(parts)


@pytest.mark.parametrize(
    ("format", "blocks"),
    [
        ("jsonl", lambda: lines(30_000)),
        (None, lambda: (b"%d\n" % n for n in range(30_000))),
        ("csv", lambda: chain([b"text\n"], (b"%d\n" % n for n in range(30_000)))),
        ("conll", lambda: (b"%d\tO\n\n" % n for n in range(30_000))),
    ],
    ids=["jsonl", "text", "csv", "conll"],
)
def test_a_long_pipe_is_read_whole_without_a_copy_on_disk(pour, monkeypatch, format, blocks):
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    pour(blocks())
    assert texts(chain.from_iterable(bursts(read("-", format=format)))) == [
        *map(str, range(30_000))
    ]


def test_an_endless_pipe_is_read_only_a_little_ahead(pour):
    written = iter(range(10**9))
    pour(b'{"text": "%s"}\n' % (b"a" * 10_000) for _ in written)
    assert len(list(islice(chain.from_iterable(bursts(records())), 10))) == 10
    assert next(written) < 1_000


def test_a_look_ahead_takes_no_record_from_the_reading(pour):
    pour(lines(20_000, labels=[]))  # In search of labels that are not empty.
    assert len(list(read_once(records()))) == 20_000


def test_a_later_date_still_settles_the_order_of_day_and_month(pour):
    pour(chain(lines(1, date="03/04/1994"), lines(1, date="13/04/1994")))
    assert [str(each.date) for each in read_once(records())] == ["1994-04-03", "1994-04-13"]


def test_a_pipe_that_has_streamed_by_is_refused_and_not_read_in_part(pour):
    pour(lines(30_000))
    source = records()
    assert len(list(read_once(source))) == 30_000
    for again in (lambda: source), (lambda: read_once(source)):
        with pytest.raises(InputError, match="has been read"):
            list(again())


def test_bad_bytes_far_down_a_pipe_are_placed(pour):
    pour(chain(lines(30_000), [b'{"text": "\xe9"}\n']))
    with pytest.raises(InputError, match=r"line 30001: .*`encoding="):
        list(read_once(records()))


def test_text_that_ends_is_one_document(pour):
    pour([b"A title\n\n", b"The first\n", b"paragraph.\n"])
    assert texts(read_once(read("-"))) == ["A title\n\nThe first\nparagraph.\n"]


def test_text_that_goes_on_is_a_document_to_a_line_wherever_it_pauses(pipe, monkeypatch):
    monkeypatch.setattr(replay, "_FEED_SECONDS", 0.01)
    documents = iter(read_once(read("-")))
    pipe.write(b"One\r\n\nTw")
    assert next(documents).text == "One"
    pipe.write(b"o\nThree")
    pipe.close()
    assert texts(documents) == ["Two", "Three"]


def test_a_named_pipe_streams_too(tmp_path):
    os.mkfifo(path := tmp_path / "feed")
    with os.fdopen(os.open(path, os.O_RDWR), "wb", buffering=0) as end:
        end.write(b'{"text": "a"}\n')
        assert texts(next(bursts(read(path)))) == ["a"]


def test_the_copy_for_several_passes_is_private(pour, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    pour(lines(5_000))
    source = records()
    assert len(list(source)) == len(list(source)) == len(list(read_once(source))) == 5_000
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600]


def test_a_format_that_seeks_is_copied_even_for_one_pass(pour, tmp_path):
    pandas = pytest.importorskip("pandas")
    pour([pandas.DataFrame({"text": ["a"]}).to_parquet()])
    assert texts(read_once(read("-", format="parquet"))) == ["a"]
