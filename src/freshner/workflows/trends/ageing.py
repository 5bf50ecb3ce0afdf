"""Whether the tagger finds names as well at the end of the span as at its start."""

from collections.abc import Iterator, Sequence

import numpy as np

from freshner.document import Document
from freshner.drift.estimate import NAMES
from freshner.model.model import Model, tagger_of
from freshner.model.profile import profiles
from freshner.notes import Note
from freshner.parallel.executor import Executor
from freshner.workflows.check.result import FEWEST_NAMES
from freshner.workflows.check.standard import gauge_of
from freshner.workflows.trends.reading import Text
from freshner.workflows.trends.result import Stretch
from freshner.workflows.trends.timeline import Timeline

_STRETCHES = 4
_SAMPLE_CHARACTERS = 200_000  # Of each stretch. News has about 2,000 names in so many.
_LONGEST_DOCUMENT = 5_000  # Characters. A sample of a few long documents would not be fair.
_TOLERANCE = 0.03  # Of F1, as in `check`.


def stretches(
    model: Model, text: Text, timeline: Timeline, seed: int, executor: Executor
) -> list[Stretch]:
    """The tagger's estimated F1 in each quarter of the periods, on a random sample of it.

    Empty if the tagger cannot estimate it.
    """
    if not (gauge := gauge_of(model.manifest)):
        return []
    runs = np.array_split(np.arange(len(timeline.periods)), min(_STRETCHES, len(timeline.periods)))
    sample = _sample(text, timeline, [len(run) for run in runs], seed)
    seen = profiles(tagger_of(model), sample, lambda d: d.id, "Checking the tagger", executor.local)
    found = []
    for number, run in enumerate(runs):
        if number in seen and seen[number].total(NAMES) >= FEWEST_NAMES:
            estimate, names = gauge.estimate(seen[number].documents), timeline.names
            has_aged = gauge.f1 - estimate.f1 > max(_TOLERANCE, estimate.margin)
            first, last = names[run[0]], names[run[-1]]
            found.append(Stretch(first, last, estimate.f1, estimate.interval, has_aged))
    return found


def has_aged(found: Sequence[Stretch]) -> bool | None:
    """Whether it does worse at the end than at some earlier time. None if there is no telling."""
    return _is_worse(found[-1], _best(found)) if len(found) > 1 else None


def notes(found: Sequence[Stretch], model: Model | None) -> Iterator[Note]:
    if len(found) < 2:
        yield Note(
            "ageing_unknown",
            "{cause}, so it is not known whether the tagger has aged over the span. If it has, a "
            "fall may be the tagger's. `freshner.check()` can tell.",
            cause="The names came with the text"
            if not model
            else "There is too little text"
            if gauge_of(model.manifest)
            else "This tagger cannot estimate its own F1",
        )
        return
    best = _best(found)
    for code, stretch, template in (
        ("aged", found[-1], "The tagger has aged over the span: {figures}. A fall may be the "
         "tagger's, and not the text's. `freshner.refresh()` brings it up to date."),
        ("worse_at_first", found[0], "The tagger does worse on the early text: {figures}. A rise "
         "may be the tagger's, and not the text's."),
    ):  # fmt: skip
        if _is_worse(stretch, best):
            pair = (best, stretch) if code == "aged" else (stretch, best)
            figures = " and ".join(f"{100 * s.estimated_f1:.0f} in {s.span}" for s in pair)
            yield Note(code, template, figures=f"its estimated F1 is {figures}")
    if all(stretch.below_baseline for stretch in found):
        yield Note(
            "poor_fit",
            "In all periods the tagger does worse than on the text that it was made for, with an "
            "estimated F1 of {f1:.0f} at best. It misses names, and takes other words for names.",
            f1=100 * best.estimated_f1,
        )


def _best(found: Sequence[Stretch]) -> Stretch:
    return max(found, key=lambda stretch: stretch.estimated_f1)


def _is_worse(stretch: Stretch, best: Stretch) -> bool:
    """By more than its margin, or by the tolerance if `check` would call it alone aged."""
    fall = best.estimated_f1 - stretch.estimated_f1
    margin = stretch.estimated_f1_interval[1] - stretch.estimated_f1
    is_alone = stretch.below_baseline and not best.below_baseline
    return fall > (_TOLERANCE if is_alone else max(_TOLERANCE, margin))


def _sample(text: Text, timeline: Timeline, lengths: Sequence[int], seed: int) -> list[Document]:
    """Each document's id is the number of its stretch."""
    stretch_of = np.repeat(np.arange(len(lengths) + 1), [*lengths, 1])
    usual = min(text.characters / timeline.documents.sum(), _LONGEST_DOCUMENT)
    sizes = np.bincount(stretch_of, timeline.documents) * usual
    chances = np.append(_SAMPLE_CHARACTERS / np.maximum(sizes[:-1], 1), 0)
    random, sample = np.random.default_rng(seed), []
    for first, batch in zip(text.firsts, text.batches, strict=True):
        stretch = stretch_of[timeline.columns[batch.dates]]
        for at in np.flatnonzero(random.random(len(stretch)) < chances[stretch]).tolist():
            sample.append(
                Document(text.texts[first + at][0][:_LONGEST_DOCUMENT], id=int(stretch[at]))
            )
    return sample
