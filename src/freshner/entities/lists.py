"""Entities from counts of names alone, for the lists of `check`, `diff` and `refresh`."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from freshner.entities.forms import Spelling
from freshner.entities.merging import merged
from freshner.entities.prevailing import Prevailing
from freshner.entities.short_forms import Role, ShortForms


@dataclass(frozen=True)
class Spelled:
    """One of an entity's spellings."""

    text: str
    mentions: int


def entity_names(counts: Mapping[str, Mapping[str, int]]) -> dict[str, str]:
    """The name of each spelling's entity. `counts` is by spelling, and then by label.

    There are no documents to go by, so a surname joins only a bearer who prevails among them all.
    """
    spellings = [
        Spelling(text, label, count, count)
        for text, labels in counts.items()
        for label, count in labels.items()
    ]
    names = merged(spellings, is_tagged=True)
    forms = ShortForms.of(names, spellings, is_tagged=True)
    sizes = np.array([name.documents for name in names], np.int64)
    is_surname = np.isin(forms.roles, (Role.SURNAME, Role.INITIALS))
    pairs = np.column_stack((forms.short, forms.name_of[forms.full]))[is_surname]
    uses, bearers = np.unique(pairs, axis=0).T
    evidence = np.column_stack((uses, bearers, np.zeros_like(uses), sizes[bearers]))
    alone = sizes[forms.name_of]
    prevailing = Prevailing.of(forms, evidence, alone, np.zeros_like(alone), np.zeros(1))
    meant = prevailing.names[prevailing.rows, 0]
    joins = dict(zip(forms.name_of[meant >= 0].tolist(), meant[meant >= 0].tolist(), strict=True))
    return {
        spellings[member].text: names[joins.get(number, number)].text
        for number, name in enumerate(names)
        for member in name.spellings
    }


def by_entity(
    counts: Mapping[str, Mapping[str, int]], names: Mapping[str, str]
) -> dict[str, dict[str, Mapping[str, int]]]:
    """The same counts by entity, then by spelling, and then by label."""
    entities: dict[str, dict[str, Mapping[str, int]]] = defaultdict(dict)
    for text, labels in counts.items():
        entities[names[text]][text] = labels
    return dict(entities)


def by_label(spellings: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    """One entity's mentions."""
    totals: dict[str, int] = {}
    for labels in spellings.values():
        for label, count in labels.items():
            totals[label] = totals.get(label, 0) + count
    return totals


def spelled(mentions: Mapping[str, int]) -> tuple[Spelled, ...]:
    """The most frequent first."""
    return tuple(Spelled(*item) for item in sorted(mentions.items(), key=lambda item: -item[1]))
