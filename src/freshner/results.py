"""What every result object can do."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from freshner.errors import FreshnerError

if TYPE_CHECKING:
    import pandas


class Result:
    """The base of the frozen dataclasses that workflows return."""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return record


def json_of(result: object) -> bytes:
    """Indented, as `--json` prints it and `report.json` holds it."""
    return msgspec.json.format(msgspec.json.encode(result)) + b"\n"


def frame(rows: Sequence[Mapping[str, Any]]) -> "pandas.DataFrame":
    try:
        import pandas
    except ImportError:
        raise FreshnerError("to_frame() needs pandas. Run: pip install pandas") from None
    return pandas.DataFrame(rows)
