"""All the slow work behind the page: learn from the answers, measure, and choose what to ask."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import msgspec

from freshner.data.fair_sample import is_confirmed, is_fair
from freshner.data.leaks import masked
from freshner.document import Document, Span, flattened
from freshner.errors import InputError
from freshner.io import LabelMap
from freshner.labelling.deck import Deck
from freshner.labelling.doubts import Doubts
from freshner.labelling.labels import extended
from freshner.labelling.plan import Answers, Plan, Question
from freshner.labelling.progress import Progress, Round, progress_of, with_round
from freshner.labelling.student import Student
from freshner.labelling.tutor import Tutor
from freshner.model.model import AnyModel, Model, opened, tagger_of, training_of
from freshner.model.teacher import DEFAULT_WORDS, Teacher
from freshner.model.training_folder import Absence
from freshner.parallel.threads import one_blas_thread
from freshner.taggers.methods import METHODS
from freshner.taggers.protocol import Tagger

_DOUBTFUL, _FAIR, _NAMES = 200, 50, 40  # Questions in a plan.
_DRAFTED = 12  # Of the doubtful ones, by a teacher, which is slow. And a quarter as many fair ones.
_FORESEEN = 500  # Sentences of the fair sample that each tagger tags before they are answered.


@dataclass(frozen=True)
class Start:
    text: Sequence[Document]
    model: AnyModel | None
    teacher: AnyModel | None
    labels: Sequence[str]
    map: Mapping[str, str] | None
    seed: int
    curve: Path  # Where earlier rounds are kept between runs.


class Learner:
    def __init__(self, start: Start, answers: Answers) -> None:
        logging.disable(logging.WARNING)  # Each round would give the same warnings again.
        self.start = start
        self.model, teacher = _model_and_teacher(start)
        self.labels = extended(self.model.labels if self.model else (), start.labels)
        self.tutor = teacher and Tutor(
            Teacher(teacher, DEFAULT_WORDS, LabelMap.of(start.map)), self.labels
        )
        self.labels = self.labels or list(self.tutor.labels if self.tutor else ())
        self._student = student = Student(self.model, start.text, start.seed)
        held, own = student.held, answers.documents.values()
        self._known = [*held.taught, *held.dev, *(d for d in own if not is_confirmed(d))]
        self._deck = Deck(start.text, student.tokenizer, self._known)
        if not self._deck.has_sentences:
            raise InputError(
                "the text has no sentence that is not labelled already. Give new text."
                if self._known and start.text
                else "the text is empty. Give the text that you want to label."
            )
        if self.tutor:
            self.tutor.teacher.require_language(self._deck.pool.passages)
        first = self.model or teacher
        self._name = first.manifest.name if first else None
        self._doubts = self._doubted(held.taught)
        self._learned: list[Document] | None = None
        self._rounds = self._earlier_rounds()

    def step(self, answers: Answers) -> Plan:
        """Takes a lesson from the teacher if there are any left, learns, and plans."""
        learning = [d for d in answers.documents.values() if not is_fair(d)]
        student, tutor = self._student, self.tutor
        if tutor and (words := tutor.lesson_words):
            tutor.teach(self._deck.for_teacher(words, self._doubts, self.start.seed))
        elif learning == self._learned:
            return self.plan(answers)
        with one_blas_thread():
            student.learn(learning, tutor.heard if tutor else ())
        self._learned = learning
        if student.tokenizer != self._deck.tokenizer:
            self._deck = Deck(self.start.text, student.tokenizer, self._known)
        self._doubts = self._doubted([*student.held.taught, *learning])
        return self.plan(answers)

    def plan(self, answers: Answers) -> Plan:
        deck, doubts, done = self._deck, self._doubts, {*answers.documents, *answers.skipped}
        doubtful = list(islice(deck.doubtful(doubts, done), _DOUBTFUL))
        foreseen = list(islice(deck.fair(doubts, done), _FORESEEN))
        progress, fair = self._measured(answers, foreseen), foreseen[:_FAIR]
        if self._teacher_is_better(progress):
            doubtful, fair = self._drafted(doubtful, _DRAFTED), self._drafted(fair, _DRAFTED // 4)
        names = list(islice(deck.names(doubts, done), _NAMES))
        is_last = self._learned is not None and not (self.tutor and self.tutor.lesson_words)
        return Plan(
            doubtful, fair, names, self.labels, deck.tokenizer, progress, self._name, is_last
        )

    def _doubted(self, taught: Sequence[Document]) -> Doubts:
        tagger, pool = self._student.tagger, self._deck.pool
        return Doubts.of(tagger, pool, taught) if tagger else Doubts.of_capitals(pool)

    def _measured(self, answers: Answers, foreseen: Iterable[Question]) -> Progress:
        answered = {key: d for key, d in answers.documents.items() if is_fair(d)}
        learning = [d for d in answers.documents.values() if not is_fair(d)]
        if self._learned is not None and (tagger := self._student.tagger):
            sentences = answered | {question.key: question.sentence for question in foreseen}
            self._rounds = with_round(self._rounds, _round(tagger, sentences, len(self._learned)))
            with suppress(OSError):
                self.start.curve.write_bytes(msgspec.json.encode((self._name, self._rounds)))
        # A near-copy of a sentence that was learned would flatter the tagger.
        rest = masked(list(answered.values()), learning)
        gold = {key: document for key, document in zip(answered, rest, strict=True) if document}
        start = None
        if self.model:
            start = _round(tagger_of(self.model), gold, 0)
        elif self.tutor:
            start = Round(0, dict(zip(gold, self.tutor.names_in([*gold.values()]), strict=True)))
        return progress_of(gold, start, self._rounds)

    def _earlier_rounds(self) -> list[Round]:
        with suppress(OSError, msgspec.DecodeError):
            stored = self.start.curve.read_bytes()
            name, rounds = msgspec.json.decode(stored, type=tuple[str | None, list[Round]])
            if name == self._name:
                return rounds
        return []

    def _teacher_is_better(self, progress: Progress) -> bool:
        """It is taken to be, until the fair sample shows the student ahead of it."""
        is_overtaken = not self.model and progress.gain and progress.gain.f1 > 0
        return bool(self.tutor) and not is_overtaken

    def _drafted(self, questions: Sequence[Question], count: int) -> list[Question]:
        """The first so many get the teacher's names, and keep those with labels that it lacks."""
        tutor = self.tutor
        assert tutor
        drafts = tutor.names_in([question.sentence for question in questions[:count]])
        drafted = []
        for question, names in zip(questions, drafts, strict=False):
            others = [s for s in question.sentence.spans or () if s.label not in tutor.labels]
            sentence = replace(question.sentence, spans=flattened([*others, *names]))
            drafted.append(replace(question, sentence=sentence))
        return [*drafted, *questions[count:]] if self._student.tagger else drafted


def _model_and_teacher(start: Start) -> tuple[Model | None, Model | None]:
    """A model that cannot be trained again in seconds becomes the teacher of one that can."""
    model, teacher = (
        None if given is None else opened(given) for given in (start.model, start.teacher)
    )
    if not model:
        return None, teacher
    method = METHODS.get(model.manifest.method)
    if method and not method.is_slow and not isinstance(training_of(model).files(), Absence):
        return model, teacher
    if teacher:
        raise InputError(
            "cannot be trained again quickly, so it could only be a teacher, and there is one "
            "already. Leave out `model=` or `teacher=`.",
            model.manifest.name,
        )
    return None, model


def _round(tagger: Tagger, sentences: Mapping[str, Document], answers: int) -> Round:
    found = tagger(list(sentences.values())) if sentences else []
    bare = ([Span(span.start, span.end, span.label) for span in spans] for spans in found)
    return Round(answers, dict(zip(sentences, bare, strict=True)))
