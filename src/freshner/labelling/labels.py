"""The labels that the page offers."""

from collections.abc import Iterable, Sequence

from freshner.errors import InputError
from freshner.io.label_map import NO_LABEL
from freshner.taggers.trainer import MOST_LABELS

_LONGEST = 40  # Characters.


def extended(labels: Sequence[str], more: Iterable[str]) -> list[str]:
    """In order, so that a label keeps its key. A new one must be fit for every file format."""
    listed = list(labels)
    for label in more:
        if label in listed:
            continue
        is_plain = label.isprintable() and not set(label) & set(" ,|")
        if not is_plain or not 0 < len(label) <= _LONGEST or label == NO_LABEL:
            raise InputError(
                f"{label[: 2 * _LONGEST]!r} cannot be a label. Give up to {_LONGEST} characters "
                f"with no space, comma or bar, other than {NO_LABEL}, which means no name."
            )
        if alike := [other for other in listed if other.casefold() == label.casefold()]:
            raise InputError(f"{label!r} differs only in case from {alike[0]!r}. Use that label.")
        if len(listed) >= MOST_LABELS:
            raise InputError(f"A tagger takes at most {MOST_LABELS} labels.")
        listed.append(label)
    return listed
