import gzip
import shutil
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import fsspec
import pytest

import freshner
from freshner import InputError

FILES = {
    "1994-05-17.txt": b"Rain fell.",
    "b/note.txt": b"Ana left.",
    "b/note.ann": b"T1\tPER 0 3\tAna\n",
    "b/.hidden.txt": b"No.",
    "c.jsonl.gz": gzip.compress(b'{"text": "One"}\n{"text": "Two"}\n'),
}


@pytest.fixture
def store():
    system = fsspec.filesystem("memory")
    system.pipe({f"/news/{name}": content for name, content in FILES.items()})
    yield system
    system.rm("/news", recursive=True)


def test_a_folder_at_a_url_reads_as_it_does_on_disk(store, tmp_path):
    store.get("/news", str(tmp_path / "news"), recursive=True)
    documents = list(freshner.read("memory://news"))
    assert [document.text for document in documents] == ["Rain fell.", "Ana left.", "One", "Two"]
    assert documents == list(freshner.read(tmp_path / "news"))


def test_no_copy_is_left_on_disk(store, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    source = freshner.read("memory://news")
    assert (len(list(source)), list(tmp_path.iterdir())) == (4, [])


def test_a_rerun_tags_a_file_that_changed_at_its_url(store, model, tmp_path, caplog):
    caplog.set_level("INFO", "freshner")
    freshner.tag(model, "memory://news").write(tmp_path)
    store.pipe("/news/1994-05-17.txt", b"Snow fell.")
    freshner.tag(model, "memory://news").write(tmp_path)
    assert "Skipping 2 of 3 files" in caplog.text
    assert "Snow" in (tmp_path / "1994-05-17.jsonl").read_text()


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("memory://nothing", "memory://nothing: there is no such file"),
        ("memory://me:secret@nothing?key=secret", "^memory://nothing: there is no such file"),
        ("unheardof://news", "Check the address"),
    ],
)
def test_a_bad_url_is_named_without_its_secrets(url, message):
    with pytest.raises(InputError, match=message):
        freshner.read(url)


@pytest.mark.parametrize("output", ["memory://out.jsonl", "memory://out/"])
def test_an_output_cannot_be_a_url(store, model, output):
    with pytest.raises(InputError, match="Give `output=` a path"):
        freshner.tag(model, "memory://news").write(output)


def test_an_input_at_a_file_url_is_not_overwritten(model, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"text": "a"}')
    with pytest.raises(InputError, match="is an input too"):
        freshner.tag(model, f"file://{path}").write(path)


@pytest.mark.parametrize("cache", ["filecache", "simplecache"])
def test_a_cache_reads_the_store_behind_it(store, cache):
    assert list(freshner.read(f"{cache}::memory://news")) == list(freshner.read("memory://news"))


@pytest.fixture
def archive(store, tmp_path, monkeypatch):
    """`news` as a folder and as `a.zip`, in the home folder."""
    monkeypatch.setenv("HOME", str(tmp_path))
    store.get("/news", str(tmp_path / "news"), recursive=True)
    shutil.make_archive(str(tmp_path / "a"), "zip", tmp_path, "news")


@pytest.mark.parametrize("member", ["news", "news/b", "news/1994-05-17.txt", "news/c.jsonl.gz"])
@pytest.mark.parametrize("cache", ["", "filecache::"])
def test_a_file_or_folder_in_a_zip_reads_as_it_does_on_disk(archive, cache, member):
    packed, unpacked = (
        freshner.read(f"{cache}zip://{member}::~/a.zip"),
        freshner.read(f"~/{member}"),
    )
    assert (packed.name, list(packed)) == (unpacked.name, list(unpacked))


def test_a_message_names_a_file_in_a_zip_by_its_url(archive):
    assert next(iter(freshner.read("zip://news/b::~/a.zip"))).place == (
        "zip://news/b/note.txt::~/a.zip"
    )


@pytest.mark.parametrize(
    "url", ["filecache::{}/news/c.jsonl.gz?key=1", "zip://news/c.jsonl.gz::filecache::{}/a.zip"]
)
def test_a_file_on_a_server_is_read_through_a_cache(archive, tmp_path, url):
    pytest.importorskip("aiohttp")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            documents = list(freshner.read(url.format(f"http://127.0.0.1:{server.server_port}")))
        finally:
            server.shutdown()
    assert [document.text for document in documents] == ["One", "Two"]
