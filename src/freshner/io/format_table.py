"""The formats, and how a file's format is told."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from freshner.document import Document
from freshner.errors import InputError
from freshner.io.exports import SHAPES, doccano, hf, label_studio
from freshner.io.formats import (
    brat,
    cetempublico,
    conll,
    counts,
    csv,
    harem,
    html,
    jsonl,
    marked,
    marked_up,
    parquet,
    spacy,
    text,
    xlsx,
)
from freshner.io.options import ReadOptions
from freshner.io.parsing import unknown_labels
from freshner.io.reading import foreign
from freshner.io.reading.files import PACKED_SUFFIXES, InputFile, inner_suffix
from freshner.io.writing import sheet

Reader = Callable[[InputFile, ReadOptions], Iterator[Document]]
Writer = Callable[[Iterable[Document]], Iterator[bytes]]


@dataclass(frozen=True, slots=True)
class Format:
    read: Reader | None
    recognises: Callable[[str], bool] | None = None  # Given a file's first lines.
    suffixes: tuple[str, ...] = ()  # For output, and for files that no format recognises.
    write: Writer | None = None
    tabulate: Callable[[Iterable[Document]], sheet.Table] | None = None  # For CSV or a workbook.
    json_lines: bool = False  # Under the suffix .json, they are written as one array.
    writes_tokens: bool = False
    writes_only_names: bool = False
    binary: bool = False  # Then only the suffix tells it.


# A file goes to the first format that recognises it, so the particular precede the general.
FORMATS = {
    "jsonl": Format(jsonl.read, jsonl.recognises, jsonl.SUFFIXES, jsonl.write, json_lines=True),
    "conll": Format(conll.read, conll.recognises, conll.SUFFIXES, conll.write, writes_tokens=True),
    "hipe": Format(conll.read),
    **{name: Format(each.read, each.recognises) for name, each in marked_up.VARIANTS.items()},
    "harem": Format(harem.read, harem.recognises),
    "cetempublico": Format(cetempublico.read, cetempublico.recognises),
    "text": Format(text.read, suffixes=text.SUFFIXES),
    "lines": Format(text.read_lines),
    "csv": Format(csv.read, suffixes=csv.SUFFIXES, tabulate=csv.tabulate, writes_only_names=True),
    "marked": Format(csv.read, suffixes=csv.SUFFIXES, tabulate=marked.tabulate),
    "counts": Format(None, suffixes=csv.SUFFIXES, tabulate=counts.tabulate, writes_only_names=True),
    "xlsx": Format(
        xlsx.read,
        suffixes=xlsx.SUFFIXES,
        tabulate=csv.tabulate,
        writes_only_names=True,
        binary=True,
    ),
    "parquet": Format(parquet.read, suffixes=parquet.SUFFIXES, binary=True),
    "spacy": Format(
        spacy.read, suffixes=spacy.SUFFIXES, write=spacy.write, writes_tokens=True, binary=True
    ),
    "brat": Format(brat.read, suffixes=(".ann",)),
    "html": Format(None, suffixes=html.SUFFIXES, write=html.write),
    # These are shapes of record, which `exports/` tells apart in JSON and in tables alike.
    "hf": Format(
        jsonl.read, suffixes=(".jsonl",), write=hf.write, json_lines=True, writes_tokens=True
    ),
    "doccano": Format(jsonl.read, suffixes=(".jsonl",), write=doccano.write, json_lines=True),
    "label-studio": Format(jsonl.read, suffixes=(".json",), write=label_studio.write),
    "prodigy": Format(jsonl.read),
}
_READERS = {name: format.read for name, format in FORMATS.items() if format.read}
_WRITTEN = [name for name, format in FORMATS.items() if format.write or format.tabulate]
# No other program would open a file with one of these suffixes and any other format.
_STRICT_SUFFIXES = {
    ".json": [*(name for name, format in FORMATS.items() if format.json_lines), "label-studio"],
    ".xlsx": [name for name, format in FORMATS.items() if format.tabulate],
    ".spacy": ["spacy"],
}

_BINARY_SHARE = 0.05  # Of NULs and bad bytes. A text has at most a stray one.


def reader_named(name: str) -> Reader:
    if name not in _READERS:
        raise InputError(
            f"{name!r} is not a format to read. `format=` takes {', '.join(_READERS)}."
        )
    return _READERS[name]


def reader_of(file: InputFile, options: ReadOptions) -> Reader | None:
    """How to read a file, or None if the file is blank."""
    name, by_suffix = options.format, _with_suffix(file.suffix)
    if name in (*SHAPES, "marked") and by_suffix in ("csv", "xlsx", "parquet"):
        name = by_suffix
    if (chosen := name or by_suffix) and (FORMATS[chosen].binary or by_suffix == "brat"):
        return _READERS[chosen]
    foreign.require_readable(file)
    head = file.head()
    if "\0" in head and head.count("\0") + head.count("\ufffd") > _BINARY_SHARE * len(head):
        raise InputError(
            f"is not {file.encoding or 'UTF-8'} text. If it was saved as Unicode text, give "
            "`encoding='utf-16'`. If it is a workbook, save it as .xlsx or CSV. If it is an "
            f"archive, unpack it, or give it its suffix: {', '.join(PACKED_SUFFIXES)}.",
            str(file),
        )
    if not head.strip() and file.is_blank():
        return None
    return _READERS[name or _told(file, head, options)]


def format_for(path: Path, name: str | None) -> Format:
    """The format to write to a path. It is one that has a writer."""
    suffix = inner_suffix(path)
    for each in (path.suffix.lower(), suffix):
        foreign.require_writable(each, path)
    if not name:
        return FORMATS[name if (name := _with_suffix(suffix) or "") in _WRITTEN else "jsonl"]
    if name not in _WRITTEN:
        raise InputError(
            f"{name!r} is not a format that freshner writes. `to=` takes {', '.join(_WRITTEN)}."
            + " Prodigy reads jsonl." * (name == "prodigy")
        )
    if name not in (fitting := _STRICT_SUFFIXES.get(suffix, _WRITTEN)):
        raise InputError(
            f"a {suffix} file cannot hold {name}. Name it {FORMATS[name].suffixes[0]}, or give "
            f"`to=` one of: {', '.join(fitting)}.",
            str(path),
        )
    return FORMATS[name]


def _told(file: InputFile, head: str, options: ReadOptions) -> str:
    """The format of a text file that the user has not named."""
    if brat.annotations_of(file):
        return "brat"
    by_suffix, is_headed = _with_suffix(file.suffix), csv.has_header(head, options)
    is_table = by_suffix == "csv" or is_headed  # Its cells may hold any marks.
    for name, format in FORMATS.items():
        is_ruled_out = is_table and name in marked_up.VARIANTS
        if format.recognises and not is_ruled_out and format.recognises(head):
            return name
    if by_suffix in ("conll", "csv") and (options.tag_column or options.tag_names):
        return "conll"
    if is_headed:
        return "csv"
    if by_suffix and by_suffix in _READERS:
        return by_suffix
    unknown_labels.require_none(head, str(file))
    opening = head.lstrip().partition("\n")[0].rstrip()
    raise InputError(
        f"is in no format that freshner knows; it begins {opening[:60]!r}. "
        f"Name its format with `format=` ({', '.join(_READERS)}), or save it as JSONL: "
        'a line such as {"text": "...", "date": "1994-05-17"} for each document.',
        str(file),
    )


def _with_suffix(suffix: str) -> str | None:
    return next((name for name, format in FORMATS.items() if suffix in format.suffixes), None)
