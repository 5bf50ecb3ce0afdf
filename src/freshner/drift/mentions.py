"""How often each name is found, with which labels, and a place where it stands."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping

from freshner.document import Span
from freshner.text.typography import name_key

NameCounts = Mapping[str, Mapping[str, int]]  # By name, and then by label.

MOST_NAMES = 200_000

_CONTEXT = 70  # Characters on each side of a name.


class Mentions:
    """When there are too many names, the rarest are dropped. `total` still counts them."""

    def __init__(self, most: int = MOST_NAMES) -> None:
        self.counts: dict[str, dict[str, int]] = {}
        self.total = 0
        self._most = most
        self._examples: dict[str, tuple[str, str, str]] = {}

    def add(self, text: str, spans: Iterable[Span]) -> None:
        for span in spans:
            self.total += 1
            if (labels := self.counts.get(name := name_key(span.text))) is None:
                labels = self.counts[name] = {}
                self._examples[name] = around(text, span)
            labels[span.label] = labels.get(span.label, 0) + 1
        self._prune()

    def extend(self, later: "Mentions") -> None:
        self.total += later.total
        for name, by_label in later.counts.items():
            labels = self.counts.setdefault(name, {})
            self._examples.setdefault(name, later._examples[name])
            for label, count in by_label.items():
                labels[label] = labels.get(label, 0) + count
        self._prune()

    def _prune(self) -> None:
        if len(self.counts) > 2 * self._most:
            self.counts = most_frequent(self.counts, self._most)
            self._examples = {name: self._examples[name] for name in self.counts}

    def example(self, name: str) -> str:
        """At its first mention."""
        return one_line(*self._examples[name])


def around(text: str, span: Span) -> tuple[str, str, str]:
    """What stands before a name, the name, and what stands after it."""
    before = text[max(span.start - _CONTEXT, 0) : span.start]
    return before, span.text, text[span.end : span.end + _CONTEXT]


def one_line(before: str, name: str, after: str) -> str:
    """What `around` gave, without the words that it cut."""
    if len(before) == _CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if len(after) == _CONTEXT:
        after = after.rsplit(" ", 1)[0] + " …"
    return " ".join((before + name + after).split())


def most_frequent(counts: NameCounts, limit: int | None = None) -> dict[str, dict[str, int]]:
    """Of equally frequent names, the first are taken."""
    ranked = sorted(counts.items(), key=lambda item: -sum(item[1].values()))
    return {name: dict(labels) for name, labels in ranked[:limit]}


def summed(*parts: NameCounts) -> dict[str, dict[str, int]]:
    total: dict[str, dict[str, int]] = {}
    for part in parts:
        for name, labels in part.items():
            total[name] = dict(Counter(total[name]) + Counter(labels) if name in total else labels)
    return total


def usual_label(labels: Mapping[str, int]) -> str:
    return max(labels, key=labels.__getitem__)


def chance_of_a_new_name(
    counts: NameCounts, total: int | None = None, known: Container[str] = ()
) -> float | None:
    """In more text of the same kind. By Good and Turing, it is the share of names seen once.

    `total` also counts the mentions that were dropped from `counts`, and `known` are never new.
    """
    sums = {name: sum(labels.values()) for name, labels in counts.items()}
    total = total or sum(sums.values())
    old = sum(count for name, count in sums.items() if count > 1 or name in known)
    return 1 - old / total if total else None
