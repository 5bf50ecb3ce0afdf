"""The tagger that learns from the answers, as `refresh` or `train` would, but round after round."""

from collections.abc import Sequence
from typing import Any

from freshner.data.gold import names_in
from freshner.data.leaks import untaught
from freshner.document import Document
from freshner.errors import InputError
from freshner.model.model import Model, tagger_of, training_of
from freshner.model.training_state import LabelledData
from freshner.taggers.methods import settings_for, stored_settings, trainer_for
from freshner.taggers.protocol import Tagger
from freshner.taggers.trainer import Previous, Trainer, TrainingData
from freshner.text.conventions import learn_tokenizer

_GROWTH = 2  # With so many times the names, the lexicon is built anew, and not only the weights.


class Student:
    def __init__(self, model: Model | None, text: Sequence[Document], seed: int) -> None:
        self._model, self._text, self._seed = model, text, seed
        self.held = training_of(model).labelled() if model else LabelledData([], [], [], {})
        self.tagger: Tagger | None = tagger_of(model) if model else None
        self.tokenizer = self.tagger.tokenizer if self.tagger else learn_tokenizer([], text)
        self._trainer: Trainer[Any, Any] | None = None
        self._names_in_lexicon = 0

    def learn(self, answers: Sequence[Document], heard: Sequence[Document] = ()) -> None:
        """From all that a person has answered so far, and all that was `heard` from a teacher."""
        taught = [*self.held.with_added(answers).taught, *untaught(heard, answers)]
        if not (names := len(names_in(taught))):
            self.tagger = tagger_of(self._model) if self._model else None
        elif self._trainer and self.tagger and names < _GROWTH * self._names_in_lexicon:
            self.tagger = self._trainer.refit(self.tagger, taught)
        else:
            trainer = self._trainer_for(taught)
            try:
                self.tagger = trainer.train(taught)
            except InputError:
                if self.tagger:
                    raise
                return  # The first few names may all lie inside words.
            self._trainer, self._names_in_lexicon = trainer, names
            self.tokenizer = trainer.tokenizer

    def _trainer_for(self, taught: Sequence[Document]) -> Trainer[Any, Any]:
        """The old one has counted the text, and serves unless the answers cut words otherwise."""
        model, old = self._model, self._trainer
        if old and (model or learn_tokenizer(taught, self._text) == old.tokenizer):
            return old
        previous = Previous(tagger_of(model), training_of(model).method_state()) if model else None
        data = TrainingData(
            labelled=taught,
            text=self._text,
            lists=self.held.lists,
            previous=previous,
            seed=self._seed,
        )
        if not model:
            return trainer_for("crf", settings_for("crf", None), data)
        method = model.manifest.method
        return trainer_for(method, stored_settings(method, model.manifest.settings), data)
