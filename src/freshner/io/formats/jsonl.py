"""JSON records: one to a line, or spread over lines as in an array or an indented file."""

import json
import re
from collections.abc import Iterable, Iterator

import msgspec

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.exports import documents_in
from freshner.io.options import ReadOptions
from freshner.io.parsing.records import json_line, record_of
from freshner.io.reading.files import InputFile, bad_bytes

SUFFIXES = (".jsonl", ".json", ".ndjson")

_OBJECT = r'\{\s*"[^"\n]*"\s*:'
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_OPENING = re.compile(rf"\s*(\[\s*)?({_OBJECT}|\[\s*{_STRING}\s*,\s*\{{)")
_SPREAD = re.compile(r'\s*(\[(?![ \t]*")|\{[ \t]*[\r\n])')  # `["` opens a line that is a pair.
_BETWEEN_RECORDS = re.compile(r"[\s,]*")
_STRING_OR_NAN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|NaN|-?Infinity')
_BLOCK_CHARACTERS = 1 << 16  # The least that is read at a time from a spread file.
_TAIL = 16  # A fault this near a block's end may be a word or an escape that was cut in two.


def recognises(head: str) -> bool:
    return bool(_OPENING.match(head))


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    return documents_in(lambda: records(file), options, str(file), file.warnings)


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    for document in documents:
        yield json_line(record_of(document), document)


def records(file: InputFile) -> Iterator[tuple[str, object]]:
    """Each JSON value of a file, after the place where it starts."""
    decode, origin = msgspec.json.Decoder().decode, str(file)
    for number, source in _spread(file) if _SPREAD.match(file.head()) else file.utf8_lines():
        place = f"{origin}, line {number}"
        try:
            try:
                record = decode(source)
            except msgspec.DecodeError:
                source = source.decode() if isinstance(source, bytes) else source
                record = decode(_without_nan(source))
        except RecursionError:
            file.warnings.skip(limits.too_deep(place))
        except UnicodeError:
            file.warnings.skip(bad_bytes(file.encoding, place))
        except msgspec.DecodeError as error:
            if not source.isspace():
                file.warnings.skip(_broken(_cause(error, str(source)), place))
        else:
            yield place, record


def _spread(file: InputFile) -> Iterator[tuple[int, str]]:
    """The source of each record, found without holding the whole array."""
    end_of = json.JSONDecoder(parse_int=len).raw_decode  # msgspec cannot say where a value ends.
    buffer, at, line, in_array = "", 0, 1, False
    with file.text() as stream:
        while True:
            gap = _BETWEEN_RECORDS.match(buffer, at)
            assert gap
            line, at = line + gap[0].count("\n"), gap.end()
            if buffer.startswith("]" if in_array else "[", at):
                at, in_array = at + 1, not in_array
                continue
            try:
                _, end = end_of(buffer, at)
            except json.JSONDecodeError as error:
                held = len(buffer) - at
                room = limits.RECORD_CHARACTERS - held
                cut_short = error.msg.startswith("Unterminated") or len(buffer) - error.pos < _TAIL
                if cut_short and room <= 0:
                    raise limits.too_long("the record", file.place(line)) from None
                # Doubling keeps the retries on one long record linear in its length.
                if cut_short and (more := stream.read(min(room, max(_BLOCK_CHARACTERS, held)))):
                    buffer, at = buffer[at:] + more, 0
                    continue
                if at == len(buffer) and not in_array:
                    return
                line += buffer.count("\n", at, error.pos)
                raise _broken(error.msg, file.place(line)) from None
            except RecursionError:
                raise limits.too_deep(file.place(line)) from None
            yield line, buffer[at:end]
            line, at = line + buffer.count("\n", at, end), end


def _without_nan(source: str) -> str:
    """Python writes a missing number as NaN, which is not JSON. It means null."""
    return _STRING_OR_NAN.sub(lambda found: found[1] or "null", source)


def _cause(error: msgspec.DecodeError, source: str) -> str:
    cause, _, at = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
    if not at:
        return cause
    rest = _without_nan(source).encode()[int(at[:-1]) :][:30].decode(errors="ignore").strip()
    return f"{cause} at {rest!r}" if rest else cause


def _broken(cause: str, place: str) -> InputError:
    return InputError(
        f"this is not valid JSON ({cause}). If the file was cut off, copy it again. "
        "If it is in another format, name that with `format=`.",
        place,
    )
