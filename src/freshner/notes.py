"""What a result tells its reader besides its figures."""

from collections.abc import Mapping
from typing import Any, Self


class Note(str):
    """A sentence, with a `code` for its kind and the `values` that were filled into its `template`.

    People read the sentence, and JSON holds it. Programs go by the code and the values.
    A list is shown with commas between its items.
    """

    code: str
    template: str
    values: Mapping[str, Any]

    def __new__(cls, code: str, template: str, /, **values: Any) -> Self:
        shown = {key: ", ".join(v) if isinstance(v, list) else v for key, v in values.items()}
        note = super().__new__(cls, template.format(**shown))
        note.code, note.template, note.values = code, template, values
        return note

    def __getnewargs_ex__(self) -> tuple[tuple[str, str], dict[str, Any]]:
        return (self.code, self.template), dict(self.values)
