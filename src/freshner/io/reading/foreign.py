"""Other programs' files, which freshner knows only by name."""

from pathlib import Path

from freshner.errors import InputError
from freshner.io.reading.files import InputFile

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_AS_TEXT, _AS_TABLE = "Save it as plain text (.txt).", "Save it as .xlsx or CSV."
# How such a file begins, what it is, and the way out.
_UNREAD = {
    ".docx": (_ZIP, "a Word document", _AS_TEXT),
    ".doc": (_OLE, "a Word document", _AS_TEXT),
    ".odt": (_ZIP, "an OpenDocument text", _AS_TEXT),
    ".pdf": (b"%PDF", "a PDF", "Extract its text first, as with pdftotext."),
    ".ods": (_ZIP, "an OpenDocument spreadsheet", _AS_TABLE),
    ".xls": (_OLE, "an Excel 97-2003 workbook", _AS_TABLE),
    ".zst": (b"\x28\xb5\x2f\xfd", "a Zstandard archive", "Unpack it first, as with zstd -d."),
}
# Each suffix promises a format that freshner does not write. They stand under their way out.
_UNWRITTEN = {
    "Name it .xlsx or .csv, which a spreadsheet opens.": ".xls .xlsm .xlsb .ods .fods .numbers",
    "Name it .html, which a browser prints and a word processor opens.": (
        ".doc .docx .odt .rtf .pages .pdf .ps .epub .ppt .pptx .odp .md .tex .png .jpg .jpeg .svg"
    ),
    "To compress it, use .gz, .bz2 or .xz.": ".zip .lzma .zst .zstd .lz4 .br .7z .rar .tar .tgz",
    "Name it .jsonl, .json, .csv or .conll, which other programs read.": (
        ".parquet .arrow .feather .orc .avro .h5 .hdf5 .npy .npz .pkl .pickle .msgpack .rds .rdata "
        ".sav .dta .db .sqlite .sqlite3 .duckdb .sql .xml .xmi .tei .yaml .yml .toml .ann .conllu"
    ),
}


def require_readable(file: InputFile) -> None:
    """The content decides, since text is often saved under these suffixes."""
    if file.suffix in _UNREAD:
        opening, kind, way_out = _UNREAD[file.suffix]
        with file.binary() as stream:
            if stream.read(len(opening)) == opening:
                raise InputError(f"is {kind}, which freshner does not read. {way_out}", str(file))


def require_writable(suffix: str, path: Path) -> None:
    for way_out, suffixes in _UNWRITTEN.items():
        if suffix in suffixes.split():
            raise InputError(f"freshner does not write {suffix} files. {way_out}", str(path))
