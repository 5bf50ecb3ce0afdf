"""The main job on real dated text: train a tagger, see it age, check it and refresh it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from freshner.arguments import checked
from freshner.data.periods import by_period
from freshner.data.splits import excerpt
from freshner.document import Document
from freshner.model.model import Model
from freshner.workflows.check import check
from freshner.workflows.check.result import Check
from freshner.workflows.demo.addresses import PARAGRAPH_BREAK, labelled_addresses, whole_addresses
from freshner.workflows.refresh import refresh
from freshner.workflows.study import study
from freshner.workflows.study.result import Study
from freshner.workflows.train import train

PERIOD = "20y"

_DEV_EVERY = 4
_EXAMPLE_CHARACTERS = 450  # A paragraph that fits in a few lines of a terminal.


@dataclass(frozen=True)
class Demo:
    documents: Sequence[Document]  # Model-labelled.
    model: Model  # Trained on the first period.
    example: Document  # A paragraph of the second period, as that model tags it.
    study: Study
    check: Check  # Of that model on the later periods, without their labels.
    fresher: Model  # That model, refreshed with the last period's text and measured on its labels.


@checked
def demo(*, seed: int = 0, jobs: int | None = None) -> Demo:
    """Needs the `demo` extra, and no network."""
    documents = labelled_addresses()
    first, *later = by_period(documents, PERIOD).values()
    # With a dev set, `train` and `refresh` need no folds, which take most of their time.
    labelled = [address for number, address in enumerate(first) if number % _DEV_EVERY]
    model = train(labelled, dev=first[::_DEV_EVERY], seed=seed, jobs=jobs)
    example = next(model.pipe([_most_varied(later[0])], jobs=1))
    ageing = study(documents, by=PERIOD, seed=seed, jobs=jobs)
    unlabeled = [replace(document, spans=None) for period in later for document in period]
    checked = check(model, unlabeled, by=PERIOD, seed=seed, jobs=jobs)
    fresher = refresh(model, whole_addresses(later[-1]), gold=later[-1], jobs=jobs)
    return Demo(documents, model, example, ageing, checked, fresher)


def _most_varied(documents: Sequence[Document]) -> Document:
    """A paragraph, chosen by its labels, and not by how well the model does on it.

    The labeller's slips seldom repeat, so a name counts for the paragraph only if it recurs.
    """
    counts = Counter(span.text for document in documents for span in document.spans or ())

    def variety(document: Document) -> tuple[int, int, int]:
        names = {(span.label, span.text) for span in document.spans or () if counts[span.text] > 1}
        labels = Counter(label for label, _ in names)
        return len(labels), min(labels.values(), default=0), len(names)

    paragraphs = (paragraph for document in documents for paragraph in _paragraphs(document))
    return max((p for p in paragraphs if len(p.text) <= _EXAMPLE_CHARACTERS), key=variety)


def _paragraphs(document: Document) -> Iterator[Document]:
    start = 0
    for text in document.text.split(PARAGRAPH_BREAK):
        yield excerpt(document, start, start + len(text))
        start += len(text) + len(PARAGRAPH_BREAK)
