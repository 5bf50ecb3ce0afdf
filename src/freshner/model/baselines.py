"""What a refresh does to the baseline from which `check` measures a fall."""

from collections.abc import Sequence
from dataclasses import replace

from freshner.document import Document
from freshner.drift.estimate import CARRIED, READING_GAP, TOKENS, confidence, raised, rise
from freshner.drift.mentions import chance_of_a_new_name
from freshner.model.manifest import Baseline, Manifest
from freshner.model.profile import Profile
from freshner.scoring.scores import Scores
from freshner.text.coverage import Dates

_RISE_BY_READING = 0.5  # In log-odds. With new labels, any rise beyond it is put down to them.


def proved(
    old: Manifest, new: Manifest, gold: Sequence[Document], scores: Scores, seen: Profile
) -> Manifest:
    """The gold's F1 is the new baseline. `seen` is the new tagger's profile of the gold."""
    expected = None
    if new.dev_confidence is not None:
        read = 1 - seen.unread.total(TOKENS) / seen.total(TOKENS)
        expected = raised(confidence(seen.documents), -READING_GAP * read)
    first = old.baseline.first_f1 if old.baseline else old.dev.f1 if old.dev else None
    dates = Dates.of(document.date for document in gold)
    return replace(new, baseline=Baseline(scores, expected, dates, new.refreshes, first))


def unproved(
    old: Manifest, new: Manifest, before: Profile, after: Profile | None, was_taught: bool
) -> Manifest:
    """The baseline stands, and the confidence that mere reading gave is discounted.

    `before` and `after` are the two taggers' profiles of the new text. The discount does not add
    up over refreshes, since a name that keeps returning makes the tagger surer only once.
    """
    if old.dev_confidence is None or new.dev_confidence is None:
        return replace(new, baseline=old.baseline)
    baseline, on_dev = old.baseline, rise(old.dev_confidence, new.dev_confidence)
    if baseline and baseline.confidence is not None:
        baseline = replace(baseline, confidence=raised(baseline.confidence, on_dev))
    optimism = 0.0
    if after and (novel := chance_of_a_new_name(after.names.counts, after.names.total)) is not None:
        on_text = rise(confidence(before.documents), confidence(after.documents)) - on_dev
        on_text = min(on_text, _RISE_BY_READING) if was_taught else on_text
        optimism = CARRIED * (1 - novel) * on_text
    return replace(new, baseline=baseline, optimism=max(old.optimism, optimism))
