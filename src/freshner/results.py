"""What every result object can do."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from freshner.errors import FreshnerError
from freshner.notes import Note

if TYPE_CHECKING:
    import pandas


def _plain(value: object) -> str:
    if not isinstance(value, Note):
        raise NotImplementedError(f"JSON cannot hold a {type(value).__name__}.")
    return str(value)


_encode = msgspec.json.Encoder(enc_hook=_plain).encode


class Result:
    """The base of the frozen dataclasses that workflows return."""

    def to_dict(self) -> dict[str, Any]:
        """As the command prints it in JSON."""
        record: dict[str, Any] = msgspec.json.decode(_encode(self))
        return record


def json_of(result: object) -> bytes:
    """Indented, as a command prints it and `report.json` holds it."""
    return msgspec.json.format(_encode(result)) + b"\n"


def frame(rows: Sequence[Mapping[str, Any]]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError:
        raise FreshnerError("to_frame() needs pandas. Run: pip install pandas") from None
    return pandas.DataFrame(rows)
