import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import freshner
from freshner import InputError
from freshner.data.labels_file import Change, LabelsFile, sentence_key


def given(now, was=None):
    return Change(sentence_key(now), was, now)


def test_writers_that_share_a_file_lose_nothing(tmp_path, news):
    path, documents = tmp_path / "new" / "labels.jsonl", news(40)
    files = [LabelsFile(path) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: files[n % 4].change([given(documents[n])]), range(40)))
    assert sorted(freshner.read(path), key=documents.index) == documents


def test_an_answer_is_replaced_only_by_one_who_has_seen_it(tmp_path, marked):
    file = LabelsFile(tmp_path / "labels.jsonl")
    first, second = marked("[Porto LOC] won."), marked("[Porto ORG] won.")
    assert file.change([given(first)]) == file.change([given(first)]) == {}
    assert file.change([given(second)]) == {sentence_key(first): first}
    assert file.change([Change(sentence_key(first), second, None)]) == {sentence_key(first): first}
    assert file.change([given(second, was=first)]) == {}
    assert list(freshner.read(file.path)) == [second]


def test_a_full_disk_leaves_the_file_as_it_was(tmp_path, news, monkeypatch, contents):
    file, (first, second) = LabelsFile(tmp_path / "labels.jsonl"), news(2)
    file.change([given(first)])
    before = contents(tmp_path)

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        file.change([given(second)])
    assert contents(tmp_path) == before
    assert [entry.document for entry in file.entries().values()] == [first]


def test_lines_from_elsewhere_stay_as_they_are(tmp_path, marked):
    line = b'{"text": "Nothing.",  "spans": [], "n": 123456789012345678901}'
    (path := tmp_path / "labels.jsonl").write_bytes(line + b"\n" + line)
    LabelsFile(path).change([given(marked("[Porto LOC] won."))])
    assert path.read_bytes().startswith(line + b"\n" + line + b"\n{")


@pytest.mark.parametrize(
    "line", ['{"text": "Por', '{"text": "Porto"}', '{"text": "a", "spans": [], "tagged_by": "m"}']
)
def test_a_file_that_is_not_a_persons_labels_is_refused(tmp_path, line):
    (path := tmp_path / "labels.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=r"line 2: .* another output"):
        LabelsFile(path).entries()
