"""Is this tagger getting old? Needs no labels."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from freshner.arguments import checked
from freshner.data.gold import labels_in, require_corrected, require_shared_labels
from freshner.dates import Period
from freshner.document import TAGGED_BY, Document
from freshner.drift.estimate import TOKENS, TRUSTED_NAMES, Gauge, raised
from freshner.drift.mentions import chance_of_a_new_name
from freshner.drift.reference import FEWEST_WORDS, usual_swing
from freshner.errors import InputError
from freshner.io import Documents, rereadable
from freshner.model.gold import fair_gold
from freshner.model.manifest import Manifest
from freshner.model.model import (
    AnyModel,
    Model,
    opened,
    tagger_of,
    training_of,
)
from freshner.model.profile import Profile, profile, profiles
from freshner.model.reference import KnownNames, Reference
from freshner.notes import Note
from freshner.parallel.executor import Executor, executor_for
from freshner.scoring.scores import Scores, score_documents
from freshner.taggers.methods import METHODS
from freshner.taggers.protocol import GivenNames
from freshner.text.coverage import Dates
from freshner.workflows.check.calendar import Calendar
from freshner.workflows.check.newest import Newest
from freshner.workflows.check.result import Check, Checked
from freshner.workflows.check.sample import pairs_by_period, predictions_for, sample_of
from freshner.workflows.check.verdict import Judge


@checked
def check(
    model: AnyModel | None,
    documents: Documents,
    *,
    by: str | None = None,
    gold: Documents | None = None,
    reference: Documents | None = None,
    tolerance: float = 0.03,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Check:
    """A verdict for each period of the text, with its estimated F1 and the names worth a look.

    With `model=None`, the documents' own spans are the predictions of another system. `reference`
    is text on which the tagger worked well; a freshner model brings its own. `gold` is a fair,
    labelled sample of the text. A fall in F1 of less than `tolerance` is never `aged`.
    The overall verdict is about the newest text, and `Check.require` makes a gate of it.
    """
    if not 0 <= tolerance < 1:
        raise InputError(
            f"`tolerance=` is a share of F1, such as 0.03 for 3 points, not {tolerance}."
        )
    model = None if model is None else opened(model)
    tagger, manifest = (tagger_of(model), model.manifest) if model else (GivenNames(), None)
    text, executor = rereadable(documents), executor_for(jobs, cluster)
    labelled = fair_gold(gold, model) if model else fair_gold(gold)
    given = None if reference is None else rereadable(reference)
    _require_reference(manifest, given)

    calendar = Calendar.of(text if model else _predicted(text), by, executor)
    if model and given is None:
        training_of(model).require()
    stored = training_of(model).reference() if model else None
    standing = manifest.standing if manifest else None
    baseline, scored = _baseline(model, given, labelled, jobs) if model else (None, None)
    compared, density = _reference(model, stored, given, executor)
    method = METHODS.get(manifest.method) if manifest else None
    judge = Judge(
        reference=compared,
        swing=usual_swing(compared.passages, calendar.years, seed),
        density=density,
        stored=stored,
        baseline=baseline,
        vouched=_vouched(manifest) if manifest else None,
        gauge=_gauge(manifest) if manifest else None,
        finds_new_names=method is None or method.finds_new_names,
        tolerance=tolerance,
        seed=seed,
    )
    pairs, read = {}, stored.read if stored else None
    if labelled:
        tagged = model.pipe(labelled, jobs=jobs) if model else predictions_for(labelled, text)
        pairs = pairs_by_period(labelled, list(tagged), calendar, model)
    found = profiles(tagger, text, calendar, "Checking", executor, read)

    def together(periods: Sequence[Period]) -> Checked:
        pooled_pairs = [pair for period in periods for pair in pairs.get(period, ())]
        return judge(
            " + ".join(period.name for period in periods),
            Profile.joined([found[period] for period in periods]),
            sample_of(pooled_pairs, model, judge.gauge, scored, read),
        )

    checked = {period: together([period]) for period in sorted(found)}
    newest = Newest.of(calendar, checked, together)
    if last := calendar.last_month:
        seen = profile(tagger, filter(last.has, text), "Checking the last month", executor, read)
        newest = newest.with_month(judge(str(last.month), seen, None), last.is_dying)
    added = [period for period in newest.periods if period not in checked.values()]
    return Check(
        verdict=newest.verdict,
        period=newest.worst.period,
        newest=tuple(period.period for period in newest.periods),
        pooled=newest.pooled,
        model=manifest.name if manifest else None,
        refreshable=stored is not None and judge.finds_new_names,
        by=calendar.by,
        tolerance=tolerance,
        baseline_f1=baseline.f1 if baseline else None,
        baseline_refresh=standing.refreshes if standing else 0,
        first_baseline_f1=standing.first_f1 if standing else None,
        baseline_confidence=judge.gauge.confidence if judge.gauge else None,
        baseline_new_name_rate=judge.usual_new_rate,
        periods=(*checked.values(), *added),
        notes=tuple(_limits(judge, manifest, calendar, scored, has_gold=bool(labelled))),
    )


def _require_reference(manifest: Manifest | None, given: Iterable[Document] | None) -> None:
    if given is None and (not manifest or manifest.tag_only):
        subject = f"{manifest.name} does" if manifest else "predictions do"
        raise InputError(
            f"{subject} not bring the text that the tagger was made for. Give `reference=`: text "
            "from a time when it worked well" + ("." if manifest else ", with its predictions.")
        )


def _reference(
    model: Model | None,
    stored: Reference | None,
    given: Iterable[Document] | None,
    executor: Executor,
) -> tuple[Reference, float]:
    """With its names per token. A model that brings a reference still knows that one's names."""
    if given is None:
        assert model
        assert stored
        return stored, _density(model.manifest, stored.names)
    text = given if model else _predicted(given)
    seen = profile(
        tagger_of(model) if model else GivenNames(), text, "Reading the reference", executor
    )
    if not seen.passages.words:
        raise InputError("the reference has no words. Give text on which the tagger worked well.")
    known = stored.names if stored else KnownNames({}, {}, None)
    usual = chance_of_a_new_name(seen.names.counts, seen.names.total, known=known)
    names = KnownNames(known.taught, {**known.found, **seen.names.counts}, usual)
    return Reference(seen.passages, names), seen.names.total / seen.total(TOKENS)


