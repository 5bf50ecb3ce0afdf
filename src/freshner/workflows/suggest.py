"""The sentences that are most worth labelling, or a fair sample of them."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from freshner import progress
from freshner.arguments import checked
from freshner.batches import batches
from freshner.data.choosing import RandomSampler, UncertaintySampler
from freshner.data.sentences import Sentences
from freshner.document import CONFIRMED, TAGGED_BY, Document, Span
from freshner.drift.repeats import Repeats
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, documents_of
from freshner.model.model import AnyModel, opened, tagger_of, training_of, with_map
from freshner.parallel.threads import map_in_order
from freshner.taggers.expected_errors import ExpectedErrors
from freshner.text.keys import ABSENT, KeyIndex

logger = logging.getLogger(__name__)


@checked
def suggest(
    model: AnyModel,
    documents: Documents,
    n: int = 200,
    *,
    random: bool = False,
    map: Mapping[str, str] | None = None,
    seed: int = 0,
    jobs: int | None = None,
) -> list[Document]:
    """A document for each of `n` sentences, with the model's names for a person to correct.

    The most useful come first. With `random` they are a fair sample, which can also measure F1.
    No two are nearly the same, and none is in the model's labelled text.
    """
    if n < 1:
        raise InputError(f"-n must be 1 or more, not {n}.")
    text, model = documents_of(documents), with_map(opened(model), LabelMap.of(map))
    tagger, labelled = tagger_of(model), training_of(model).labelled()
    listed = [Document(name) for names in labelled.lists.values() for name in names]
    known = [*labelled.documents, *labelled.dev, *listed]
    taught = Sentences.of(known, tagger.tokenizer(known))
    letters, repeats = KeyIndex.of(taught.corpus.fingerprints()), Repeats()
    repeats.first_seen(taught.fingerprints)

    choice = RandomSampler(n, seed) if random else UncertaintySampler(n)
    errors = ExpectedErrors(tagger, taught.corpus.vocabulary.keys)

    def read(batch: list[Document]) -> Sentences:
        return (
            Sentences.of(batch, tagger.tokenizer(batch))
            if random
            else Sentences.of(batch, *errors(batch))
        )

    with progress.step("Reading", unit="tokens") as advance:
        for batch in map_in_order(read, batches(text), jobs):
            untaught = letters.find(batch.corpus.fingerprints()) == ABSENT  # However tokenised.
            choice.add(batch, untaught & repeats.first_seen(batch.fingerprints) & batch.have_words)
            advance(len(batch.corpus))
    chosen = choice.best()

    if not chosen:
        raise InputError("the text has no sentence that the model was not taught. Give new text.")
    if len(chosen) < n:
        logger.warning("The text has only %d distinct sentences that are new.", len(chosen))
    kind = "random" if random else "doubtful"
    return [_to_correct(document, kind) for document in model.pipe(chosen, jobs=jobs)]


def _to_correct(document: Document, kind: str) -> Document:
    """Without the marks of a prediction, which would be false once it is corrected, or of an
    earlier answer, which is false until then."""
    meta = {key: value for key, value in document.meta.items() if key not in (TAGGED_BY, CONFIRMED)}
    spans = [Span(span.start, span.end, span.label) for span in document.spans or ()]
    return replace(document, spans=spans, meta=meta | {"suggested": kind})
