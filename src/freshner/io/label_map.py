"""The user's renaming of labels."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

import msgspec

from freshner.document import Document, Span
from freshner.errors import InputError

NO_LABEL = "O"


@dataclass(frozen=True)
class LabelMap:
    """All labels are renamed at once, so two may be swapped. A name mapped to O is dropped."""

    renames: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, given: Mapping[str, str] | None) -> "LabelMap":
        if not isinstance(given, Mapping | None):
            raise InputError(f"map must be like {{'Person': 'PER'}}, not {given!r:.60}.")
        for pair in (given or {}).items():
            if not all(isinstance(label, str) and label.strip() for label in pair):
                raise InputError(
                    f"`map={dict([pair])}` lacks a label. Give both, as in "
                    f"`map={{'Person': 'PER'}}`. To drop a label, map it to {NO_LABEL}."
                )
            if pair[0] == NO_LABEL:
                raise InputError(f"{NO_LABEL} stands for no label, so `map=` cannot rename it.")
        return cls({old.strip(): new.strip() for old, new in (given or {}).items()})

    def __bool__(self) -> bool:
        return bool(self.renames)

    def __call__(self, document: Document) -> Document:
        if not self.renames or document.spans is None:
            return document
        asked = document.labelled_for and self.labels(document.labelled_for)
        return replace(document, spans=self.spans(document.spans), labelled_for=asked)

    def label(self, label: str) -> str:
        """Each reading of a vague label such as A|B is renamed."""
        if label in self.renames or "|" not in label:
            return self.renames.get(label, label)
        readings = dict.fromkeys(map(self.label, label.split("|")))
        return "|".join(reading for reading in readings if reading != NO_LABEL) or NO_LABEL

    def labels(self, labels: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(set(map(self.label, labels)) - {NO_LABEL}))

    def spans(self, spans: Iterable[Span]) -> list[Span]:
        renamed = (msgspec.structs.replace(span, label=self.label(span.label)) for span in spans)
        return [span for span in renamed if span.label != NO_LABEL]

    def require_among(self, labels: Collection[str], place: str) -> None:
        """Where these are all the labels, any other that is renamed is a slip."""
        if unknown := sorted(self.renames.keys() - set(labels)):
            raise InputError(
                f"has no label {unknown[0]!r} for `map=` to rename. It has {', '.join(labels)}.",
                place,
            )

    def then(self, later: "LabelMap") -> "LabelMap":
        labels = (*self.renames, *later.renames)
        return LabelMap({label: later.label(self.label(label)) for label in labels})

    def for_model(self) -> "LabelMap":
        """A model that is measured may have been trained under this map, so its results stay."""
        results = set(self.renames.values())
        return LabelMap({old: new for old, new in self.renames.items() if old not in results})