def _density(manifest: Manifest, names: KnownNames) -> float:
    counts, text = (names.found, manifest.text)
    if not text.tokens:
        counts, text = names.taught, manifest.labelled
    return sum(sum(labels.values()) for labels in counts.values()) / max(text.tokens, 1)


def _baseline(
    model: Model, given: Iterable[Document] | None, recent: list[Document], jobs: int | None
) -> tuple[Scores | None, set[str] | None]:
    """The model's, or else those on the labelled part of the reference, with the labels scored.

    A label that only one of two samples was given would pass for a change in the tagger.
    """
    if standing := model.manifest.standing:
        return standing.scores, None
    gold = [d for d in given or () if d.spans is not None and TAGGED_BY not in d.meta]
    if not any(document.spans for document in gold):
        return None, None
    require_shared_labels(fair_gold(gold), model.labels)
    labels = labels_in(gold) & labels_in(recent or gold)
    if not labels:
        raise InputError("the gold and the reference have no label in common. Label them alike.")
    tagged = list(model.pipe(gold, jobs=jobs))
    require_corrected(gold, tagged, model.manifest.dev_f1)
    return score_documents(gold, tagged, labels=labels), labels


def _gauge(manifest: Manifest) -> Gauge | None:
    if not (standing := manifest.standing) or standing.confidence is None:
        return None
    confidence = raised(standing.confidence, manifest.optimism)
    return Gauge(standing.scores.f1, confidence, standing.scores.gold)


def _vouched(manifest: Manifest) -> Dates | None:
    if proved := manifest.baseline:
        return proved.dates if proved.refreshes == manifest.refreshes else None
    return None if manifest.refreshes else manifest.labelled.dates


def _predicted(documents: Iterable[Document]) -> Iterator[Document]:
    """The same documents, of which some must have spans."""
    first, tagged = None, False
    for document in documents:
        first, tagged = first or document, tagged or document.spans is not None
        yield document
    if first and not tagged:
        raise InputError(
            "has no `spans`, so it holds no predictions. Give what the tagger wrote, or a model.",
            first.place or "The text",
        )


def _limits(
    judge: Judge,
    manifest: Manifest | None,
    calendar: Calendar,
    scored: Collection[str] | None,
    has_gold: bool,
) -> Iterator[Note]:
    if not calendar.is_in_order:
        template = "The groups do not follow one another in time, so the worst gives the verdict."
        yield Note("unordered_groups", template)
    elif len(calendar.newest) > 1:
        template = "The documents without a date may be the newest, so their verdict counts too."
        yield Note("undated_documents", template)
    if (words := judge.reference.passages.words) < FEWEST_WORDS:
        template = "The reference has {words:,} words, which is too few to measure drift."
        yield Note("small_reference", template, words=words)
    if manifest and scored and (unscored := set(manifest.labels).difference(scored)):
        yield Note(
            "unscored_labels",
            "F1 leaves out {labels}: a label counts only if both the reference and the gold have "
            "it.",
            labels=sorted(unscored),
        )
    if judge.baseline and judge.baseline.gold < TRUSTED_NAMES:
        yield Note(
            "rough_baseline",
            "The model was validated on {names:,} names. Below {trusted:,}, "
            "that F1 is rough, and a fall from it must be larger to count.",
            names=judge.baseline.gold, trusted=TRUSTED_NAMES,
        )  # fmt: skip
    if judge.baseline and not judge.gauge and not has_gold:
        yield Note(
            "no_estimate",
            "Only a crf model's F1 can be estimated without labels. For `aged`, give `gold=`.",
        )
    if not judge.baseline:
        way_out = "give a labelled `reference=` and `gold=`, or " if manifest else ""
        yield Note(
            "no_baseline",
            "The tagger has no baseline F1, so the verdict cannot be `aged`. "
            f"For a gate, {way_out}use `require('drifted')`.",
        )
