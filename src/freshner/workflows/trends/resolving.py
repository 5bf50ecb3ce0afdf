"""The entity of every mention."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

import numpy as np

from freshner.entities.aliases import Aliases, Merge
from freshner.entities.linking import Links
from freshner.entities.merging import Name, merged
from freshner.entities.prevailing import Prevailing
from freshner.entities.short_forms import ShortForms
from freshner.kernels.compiled import Ints, Mask
from freshner.workflows.trends.reading import Batch, Text
from freshner.workflows.trends.spool import Spool, Tally, distinct
from freshner.workflows.trends.timeline import Timeline


@dataclass(frozen=True, eq=False)
class Resolved:
    """A *merge* is a spelling in an entity. A surname has one for each of its bearers."""

    entities: Sequence[tuple[str, str]]  # A name and a label.
    is_ambiguous: Mask  # (entities,) Whether it is a title, or what is left of a short form.
    spellings: Ints  # (merges,)
    entity_of: Ints  # (merges,)
    mentions: Ints  # (merges,)
    automatic: dict[int, tuple[str, str]]  # For each merge that an alias moved, its entity before.
    _batches: Spool[Batch]
    _settled: Spool[tuple[Ints, Mask]]

    def __iter__(self) -> Iterator[tuple[Batch, Ints, Mask]]:
        """Each batch, its mentions' entities, and whether each of those depends on its date."""
        for batch, (entities, is_shifting) in zip(self._batches, self._settled, strict=True):
            yield batch, entities, is_shifting


def resolve(text: Text, timeline: Timeline, aliases: Aliases, stack: ExitStack) -> Resolved:
    names = merged(text.spellings, is_tagged=text.is_tagged)
    forms, size = ShortForms.of(names, text.spellings, is_tagged=text.is_tagged), max(len(names), 1)
    linked = Spool[Links](stack)
    prevailing = _linked(text, timeline, forms, linked)
    merges, settled = Tally(), Spool[tuple[Ints, Ints, Mask]](stack)
    for batch, links in zip(text.batches, linked, strict=True):
        meant, is_shifting = prevailing.settled(forms, links, timeline.columns[batch.dates])
        merges.add(keys := batch.spellings * size + meant[links.occurrence_of])
        settled.append((*np.unique(keys, return_inverse=True), is_shifting[links.occurrence_of]))
    keys, mentions = merges.totals()
    spellings, name_of = np.divmod(keys, size)

    found = [(names[number].text, names[number].label) for number in name_of.tolist()]
    changed = _overruled(aliases, text, names, spellings, name_of, mentions)
    automatic = {at: found[at] for at, to in changed.items() if to[0] != found[at][0]}
    numbers: dict[tuple[str, str], int] = {}
    entities = (changed.get(at, entity) for at, entity in enumerate(found))
    entity_of = np.array([numbers.setdefault(e, len(numbers)) for e in entities], np.int64)
    is_short = (prevailing.is_shared | (prevailing.rows > 0))[forms.main_use[name_of]]
    is_short |= np.array([name.is_empty for name in names], bool)[name_of]
    is_short[list(changed)] = False
    is_ambiguous = np.bincount(entity_of, ~is_short, len(numbers)) == 0
    final = Spool[tuple[Ints, Mask]](stack)
    for some, places, is_shifting in settled:
        final.append((entity_of[np.searchsorted(keys, some)][places], is_shifting))
    return Resolved(
        list(numbers), is_ambiguous, spellings, entity_of, mentions, automatic, text.batches, final
    )


def _linked(text: Text, timeline: Timeline, forms: ShortForms, linked: Spool[Links]) -> Prevailing:
    """Link within each document, and sum what that shows of the short forms."""
    shape = len(forms.name_of) or 1, len(forms.main_use) or 1
    width, evidence = len(timeline.documents), Tally()
    open_documents, with_namesake = np.zeros((2, len(forms.name_of)), np.int64)
    for batch in text.batches:
        links, count = Links.of(forms, batch.documents, batch.spellings), len(batch.dates)
        uses, names, documents = links.evidence
        pairs, documents = np.divmod(distinct((uses * shape[1] + names) * count + documents), count)
        evidence.add(pairs * width + timeline.columns[batch.dates][documents])
        np.add.at(open_documents, links.uses[links.is_open], 1)
        np.add.at(with_namesake, links.uses[links.namesakes >= 0], 1)
        linked.append(replace(links, evidence=(uses[:0],) * 3))
    keys, counts = evidence.totals()
    rows = np.column_stack((*np.unravel_index(keys, (*shape, width)), counts))
    return Prevailing.of(forms, rows, open_documents, with_namesake, timeline.times)


def _overruled(
    aliases: Aliases,
    text: Text,
    names: Sequence[Name],
    spellings: Ints,
    name_of: Ints,
    mentions: Ints,
) -> dict[int, tuple[str, str]]:
    if not aliases.rows:
        return {}
    order = np.argsort(-mentions, kind="stable")
    merges = [
        Merge(" ".join(text.spellings[spelling].text.split()), names[at].text, names[at].label)
        for spelling, at in zip(spellings[order].tolist(), name_of[order].tolist(), strict=True)
    ]
    return {int(order[at]): to for at, to in aliases.overruled(merges).items()}
