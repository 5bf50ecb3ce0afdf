"""What a user can say about files that do not speak for themselves."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from freshner.errors import InputError
from freshner.io.label_map import LabelMap


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    format: str | None = None  # By default, told from the suffix and the first lines.
    encoding: str | None = None  # By default, UTF-8.
    text_field: str | None = None  # By default, `text`.
    id_field: str | None = None  # By default, `id`.
    date_field: str | None = None  # By default, `date`.
    date_format: str | None = None  # As for `strptime`.
    tag_column: int | str | None = None  # Counted from 1, or a name in the header row.
    tag_names: Sequence[str] = ()  # What the integer tags 0, 1, 2... stand for.
    since: str | None = None  # An ISO date at any precision. Both ends are included.
    until: str | None = None
    where: Mapping[str, str] = field(default_factory=dict)  # Values that a document must have.
    map: Mapping[str, str] = field(default_factory=dict)  # New names for labels, or O for none.
    retokenize: bool = False  # Drop given tokens and sentences.
    skip_bad: bool = False  # Report a bad record or file, and go on.
    # Set by commands that use the labels. Only they take `map`, so only they may ask for it.
    wants_labels: bool = field(default=False, repr=False)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        known = [option.name for option in fields(cls) if option.repr]
        if unknown := given.keys() - known:
            raise InputError(f"{min(unknown)!r} is not a reading option. Use: {', '.join(known)}.")
        return cls(**given)

    def __post_init__(self) -> None:
        if not isinstance(self.where or {}, Mapping):
            raise InputError(f"where must be like {{'desk': 'city'}}, not {self.where!r:.60}.")
        object.__setattr__(self, "map", LabelMap.of(self.map).renames)
        if isinstance(self.tag_names, str):
            object.__setattr__(self, "tag_names", tuple(map(str.strip, self.tag_names.split(","))))
        if self.encoding and not is_encoding(self.encoding):
            raise InputError(
                f"{self.encoding!r} is not an encoding. "
                "Give `encoding=` a name such as utf-8, latin-1, cp1252 or utf-16."
            )


def is_encoding(name: str) -> bool:
    """Whether Python can read text files with it. It also has codecs such as `hex`."""
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, ValueError):
        return False
    return True
