"""What `train` and `refresh` share: from a trainer and its labelled data to a measured model."""

import logging
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import msgspec
import numpy as np

from freshner import progress
from freshner.batches import batches
from freshner.data.pool import sample_of
from freshner.data.review import label_counts
from freshner.data.splits import Fold, folds
from freshner.document import TAGGED_BY, Document
from freshner.drift.estimate import confidence
from freshner.drift.mentions import (
    MOST_NAMES,
    Mentions,
    chance_of_a_new_name,
    most_frequent,
    summed,
)
from freshner.model.manifest import Manifest, Teaching
from freshner.model.profile import Profile, profile
from freshner.model.reference import KnownNames, Reference
from freshner.model.tagger_files import model_name
from freshner.model.training_state import LabelledData, TrainingState
from freshner.parallel.executor import Executor
from freshner.parallel.threads import Threads
from freshner.scoring.scores import Scores, score_documents
from freshner.taggers.calibration import Calibration
from freshner.taggers.methods import METHODS
from freshner.taggers.protocol import GivenNames, Tagger
from freshner.taggers.trainer import Trainer
from freshner.text.coverage import Coverage
from freshner.text.typography import name_key
from freshner.version import __version__

logger = logging.getLogger(__name__)

# Tokens. Each fold tags the unlabeled text again, so more gets one fold.
_TEXT_FOR_FOLDS = 1_000_000
_KEPT = 300_000  # Characters of the held-out text, on which `check` calibrates a teacher.


@dataclass(frozen=True, eq=False)
class Trial:
    """A tagger for each fold, and what they made of the text that was held out from them."""

    trainer: Trainer[Any, Any]
    data: LabelledData
    taggers: list[Tagger]  # With no folds, one that was trained on all.
    held: list[list[Document]]  # For each fold.
    predicted: list[Document]

    @property
    def gold(self) -> list[Document]:
        return list(chain(*self.held))

    @property
    def tagger(self) -> Tagger:
        return self.taggers[-1]

    def predictions_for(self, documents: Sequence[Document]) -> list[Document]:
        return _predicted(self.tagger, documents)


@dataclass(frozen=True, eq=False)
class Fitted:
    method: str
    tagger: Tagger
    trial: Trial
    scores: Scores | None
    confidence: float | None

    def training(self, reference: Reference) -> TrainingState:
        trial = self.trial
        gold, predicted = (sample_of(side, _KEPT, 0) for side in (trial.gold, trial.predicted))
        data = replace(trial.data, held_out=gold, predicted=predicted)
        return TrainingState.of(data, reference, trial.trainer.state())


def fit(method: str, trainer: Trainer[Any, Any], data: LabelledData) -> Fitted:
    """Measure on dev, or else on held-out folds and then fit to all. Calibrate on the same text."""
    return finished(method, tried(trainer, data, folds_of(method, trainer, data)))


def unchanged(old: Manifest, trainer: Trainer[Any, Any], data: LabelledData) -> Fitted:
    """For a refresh that brings nothing from which the method could learn."""
    previous = trainer.data.previous
    assert previous
    trial = Trial(trainer, data, [previous.tagger], [list(data.held_out)], list(data.predicted))
    return Fitted(old.method, previous.tagger, trial, old.dev, old.dev_confidence)


def tried(
    trainer: Trainer[Any, Any],
    data: LabelledData,
    drawn: Sequence[Fold],
    like: Trial | None = None,
) -> Trial:
    """`like` is a trial on the same folds, whose taggers are only refitted, which is quicker."""
    taggers, predicted = list[Tagger](), list[Document]()
    with _progress_over(drawn) as advance:
        for number, (kept, held) in enumerate(drawn or [(list(data.labelled), [])]):
            taught = [*kept, *data.added, *data.answers]
            tagger = trainer.refit(like.taggers[number], taught) if like else trainer.train(taught)
            taggers.append(tagger)
            predicted += _predicted(tagger, held)
            advance(1)
    return Trial(trainer, data, taggers, [held for _, held in drawn], predicted)


def finished(method: str, trial: Trial) -> Fitted:
    trainer, data = trial.trainer, trial.data
    if data.dev or not trial.gold:  # Its one tagger has learned all there is.
        tagger = trainer.completed(trial.tagger, data.taught)
        if tagger is not trial.tagger:
            trial = replace(trial, taggers=[tagger], predicted=_predicted(tagger, trial.gold))
    if not trial.gold:
        logger.warning(
            "The model is not validated: there is no labelled text, or too little, to score it on. "
            "Draw a sample with `freshner.suggest(random=True)`, correct it, and "
            "`freshner.evaluate()` on it."
        )
        return Fitted(method, trial.tagger, trial, None, None)
    expected = None
    if METHODS[method].has_probabilities:
        profiles = (
            profile(tagger, held, "Measuring confidence", Threads(1))
            for tagger, held in zip(trial.taggers, trial.held, strict=True)
        )
        expected = confidence(np.concatenate([seen.documents for seen in profiles]))
    tagger = replace(trial.tagger, calibration=_calibration(trial.gold, trial.predicted))
    if not data.dev:
        tagger = trainer.completed(trainer.refit(tagger, data.taught), data.taught)
    scores = score_documents(trial.gold, trial.predicted, seed=trainer.data.seed)
    return Fitted(method, tagger, trial, scores, expected)


