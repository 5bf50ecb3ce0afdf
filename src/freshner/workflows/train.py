"""Train a tagger on labelled text, name lists or a teacher's answers, and on unlabeled text."""

import os
from collections.abc import Mapping

from freshner import progress
from freshner.arguments import checked
from freshner.data.fair_sample import fair_part, is_doubtful, set_aside
from freshner.data.gold import (
    labelled_documents,
    names_in,
    untaught_dev,
    warn_if_predicted,
)
from freshner.data.name_lists import NameLists, NameSource, name_lists
from freshner.data.review import review
from freshner.data.sketch import Sketch
from freshner.document import TAGGED_BY, Document
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, relabelled, rereadable
from freshner.io.label_map import NO_LABEL
from freshner.io.vectors import read_vectors
from freshner.io.writing.checkpoints import resumable
from freshner.lexicon.pretrained import MOST_WORDS, Pretrained
from freshner.model.fitting import fit, manifest_of, reference_of
from freshner.model.model import AnyModel, Model
from freshner.model.teacher import Teacher
from freshner.model.teaching import teach
from freshner.model.training_state import LabelledData, TrainingState
from freshner.parallel.executor import executor_for
from freshner.parallel.threads import one_blas_thread
from freshner.scoring.scores import FEWEST_GOLD_NAMES
from freshner.taggers.methods import settings_for, trainer_for
from freshner.taggers.trainer import TrainingData
from freshner.taggers.transformer.loading import load_encoder, load_tokenizer
from freshner.taggers.transformer.vectors import vectors_of


@checked
@one_blas_thread()
@resumable()
def train(
    labelled: Documents | None = None,
    *,
    names: Mapping[str, NameSource] | None = None,
    text: Documents | None = None,
    dev: Documents | None = None,
    teacher: AnyModel | None = None,
    teacher_words: int | None = None,
    vectors: str | os.PathLike[str] | None = None,
    method: str | None = None,
    settings: Mapping[str, object] | None = None,
    tag_only: bool = False,
    map: Mapping[str, str] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Model:
    """Train a model, and measure it on `dev`.

    Without `dev`, some documents are held out to measure on, and the tagger is then fitted to all.
    `text` is unlabeled text to learn words from. `tag_only` leaves the training data out of the
    model, so that it can be shared.

    `teacher` is any model. It labels at most `teacher_words` of `text`, which the tagger chooses.
    With no labelled text it is the only source, and the dev score is agreement with it.

    `vectors` is a word2vec or fastText text file, `spacy:NAME` or `hf:NAME`. The model keeps its
    own copy. `map` renames labels, a teacher's too.

    `names` gives each label a list of names, or the path of a file with one name a line. With name
    lists and no labelled text the default method is `cotrain`, and otherwise it is `crf`.
    """
    renames = LabelMap.of(map)
    lists = _renamed(name_lists(names or {}), renames)
    if teacher is not None and text is None:
        raise InputError("a teacher needs text to read. Give `text=` too.")
    if labelled is None and not lists and teacher is None:
        raise InputError(
            "there is nothing to learn from. Give labelled text, or `text=` with `teacher=` or "
            "`names={label: names}`."
        )
    method = method or ("cotrain" if lists and labelled is None else "crf")
    chosen = settings_for(method, settings)
    unlabeled, executor = () if text is None else rereadable(text), executor_for(jobs, cluster)
    labelled, dev = relabelled(labelled, renames), relabelled(dev, renames)
    documents = [] if labelled is None else labelled_documents(labelled, "to learn from")
    documents, fair = set_aside(documents)
    if dev is not None:
        measured_on = fair_part(labelled_documents(dev, "to measure on", documents))
    else:  # A few sentences measure worse than other gold that is held out.
        has_gold = any(document.spans for document in documents if _is_gold(document))
        measured_on = [] if has_gold and len(names_in(fair)) < FEWEST_GOLD_NAMES else fair
    review(documents, measured_on, lists)
    given = LabelledData(
        *_gold_and_the_rest(documents), untaught_dev(measured_on, documents), lists
    )
    warn_if_predicted(given.dev or given.labelled)

    asked = Teacher.given(teacher, teacher_words, renames)
    if asked and not (documents or measured_on):
        renames.require_among([*asked.model.labels, *(names or ())], asked.name)
    data = TrainingData(
        labelled=documents,
        text=unlabeled,
        lists=lists,
        vectors=None if vectors is None else _pretrained(os.fspath(vectors)),
        seed=seed,
        executor=executor,
    )
    trainer = trainer_for(method, chosen, data)
    fitted, teaching = (
        teach(method, trainer, given, asked) if asked else (fit(method, trainer, given), None)
    )
    manifest, tagger = manifest_of(fitted, teaching), fitted.tagger
    if tag_only:
        training = TrainingState.left_out(manifest.name, Sketch.of(documents))
        return Model(tagger, manifest, training).tag_only()
    seen = unlabeled if manifest.text.tokens else None
    reference = reference_of(tagger, fitted.trial.data, seen, executor)
    return Model(tagger, manifest, fitted.training(reference))


def _renamed(lists: NameLists, renames: LabelMap) -> NameLists:
    return {
        label: [
            name for old, names in lists.items() if renames.label(old) == label for name in names
        ]
        for label in dict.fromkeys(map(renames.label, lists))
        if label != NO_LABEL
    }


def _gold_and_the_rest(documents: list[Document]) -> tuple[list[Document], list[Document]]:
    """Only gold is held out, if there is any.

    A score on a tagger's labels is only agreement with it, and one on doubted sentences is too low.
    """
    gold = list(filter(_is_gold, documents))
    if not any(document.spans for document in gold):
        return documents, []
    return gold, [document for document in documents if not _is_gold(document)]


def _is_gold(document: Document) -> bool:
    return TAGGED_BY not in document.meta and not is_doubtful(document)


def _pretrained(path: str) -> Pretrained:
    with progress.step("Reading the word vectors"):
        if (name := path.removeprefix("hf:")) != path:
            return vectors_of(load_tokenizer(name), load_encoder(name))
        return Pretrained.of(*read_vectors(path, MOST_WORDS))
