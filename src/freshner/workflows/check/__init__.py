"""Is this tagger getting old? Needs no labels."""

from collections.abc import Mapping, Sequence

from freshner.arguments import checked
from freshner.dates import Period
from freshner.drift.estimate import Estimate
from freshner.drift.reference import usual_swing
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, relabelled, rereadable
from freshner.io.writing.checkpoints import resumable
from freshner.model.gold import fair_gold
from freshner.model.model import AnyModel, opened, tagger_of, training_of, with_map
from freshner.model.profile import Profile, profile, profiles
from freshner.model.teacher import Teacher
from freshner.parallel.executor import executor_for
from freshner.taggers.methods import METHODS
from freshner.taggers.protocol import GivenNames
from freshner.workflows.check.calendar import Calendar
from freshner.workflows.check.examiner import Examiner
from freshner.workflows.check.limits import limits
from freshner.workflows.check.newest import Newest
from freshner.workflows.check.result import Check, Checked
from freshner.workflows.check.sample import pairs_by_period, predictions_for, sample_of
from freshner.workflows.check.standard import (
    Measured,
    gauge_of,
    reference_for,
    require_reference,
    vouched_dates,
    with_predictions,
)
from freshner.workflows.check.verdict import Judge


@checked
@resumable()
def check(
    model: AnyModel | None,
    documents: Documents,
    *,
    by: str | None = None,
    gold: Documents | None = None,
    reference: Documents | None = None,
    teacher: AnyModel | None = None,
    teacher_words: int | None = None,
    tolerance: float = 0.03,
    map: Mapping[str, str] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Check:
    """A verdict for each period of the text, with its estimated F1 and the names worth a look.

    With `model=None`, the documents' own spans are the predictions of another system. `reference`
    is text on which the tagger worked well; a freshner model brings its own. `gold` is a fair,
    labelled sample of the text. A fall in F1 of less than `tolerance` is never `aged`.
    `teacher` is a better model, which reads a fair sample of at most `teacher_words` and so gives
    an estimate for any tagger. `map` renames labels, except those of a freshner model.
    The overall verdict is about the newest text, and `Check.require` makes a gate of it.
    """
    if not 0 <= tolerance < 1:
        raise InputError(
            f"`tolerance=` is a share of F1, such as 0.03 for 3 points, not {tolerance}."
        )
    model, renames = None if model is None else opened(model), LabelMap.of(map)
    if model and model.manifest.method not in METHODS:  # Ours keeps its baseline in its labels.
        model = with_map(model, renames.for_model())
    tagger, manifest = (tagger_of(model), model.manifest) if model else (GivenNames(), None)
    text, executor = rereadable(relabelled(documents, renames)), executor_for(jobs, cluster)
    labelled = fair_gold(relabelled(gold, renames), *([model] if model else []))
    given = None if reference is None else rereadable(relabelled(reference, renames))
    if teacher is None:
        require_reference(manifest, given)
    if model and given is None and not model.manifest.tag_only:
        training_of(model).require()

    asked = Teacher.given(teacher, teacher_words, renames)
    examiner = asked and Examiner(asked, model, seed, jobs)

    calendar = Calendar.of(text if model else with_predictions(text), by, executor)
    stored = training_of(model).reference() if model else None
    standing, is_measured = manifest.standing if manifest else None, bool(labelled or asked)
    measured = Measured.of(model, given, labelled, is_measured, jobs) if model else Measured()
    compared, density = reference_for(model, stored, given, executor)
    pairs, read = {}, stored.read if stored else None
    if labelled:
        tagged = model.pipe(labelled, jobs=jobs) if model else predictions_for(labelled, text)
        pairs = pairs_by_period(labelled, list(tagged), calendar, model)
    baseline, baseline_names = measured.estimate, measured.scores.gold if measured.scores else 0
    if examiner:
        examiner.examine(text, calendar, measured.pairs, given)
        if not baseline and (usual := examiner.opinion([None])):
            # The teacher's own errors are in both estimates, and in the margin of the later one.
            baseline, baseline_names = Estimate(usual.estimate.f1, 0), usual.names

    has_gauge = standing is not None and measured.scores is standing.scores
    method = METHODS.get(manifest.method) if manifest else None
    judge = Judge(
        reference=compared,
        swing=usual_swing(compared.passages, calendar.years, seed),
        density=density,
        stored=stored,
        baseline=baseline,
        baseline_names=baseline_names,
        vouched=vouched_dates(manifest) if manifest else None,
        gauge=gauge_of(manifest) if manifest and has_gauge else None,
        finds_new_names=method is None or method.finds_new_names,
        tolerance=tolerance,
        seed=seed,
    )
    found = profiles(tagger, text, calendar, "Checking", executor, read)

    def together(periods: Sequence[Period]) -> Checked:
        pooled_pairs = [pair for period in periods for pair in pairs.get(period, ())]
        return judge(
            " + ".join(period.name for period in periods),
            Profile.joined([found[period] for period in periods]),
            sample_of(pooled_pairs, model, judge.gauge, measured.labels, read),
            examiner.opinion(periods) if examiner else None,
        )

    checked = {period: together([period]) for period in sorted(found)}
    newest = Newest.of(calendar, checked, together)
    if last := calendar.last_month:
        seen = profile(tagger, filter(last.has, text), "Checking the last month", executor, read)
        newest = newest.with_month(judge(str(last.month), seen), last.is_dying)
    added = [period for period in newest.periods if period not in checked.values()]
    return Check(
        verdict=newest.verdict,
        period=newest.worst.period,
        newest=tuple(period.period for period in newest.periods),
        pooled=newest.pooled,
        model=manifest.name if manifest else None,
        teacher=asked.name if asked else None,
        teacher_words=asked.read if asked else 0,
        refreshable=stored is not None and judge.finds_new_names,
        by=calendar.by,
        tolerance=tolerance,
        baseline_f1=baseline.f1 if baseline else None,
        baseline_refresh=standing.refreshes if standing else 0,
        first_baseline_f1=standing.first_f1 if standing else None,
        baseline_confidence=judge.gauge.confidence if judge.gauge else None,
        baseline_new_name_rate=judge.usual_new_rate,
        periods=(*checked.values(), *added),
        notes=(
            *limits(judge, manifest, calendar, measured.labels, is_measured),
            *(examiner.notes() if examiner else ()),
        ),
    )
