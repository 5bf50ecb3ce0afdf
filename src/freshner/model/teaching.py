"""A fast tagger puts the sentences that it doubts to a teacher, and learns from the answers."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from freshner import progress
from freshner.batches import batches
from freshner.data.gold import labels_in, names_in
from freshner.data.pool import Pool
from freshner.data.relation import Relation
from freshner.document import TAGGED_BY, Document
from freshner.errors import InputError
from freshner.io import Source
from freshner.kernels.compiled import Doubles
from freshner.model.fitting import Fitted, Trial, finished, folds_of, tried
from freshner.model.manifest import Teaching
from freshner.model.teacher import Teacher
from freshner.model.training_state import LabelledData
from freshner.scoring.scores import FEWEST_GOLD_NAMES, paired_gain, score_documents
from freshner.taggers.expected_errors import ExpectedErrors
from freshner.taggers.methods import METHODS
from freshner.taggers.protocol import Tagger
from freshner.taggers.trainer import Trainer

logger = logging.getLogger(__name__)

HARM = 0.003  # Of F1 on held-out gold.

_ASKING = "Asking the teacher"
_ROUNDS = 3
_POOL = 150  # Characters to choose from, for each word that the teacher may read.
_SMALLEST_POOL = 5_000_000
_FAIR_SHARE = 0.1  # Of the teacher's words: for a dev set, or to compare its labels with the gold.


def teach(
    method: str,
    trainer: Trainer[Any, Any],
    data: LabelledData,
    teacher: Teacher,
    recent: Sequence[Document] = (),
) -> tuple[Fitted, Teaching]:
    """`recent` is gold of the new text's time. If there is enough, the teacher is judged on it."""
    teacher.recall(data.heard)
    with progress.step("Gathering sentences for the teacher"):
        room = max(_POOL * teacher.budget, _SMALLEST_POOL)
        text, known = trainer.data.text, [*data.taught, *data.dev, *recent]
        inputs = text.inputs if isinstance(text, Source) else [text]
        pool = Pool.of(inputs, room, trainer.data.seed, trainer.tokenizer, known)
    teacher.require_language(pool.passages)
    lesson = _Lesson(method, trainer, teacher, pool)
    if data.taught:
        trial, used = lesson.beside(data, recent)
    else:
        trial, used = lesson.from_nothing(data), True
    trial = replace(trial, data=trial.data.with_heard(teacher.heard))
    return finished(method, trial), Teaching(teacher.name, teacher.read, used)


