import bz2
import gzip
import io
import lzma
import subprocess
import sys
import zipfile

import pytest

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import documents_of, read, rereadable

LINES = b"".join(b'{"text": "%d"}\n' % number for number in range(3000))
PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}
DATED = [
    {"text": "a", "date": "1993-12-31", "desk": "sport", "paper": {"free": True}},
    {"text": "b", "date": "1994-06-30", "desk": ["arts", "sport"], "id": 7},
    {"text": "c", "date": "1994"},
    {"text": "d"},
]


def texts(documents):
    return "".join(document.text for document in documents)


def test_each_pass_reads_the_file_again(save):
    source = read(save("a.txt", "old"))
    assert texts(source) == "old"
    save("a.txt", "new")
    assert texts(source) == "new"


def test_documents_come_before_the_rest_of_the_file_is_read(save):
    assert next(iter(read(save("a.jsonl", LINES + b"broken")))).text == "0"


def test_a_folder_is_read_in_name_order_without_hidden_or_empty_files(save, tmp_path, caplog):
    for name in ["c.txt", "b/z.txt", "a.txt", ".x.txt", ".git/y.txt"]:
        save(name, name[-5])
    save("d.txt", "")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    source = read(tmp_path)
    assert texts(source) == "azc"
    assert [(part.name, texts(part)) for part in source.files] == [
        ("a.txt", "a"),
        ("b/z.txt", "z"),
        ("c.txt", "c"),
        ("d.txt", ""),
    ]
    assert caplog.messages == [f"{tmp_path / 'd.txt'}: is empty, and is skipped."]


def test_a_readme_in_a_folder_is_not_one_of_its_texts(save, tmp_path, caplog):
    save("a.txt", "a")
    save("old/readme.txt", "x")
    readme = save("README.md", "r")
    assert texts(read(tmp_path)) == "a"
    assert "README.md: describes its folder" in caplog.text
    assert texts(read(readme)) == "r"


def test_a_missing_path_or_a_bad_option_is_refused_at_once(save, tmp_path):
    with pytest.raises(InputError, match="holds no files"):
        read(tmp_path)
    with pytest.raises(InputError, match=r"gone\.txt: there is no such file"):
        read(save("a.txt", "a"), tmp_path / "gone.txt")
    with pytest.raises(InputError, match="`format=` takes jsonl"):
        read(tmp_path, format="pdf")
    with pytest.raises(InputError, match="`encoding="):
        read(tmp_path, encoding="western")
    with pytest.raises(InputError, match="later than"):
        read(tmp_path, since="1995", until="1994")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", " \n", "is empty"),
        ("a.dat", "date,body\n1994,Ana left.\n", "no format.*'date,body'.*`format="),
        ("a.tsv", "date\tbody\n1994\tAna left.\n", "no column holds tags"),
        ("a.xlsx", b"PK\3\4\0\0", "not an .xlsx workbook"),
        ("a.txt", "Ana".encode("utf-16"), "encoding='utf-16'"),
        ("a.jsonl", LINES + '{"text": "é"}'.encode("latin-1"), "line 3001: .*`encoding="),
        ("a.jsonl.gz", b"plain", r"not a \.gz file"),
        ("a.jsonl.zip", b"plain", r"not a \.zip file"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_way_out(save, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read(save(name, content)))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_named_encoding_is_used(save, encoding):
    assert texts(read(save("a.txt", "João".encode(encoding)), encoding=encoding)) == "João"


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_compressed_file_is_read_unless_it_is_cut_off(save, suffix):
    packed = PACKERS[suffix](LINES)
    assert len(list(read(save(f"a[1].jsonl.{suffix}", packed)))) == 3000
    with pytest.raises(InputError, match="cut off"):
        list(read(save(f"b.jsonl.{suffix}", packed[:-20])))


def test_a_zip_must_hold_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.jsonl", '{"text": "a"}')
    assert texts(read(tmp_path / "a.zip")) == "a"
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        archive.writestr("b.jsonl", '{"text": "b"}')
    with pytest.raises(InputError, match="Unpack it"):
        list(read(tmp_path / "a.zip"))


@pytest.mark.parametrize(("format", "expected"), [("text", '{"text": "a"}'), (None, "a")])
def test_standard_input_shows_its_format_and_can_be_read_twice(monkeypatch, format, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"text": "a"}')))
    source = read("-", format=format)
    assert texts(source) == texts(source) == expected


def test_an_input_is_known_under_another_name(save, tmp_path):
    (tmp_path / "link").symlink_to(save("in/a.txt", "a"))
    source = read(tmp_path / "in")
    assert source.includes(tmp_path / "link")
    assert not source.includes(save("b.txt", "a"))
    assert not source.includes(tmp_path / "gone")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"since": "1994"}, "bc"),
        ({"until": "1994"}, "abc"),
        ({"since": "1993-12-31", "until": "1994-06"}, "ab"),
        ({"where": {"desk": "sport"}}, "ab"),
        ({"where": {"desk": "sport", "id": "7"}}, "b"),
        ({"where": {"paper.free": "true"}}, "a"),
    ],
)
def test_documents_are_selected_by_date_and_field(save, options, expected):
    assert texts(read(save("a.jsonl", DATED), **options)) == expected


