"""What later text is compared with: the reference, and the tagger's F1 on it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from freshner.data.gold import labels_in, require_corrected, require_shared_labels
from freshner.data.relation import Pair
from freshner.document import TAGGED_BY, Document
from freshner.drift.estimate import TOKENS, Estimate, Gauge, raised
from freshner.drift.mentions import chance_of_a_new_name
from freshner.drift.reference import Passages
from freshner.errors import InputError
from freshner.model.gold import fair_gold
from freshner.model.manifest import Manifest
from freshner.model.model import Model, remembering, tagger_of
from freshner.model.profile import profile
from freshner.model.reference import KnownNames, Reference
from freshner.parallel.executor import Executor
from freshner.scoring.scores import Scores, score_documents
from freshner.taggers.protocol import GivenNames
from freshner.text.coverage import Dates


def require_reference(manifest: Manifest | None, given: Iterable[Document] | None) -> None:
    if given is None and (not manifest or manifest.tag_only):
        subject = f"{manifest.name} does" if manifest else "predictions do"
        raise InputError(
            f"{subject} not bring the text that the tagger was made for. Give `reference=`: text "
            "from a time when it worked well"
            + ("." if manifest else ", with its predictions.")
            + " With `teacher=`, F1 is estimated without it."
        )


def reference_for(
    model: Model | None,
    stored: Reference | None,
    given: Iterable[Document] | None,
    executor: Executor,
) -> tuple[Reference, float]:
    """With its names per token. A model that brings a reference still knows that one's names."""
    if given is None:
        if model and stored:
            return stored, _density(model.manifest, stored.names)
        return Reference(Passages.none(), KnownNames({}, {}, None)), 0
    text = given if model else with_predictions(given)
    tagger = tagger_of(remembering(model)) if model else GivenNames()
    seen = profile(tagger, text, "Reading the reference", executor)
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


@dataclass(frozen=True, eq=False)
class Measured:
    """The model's own baseline, or else its F1 on the labelled part of the reference."""

    scores: Scores | None = None
    labels: set[str] | None = None  # Those that were scored, if not all.
    pairs: Sequence[Pair] = ()  # Those of the reference.

    @classmethod
    def of(
        cls,
        model: Model,
        given: Iterable[Document] | None,
        recent: list[Document],
        is_measured: bool,
        jobs: int | None,
    ) -> "Measured":
        """Agreement with another tagger is no baseline for a true F1, where that `is_measured`.

        A label that only one of two samples was given would pass for a change in the tagger.
        """
        standing, is_agreement = model.manifest.standing, model.manifest.stands_on_agreement
        if standing and not is_agreement:
            return cls(standing.scores)
        gold = [d for d in given or () if d.spans is not None and TAGGED_BY not in d.meta]
        if not any(document.spans for document in gold):
            return cls(standing.scores if standing and not is_measured else None)
        require_shared_labels(fair_gold(gold), model.labels)
        labels = labels_in(gold) & labels_in(recent or gold)
        if not labels:
            raise InputError(
                "the gold and the reference have no label in common. Label them alike."
            )
        tagged = list(remembering(model).pipe(gold, jobs=jobs))
        require_corrected(gold, tagged, model.manifest.dev_f1)
        pairs = list(zip(gold, tagged, strict=True))
        return cls(score_documents(gold, tagged, labels=labels), labels, pairs)

    @property
    def estimate(self) -> Estimate | None:
        if not self.scores:
            return None
        low, high = self.scores.f1_interval or (0, 0)
        return Estimate(self.scores.f1, (high - low) / 2)


def gauge_of(manifest: Manifest) -> Gauge | None:
    if not (standing := manifest.standing) or standing.confidence is None:
        return None
    confidence = raised(standing.confidence, manifest.optimism)
    return Gauge(standing.scores.f1, confidence, standing.scores.gold)


def vouched_dates(manifest: Manifest) -> Dates | None:
    if proved := manifest.baseline:
        return proved.dates if proved.refreshes == manifest.refreshes else None
    return None if manifest.refreshes else manifest.labelled.dates


def with_predictions(documents: Iterable[Document]) -> Iterator[Document]:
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
