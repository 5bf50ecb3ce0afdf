"""The `transformer` method: a pretrained encoder, fine-tuned on the labelled text."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np

from freshner.document import Document
from freshner.io.writing.checkpoints import key_of, resumable
from freshner.kernels.compiled import Mask
from freshner.taggers.trainer import Method, Trainer, TrainingData
from freshner.taggers.transformer.devices import best_device
from freshner.taggers.transformer.encoder import Encoder
from freshner.taggers.transformer.loading import libraries, load_encoder, load_tokenizer
from freshner.taggers.transformer.packed import Packed
from freshner.taggers.transformer.settings import TransformerSettings
from freshner.taggers.transformer.storage import restore, store
from freshner.taggers.transformer.tagger import TransformerTagger, windows_of
from freshner.taggers.window.chain import tags_of
from freshner.text.names import LabelledCorpus

_REFIT_PACE = 0.3  # Of the rate, in the one pass that takes in the held-out text.


class TransformerTrainer(Trainer[TransformerSettings, TransformerTagger]):
    """The unlabeled text serves only to learn abbreviations from."""

    def __init__(self, settings: TransformerSettings, data: TrainingData) -> None:
        self._name = settings.encoder.removeprefix("hf:")
        if not data.previous:  # A slip in its name shows before the text is read.
            load_tokenizer(self._name)
        self._taught: Sequence[Document] = ()
        super().__init__(settings, data)

    def train(self, documents: Sequence[Document]) -> TransformerTagger:
        labelled, self._taught = self.aligned(documents), documents
        tags = ["O", *(f"{prefix}-{label}" for prefix in "BI" for label in labelled.labels)]
        torch, _ = libraries()
        with torch.random.fork_rng():
            torch.manual_seed(self.data.seed)
            network = load_encoder(self._name, tags).to(best_device())
        encoder = Encoder(load_tokenizer(self._name), network)
        return self._tuned(encoder, labelled, self.settings, "Fine-tuning")

    def refit(self, tagger: TransformerTagger, documents: Sequence[Document]) -> TransformerTagger:
        """Goes on from the tagger, with the new documents and as many of the old."""
        taught = set(map(id, self._taught))
        new = [document for document in documents if id(document) not in taught]
        old = [document for document in documents if id(document) in taught]
        order = np.random.default_rng(self.data.seed).permutation(len(old))
        labelled = self.aligned([*new, *(old[at] for at in order[: len(new)])])
        if not set(labelled.labels) <= set(tagger.labels):
            return super().refit(tagger, documents)
        rate = _REFIT_PACE * self.settings.learning_rate
        settings = msgspec.structs.replace(self.settings, epochs=1, learning_rate=rate)
        encoder, labelled = tagger.packed.for_training(), labelled.with_labels(tagger.labels)
        tuned = self._tuned(encoder, labelled, settings, "Adding the held-out text")
        return replace(tuned, calibration=tagger.calibration)

    def _tuned(
        self, encoder: Encoder, text: LabelledCorpus, settings: TransformerSettings, title: str
    ) -> TransformerTagger:
        from freshner.taggers.transformer.tuning import Examples, Plan, Tuning

        examples = Examples(windows_of(text.corpus, encoder), _allowed(text))
        plan = Plan(settings.epochs, settings.learning_rate, settings.frozen, self.data.seed)
        first_weights = [float(weight.detach().sum()) for weight in encoder.network.parameters()]
        task = msgspec.json.encode(
            (self._name, plan, examples.windows, np.round(first_weights, 1).tolist())
        )
        key = key_of(task, examples.allowed.tobytes())
        jobs = self.data.executor.local.jobs
        with resumable() as checkpoints:
            Tuning(encoder, examples, plan).run(title, checkpoints, key, jobs)
        return TransformerTagger(text.labels, self.tokenizer, Packed.of(encoder))


def _allowed(text: LabelledCorpus) -> Mask:
    """(tokens, tags): a token's own tag, and any that its labels leave open."""
    tokens, labels = text.unasked.shape
    allowed: Mask = np.eye(2 * labels + 1, dtype=bool)[tags_of(text.names, tokens, labels)]
    allowed[:, 1:] |= np.hstack((text.unasked, text.unasked))
    allowed[text.unknown] = True
    return allowed


METHOD = Method(
    TransformerSettings, TransformerTrainer, store, restore, learns_from_text=False, is_slow=True
)
