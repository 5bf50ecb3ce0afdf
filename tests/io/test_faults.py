"""Skipping bad records, and the limits on what is read."""

import gzip
import sys
import zipfile
import zlib

import pytest
from typer.testing import CliRunner

from freshner.cli import app
from freshner.errors import InputError
from freshner.io import limits, read, write

HIPE = "TOKEN\tNE-COARSE-LIT\tMISC\n"
# In each, the documents "a" and "b" stand around a bad one on the line given.
SPOILED = {
    "syntax.jsonl": ('{"text": "a"}\n{"text": \n{"text": "b"}', 2),
    "bytes.jsonl": (b'{"text": "a"}\n{"text": "\xe9"}\n{"text": "b"}', 2),
    "date.json": ('[{"text": "a"},\n{"text": "x", "date": "soon"},\n{"text": "b"}]', 2),
    "span.jsonl": ('{"text": "a"}\n{"text": "x", "label": [[0, 9, "X"]]}\n{"text": "b"}', 2),
    "cells.csv": ("id,text\n1,a\n2,x,y\n3,b\n", 3),
    "quote.csv": ('id,text\n1,a\n2,"x"y\n3,b\n', 3),
    "bytes.csv": (b"id,text\n1,a\n2,\xe9\n3,b\n", 3),
    "row.conll": ("a\tB-X\n\nx\tO\ny\n\nb\tO\n", 4),
    "hipe.tsv": (HIPE + "a\tO\t_\n\nx\ny\tO\t_\n\nb\tO\t_\n", 4),
    "name.xml": ('<DOC DOCID="1">a</DOC>\n<DOC><EM>x</DOC>\n<DOC>b</DOC>', 2),
    "open.sgml": ("<ext sem=91a>a</ext>\n<ext>x\n<ext>b</ext>", 2),
    "closed.sgml": ("<ext sem=91a>a</ext>\nx</ext>\n<ext>b</ext>", 2),
    "date.sgml": ("<ext sem=91a>a</ext>\n<ext sem=91c>x</ext>\n<ext>b</ext>", 2),
}
TOO_LONG = {
    "a.txt": "word\n" * 300,
    "a.jsonl": '{"text": "' + "x" * 2000 + '"}',
    "a.json": '[\n{"text": "' + "x" * 2000 + '"}]',
    "a.csv": 'text\n"' + "word\n" * 300 + '"',
    "a.conll": "word\tO\n" * 300,
    "a.tsv": HIPE + "word\tO\t_\n" * 300,
    "a.xml": '<DOC DOCID="1">' + "word\n" * 300 + "</DOC>",
}


@pytest.mark.parametrize("name", SPOILED)
def test_a_bad_record_stops_the_reading_or_is_skipped_and_reported_once(save, caplog, name):
    content, line = SPOILED[name]
    with pytest.raises(InputError, match=f"{name}, line {line}: "):
        list(read(save(name, content)))
    source = read(save(name, content), skip_bad=True)
    assert [each.text for each in source] == [each.text for each in source] == ["a", "b"]
    [message] = caplog.messages
    assert message.startswith("Skipped")
    assert f"{name}, line {line}: " in message


def test_a_bad_file_in_a_folder_points_to_skipping(save, tmp_path, caplog):
    save("in/a.txt", "a"), save("in/b.png", b"\x89PNG\0\0"), save("in/c.txt", "c")
    arguments = ["convert", str(tmp_path / "in"), "-o", str(tmp_path / "out.jsonl")]
    assert "`skip_bad=" in str(CliRunner().invoke(app, arguments).exception)
    assert CliRunner().invoke(app, [*arguments, "--skip-bad"]).exit_code == 0
    assert [document.text for document in read(tmp_path / "out.jsonl")] == ["a", "c"]
    assert "b.png" in caplog.text


def test_what_precedes_the_cut_in_a_compressed_file_is_kept(save, caplog):
    packed = gzip.compress("".join(f'{{"text": "{n}"}}\n' for n in range(9000)).encode())
    assert 8000 < len(list(read(save("a.jsonl.gz", packed[:-20]), skip_bad=True))) < 9000
    assert "Skipped the rest of a file" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([{"text": "a"}, {"text": "b", "date": "03/04/1994"}], "`date_format="),
        ([{"tokens": ["a"], "ner_tags": [1]}], "`tag_names="),
        ([{"body": "a"}], "holds no documents"),
    ],
)
def test_a_fault_of_the_whole_file_is_not_skipped(save, content, message):
    with pytest.raises(InputError, match=message):
        list(read(save("a.jsonl", content), skip_bad=True))


@pytest.mark.parametrize("name", TOO_LONG)
def test_a_record_that_unpacks_past_the_limit_is_refused(save, monkeypatch, name):
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 1000)
    with pytest.raises(InputError, match=r"limit of .*1,000"):
        list(read(save(f"{name}.gz", gzip.compress(TOO_LONG[name].encode()))))


@pytest.mark.parametrize("name", ["a.csv", "a.xml"])
def test_a_record_of_too_many_lines_is_refused(save, monkeypatch, name):
    monkeypatch.setattr(limits, "RECORD_LINES", 200)
    with pytest.raises(InputError, match="limit of 200 lines"):
        list(read(save(name, TOO_LONG[name])))


def test_what_must_be_loaded_whole_is_measured_first(save, monkeypatch, tmp_path):
    pytest.importorskip("spacy")
    monkeypatch.setattr(limits, "LOADED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet1.xml", " " * 2000)
    for path in tmp_path / "a.xlsx", save("a.spacy", zlib.compress(bytes(2000))):
        with pytest.raises(InputError, match="unpacks to more than the limit of 1,000"):
            list(read(path))


@pytest.mark.parametrize("depth", [101, 900, 100_000])
@pytest.mark.parametrize("opening", ['{"text": "a", "x": ', '{\n"text": "a", "x": '])
def test_json_past_the_limit_of_depth_is_refused(save, opening, depth):
    with pytest.raises(InputError, match="deeper than the limit of 100"):
        list(read(save("a.json", opening + "[" * depth + "]" * depth + "}")))


@pytest.mark.parametrize("opening", ["", "<ALT>"])
def test_xml_past_the_limit_of_depth_is_refused(save, opening):
    with pytest.raises(InputError, match="deeper than the limit of 100"):
        list(read(save("a.xml", f'<DOC DOCID="1">{opening}{"<EM>" * 101}a</DOC>')))


def test_xml_expands_no_declared_entity(save):
    other = save("other.txt", "Rui")
    declarations = f'<!DOCTYPE c [<!ENTITY o SYSTEM "{other.as_uri()}"><!ENTITY i "Eva">]>'
    [document] = read(save("a.xml", declarations + '<DOC DOCID="1">&o; &i; &#233;</DOC>'))
    assert document.text == "&o; &i; é"


@pytest.mark.parametrize(("module", "extra"), [("pyarrow", "parquet"), ("spacy", "spacy")])
def test_a_missing_extra_gives_its_install_command(save, monkeypatch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    for paths in [save(f"a.{extra}", "x")], [save("a.txt", "a"), save(f"a.{extra}", "x")]:
        with pytest.raises(
            InputError, match=rf'needs {module}. Run: pip install "{module}>=[\d.]+"$'
        ):
            list(read(*paths, skip_bad=True))


def test_an_output_that_needs_a_missing_extra_is_not_left_behind(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match="pip install"):
        write([], tmp_path / "a.spacy")
    assert list(tmp_path.iterdir()) == []
