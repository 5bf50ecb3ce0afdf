"""A teacher beside the person. It drafts the next sentences, and teaches the student meanwhile."""

from collections.abc import Sequence
from dataclasses import replace

from freshner.data.pool import Questions
from freshner.data.relation import Relation
from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.model.manifest import Teaching
from freshner.model.teacher import Teacher

_ALL_LESSONS = 100_000  # Words.
_LESSON = 3000  # Words. The person's answers wait for no more than this.
_LESSONS_BEFORE_A_FIT = 0.2  # Or for this share of those so far, since a fit takes ever longer.
_TITLE = "Asking the teacher"


class Tutor:
    def __init__(self, teacher: Teacher, labels: Sequence[str]) -> None:
        """If the user has `labels`, the teacher's others are left open."""
        self.teacher, self._relation = teacher, Relation.by_name(teacher.labels, labels)
        if labels:
            shared = {a: b for a, b in self._relation.labels.items() if b in labels}
            if not shared:
                raise InputError(
                    f"has the labels {', '.join(teacher.labels)}, and none of them is one of "
                    f"{', '.join(labels)}. Match them with `map=`.",
                    teacher.name,
                )
            self._relation = replace(self._relation, labels=shared)
        self.labels = tuple(sorted(self._relation.taught))
        self._relation = replace(self._relation, complete=self.labels)
        self.heard: list[Document] = []
        self._words, self._is_done = 0, False

    @property
    def lesson_words(self) -> int:
        """How many words the next lesson should have. There is none after the last."""
        wanted = max(_LESSON, int(_LESSONS_BEFORE_A_FIT * self._words))
        return 0 if self._is_done else wanted

    @property
    def teaching(self) -> Teaching:
        return Teaching(self.teacher.name, self._words, bool(self.heard))

    def teach(self, questions: Questions) -> None:
        self.heard += map(self._relation, self.teacher.ask(questions, _TITLE))
        self._words += questions.words
        self._is_done = not questions.words or self._words >= _ALL_LESSONS

    def names_in(self, sentences: Sequence[Document]) -> list[list[Span]]:
        questions = Questions(list(sentences), [len(d.text.split()) for d in sentences])
        answers = map(self._relation, self.teacher.ask(questions, _TITLE))
        return [[Span(s.start, s.end, s.label) for s in d.spans or ()] for d in answers]
