"""The names of a period that are worth a look."""

from collections.abc import Iterator

from freshner.drift.mentions import Mentions, most_frequent, usual_label
from freshner.model.reference import KnownNames
from freshner.workflows.check.result import Name, Suspect

_LISTED = 30
_FEWEST_DOUBTS = 2
_DOUBTFUL_SHARE = 0.2  # Of its mentions: with another label than its usual one, or just missed.


def new_names(found: Mentions, known: KnownNames) -> tuple[float | None, tuple[Name, ...]]:
    """Their share of all mentions, and the most frequent of them."""
    old = sum(sum(labels.values()) for name, labels in found.counts.items() if name in known)
    new = {name: labels for name, labels in found.counts.items() if name not in known}
    listed = tuple(
        Name(name, usual_label(labels), sum(labels.values()), found.example(name))
        for name, labels in most_frequent(new, _LISTED).items()
    )
    return 1 - old / found.total if found.total else None, listed


def suspect_names(found: Mentions, missed: Mentions) -> tuple[Suspect, ...]:
    """The names with the most doubtful mentions first."""

    def doubts() -> Iterator[tuple[int, str]]:
        for name in found.counts | missed.counts:
            labels = found.counts.get(name, {}).values()
            total = sum(labels) + sum(missed.counts.get(name, {}).values())
            count = total - max(labels, default=0)
            if count >= max(_FEWEST_DOUBTS, _DOUBTFUL_SHARE * total):
                yield -count, name

    return tuple(_suspect(name, found, missed) for _, name in sorted(doubts())[:_LISTED])


def _suspect(name: str, found: Mentions, missed: Mentions) -> Suspect:
    labels, near = found.counts.get(name, {}), missed.counts.get(name, {})
    tagged, misses = sum(labels.values()), sum(near.values())
    label, count = usual_label(labels or near), tagged + misses
    if misses > tagged - max(labels.values(), default=0):
        return Suspect(name, label, count, missed.example(name), "missed", labels)
    return Suspect(name, label, count, found.example(name), "wavers", labels)