def test_documents_whose_date_cannot_tell_are_counted(save, caplog):
    assert texts(read(save("a.jsonl", DATED), since="1994-06")) == "b"
    assert "too coarse for `since='1994-06'`: 2" in caplog.text


def test_selecting_nothing_is_an_error_for_the_whole_but_not_for_a_part(save):
    source = read(save("a.jsonl", DATED), where={"desk": "tv"})
    with pytest.raises(InputError, match=r"`where={'desk': 'tv'}` selects no document.*desk=sport"):
        list(source)
    assert texts(source.files[0]) == ""


def test_paths_documents_and_records_mix_and_can_be_read_twice(save):
    path = save("a.txt", "a")
    documents = documents_of([path, str(path), read(path), Document("b"), {"text": "c"}])
    assert texts(documents) == texts(documents) == "aaabc"
    assert texts(documents_of(Document("b"))) == "b"


def test_an_iterator_stays_lazy_unless_it_must_be_read_twice():
    stream = map(Document, "abc")
    assert next(iter(documents_of(stream))).text == "a"
    documents = rereadable(stream)
    assert texts(documents) == texts(documents) == "bc"


def test_the_rows_of_a_data_frame_are_records(names):
    import pandas as pd

    span = {"start": 0, "end": 3, "label": "PER"}
    frame = pd.DataFrame({"text": ["Ana", "b"], "date": [1994, None], "spans": [[span], None]})
    frame["seen"] = pd.to_datetime(["2001-02-03", None])
    first, second = documents = documents_of(frame)
    assert names(documents) == [["Ana/PER"], None]
    assert (str(first.date), second.date, second.meta, second.place) == ("1994", None, {}, "row 2")


@pytest.mark.parametrize("source", [7, None, b"a.txt", [7]])
def test_what_holds_no_documents_is_refused(source):
    with pytest.raises(InputError, match="cannot take documents"):
        list(documents_of(source))


def test_reading_waits_for_no_slow_import():
    code = "import sys, freshner.io; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    slow = {
        "numpy",
        "numba",
        "sklearn",
        "pandas",
        "fsspec",
        "dateutil",
        "babel",
        "freshner.text.corpus",
    }
    assert slow.isdisjoint(loaded.stdout.split())


def test_a_named_encoding_does_not_garble_the_utf8_files_of_a_folder(save, tmp_path):
    save("a.txt", "João ".encode("cp1252"))
    save("b.txt", "Müller ")
    save("c.txt", ("É» " + " " * 300_000 + "é").encode("cp1252"))  # It opens like UTF-8.
    with pytest.raises(InputError, match=r"encoding='cp1252'.*every file"):
        list(read(tmp_path))
    assert texts(read(tmp_path, encoding="cp1252")).split() == ["João", "Müller", "É»", "é"]


@pytest.mark.parametrize(
    ("name", "content", "field"),
    [
        ("a.jsonl", [{"text": "a", "id": 1, "url": "u1"}], "url"),
        ("a.jsonl", [{"text": "a", "id": 1, "source": {"url": "u1"}}], "source.url"),
        ("a.csv", "ID,URL,Text\n1,u1,a\n", "url"),
    ],
)
def test_the_id_comes_from_the_named_field_and_displaces_nothing(save, name, content, field):
    [document] = read(save(name, content), id_field=field)
    assert (document.id, int(document.meta["original_id"])) == ("u1", 1)


def test_an_id_field_that_no_record_has_is_reported(save, caplog):
    assert [d.id for d in read(save("a.jsonl", [{"text": "a", "id": 1}]), id_field="ulr")] == [1]
    assert "no record has an id under 'ulr'" in caplog.text


def test_a_tilde_is_the_home_folder_unless_it_begins_a_name(save, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(save("~draft.txt", "a").parent)
    assert texts(read("~/~draft.txt", "~draft.txt")) == "aa"
