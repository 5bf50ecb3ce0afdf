import pytest

from freshner import InputError
from freshner.io import read


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.docx", b"PK\3\4\x14\0\0\0\xff", r"a Word document.*\.txt"),
        ("a.odt", b"PK\3\4\x14\0\0\0\xff", r"an OpenDocument text.*\.txt"),
        ("a.ods", b"PK\3\4\x14\0\0\0\xff", r"an OpenDocument spreadsheet.*\.xlsx"),
        ("a.XLS", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", r"an Excel 97-2003 workbook.*\.xlsx"),
        ("a.pdf", b"%PDF-1.4\n1 0 obj\n", "a PDF.*pdftotext"),
        ("a.jsonl.zst", b"\x28\xb5\x2f\xfd\0\x58", "a Zstandard archive.*zstd -d"),
    ],
)
@pytest.mark.parametrize("format", [None, "text"])
def test_another_programs_file_is_named_with_the_way_out(tmp_path, name, content, message, format):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read(tmp_path / name, format=format))


def test_records_under_such_a_suffix_are_read(save):
    assert [each.text for each in read(save("a.docx", '{"text": "Ana"}\n'))] == ["Ana"]