class _Lesson:
    def __init__(self, method: str, trainer: Trainer[Any, Any], teacher: Teacher, pool: Pool):
        self._method, self._trainer, self._teacher, self._pool = method, trainer, teacher, pool
        self._seed = trainer.data.seed

    def from_nothing(self, data: LabelledData) -> Trial:
        """With no dev set, a fair sample of the answers becomes one."""
        teacher = self._teacher
        relation = Relation.by_name(teacher.labels, data.lists)
        if not data.dev:
            words = int(_FAIR_SHARE * min(teacher.budget, self._pool.words))
            planned, sample = self._planned(), self._pool.random(words, self._seed)
            dev = list(map(relation, teacher.ask(sample, _ASKING, planned)))
            data = replace(data, dev=dev if names_in(dev) else [])
        elif (learned := self._compared(data).relation).taught:
            relation = replace(
                learned, complete=relation.complete and tuple(sorted(learned.taught))
            )
        trainer = self._with_vectors() or self._trainer
        data = data.with_answers(self._answers(trainer, data, relation, None))
        if not names_in(data.answers):
            raise InputError(
                f"finds no names in the {teacher.read:,} words that it read. Give more text, or a "
                "teacher for such text.",
                teacher.name,
            )
        return tried(trainer, data, folds_of(self._method, trainer, data))

    def beside(self, data: LabelledData, recent: Sequence[Document]) -> tuple[Trial, bool]:
        """The teacher's vectors, and then its answers, are each kept unless gold shows harm."""
        method, teacher = self._method, self._teacher
        compared = self._compared(data)
        relation, marks = compared.relation, {d.meta.get(TAGGED_BY) for d in data.dev}
        if data.answers and marks and not marks & {None, teacher.mark} and compared.answers:
            data = replace(data, dev=compared.answers)  # It was an earlier teacher's.
        drawn = folds_of(method, self._trainer, data)
        best = tried(self._trainer, data, drawn)
        judge = _Judge(recent if len(names_in(recent)) >= FEWEST_GOLD_NAMES else (), self._seed)
        if trainer := self._with_vectors():
            with_vectors = tried(trainer, data, drawn, like=best)
            best = with_vectors if judge.gain(best, with_vectors)[0] >= 0 else best
        if not relation.taught:
            logger.warning(
                "%s: its labels are not used, since none of them (%s) matches one of yours (%s) in "
                "the labelled text.",
                teacher.name, ", ".join(teacher.labels), ", ".join(best.tagger.labels),
            )  # fmt: skip
            return best, False
        if not (answers := self._answers(best.trainer, data, relation, best.tagger)):
            logger.warning("%s: the text has no new sentence to ask it about.", teacher.name)
            return best, bool(data.answers)
        taught = tried(best.trainer, data.with_answers(answers), drawn)
        gain, at_most = judge.gain(best, taught)
        # A loss within chance is no evidence against a teacher that is the better tagger.
        is_better = best.gold and compared.f1 > score_documents(best.gold, best.predicted).f1
        if (at_most if is_better else gain) < -HARM:
            logger.warning(
                "%s: its labels are not used, since they lower F1 on held-out gold by %.1f points.",
                teacher.name, -100 * gain,
            )  # fmt: skip
            return best, False
        return taught, True

    def _compared(self, data: LabelledData) -> "_Comparison":
        """The teacher reads some of the labelled text: what people labelled, if that is enough."""
        teacher, known = self._teacher, [*data.documents, *data.dev]
        own = [document for document in known if TAGGED_BY not in document.meta]
        pool = Pool(
            own if len(names_in(own)) >= FEWEST_GOLD_NAMES else known, self._trainer.tokenizer
        )
        sample = pool.random(int(_FAIR_SHARE * teacher.budget), self._seed)
        gold, raw = (
            sample.sentences,
            teacher.ask(sample, "Comparing the teacher's labels with yours"),
        )
        labels = labels_in([*known, *data.answers]).union(data.lists)
        relation = Relation.learned(list(zip(gold, raw, strict=True)), teacher.labels, labels)
        if renamed := [f"{k} as {v}" for k, v in sorted(relation.labels.items()) if k != v]:
            logger.info("%s: its labels are read so: %s.", teacher.name, ", ".join(renamed))
        if not names_in(answers := list(map(relation, raw))) or not names_in(gold):
            return _Comparison(relation, [], 0)
        f1 = 0 if teacher.knows_by_heart(gold) else score_documents(gold, answers).f1
        return _Comparison(relation, answers, f1)

    def _with_vectors(self) -> Trainer[Any, Any] | None:
        if not METHODS[self._method].takes_vectors:
            return None
        vectors = self._teacher.word_vectors()
        return self._trainer.with_vectors(vectors) if vectors else None

    def _answers(
        self,
        trainer: Trainer[Any, Any],
        data: LabelledData,
        relation: Relation,
        student: Tagger | None,
    ) -> list[Document]:
        """In rounds. After each, the student learns what it was told, and doubts other things."""
        teacher, pool, answers = self._teacher, self._pool, list[Document]()
        planned = self._planned()
        for words in self._rounds():
            known = [*data.taught, *answers]
            if answers and names_in(known):
                student = trainer.refit(student, known) if student else trainer.train(known)
            if student:
                questions = pool.covering(words, self._doubts(student, known))
            else:
                questions = pool.opening(words, self._seed)
            answers += map(relation, teacher.ask(questions, _ASKING, planned))
        return answers

    def _planned(self) -> int:
        return min(self._teacher.budget, self._teacher.read + self._pool.words)

    def _rounds(self) -> Iterator[int]:
        """The words of each. Where all the text can be read, there is nothing to choose."""
        can_choose = self._pool.words > self._teacher.left and not METHODS[self._method].is_slow
        for to_go in range(_ROUNDS if can_choose else 1, 0, -1):
            yield self._teacher.left // to_go

    def _doubts(self, student: Tagger, known: Sequence[Document]) -> Doubles:
        expected = ExpectedErrors(student, student.tokenizer(known).vocabulary.keys)
        with progress.step("Choosing sentences for the teacher"):
            parts = self._trainer.data.executor.local.map(expected, batches(self._pool.documents))
            return np.concatenate([np.zeros(0), *(errors for _, errors in parts)])


@dataclass(frozen=True)
class _Comparison:
    relation: Relation
    answers: list[Document]  # In the user's labels.
    f1: float  # The teacher's, or 0 if the text cannot show it.


@dataclass(frozen=True)
class _Judge:
    recent: Sequence[Document]  # If there is none, the held-out text is the gold.
    seed: int

    def gain(self, before: Trial, after: Trial) -> tuple[float, float]:
        """In F1, and the most that it may truly be."""
        gold = self.recent or before.gold
        if not self.recent and all(TAGGED_BY in document.meta for document in gold):
            return 0, 0  # To part from another tagger is no harm.
        old, new = (
            t.predictions_for(gold) if self.recent else t.predicted for t in (before, after)
        )
        gain = paired_gain(gold, old, new, seed=self.seed)
        return gain.f1, gain.interval[1] if gain.interval else gain.f1
