"""Train the taggers of a study, fold by fold, and test each on every period."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec

from freshner import progress
from freshner.batches import batches
from freshner.dates import Period
from freshner.document import Document
from freshner.drift.overlap import Overlap, mean_overlap, names_in
from freshner.parallel.threads import map_in_order
from freshner.scoring.scores import Scores, score_documents
from freshner.taggers.methods import trainer_for
from freshner.taggers.protocol import Tagger
from freshner.taggers.seeds import SeedSettings, first_mentions
from freshner.taggers.trainer import TrainingData
from freshner.text.typography import name_key
from freshner.workflows.study.design import Design

BASELINE = "lookup"

_ALL_MENTIONS = 2**62


@dataclass(frozen=True)
class Recipe:
    """Where a tagger's labels and its unlabeled text come from."""

    train: Period
    text: tuple[Period, ...]

    @classmethod
    def of(cls, train: Period, text: Period | None = None) -> "Recipe":
        return cls(train, (text or train,))


@dataclass(frozen=True)
class Trial:
    scores: Mapping[Period, Scores]
    found: Mapping[Period, Overlap]  # Of the names found in the unlabeled and in the test text.
    latest: Sequence[Document]  # The last period's test text, as tagged.


@dataclass(frozen=True)
class Bench:
    design: Design
    method: str
    settings: msgspec.Struct
    seed: int
    jobs: int | None

    def run(self, recipes: Sequence[Recipe], title: str) -> dict[Recipe, Trial]:
        trials = {}
        with progress.step(title, len(recipes)) as advance:
            done = map_in_order(self._trial, recipes, self.jobs)
            for recipe, trial in zip(recipes, done, strict=True):
                trials[recipe] = trial
                advance(1)
        return trials

    def baseline(self, period: Period) -> Scores:
        """How well it does within the period to look up the same seeds."""
        found: list[Document] = []
        for fold in self.design.folds:
            tagger = self._trained(BASELINE, self._seeding, fold.training[period], ())
            found += _tagged(tagger, fold.test[period])
        return self._scored(period, found)

    def distinct_names(self, period: Period) -> dict[str, int]:
        """The number of distinct names of each label that the first fold's tagger starts from."""
        sample = first_mentions(self.design.folds[0].training[period], self._seeding.mentions)
        names = {(span.label, name_key(span.text)) for d in sample for span in d.spans or ()}
        counts = Counter(label for label, _ in names)
        return {label: counts[label] for label in sorted(self.design.labels)}

    @property
    def _seeding(self) -> SeedSettings:
        settings = self.settings
        return SeedSettings(
            settings.mentions if isinstance(settings, SeedSettings) else _ALL_MENTIONS
        )

    def _trial(self, recipe: Recipe) -> Trial:
        design = self.design
        text = [document for period in recipe.text for document in design.text.get(period, ())]
        tagged: dict[Period, list[Document]] = {period: [] for period in design.periods}
        overlaps: dict[Period, list[Overlap]] = {period: [] for period in design.periods}
        for fold in design.folds:
            tagger = self._trained(self.method, self.settings, fold.training[recipe.train], text)
            shown_text = (
                text if recipe == Recipe.of(recipe.train) else ()
            )  # No cell shows the rest.
            in_text = Counter(names_in(_tagged(tagger, shown_text)))
            for period, test in fold.test.items():
                found = list(_tagged(tagger, test))
                tagged[period] += found
                overlaps[period].append(Overlap.of(in_text, Counter(names_in(found))))
        return Trial(
            {period: self._scored(period, found) for period, found in tagged.items()},
            {period: mean_overlap(by_fold) for period, by_fold in overlaps.items()},
            tagged[max(design.periods)],
        )

    def _trained(
        self,
        method: str,
        settings: msgspec.Struct,
        labelled: Sequence[Document],
        text: Sequence[Document],
    ) -> Tagger:
        with progress.listening(None):
            data = TrainingData(labelled=labelled, text=text, seed=self.seed)
            tagger: Tagger = trainer_for(method, settings, data).train(labelled)
            return tagger

    def _scored(self, period: Period, found: Sequence[Document]) -> Scores:
        design = self.design
        gold = design.tested(period)
        return score_documents(gold, found, design.metric, design.labels, self.seed)


def _tagged(tagger: Tagger, documents: Iterable[Document]) -> Iterator[Document]:
    for batch in batches(documents):
        for document, spans in zip(batch, tagger(batch), strict=True):
            yield replace(document, spans=spans)
