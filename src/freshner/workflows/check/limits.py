"""What a check could not tell, and why."""

from collections.abc import Collection, Iterator

from freshner.drift.estimate import TRUSTED_NAMES
from freshner.drift.reference import FEWEST_WORDS
from freshner.model.manifest import Manifest
from freshner.notes import Note
from freshner.workflows.check.calendar import Calendar
from freshner.workflows.check.verdict import Judge


def limits(
    judge: Judge,
    manifest: Manifest | None,
    calendar: Calendar,
    scored: Collection[str] | None,
    is_measured: bool,
) -> Iterator[Note]:
    if not calendar.is_in_order:
        template = "The groups do not follow one another in time, so the worst gives the verdict."
        yield Note("unordered_groups", template)
    elif len(calendar.newest) > 1:
        template = "The documents without a date may be the newest, so their verdict counts too."
        yield Note("undated_documents", template)
    if 0 < (words := judge.reference.passages.words) < FEWEST_WORDS:
        template = "The reference has {words:,} words, which is too few to measure drift."
        yield Note("small_reference", template, words=words)
    if manifest and scored and (unscored := set(manifest.labels).difference(scored)):
        yield Note(
            "unscored_labels",
            "F1 leaves out {labels}: a label counts only if both the reference and the gold have "
            "it.",
            labels=sorted(unscored),
        )
    if judge.baseline and judge.baseline_names < TRUSTED_NAMES:
        yield Note(
            "rough_baseline",
            "The model was validated on {names:,} names. Below {trusted:,}, "
            "that F1 is rough, and a fall from it must be larger to count.",
            names=judge.baseline_names, trusted=TRUSTED_NAMES,
        )  # fmt: skip
    if manifest and manifest.stands_on_agreement and judge.gauge:
        yield Note(
            "agreement_baseline",
            "The model was validated on another tagger's labels, so F1 here is agreement with it.",
        )
    if judge.baseline and not judge.gauge and not is_measured:
        yield Note(
            "no_estimate",
            "Only a crf model's F1 can be estimated without labels. For `aged`, give `teacher=` "
            "or `gold=`.",
        )
    if not judge.baseline:
        way_out = "give a labelled `reference=` and `gold=`, or " if manifest else ""
        if manifest and manifest.stands_on_agreement:
            way_out = "give `teacher=`, or a labelled `reference=` and `gold=`, or "
        yield Note(
            "no_baseline",
            "The tagger has no baseline F1, so the verdict cannot be `aged`. "
            f"For a gate, {way_out}use `require('drifted')`.",
        )