def manifest_of(fitted: Fitted, teaching: Teaching | None) -> Manifest:
    trainer, data = fitted.trial.trainer, fitted.trial.data
    documents, text = data.documents, trainer.archive.coverage
    labelled = Coverage.of(documents, len(trainer.tokenizer(documents)))
    counts = label_counts(data.taught) + Counter(
        {k: len(entries) for k, entries in data.lists.items()}
    )
    return Manifest(
        freshner_version=__version__,
        name=model_name(fitted.method, fitted.tagger),
        method=fitted.method,
        labels=fitted.tagger.labels,
        settings=msgspec.structs.asdict(trainer.settings),
        seed=trainer.data.seed,
        dates=labelled.dates + text.dates,
        labelled=labelled,
        names=dict(counts.most_common()),
        text=text,
        dev=fitted.scores,
        dev_confidence=fitted.confidence,
        held_out=fitted.scores is not None and not data.dev,
        dev_is_agreement=bool(gold := fitted.trial.gold) and all(TAGGED_BY in d.meta for d in gold),
        teacher=teaching,
        tag_only=False,
    )


def reference_of(
    tagger: Tagger,
    data: LabelledData,
    text: Iterable[Document] | None,
    executor: Executor,
    known: Container[str] = (),
    seen: Profile | None = None,
) -> Reference:
    """From the unlabeled text, or from the labelled text if that is all there is.

    `known` are the names of any earlier text. `seen` is the profile of `text`, if there is one.
    """
    mentions = Mentions()
    for document in data.documents:
        mentions.add(document.text, document.spans or ())
    listed = ({name_key(n): {label: 1} for n in entries} for label, entries in data.lists.items())
    taught = summed(mentions.counts, *listed)
    words_only = GivenNames(tokenizer=tagger.tokenizer)
    labelled = profile(words_only, data.documents, "Reading the labelled text", executor.local)
    if text is None:
        names = KnownNames(taught, {}, chance_of_a_new_name(taught))
        return Reference(labelled.passages, names, labelled.sentences)
    seen = seen or profile(tagger, text, "Sampling the reference", executor)
    found = most_frequent(seen.names.counts, MOST_NAMES)
    old = {name for name in found if name in taught or name in known}
    usual = chance_of_a_new_name(found, seen.names.total, old)
    read = labelled.sentences + seen.sentences
    return Reference(seen.passages, KnownNames(taught, found, usual), read)


def folds_of(method: str, trainer: Trainer[Any, Any], data: LabelledData) -> list[Fold]:
    if data.dev:
        return [(list(data.labelled), list(data.dev))]
    drawn = folds(data.labelled, trainer.data.seed)
    if not METHODS[method].is_slow and trainer.archive.coverage.tokens <= _TEXT_FOR_FOLDS:
        return drawn
    by_size = sorted(drawn, key=lambda fold: label_counts(fold[1]).total())
    return by_size[len(drawn) // 2 :][:1]  # Documents differ, and a fold may have few names.


@contextmanager
def _progress_over(drawn: Sequence[Fold]) -> Iterator[progress.Advance]:
    """One fold shows its own steps. Several, which are quick, show as one."""
    if len(drawn) <= 1:
        yield lambda done: None
        return
    with progress.step("Training on each fold", len(drawn)) as advance, progress.listening(None):
        yield advance


def _predicted(tagger: Tagger, documents: Sequence[Document]) -> list[Document]:
    found = (spans for batch in batches(documents) for spans in tagger(batch))
    return [replace(d, spans=spans) for d, spans in zip(documents, found, strict=True)]


def _calibration(gold: Sequence[Document], predicted: Sequence[Document]) -> Calibration:
    confidences, right = [], []
    for document, prediction in zip(gold, predicted, strict=True):
        true = {(span.start, span.end, span.label) for span in document.spans or ()}
        for span in prediction.spans or ():
            ignored = any(start < span.end and span.start < end for start, end in document.ignore)
            if span.score is not None and not ignored and document.is_labelled_for(span.label):
                confidences.append(span.score)
                right.append((span.start, span.end, span.label) in true)
    return Calibration.fit(np.array(confidences), np.array(right, bool))
