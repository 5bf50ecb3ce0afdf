"""Rows of results as CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from freshner.io.writing import sheet


def as_csv(rows: Sequence[Any]) -> bytes:
    """`rows` are dataclasses of one kind. An interval takes two columns, and None is left empty."""
    records = [dict(_columns(row)) for row in rows]
    return b"".join(sheet.write(list(records[0]), [[list(row.values()) for row in records]]))


def _columns(row: Any) -> Iterator[tuple[str, object]]:
    for key, value in asdict(row).items():
        if key.endswith("_interval"):
            stem = key.removesuffix("_interval")
            yield from zip((f"{stem}_low", f"{stem}_high"), value or (None, None), strict=True)
        else:
            yield key, value
