"""The main job on real dated text: train a tagger, see it age, check it and refresh it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from freshner.arguments import checked
from freshner.data.periods import by_period
from freshner.data.splits import excerpt
from freshner.document import Document
from freshner.model.model import Model
from freshner.scoring.scores import score_documents
from freshner.workflows.check import check
from freshner.workflows.check.result import Check
from freshner.workflows.demo.addresses import PARAGRAPH_BREAK, labelled_addresses
from freshner.workflows.demo.recorded import recorded_teacher
from freshner.workflows.refresh import refresh
from freshner.workflows.study import study
from freshner.workflows.study.result import Study
from freshner.workflows.train import train

PERIOD = "20y"
TEACHER_WORDS = 20_000

_EXAMPLE_CHARACTERS = 450  # A paragraph that fits in a few lines of a terminal.


@dataclass(frozen=True)
class Demo:
    documents: Sequence[Document]  # Model-labelled.
    model: Model  # Trained on the first two periods.
    example: Document  # A paragraph of the third period, as that model tags it.
    study: Study
    check: Check  # Of that model on the later periods, without their labels.
    true_f1: Sequence[float]  # On the labels of those periods.
    fresher: Model  # That model, refreshed by a teacher, and measured on other late addresses.


@checked
def demo(*, seed: int = 0, jobs: int | None = None) -> Demo:
    """Needs the `demo` extra, and no network."""
    documents = labelled_addresses()
    first, second, *later = by_period(documents, PERIOD).values()
    # A dev set of a thousand names gives `check` its narrowest interval, and saves the folds.
    early = [*first, *second]
    model = train(early[::2], dev=early[1::2], seed=seed, jobs=jobs)
    example = next(model.pipe([_most_varied(later[0])], jobs=1))
    ageing = study(documents, by=PERIOD, seed=seed, jobs=jobs)
    checked = check(model, _unlabeled(chain(*later)), by=PERIOD, seed=seed, jobs=jobs)
    true_f1 = [score_documents(own, list(model.pipe(own, jobs=jobs))).f1 for own in later]
    fresher = refresh(
        model,
        _unlabeled([*later[-2], *later[-1][::3]]),
        gold=[address for number, address in enumerate(later[-1]) if number % 3],
        teacher=recorded_teacher(documents[0].meta["model_labelled_by"], documents),
        teacher_words=TEACHER_WORDS,
        jobs=jobs,
    )
    return Demo(documents, model, example, ageing, checked, true_f1, fresher)


def _unlabeled(documents: Iterable[Document]) -> list[Document]:
    return [replace(document, spans=None, ignore=()) for document in documents]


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
