import bz2
import gzip
import json
import lzma
import os
import select
import stat

import pytest

from freshner import convert
from freshner.document import Document
from freshner.errors import InputError
from freshner.io import read, write
from freshner.io.writing.guard import Guard
from freshner.io.writing.transaction import replacing

DOCUMENTS = [Document("é", [])]
JSONL = '{"text":"é","spans":[]}\n'.encode()
CONLL = "é\tO\n\n".encode()

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes, links and modes")


@pytest.mark.parametrize(
    ("name", "format", "unpack", "expected"),
    [
        ("out", None, bytes, JSONL),
        ("new/folder/out.conll", None, bytes, CONLL),
        ("out.conll", "jsonl", bytes, JSONL),
        ("out.conll.gz", None, gzip.decompress, CONLL),
        ("out.bz2", None, bz2.decompress, JSONL),
        ("out.jsonl.xz", None, lzma.decompress, JSONL),
    ],
)
def test_the_suffix_gives_the_format_and_the_compression(tmp_path, name, format, unpack, expected):
    assert write(DOCUMENTS, tmp_path / name, format) == 1
    assert unpack((tmp_path / name).read_bytes()) == expected


@pytest.mark.parametrize("format", [None, "jsonl", "hf", "doccano", "label-studio"])
@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_json_file_is_one_array_that_reads_back(tmp_path, format, count):
    write(DOCUMENTS * count, path := tmp_path / "a.json", format)
    assert len(json.loads(path.read_bytes())) == count
    assert not count or [(each.text, each.spans) for each in read(path)] == [("é", ())] * count


def test_a_table_named_tsv_has_tabs(tmp_path, marked):
    write([marked("[Ana PER]", date="1994")], tmp_path / "a.tsv", "counts")
    assert (tmp_path / "a.tsv").read_text("utf-8").splitlines()[1] == "1994\tAna\tPER\t1\t1"


@posix_only
def test_a_pipe_gets_each_document_while_the_next_is_awaited():
    outlet, inlet = os.pipe()

    def slow():
        yield from DOCUMENTS
        assert select.select([outlet], [], [], 60)[0]
        assert os.read(outlet, 100) == JSONL

    try:
        assert write(slow(), f"/dev/fd/{inlet}") == 1
    finally:
        os.close(outlet)
        os.close(inlet)


def test_a_gzip_header_holds_no_name_and_no_time(tmp_path):
    write(DOCUMENTS, tmp_path / "out.gz")
    assert (tmp_path / "out.gz").read_bytes()[3:8] == bytes(5)  # FLG and MTIME, in RFC 1952.


@pytest.mark.parametrize("path", [None, "-"])
def test_no_path_is_standard_output(capsysbinary, path):
    write(DOCUMENTS, path)
    assert capsysbinary.readouterr().out == JSONL


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("a.parquet", None, "Name it .jsonl"),
        ("new/a.docx", None, "does not write .docx"),
        ("a.PDF", "html", "Name it .html"),
        ("a.ods", "counts", "Name it .xlsx"),
        ("a.tar.gz", None, "does not write .tar"),
        ("a.jsonl.zst", None, "gz"),
        ("a.xlsx", "jsonl", "cannot hold jsonl"),
        ("a.spacy", "conll", "Name it .conll"),
        ("a.json", "csv", "cannot hold csv"),
        ("a", "hipe", "`to=` takes"),
        ("a.zip", None, "gz"),
        ("", None, "folder"),
    ],
)
def test_an_output_that_cannot_be_made_is_refused(tmp_path, name, format, message):
    with pytest.raises(InputError, match=message):
        write(DOCUMENTS, tmp_path / name, format)
    assert not list(tmp_path.iterdir())


def test_an_interruption_leaves_the_old_file_and_nothing_else(save, tmp_path):
    def interrupted():
        yield from DOCUMENTS
        raise KeyboardInterrupt

    path = save("out.jsonl", "old")
    with pytest.raises(KeyboardInterrupt):
        write(interrupted(), path, force=True)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_source_is_not_written_over_itself(save):
    path = save("a.txt", "old")
    with pytest.raises(InputError, match="is an input too"):
        convert(read(path), path)


@posix_only
def test_a_new_file_has_the_usual_mode_and_an_old_one_keeps_its_own(save, tmp_path):
    private = save("private", "old")
    private.chmod(0o600)
    write(DOCUMENTS, private, force=True)
    write(DOCUMENTS, tmp_path / "new")
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    assert (tmp_path / "new").stat().st_mode == save("usual", "").stat().st_mode


@posix_only
def test_a_link_is_written_through(save, tmp_path):
    target = save("target", "old")
    (tmp_path / "link").symlink_to(target)
    write(DOCUMENTS, tmp_path / "link", force=True)
    assert target.read_bytes() == JSONL


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as outlet:
        write(DOCUMENTS, tmp_path / "pipe")
        assert outlet.read() == JSONL


@posix_only
def test_a_descriptor_is_written_where_its_owner_left_off(tmp_path):
    with (tmp_path / "log").open("wb", buffering=0) as log:
        log.write(b"one ")
        with replacing(f"/dev/fd/{log.fileno()}", Guard()) as file:
            file.write(b"two ")
        log.write(b"three")
    assert (tmp_path / "log").read_text() == "one two three"
