"""What freshner did not write, or what has changed since, is not replaced."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from freshner import Document, InputError, convert
from freshner.io import read
from freshner.io.writing import guard

OLD, NEW = [Document("old")], [Document("new")]


@pytest.fixture
def path(tmp_path):
    """An untouched output."""
    convert(OLD, tmp_path / "out" / "a.jsonl")
    return tmp_path / "out" / "a.jsonl"


def never_read():
    pytest.fail("The refusal must come before the work.")
    yield


def correct(path):
    """Without changing its size or its time."""
    status = path.stat()
    path.write_text(path.read_text().replace("old", "odd"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_file_of_the_users_is_replaced_only_by_force(save, tmp_path, contents):
    path = save("a.jsonl", "mine")
    with pytest.raises(InputError, match=r"a.jsonl: exists.*no record.*`force="):
        convert(never_read(), path)
    assert contents(tmp_path) == {"a.jsonl": b"mine"}
    convert(OLD, path, force=True)
    convert(NEW, path)
    assert list(read(path)) == NEW


def test_a_corrected_output_is_kept(path, contents):
    correct(path)
    before = contents(path.parent)
    with pytest.raises(InputError, match="has changed since freshner wrote it"):
        convert(never_read(), path)
    assert contents(path.parent) == before


@pytest.mark.parametrize("name", ["a.jsonl", "new.jsonl"])
def test_a_file_saved_during_the_run_is_kept(path, name):
    def documents():
        yield from NEW
        path.with_name(name).write_text("mine")

    with pytest.raises(InputError, match="`force="):
        convert(documents(), path.with_name(name))
    assert path.with_name(name).read_text() == "mine"
    assert not list(path.parent.glob("*.part"))


def test_an_output_put_aside_under_another_name_is_the_users(path):
    with pytest.raises(InputError, match="no record"):
        convert(NEW, path.rename(path.with_name("keep.jsonl")))


def test_a_copied_folder_with_new_times_and_a_record_in_crlf_is_still_known(path, tmp_path):
    copy = shutil.copytree(path.parent, tmp_path / "copy", copy_function=shutil.copyfile)
    record = copy / guard.RECORD
    record.write_bytes(record.read_bytes().replace(b"\n", b"\r\n"))
    convert(NEW, copy / path.name)
    assert list(read(copy)) == NEW


def test_an_empty_file_may_be_written(save):
    convert(NEW, path := save("tmp.Xa81bQ", ""))
    assert list(read(path)) == NEW


@pytest.mark.parametrize("name", ["a b%41.jsonl", "São\nTomé.jsonl"])
def test_any_name_is_remembered_after_a_damaged_line(save, tmp_path, name):
    (tmp_path / guard.RECORD).write_bytes(b"\xff\n\ncut o")
    assert [convert(each, tmp_path / name) for each in (OLD, NEW)] == [1, 1]


@pytest.mark.parametrize("kind", ["folder", "link"])
def test_a_record_that_cannot_be_written_does_no_harm(save, tmp_path, kind):
    other, record = save("other", "mine"), tmp_path / guard.RECORD
    record.mkdir() if kind == "folder" else record.symlink_to(other)
    convert(NEW, tmp_path / "a.jsonl")
    assert (list(read(tmp_path / "a.jsonl")), other.read_text()) == (NEW, "mine")


def test_the_record_stays_small_and_forgets_nothing_while_several_commands_write(path):
    def rewrite(name):
        for number in range(120):
            convert([Document(str(number))], path.with_name(name))
            convert(NEW, gone := path.with_name(f"{name}{number}"))
            gone.unlink()

    with ThreadPoolExecutor() as pool:
        list(pool.map(rewrite, "wxyz"))
    assert (path.parent / guard.RECORD).read_bytes().count(b"\n") < 500  # Of 961 writes.
    assert convert(NEW, path) == 1
