"""The page's button that saves a model. It does what `refresh` or `train` does with the file."""

from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from freshner.data.fair_sample import is_fair
from freshner.data.gold import names_in
from freshner.data.leaks import untaught
from freshner.errors import InputError
from freshner.labelling.learner import Learner
from freshner.labelling.plan import Answers
from freshner.labelling.session import Saving
from freshner.model.layout import training_path
from freshner.model.model import Model, tagger_of, training_of
from freshner.model.training_state import TrainingState
from freshner.workflows.refresh import refresh
from freshner.workflows.train import train


def save_model(learner: Learner, answers: Answers, labels: Path) -> Saving:
    learning = [d for d in answers.documents.values() if not is_fair(d)]
    fair = untaught(list(filter(is_fair, answers.documents.values())), learning)
    gold, old, tutor = fair if names_in(fair) else None, learner.model, learner.tutor
    heard = untaught(tutor.heard, learning) if tutor else []
    if not names_in([*learning, *heard]):
        raise InputError("There is no name to learn from yet. Answer a few more sentences.")
    if old:
        if heard:
            training = training_of(old)
            files = {**training.method_state(), **training.labelled().with_answers(heard).files()}
            old = Model(tagger_of(old), old.manifest, TrainingState(files, training.sketch()))
        labelled = learning if names_in(learning) else None
        model = refresh(old, learner.start.text, labelled=labelled, gold=gold)
        scores = model.manifest.refresh and model.manifest.refresh.after
    else:
        model = train(
            [*learning, *heard], text=learner.start.text, dev=gold, seed=learner.start.seed
        )
        scores = model.manifest.dev
    if tutor:
        model.manifest = replace(model.manifest, teacher=tutor.teaching)
    model.save(path := _vacant(labels))
    return Saving("done", str(path), len(learning), scores.f1 if gold and scores else None)


def _vacant(labels: Path) -> Path:
    """Beside labels.jsonl: labels-model, labels-model-2 and so on. No model is ever replaced."""
    endings = chain([""], (f"-{number}" for number in count(2)))
    paths = (labels.with_name(f"{labels.stem}-model{ending}") for ending in endings)
    return next(path for path in paths if not (path.exists() or training_path(path).exists()))
