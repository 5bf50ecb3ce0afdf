"""A file of labels, given beside a main input that the reading options describe.

It may be like that input, or it may be `suggest`'s output, which is native whatever the input was.
So the encoding and the names of fields apply only where the file needs them.
"""

from dataclasses import replace

from freshner.errors import InputError
from freshner.io.options import ReadOptions
from freshner.io.parsing.records import field_at
from freshner.io.reading.files import AnyPath, InputFile
from freshner.io.source import Source, files_in

_BLOCK = 1 << 20  # Characters.


def read_labels(path: AnyPath, options: ReadOptions) -> Source:
    files = files_in([path], None, skip_bad=False)  # A wrong guess must fail, and not be skipped.
    for file in files:
        if options.encoding and not _is_utf8(file):
            file.encoding = options.encoding
    if options.text_field or options.date_field or options.date_format:
        options = _needed(files, options)
    for file in files:
        file.warnings.skip_bad = options.skip_bad
    return Source(files, options)


def _needed(files: list[InputFile], options: ReadOptions) -> ReadOptions:
    """The first document shows where the text and the date are."""
    native = replace(options, text_field=None, date_field=None, date_format=None)
    try:
        first = next(iter(Source(files, replace(native, skip_bad=False))))
    except InputError:
        return options
    if first.date:
        return native
    if options.date_field and field_at(first.meta, options.date_field) is None:
        return native
    return replace(options, text_field=None)


def _is_utf8(file: InputFile) -> bool:
    try:
        with file.text() as stream:  # UTF-16 may pass for UTF-8, but for its NULs.
            return not any("\0" in block for block in iter(lambda: stream.read(_BLOCK), ""))
    except InputError:
        return False
