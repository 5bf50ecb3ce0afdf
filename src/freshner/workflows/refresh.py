"""A fresher model, from the model and new text or new labels."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from freshner.arguments import checked
from freshner.data.fair_sample import set_aside
from freshner.data.gold import labelled_documents, require_corrected
from freshner.data.review import review
from freshner.document import Document
from freshner.drift.mentions import MOST_NAMES, NameCounts, most_frequent, summed, usual_label
from freshner.drift.reference import ENOUGH_WORDS, is_foreign
from freshner.entities.lists import by_entity, by_label, entity_names
from freshner.errors import GateError, InputError
from freshner.io import Documents, LabelMap, relabelled, rereadable
from freshner.io.writing.checkpoints import resumable
from freshner.model import baselines
from freshner.model.fitting import fit, manifest_of, reference_of, unchanged
from freshner.model.gold import fair_gold
from freshner.model.manifest import LearnedName, Manifest, Refresh
from freshner.model.model import AnyModel, Model, opened, tagger_of, training_of
from freshner.model.profile import Profile, profile
from freshner.model.reference import KnownNames, Reference
from freshner.model.teacher import Teacher
from freshner.model.teaching import teach
from freshner.parallel.executor import executor_for
from freshner.parallel.threads import one_blas_thread
from freshner.scoring.scores import (
    FEWEST_GOLD_NAMES,
    Scores,
    paired_gain,
    rules_out,
    score_documents,
)
from freshner.taggers.methods import METHODS, stored_settings, trainer_for
from freshner.taggers.trainer import Previous, TrainingData

REAL_LOSS = 0.02  # Of F1 on the gold. `verified` rules it out.
COLLAPSE = 0.03  # Of F1 on the old dev set, or that score's own margin if it is wider.
LOSS = 0.5  # Of the old tagger's names with one label, where there is no dev set.

_LISTED = 100
_NAMES_FOR_A_LOSS = 100


@checked
@one_blas_thread()
@resumable()
def refresh(
    model: AnyModel,
    text: Documents | None = None,
    *,
    labelled: Documents | None = None,
    gold: Documents | None = None,
    teacher: AnyModel | None = None,
    teacher_words: int | None = None,
    map: Mapping[str, str] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Model:
    """A new model that has also read `text`, and learned from `labelled`. `model` is unchanged.

    The new model's `manifest.refresh` says what it learned and how it scores. Raises `GateError`
    if it is worse on `gold`, which are recent labels, or if it collapses on the old dev set and
    no gold clears it. If `gold` proves it better, that score is the new baseline of `check`.
    `teacher` labels at most `teacher_words` of `text`. `map` renames the labels of the teacher and
    of the new labelled text and gold. `seed` is the model's own by default, so that the same
    documents are held out.
    """
    if text is None and labelled is None:
        raise InputError("there is nothing new to learn from. Give new text, `labelled=`, or both.")
    if teacher is not None and text is None:
        raise InputError("a teacher needs text to read. Give new text too.")
    old, renames = opened(model), LabelMap.of(map)
    labelled, gold = relabelled(labelled, renames), relabelled(gold, renames)
    method, training = old.manifest.method, training_of(old)
    training.require()
    unlabeled, executor = () if text is None else rereadable(text), executor_for(jobs, cluster)
    held = training.labelled()
    added = [] if labelled is None else labelled_documents(labelled, "to learn from", held.taught)
    added, fair = set_aside(added)
    recent = fair_gold(fair if gold is None and fair else gold, old, learning=added)
    before = list(old.pipe(recent, jobs=jobs))
    if recent:
        require_corrected(recent, before, old.manifest.dev_f1)
    if added:
        require_corrected(added, list(old.pipe(added, jobs=jobs)), old.manifest.dev_f1)
        review(added, held.dev, held.lists, earlier=held.taught)
    earlier = training.reference()
    assert earlier
    compared = added if text is None else unlabeled
    seed = old.manifest.seed if seed is None else seed
    asked = Teacher.given(teacher, teacher_words, renames)
    seen = profile(tagger_of(old), compared, "Tagging with the old model", executor)
    if text is not None:
        _require_usable(seen, earlier)
    given = held.with_added(added)
    data = TrainingData(
        labelled=given.documents,
        text=unlabeled,
        lists=given.lists,
        previous=Previous(tagger_of(old), training.method_state()),
        seed=seed,
        executor=executor,
    )
    trainer = trainer_for(method, stored_settings(method, old.manifest.settings), data)
    teaching = old.manifest.teacher
    if asked:
        fitted, teaching = teach(method, trainer, given, asked, recent)
    elif added or METHODS[method].learns_from_text:
        fitted = fit(method, trainer, given)
    else:
        fitted = unchanged(old.manifest, trainer, given)
    manifest, taught = _after(old.manifest, manifest_of(fitted, teaching)), fitted.trial.data
    now = profile(fitted.tagger, compared, "Tagging with the new model", executor)
    if text is None:
        reference = _retaught(
            earlier, reference_of(fitted.tagger, taught, None, executor), manifest
        )
    else:
        new = reference_of(fitted.tagger, taught, unlabeled, executor, earlier.names, now)
        reference = _joined(earlier, new)

    outcome = Refresh(
        of=old.manifest.name,
        verified=False,
        before=old.manifest.dev,
        after=manifest.dev,
        gain=None,
        learned_names=_learned(seen.names.counts, now.names.counts),
    )
    was_taught = bool(added) or taught.answers != given.answers
    # New labels may rightly part from the tagger that labelled the dev set.
    on_dev = outcome.before and outcome.after and not (manifest.dev_is_agreement and was_taught)
    collapse = _collapse(outcome) if on_dev else _loss(seen.names.counts, now.names.counts)
    if recent:
        after = list(Model(fitted.tagger, manifest, training).pipe(recent, jobs=jobs))
        outcome = _on_gold(outcome, recent, before, after, seed)
    if failure := _worse(outcome) or (None if outcome.verified else collapse):
        raise GateError(failure, replace(outcome, verified=False))

    if outcome.proved and outcome.after:
        on_gold = profile(
            fitted.tagger, recent, "Measuring confidence", executor.local, reference.read
        )
        manifest = baselines.proved(old.manifest, manifest, recent, outcome.after, on_gold)
    else:
        on_text = None if text is None else now
        manifest = baselines.unproved(old.manifest, manifest, seen, on_text, was_taught)
    return Model(fitted.tagger, replace(manifest, refresh=outcome), fitted.training(reference))


def _require_usable(text: Profile, reference: Reference) -> None:
    if not text.tokens:
        raise InputError("the new text is empty. Give text of the kind that you now tag.")
    if is_foreign(reference.passages, text.passages):
        raise InputError(
            "the new text lacks the commonest words of the model's, so it seems to be in another "
            "language. Give text in the model's language, or train a model for this one."
        )


def _after(old: Manifest, new: Manifest) -> Manifest:
    return replace(
        new, dates=old.dates + new.dates, text=old.text + new.text, refreshes=old.refreshes + 1
    )


def _on_gold(
    outcome: Refresh,
    gold: Sequence[Document],
    old: Sequence[Document],
    new: Sequence[Document],
    seed: int,
) -> Refresh:
    before, after = score_documents(gold, old), score_documents(gold, new)
    gain = paired_gain(gold, old, new, seed=seed)
    verified = rules_out(REAL_LOSS, gain, before.gold, len(gold))
    proved = before.gold >= FEWEST_GOLD_NAMES and rules_out(0, gain, before.gold, len(gold))
    return replace(outcome, verified=verified, proved=proved, before=before, after=after, gain=gain)


def _fall(before: Scores, after: Scores) -> str:
    return f"F1 fell from {100 * before.f1:.1f} to {100 * after.f1:.1f}"


def _worse(outcome: Refresh) -> str | None:
    before, after, gain = outcome.before, outcome.after, outcome.gain
    if before and after and gain and (gain.interval[1] if gain.interval else gain.f1) < 0:
        return f"{_fall(before, after)} on the gold, by more than chance. Keep the old model."
    return None


def _collapse(outcome: Refresh) -> str | None:
    before, after = outcome.before, outcome.after
    assert before
    assert after
    low, high = before.f1_interval or (0, 0)
    if before.f1 - after.f1 > max(COLLAPSE, (high - low) / 2):
        return (
            f"{_fall(before, after)} on the old dev set. Look at the new text and labels, or give "
            "enough `gold=` to verify the model on recent text."
        )
    return None


def _loss(before: NameCounts, after: NameCounts) -> str | None:
    """With nothing to measure F1 on, a collapse still shows in the number of names found."""
    old, new = (sum(map(Counter, counts.values()), Counter[str]()) for counts in (before, after))
    for label, count in old.items():
        if count >= _NAMES_FOR_A_LOSS and new[label] < (1 - LOSS) * count:
            return (
                f"the new model finds {new[label]:,} {label} in this text, where the old one "
                f"finds {count:,}. Keep the old model, or give `gold=` to judge between them."
            )
    return None


def _learned(before: NameCounts, after: NameCounts) -> tuple[LearnedName, ...]:
    """By entity, the spellings that the old tagger gave their label less than half as often.

    Those that gained the most mentions come first.
    """
    learned = {
        text: {label: labels[label]}
        for text, labels in after.items()
        for label in [usual_label(labels)]
        if labels[label] > 2 * before.get(text, {}).get(label, 0)
    }
    names = [
        LearnedName(name, label, count, sum(before.get(text, {}).get(label, 0) for text in texts))
        for name, spellings in by_entity(learned, entity_names(learned)).items()
        for label, count in by_label(spellings).items()
        for texts in [[text for text, labels in spellings.items() if label in labels]]
    ]
    return tuple(sorted(names, key=lambda name: name.old_count - name.count)[:_LISTED])


def _joined(old: Reference, new: Reference) -> Reference:
    """Later text is compared with the new text, unless that is too little. No name is forgotten."""
    passages = new.passages if new.passages.words >= ENOUGH_WORDS else old.passages + new.passages
    found = most_frequent(summed(new.names.found, old.names.found), MOST_NAMES)
    names = KnownNames(new.names.taught, found, new.names.usual_new_rate)
    return Reference(passages, names, old.read + new.read)


def _retaught(old: Reference, labelled: Reference, manifest: Manifest) -> Reference:
    """With no new text, the reference stays, unless it was the labelled text, which has grown."""
    if not manifest.text.tokens:
        return labelled
    names = KnownNames(labelled.names.taught, old.names.found, old.names.usual_new_rate)
    return Reference(old.passages, names, old.read + labelled.read)
