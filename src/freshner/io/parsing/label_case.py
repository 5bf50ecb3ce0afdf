"""Labels that differ only in case, such as PER and Per. They may be one label or two."""

from collections.abc import Iterable, Mapping

from freshner.io.faults import WholeFileError
from freshner.io.label_map import NO_LABEL, LabelMap
from freshner.io.parsing.tags import Stack


class LabelCase:
    """Remembers how each label was first spelled."""

    def __init__(self, renames: Mapping[str, str], settled: Iterable[str] = ()) -> None:
        """The labels that are `settled` may differ from one another as they like."""
        self._renamed = LabelMap(renames).label
        self._passed = set(settled)
        self._first = {label.casefold(): label for label in sorted(self._passed)}
        self._alike: dict[tuple[str, str], str] = {}

    def check(self, label: str, place: str | None = None) -> None:
        if label in self._passed:
            return
        renamed = self._renamed(label)
        first = self._first.setdefault(renamed.casefold(), label)
        if NO_LABEL != renamed != (usual := self._renamed(first)):
            raise WholeFileError(
                f"the labels {usual!r} and {renamed!r} differ only in case. If they are one, give "
                f"`map={{{label!r}: {usual!r}}}`. If they are two, map one to another name.",
                place,
            )
        self._passed.add(label)

    def unified(self, stack: Stack) -> Stack:
        """With one spelling for those that the user maps to one, so that I-Per continues B-PER."""
        return tuple(
            tag._replace(label=self._spelling(tag.label)) if tag.label else tag for tag in stack
        )

    def _spelling(self, label: str) -> str:
        return self._alike.setdefault((label.casefold(), self._renamed(label)), label)
