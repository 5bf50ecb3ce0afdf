"""Pair two taggers' names in a text, and count how they differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freshner.document import Span
from freshner.drift.mentions import MOST_NAMES, around, one_line
from freshner.entities.lists import entity_names, spelled
from freshner.text.typography import name_key
from freshner.workflows.diff.result import KINDS, Change

_EXAMPLES = 2


class _Key(NamedTuple):
    kind: str
    name: str
    old_label: str | None
    new_label: str | None
    old_name: str | None = None


class Changes:
    """When there are too many, the rarest are dropped. `totals` still counts them."""

    def __init__(self, most: int = MOST_NAMES) -> None:
        self.totals = dict.fromkeys(("unchanged", *KINDS), 0)
        self._most = most
        self._counts: Counter[_Key] = Counter()
        self._examples: dict[_Key, list[str]] = {}

    def add(self, text: str, before: Sequence[Span], after: Sequence[Span]) -> None:
        for old, new in _overlapping(before, after):
            if len(old) == len(new) == 1:
                self._add_pair(text, old[0], new[0])
                continue
            for span in old:
                self._count(_Key("lost", name_key(span.text), span.label, None), text, span)
            for span in new:
                self._count(_Key("gained", name_key(span.text), None, span.label), text, span)
        if len(self._counts) > 2 * self._most:
            self._counts = Counter(dict(self._counts.most_common(self._most)))
            self._examples = {key: self._examples[key] for key in self._counts}

    def most_frequent(self, kind: str, top: int) -> tuple[Change, ...]:
        """By entity. A resized name is listed as it is spelled, since that is what changed."""
        keys = [key for key, _ in self._counts.most_common() if key.kind == kind]
        labelled: dict[str, Counter[str]] = defaultdict(Counter)
        for key in keys if kind != "resized" else ():
            labelled[key.name][key.new_label or key.old_label or ""] += self._counts[key]
        names, entities = entity_names(labelled), defaultdict[_Key, list[_Key]](list)
        for key in keys:
            entities[key._replace(name=names.get(key.name, key.name))].append(key)
        totals = Counter(
            {key: sum(map(self._counts.__getitem__, own)) for key, own in entities.items()}
        )
        return tuple(self._change(key, entities[key]) for key, _ in totals.most_common(top))

    def _change(self, entity: _Key, keys: Sequence[_Key]) -> Change:
        mentions = {key.name: self._counts[key] for key in keys}
        examples = dict.fromkeys(line for key in keys for line in self._examples[key])
        return Change(
            *entity[1:], sum(mentions.values()), (*examples,)[:_EXAMPLES], spelled(mentions)
        )

    def _add_pair(self, text: str, old: Span, new: Span) -> None:
        if (old.start, old.end) != (new.start, new.end):
            key = _Key("resized", name_key(new.text), old.label, new.label, name_key(old.text))
            self._count(key, text, new)
        elif old.label != new.label:
            self._count(_Key("relabelled", name_key(new.text), old.label, new.label), text, new)
        else:
            self.totals["unchanged"] += 1

    def _count(self, key: _Key, text: str, span: Span) -> None:
        self.totals[key.kind] += 1
        self._counts[key] += 1
        examples = self._examples.setdefault(key, [])
        if len(examples) < _EXAMPLES and (line := one_line(*around(text, span))) not in examples:
            examples.append(line)


def _overlapping(before: Sequence[Span], after: Sequence[Span]) -> Iterator[list[list[Span]]]:
    """Each run of names that overlap, as those of the one side and those of the other."""
    both = [(span, side) for side, found in enumerate((before, after)) for span in found]
    run: list[list[Span]] = [[], []]
    end = 0
    for span, side in sorted(both, key=lambda item: item[0].start):
        if span.start >= end and any(run):
            yield run
            run = [[], []]
        run[side].append(span)
        end = max(end, span.end)
    if any(run):
        yield run
