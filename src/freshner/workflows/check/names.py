"""The entities of a period that are worth a look."""

from collections.abc import Mapping

from freshner.drift.mentions import Mentions, NameCounts, summed, usual_label
from freshner.entities.lists import Spelled, by_entity, by_label, entity_names, spelled
from freshner.model.reference import KnownNames
from freshner.workflows.check.result import Name, Suspect

_LISTED = 30
_FEWEST_DOUBTS = 2
_DOUBTFUL_SHARE = 0.2  # Of its mentions: with another label than its usual one, or just missed.

_Entities = Mapping[str, NameCounts]  # Each one's spellings.


def new_name_rate(found: Mentions, known: KnownNames) -> float | None:
    """The share of the mentions whose spelling is new, which is what a tagger finds hard."""
    old = sum(sum(labels.values()) for name, labels in found.counts.items() if name in known)
    return 1 - old / found.total if found.total else None


def listed_names(
    found: Mentions, missed: Mentions, known: KnownNames
) -> tuple[tuple[Name, ...], tuple[Suspect, ...]]:
    """The most frequent new entities, and those with the most doubtful mentions."""
    names = entity_names(summed(found.counts, missed.counts))
    tagged, near = by_entity(found.counts, names), by_entity(missed.counts, names)
    return _new(tagged, found, known), _suspects(tagged, near, found, missed)


def _new(entities: _Entities, found: Mentions, known: KnownNames) -> tuple[Name, ...]:
    """A new spelling of a known name is not new. A new person with a known surname is."""
    new = {
        name: by_label(spellings)
        for name, spellings in entities.items()
        if name not in known
        and not any(len(text) >= len(name) and text in known for text in spellings)
    }
    listed = []
    for name, labels in sorted(new.items(), key=lambda item: -sum(item[1].values()))[:_LISTED]:
        spellings = _spelled(entities[name])
        example = found.example(name if name in entities[name] else spellings[0].text)
        listed.append(Name(name, usual_label(labels), sum(labels.values()), example, spellings))
    return tuple(listed)


def _suspects(
    tagged: _Entities, near: _Entities, found: Mentions, missed: Mentions
) -> tuple[Suspect, ...]:
    doubts = []
    for name in {*tagged, *near}:
        labels = by_label(tagged.get(name, {})).values()
        total = sum(labels) + sum(by_label(near.get(name, {})).values())
        if (count := total - max(labels, default=0)) >= max(
            _FEWEST_DOUBTS, _DOUBTFUL_SHARE * total
        ):
            doubts.append((-count, name))
    return tuple(
        _suspect(name, tagged.get(name, {}), near.get(name, {}), found, missed)
        for _, name in sorted(doubts)[:_LISTED]
    )


def _suspect(
    name: str, tagged: NameCounts, near: NameCounts, found: Mentions, missed: Mentions
) -> Suspect:
    labels, misses = by_label(tagged), sum(by_label(near).values())
    label, count = usual_label(labels or by_label(near)), sum(labels.values()) + misses
    spellings = _spelled(summed(tagged, near))
    if misses > sum(labels.values()) - max(labels.values(), default=0):
        example = missed.example(_spelled(near)[0].text)
        return Suspect(name, label, count, example, spellings, "missed", labels)
    example = found.example(_spelled(tagged)[0].text)
    return Suspect(name, label, count, example, spellings, "wavers", labels)


def _spelled(spellings: NameCounts) -> tuple[Spelled, ...]:
    return spelled({text: sum(labels.values()) for text, labels in spellings.items()})
