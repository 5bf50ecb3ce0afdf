"""Any model as a teacher, which reads no more than it may, and no sentence twice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import msgspec

from freshner import progress
from freshner.batches import batches
from freshner.data.gold import CHANCE_OVERLAP
from freshner.data.pool import Questions
from freshner.document import TAGGED_BY, Document, Span
from freshner.drift.reference import Passages, is_foreign
from freshner.errors import InputError
from freshner.io import LabelMap
from freshner.io.writing.checkpoints import Checkpoints, key_of, resumable
from freshner.lexicon.pretrained import Pretrained
from freshner.model.model import AnyModel, Model, opened, tagger_of, training_of

DEFAULT_WORDS = 200_000  # Minutes of a base-size transformer's time, on a laptop.
FEWEST_WORDS = 200

_BATCH_CHARACTERS = 10_000  # A few seconds of a transformer's time.
_COMMONEST = 100  # Words, by which a vocabulary shows its language.
_WORDS_FOR_A_LANGUAGE = 2000


class Teacher:
    def __init__(self, model: Model, words: int, renames: LabelMap) -> None:
        self.model, self.name, self.budget = model, model.manifest.name, words
        self.labels, self._renames = renames.labels(model.labels), renames
        self.read = 0  # Words. An answer that it recalls is free.
        stamp = tagger_of(model).stamp()
        self.mark = self.name + f"@{key_of(msgspec.json.encode(stamp))[:8]}" * bool(stamp)
        self._heard: dict[str, Document] = {}
        self._of_others: list[Document] = []

    @classmethod
    def given(
        cls, model: AnyModel | None, words: int | None, renames: LabelMap
    ) -> "Teacher | None":
        """From a command's options."""
        if model is None:
            if words is not None:
                raise InputError("`teacher_words=` limits a teacher. Give `teacher=` too.")
            return None
        if words is not None and words < FEWEST_WORDS:
            raise InputError(
                f"`teacher_words={words}` is too few. Give at least {FEWEST_WORDS}. "
                f"The default is {DEFAULT_WORDS:,}."
            )
        teacher = cls(opened(model), words or DEFAULT_WORDS, renames)
        if not teacher.labels:
            raise InputError("has no label left after `map=`. Keep at least one.", teacher.name)
        return teacher

    @property
    def left(self) -> int:
        return self.budget - self.read

    @property
    def heard(self) -> list[Document]:
        """All answers in their teachers' own labels, the latest last."""
        return [*self._of_others, *self._heard.values()]

    def recall(self, answers: Sequence[Document]) -> None:
        """Takes its own from among those that an earlier run `heard`."""
        self._heard |= {d.text: d for d in answers if d.meta.get(TAGGED_BY) == self.mark}
        self._of_others += [d for d in answers if d.meta.get(TAGGED_BY) != self.mark]

    def knows_by_heart(self, gold: Sequence[Document]) -> bool:
        """Then that text cannot show how good it is."""
        return training_of(self.model).sketch().holds_over(CHANCE_OVERLAP, gold)

    def word_vectors(self) -> Pretrained | None:
        return tagger_of(self.model).word_vectors()

    def require_language(self, text: Passages) -> None:
        if text.words < _WORDS_FOR_A_LANGUAGE:
            return
        reference = training_of(self.model).reference()
        if (reference and is_foreign(reference.passages, text)) or tagger_of(
            self.model
        ).is_for_another_language(text.commonest(_COMMONEST)):
            raise InputError(
                "does not know the commonest words of this text, so it seems to be for another "
                "language. Give a teacher for this one, or make one from labelled text with "
                "`method='transformer'`. If it does know the language, `tag` the text with it, and "
                "train on that.",
                self.name,
            )

    def ask(self, questions: Questions, title: str, planned: int | None = None) -> list[Document]:
        """Its answers, in order. The progress shown is that of all the `planned` words."""
        lengths = {d.text: n for d, n in zip(questions.sentences, questions.lengths, strict=True)}
        new = {d.text: d for d in questions.sentences if d.text not in self._heard}
        by_length = sorted(new.values(), key=lambda d: len(d.text))  # For batches with no gaps.
        with progress.step(title, planned or questions.words) as advance, resumable() as saved:
            advance(self.read if planned else 0)
            for answers in self._answers(by_length, saved):
                self._heard |= {answer.text: answer for answer in answers}
                self.read += (words := sum(lengths[answer.text] for answer in answers))
                advance(words)
        return [self._renames(self._heard[sentence.text]) for sentence in questions.sentences]

    def _answers(
        self, sentences: Sequence[Document], checkpoints: Checkpoints
    ) -> Iterator[list[Document]]:
        """Each batch leaves a checkpoint, which holds no text."""
        for batch in batches(sentences, _BATCH_CHARACTERS):
            asked = [Document(d.text, tokens=d.tokens, sentences=d.sentences) for d in batch]
            key = key_of(self.mark.encode(), ascii([(d.text, d.tokens) for d in asked]).encode())
            try:
                found = msgspec.json.decode(checkpoints.load(key) or b"", type=list[list[Span]])
            except msgspec.DecodeError:
                found = [
                    [msgspec.structs.replace(span, text="") for span in spans]
                    for spans in tagger_of(self.model)(asked)
                ]
                checkpoints.save(key, msgspec.json.encode(found))
            mark = {TAGGED_BY: self.mark}
            yield [replace(d, spans=s, meta=mark) for d, s in zip(asked, found, strict=True)]
