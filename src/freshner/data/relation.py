"""How a teacher's labels relate to the user's, as sentences that both have labelled show."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from freshner.document import Document, Span
from freshner.io.label_map import NO_LABEL

Pair = tuple[Document, Document]  # One text, as the user labelled it and as a tagger did.

_MOSTLY = 0.5  # Of a teacher's names with one label, so many must be the user's with one label.
_HARDLY_EVER = 0.8  # Or so many must be no name to the user.
_NEARLY_ALL = 0.8  # Of the user's names with one label, which the teacher must notice.
_OFTEN = 0.25  # Of a teacher's names with one label. With fewer, they meet by the tagger's errors.
_NAMESAKE = 3  # Names. So much it counts that two labels are spelled alike.
_OTHER_BOUNDS = ""


@dataclass(frozen=True)
class Relation:
    """A teacher's name whose label is not in `labels` may be anything."""

    labels: Mapping[str, str]  # From the teacher's to the user's, or to O.
    complete: tuple[str, ...] | None  # The user's labels on which its silence counts, or all.

    @classmethod
    def by_name(cls, theirs: Collection[str], ours: Collection[str]) -> "Relation":
        """With no labelled text, a label that has no namesake stays as it is."""
        labels = {label: label for label in theirs} | _namesakes(theirs, ours)
        has_all = set(ours) <= set(labels.values())
        return cls(labels, None if has_all else tuple(sorted(labels.values())))

    @classmethod
    def learned(
        cls, pairs: Collection[Pair], theirs: Collection[str], ours: Collection[str]
    ) -> "Relation":
        meanings: dict[str, Counter[str]] = defaultdict(Counter)
        for label, namesake in _namesakes(theirs, ours).items():
            meanings[label][namesake] = _NAMESAKE
        for gold, answer in pairs:
            for span in answer.spans or ():
                if (meaning := _meaning(span, gold)) is not None:
                    meanings[span.label][meaning] += 1
        labels = {}
        for label, counts in meanings.items():
            for meaning, count in counts.most_common(1):
                needed = _HARDLY_EVER if meaning == NO_LABEL else _MOSTLY
                if meaning in (*ours, NO_LABEL) and count >= needed * counts.total():
                    labels[label] = meaning
        return cls(labels, _complete(pairs, labels))

    @property
    def taught(self) -> set[str]:
        """The user's labels of which the teacher has something to say."""
        return set(self.labels.values()) - {NO_LABEL}

    def __call__(self, answer: Document) -> Document:
        """A teacher's answer in the user's labels."""
        spans, unknown = [], list(answer.ignore)
        for span in answer.spans or ():
            if span.label not in self.labels:
                unknown.append((span.start, span.end))
            elif (label := self.labels[span.label]) != NO_LABEL:
                spans.append(Span(span.start, span.end, label, span.text, span.score))
        return replace(answer, spans=spans, ignore=sorted(unknown), labelled_for=self.complete)


def counterparts(
    pairs: Iterable[Pair], theirs: Collection[str], ours: Collection[str]
) -> dict[str, str]:
    """For each of a teacher's labels, the tagger's that means the same, or O.

    The tagger may miss most names, so this goes by those that both have found. Two labels
    that each have a namesake stay apart, however often the tagger takes one for the other.
    """
    shared = {label: Counter[str | None]() for label in theirs}
    for own, answer in pairs:
        for span in answer.spans or ():
            shared[span.label][_meaning(span, own)] += 1

    namesakes = _namesakes(theirs, ours)

    def counterpart(label: str, counts: Counter[str | None]) -> str:
        taken = namesakes.values() if label in namesakes else ()
        best = max(sorted(set(ours).difference(taken)), key=counts.__getitem__, default=NO_LABEL)
        if best != NO_LABEL and counts[best] >= max(
            _OFTEN * counts.total(), counts[namesakes.get(label, label)] + _NAMESAKE
        ):
            return best
        return namesakes.get(label, NO_LABEL)

    return {label: counterpart(label, counts) for label, counts in shared.items()}


def _namesakes(theirs: Collection[str], ours: Collection[str]) -> dict[str, str]:
    """PER goes with PERSON, and then not with PERCENT: the closest spellings pair off first."""
    alike = [
        (abs(len(label) - len(own)), label, own)
        for label in theirs
        for own in ours
        if label.casefold().startswith(own.casefold())
        or own.casefold().startswith(label.casefold())
    ]
    paired: dict[str, str] = {}
    for _, label, own in sorted(alike):
        if label not in paired and own not in paired.values():
            paired[label] = own
    return paired


def _meaning(span: Span, gold: Document) -> str | None:
    """The user's label for a teacher's name. None if the gold does not say."""
    if any(start < span.end and span.start < end for start, end in gold.ignore):
        return None
    for name in gold.spans or ():
        if _overlap(name, span):
            return name.label if (name.start, name.end) == (span.start, span.end) else _OTHER_BOUNDS
    return NO_LABEL if gold.labelled_for is None else None


def _complete(pairs: Iterable[Pair], labels: Mapping[str, str]) -> tuple[str, ...]:
    noticed = Counter(dict.fromkeys(set(labels.values()) - {NO_LABEL}, _NAMESAKE))
    names = noticed.copy()
    for gold, answer in pairs:
        said = [span for span in answer.spans or () if labels.get(span.label) != NO_LABEL]
        for name in gold.spans or ():
            names[name.label] += 1
            noticed[name.label] += any(_overlap(name, span) for span in said)
    return tuple(sorted(k for k, count in names.items() if noticed[k] >= _NEARLY_ALL * count))


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
