"""Who is named, and when."""

import os
from collections.abc import Mapping
from contextlib import ExitStack

from freshner.arguments import checked
from freshner.data.fixes import Fixes, fixes_in
from freshner.data.periods import holes
from freshner.entities.aliases import Aliases, GivenAliases
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, Source, documents_of, relabelled
from freshner.io.bursts import read_once
from freshner.io.writing.guard import Guard
from freshner.model.model import AnyModel, for_tagging, opened, with_fixes, with_map
from freshner.parallel.executor import executor_for
from freshner.workflows.trends import ageing
from freshner.workflows.trends.boilerplate import counted_sentences
from freshner.workflows.trends.counts import Counts
from freshner.workflows.trends.details import Details
from freshner.workflows.trends.listing import changes_of, entities_of
from freshner.workflows.trends.mentions import require_writable, write_mentions
from freshner.workflows.trends.reading import read_text
from freshner.workflows.trends.resolving import resolve
from freshner.workflows.trends.result import Trends
from freshner.workflows.trends.timeline import Timeline, require_unit


@checked
def trends(
    documents: Documents,
    *,
    model: AnyModel | None = None,
    by: str | None = None,
    aliases: GivenAliases | None = None,
    mentions: str | os.PathLike[str] | None = None,
    fixes: Fixes | None = None,
    map: Mapping[str, str] | None = None,
    force: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Trends:
    """The entities of a text, their documents in each period, and those that rise, fall or are new.

    With no `model`, the documents' own spans are the names. `aliases` maps spellings to entities,
    or is the path of a table of `spelling,entity`, and overrules the merging. `mentions` is a file
    for the documents with `entity` on each span, and `force` allows it to replace one that freshner
    did not write. `fixes` are as for `tag`.
    """
    require_unit(by)
    if fixes is not None and model is None:
        raise InputError("`fixes=` overrule a tagger. Give `model=` too.")
    renames, guard = LabelMap.of(map), Guard(force)
    source = documents_of(documents if model is not None else relabelled(documents, renames))
    given = Aliases.of(aliases, source.options.encoding if isinstance(source, Source) else None)
    loaded = None if model is None else for_tagging(opened(model))
    tagger = loaded and with_map(loaded, renames)
    if tagger and fixes is not None:
        tagger = with_fixes(tagger, fixes_in(fixes, tagger.labels, source))
    if mentions is not None:
        require_writable(mentions, documents, guard, aliases, fixes)
    executor = executor_for(jobs, cluster)

    with ExitStack() as spools:
        text = read_text(read_once(source), tagger, by, mentions is not None, executor, spools)
        timeline = Timeline.of(text.dates, text.documents, by)
        periods, can_change = timeline.names, timeline.can_change
        resolved = resolve(text, timeline, given, spools)
        counted = counted_sentences(text, seed)
        counts = Counts.of(resolved, timeline, counted)
        entities = entities_of(text, resolved, counts, periods)
        shifts = counts.shifts(resolved.is_ambiguous) if can_change else []
        changes = changes_of(shifts, entities, counts, periods)
        Details(text, resolved, counted, timeline, counts).add_to(entities, changes, seed)
        stretches = (
            ageing.stretches(loaded, text, timeline, seed, executor)
            if loaded and can_change
            else []
        )
        if mentions is not None:
            write_mentions(mentions, text, resolved, guard)

    return Trends(
        model=loaded.manifest.name if loaded else None,
        by=timeline.by,
        periods=tuple(periods),
        gaps=tuple(later.name for _, later in holes(timeline.periods, timeline.by or "year")),
        documents=int(timeline.documents.sum()),
        by_period=dict(zip(periods, timeline.documents.tolist(), strict=False)),
        distinct_documents=int(counts.sizes.sum()),
        distinct_by_period=dict(zip(periods, counts.sizes.tolist(), strict=False)),
        aged=ageing.has_aged(stretches),
        stretches=tuple(stretches),
        notes=(
            *(ageing.notes(stretches, loaded) if can_change and text.is_tagged else ()),
            *timeline.notes(),
            *counts.notes(),
        ),
        new=tuple(changes["new"].values()),
        rising=tuple(changes["rising"].values()),
        falling=tuple(changes["falling"].values()),
        entities=sorted(entities, key=lambda entity: (-entity.documents, -entity.mentions)),
    )
