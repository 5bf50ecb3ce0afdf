"""brat's standoff: a `.txt` file, and beside it an `.ann` file with a line for each name."""

import codecs
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from freshner.document import Document, Span, flattened
from freshner.errors import InputError
from freshner.io.formats import text as plain_text
from freshner.io.options import ReadOptions
from freshner.io.parsing.spans import SpanCleaner
from freshner.io.reading.files import InputFile

_SETTINGS = {"annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"}
_OTHER_KINDS = tuple("REAMN#*")  # Relations, events, attributes, links, notes and equivalences.
_FRAGMENT = r"[0-9]{1,12} [0-9]{1,12}"
_NAME = re.compile(rf"T\S*\s+(\S+) ({_FRAGMENT}(?:; ?{_FRAGMENT})*)(?:\s(.*))?", re.DOTALL)


def annotations_of(file: InputFile) -> Path | None:
    """The `.ann` file beside a `.txt` file, if there is one."""
    if file.path.suffix != ".txt":
        return None
    return path if file.is_beside(path := file.path.with_suffix(".ann")) else None


def one_per_pair(files: Sequence[InputFile]) -> list[InputFile]:
    """The same inputs, with each pair given once by its text, and without brat's settings."""
    paths = {file.path for file in files}
    kept = []
    for file in files:
        if file.path.suffix == ".ann" and file.is_beside(text := file.path.with_suffix(".txt")):
            kept += [] if text in paths else [file.beside(text)]
        elif not (file.folder and file.path.name in _SETTINGS):
            kept.append(file)
    return kept


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    if file.path.suffix == ".ann":
        missing = file.path.with_suffix(".txt").name
        raise InputError(f"its text, {missing}, is not beside it. Put it there.", str(file))
    [document] = plain_text.read(file, options)
    if (path := annotations_of(file)) is None:
        file.warn("has no .ann file beside it, and is read as unlabeled.")
        yield document
        return
    annotations = file.beside(path)
    names = list(_names(annotations))
    try:
        yield _labelled(document, names, annotations, 0)
    except InputError:
        with file.binary() as stream:
            if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
                raise
        yield _labelled(document, names, annotations, 1)  # brat counts a byte-order mark.


def _names(file: InputFile) -> Iterator[tuple[int, str, list[int], str]]:
    """The line, the label, the fragments' offsets and the recorded text of each name."""
    for number, line in file.lines():
        if not (line := line.strip()) or line.startswith(_OTHER_KINDS):
            continue
        if not (found := _NAME.fullmatch(line)):
            raise InputError(
                f"{line!r:.80} is not an annotation such as 'T1<tab>PER 0 8<tab>Ana Lima'. "
                "Correct it, or remove it.",
                file.place(number),
            )
        pairs = sorted([int(at) for at in pair.split()] for pair in found[2].split(";"))
        yield number, found[1], [at for pair in pairs for at in pair], found[3] or ""


def _labelled(
    document: Document, names: Sequence[tuple[int, str, list[int], str]], file: InputFile, skip: int
) -> Document:
    """Fragments with only whitespace between them are one name. With words between, no name."""
    text, cleaner = document.text, SpanCleaner(str(file), file.warnings)
    fragments, places = [], []
    for number, label, offsets, recorded in names:
        reached = 0  # The recorded text is the fragments', joined by spaces.
        for start, end in zip(offsets[::2], offsets[1::2], strict=True):
            part = recorded if len(offsets) == 2 else recorded[reached : reached + end - start]
            fragments.append(Span(start - skip, end - skip, label, part))
            places.append(file.place(number))
            reached += end - start + 1
    placed = iter(cleaner.placed(text, fragments, places))
    spans, scattered = [], []
    for _, label, offsets, _ in names:
        parts = [next(placed) for _ in offsets[::2]]
        gaps = (text[one.end : other.start] for one, other in pairwise(parts))
        if any(gap.strip() for gap in gaps):
            scattered += parts
        else:
            spans.append(Span(parts[0].start, max(part.end for part in parts), label))
    spans = cleaner.trimmed(text, spans)
    cleaner.finish()
    if scattered:
        file.warn("names with other words between their fragments are not scored or learned from.")
    ignore = tuple((part.start, part.end) for part in flattened(scattered))
    return replace(document, spans=spans, ignore=ignore)
