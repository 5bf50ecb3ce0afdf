"""A teacher reads a fair sample of each period, and the tagger is measured against it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from freshner.data.gold import labels_in
from freshner.data.pool import Pool, Questions, Reservoir
from freshner.data.relation import Pair, counterparts
from freshner.dates import Period
from freshner.document import TAGGED_BY, Document
from freshner.drift.agreement import USUAL_TEACHER, Correction, comparable, matches
from freshner.drift.estimate import Estimate
from freshner.drift.mentions import around, one_line
from freshner.entities.lists import entity_names, spelled
from freshner.errors import InputError
from freshner.io import LabelMap
from freshner.model.model import Model, tagger_of, training_of
from freshner.model.teacher import Teacher
from freshner.model.training_state import LabelledData
from freshner.notes import Note
from freshner.text.tokenizer import standard_tokenizer
from freshner.text.typography import name_key
from freshner.workflows.check.calendar import Calendar
from freshner.workflows.check.result import Disputed

_MOST_PERIODS = 24  # The newest. More would each get too small a share of the teacher's words.
_AMPLE_WORDS = 40_000  # They measure agreement to about ±1.5 points.
_POOL = 50  # Characters to draw from, for each word that is drawn.
_FEWEST_NAMES = 20
_LISTED = 30

_Dispute = tuple[str, str | None, str | None]  # A name, the tagger's label and the teacher's.


@dataclass(frozen=True, eq=False)
class _Sample:
    pairs: list[Pair]  # Sentences, with the tagger's names and with the teacher's.
    weight: float  # The characters of text that each of its characters stands for.


@dataclass(frozen=True)
class Opinion:
    estimate: Estimate
    names: int  # That the tagger or the teacher found, whichever found more.
    disputed: tuple[Disputed, ...]


class Examiner:
    """With no `model`, the documents' own spans are the tagger's."""

    def __init__(self, teacher: Teacher, model: Model | None, seed: int, jobs: int | None) -> None:
        if model and model.manifest.name == teacher.name:
            raise InputError(
                "is both the tagger and its teacher, and would agree with itself. Give `teacher=` "
                "another, better model.",
                teacher.name,
            )
        self._teacher, self._model, self._seed, self._jobs = teacher, model, seed, jobs
        self._tokenizer = tagger_of(model).tokenizer if model else standard_tokenizer
        self._correction = Correction(teacher.model.manifest.dev_f1 or USUAL_TEACHER)
        self._samples: dict[Period | None, _Sample] = {}  # The baseline's text is under None.
        self._labels: set[str] = set()  # The tagger's that the teacher has too.

    def examine(
        self,
        text: Iterable[Document],
        calendar: Calendar,
        measured: Sequence[Pair],
        reference: Iterable[Document] | None,
    ) -> None:
        """`measured` is labelled text of the reference, with what the tagger made of it.

        A model that was validated brings its own. With neither, the `reference` is the baseline.
        """
        teacher, periods = self._teacher, sorted(set(calendar.periods.values()))[-_MOST_PERIODS:]
        held = training_of(self._model).labelled() if self._model else LabelledData([], [], [], {})
        measured = measured or list(zip(held.held_out, held.predicted, strict=True))
        has_baseline = bool(measured) or reference is not None
        words = min(teacher.budget // (len(periods) + has_baseline), _AMPLE_WORDS)
        teacher.recall(held.heard)

        reservoirs: dict[Period | None, Reservoir] = defaultdict(
            lambda: Reservoir(_POOL * words, self._seed)
        )
        for document in text:
            if (period := calendar(document)) in periods:
                reservoirs[period].add(document)
        for document in () if measured else reference or ():
            reservoirs[None].add(document)
        drawn = {
            key: self._drawn(some.documents, held.taught, words) for key, some in reservoirs.items()
        }
        gold = None
        if measured:
            gold, drawn[None] = (
                Pool(side, self._tokenizer).random(words, self._seed)
                for side in zip(*measured, strict=True)
            )

        planned = sum(questions.words for questions in drawn.values())
        for key, questions in drawn.items():
            answers = teacher.ask(questions, "Asking the teacher", planned)
            size = sum(len(answer.text) for answer in answers)
            weight = reservoirs[key].seen / size if key and size else 1
            self._samples[key] = _Sample(
                list(zip(questions.sentences, answers, strict=True)), weight
            )
        self._match_labels()
        is_real = not all(TAGGED_BY in labelled.meta for labelled, _ in measured)
        if gold and is_real and not teacher.knows_by_heart(gold.sentences):
            pairs = self._samples[None].pairs
            with_gold = matches(zip(gold.sentences, (own for own, _ in pairs), strict=True), None)
            self._correction = self._correction.measured(with_gold, matches(pairs, self._labels))

    def opinion(self, periods: Sequence[Period | None]) -> Opinion | None:
        """Of these periods together, if the teacher has read enough of them."""
        samples = [self._samples[period] for period in periods if period in self._samples]
        pairs = [pair for sample in samples for pair in sample.pairs]
        sides = [comparable(pair, self._labels) for pair in pairs]
        names = max((sum(map(len, side)) for side in zip(*sides, strict=True)), default=0)
        if names < _FEWEST_NAMES:
            return None
        rows = np.vstack([s.weight * matches(s.pairs, self._labels) for s in samples])
        return Opinion(self._correction.estimate(rows), names, _disputed(pairs, self._labels))

    def notes(self) -> Iterator[Note]:
        if self._correction.is_measured:
            return
        yield Note(
            "uncalibrated_teacher",
            "No gold shows where the teacher errs, so the estimate takes it for as good as such "
            "models usually are, and its interval is wider.",
        )
        found = labels_in([own for sample in self._samples.values() for own, _ in sample.pairs])
        if unmatched := found - self._labels:
            template = "The estimate leaves out {labels}, for which the teacher has no label."
            yield Note("unmatched_labels", template, labels=sorted(unmatched))

    def _drawn(self, text: list[Document], known: Sequence[Document], words: int) -> Questions:
        """The tagger reads whole documents, as it does in use. What it was taught is left out."""
        if self._model:
            text = list(self._model.pipe(text, jobs=self._jobs))
        pool = Pool([replace(d, spans=d.spans or ()) for d in text], self._tokenizer, known)
        self._teacher.require_language(pool.passages)
        return pool.random(words, self._seed)

    def _match_labels(self) -> None:
        """On the baseline's text if there is enough, so that later errors do not sway it."""
        pairs = list(chain(*(sample.pairs for sample in self._samples.values())))
        own = self._model.labels if self._model else labels_in([first for first, _ in pairs])
        usual = self._samples[None].pairs if None in self._samples else []
        if sum(len(answer.spans or ()) for _, answer in usual) >= _FEWEST_NAMES:
            pairs = usual
        renames = LabelMap(counterparts(pairs, self._teacher.labels, own))
        self._labels = set(renames.renames.values()) & set(own)
        if not self._labels:
            raise InputError(
                f"has the labels {', '.join(self._teacher.labels)}, and none matches one of the "
                f"tagger's ({', '.join(sorted(own))}). Rename them with `map=`.",
                self._teacher.name,
            )
        for sample in self._samples.values():
            sample.pairs[:] = [(first, renames(answer)) for first, answer in sample.pairs]


def _disputed(pairs: Sequence[Pair], labels: Collection[str]) -> tuple[Disputed, ...]:
    counts, examples = Counter[_Dispute](), dict[_Dispute, str]()
    for pair in pairs:
        own, theirs = ({(s.start, s.end): s for s in side} for side in comparable(pair, labels))
        for place, span in sorted((own | theirs).items()):
            ours, teachers = (
                side[place].label if place in side else None for side in (own, theirs)
            )
            if ours != teachers:
                counts[key := (name_key(span.text), ours, teachers)] += 1
                examples.setdefault(key, one_line(*around(pair[0].text, span)))
    labelled: dict[str, Counter[str]] = defaultdict(Counter)
    for (text, ours, teachers), count in counts.items():
        labelled[text][teachers or ours or ""] += count
    names, disputes = entity_names(labelled), defaultdict[_Dispute, Counter[str]](Counter)
    for (text, ours, teachers), count in counts.most_common():
        disputes[names[text], ours, teachers][text] = count
    return tuple(
        Disputed(*key, texts.total(), examples[next(iter(texts)), *key[1:]], spelled(texts))
        for key, texts in sorted(disputes.items(), key=lambda item: -item[1].total())[:_LISTED]
    )
