"""Parquet. A row is a record, in native shape or in any tool's."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from freshner.document import Document
from freshner.errors import InputError
from freshner.extras import optional
from freshner.io import limits
from freshner.io.exports import documents_in, hf
from freshner.io.options import ReadOptions
from freshner.io.parsing.records import Record, field_at
from freshner.io.reading.files import InputFile

SUFFIXES = (".parquet", ".pq")

_BATCH_ROWS = 256
_BATCH_BYTES = 1 << 24


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    if not options.tag_names:
        with _opened(file) as table:
            names = _tag_names(table.schema_arrow.metadata or {}, options)
        options = dataclasses.replace(options, tag_names=names)
    text_key = options.text_field or "text"
    return documents_in(lambda: _records(file, text_key), options, str(file), file.warnings)


@contextmanager
def _opened(file: InputFile) -> Iterator[Any]:
    arrow = optional("pyarrow", "parquet", "reading Parquet", str(file))
    parquet = optional("pyarrow.parquet", "parquet", "reading Parquet", str(file))
    with file.binary() as stream:
        try:
            yield parquet.ParquetFile(stream, buffer_size=_BATCH_BYTES, pre_buffer=False)
        except InputError:
            raise
        except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(
                f"cannot be read as Parquet: {error}. If it was cut off, copy it again.", str(file)
            ) from None


def _records(file: InputFile, text_key: str) -> Iterator[tuple[str, Record]]:
    number = 0
    with _opened(file) as table:
        for at in range(table.num_row_groups):
            group = table.metadata.row_group(at)
            row_bytes = 1 + group.total_byte_size // max(1, group.num_rows)
            if row_bytes > limits.RECORD_CHARACTERS:
                raise limits.too_long("a row from here on", f"{file}, row {number + 1}")
            size = max(1, min(_BATCH_ROWS, _BATCH_BYTES // row_bytes))
            for batch in table.iter_batches(size, [at], use_threads=False):
                for row in batch.to_pylist():
                    number += 1
                    # A missing value is null, or NaN, which alone differs from itself.
                    cells = {k: v for k, v in row.items() if v is not None and v == v}
                    place, text = f"{file}, row {number}", cells.get(text_key)
                    if isinstance(text, str) and len(text) > limits.RECORD_CHARACTERS:
                        file.warnings.skip(limits.too_long("the text", place))
                    else:
                        yield place, cells


def _tag_names(metadata: dict[bytes, bytes], options: ReadOptions) -> tuple[str, ...]:
    """What integer tags stand for, where the `datasets` library has noted it."""
    with suppress(msgspec.DecodeError, RecursionError):
        noted = msgspec.json.decode(metadata.get(b"huggingface", b"{}"))
        for key in [options.tag_column] if options.tag_column else hf.TAG_KEYS:
            match field_at(noted, f"info.features.{key}"):
                case {"feature": {"names": list(names)}} | [{"names": list(names)}]:
                    return tuple(map(str, names))
    return ()
