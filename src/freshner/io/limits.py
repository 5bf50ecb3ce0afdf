"""How big an input may be. Each limit is far above real use, and far below what fills memory."""

from freshner.errors import InputError

RECORD_CHARACTERS = 64_000_000  # Of a line, a record or a text file, unpacked. The Bible has 4M.
RECORD_LINES = 2_000_000  # Of a CSV row or an XML document, where each line is handled apart.
DOCUMENT_TOKENS = 3_000_000  # In a column file, where each token costs some 200 bytes.
DEPTH = 100  # Of JSON and XML. The deepest export, Label Studio's, has 7 levels.
LOADED_BYTES = 500_000_000  # Of a workbook or a DocBin, unpacked. Their libraries do not stream.
PIPE_OPENING_BYTES = 16_000_000  # Held in memory, for readers that look ahead in a pipe.
SHEET_CELLS = 20_000_000  # Empty ones too, since a sheet is loaded as a full rectangle.


def too_long(what: str, place: str) -> InputError:
    return InputError(
        f"{what} is longer than the limit of {RECORD_CHARACTERS:,} characters. "
        "Split it into several documents.",
        place,
    )


def check_size(what: str, characters: int, lines: int, place: str) -> None:
    """For a record that is gathered a line at a time."""
    if characters > RECORD_CHARACTERS:
        raise too_long(what, place)
    if lines > RECORD_LINES:
        raise InputError(
            f"{what} is longer than the limit of {RECORD_LINES:,} lines. "
            "Split it into several documents.",
            place,
        )


def too_many_tokens(place: str | None) -> InputError:
    return InputError(
        f"the document is past the limit of {DOCUMENT_TOKENS:,} tokens or {RECORD_CHARACTERS:,} "
        "characters. Split it into several documents.",
        place,
    )


def too_deep(place: str | None) -> InputError:
    return InputError(
        f"the record is nested deeper than the limit of {DEPTH} levels. Flatten it, or drop it.",
        place,
    )


def too_big_to_load(place: str, way_out: str) -> InputError:
    return InputError(f"unpacks to more than the limit of {LOADED_BYTES:,} bytes. {way_out}", place)
