"""A sitting at the page. Whatever the page asks for is at hand, and the learner works meanwhile."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from msgspec import structs

from freshner.data.fair_sample import is_fair
from freshner.data.labels_file import Change, LabelsFile
from freshner.document import Document
from freshner.errors import FreshnerError
from freshner.labelling.bookmark import bookmark_of, update_bookmark
from freshner.labelling.deck import FAIR_ONE_IN
from freshner.labelling.labels import extended
from freshner.labelling.learner import Learner, Start
from freshner.labelling.plan import Answers, NameQuestion, Plan, Question
from freshner.parallel.background import Background

logger = logging.getLogger(__name__)

_AHEAD = 10  # Questions that a tab holds. It can go on with these while the server is gone.
_NAMES_AHEAD = 3
_LEASE_SECONDS = 90  # For so long after a tab last asked, no other tab gets its questions.
_SECONDS_BETWEEN_LOOKS = 1  # For what another command has written.


@dataclass(frozen=True)
class Saving:
    state: Literal["none", "working", "done", "failed"] = "none"
    path: str | None = None
    answers: int = 0  # That the model learned from.
    f1: float | None = None
    error: str | None = None


_View = tuple[str, str]  # A tab, and one of its views.
Save = Callable[[Learner, Answers, Path], Saving]


class Session:
    def __init__(
        self, file: LabelsFile, learner: Background[Learner], start: Start, save: Save
    ) -> None:
        """`save` is run where the learner is."""
        self.file, self._learner, self._save = file, learner, save
        self._bookmark = bookmark_of(file)
        self._planned_for = answers = self._answers()
        learner.create(start, answers)
        self.plan: Plan = learner.call(Learner.plan, answers)
        self.rounds = 0  # How many plans have followed the first.
        self.saving = Saving()
        self.failure: str | None = None  # Why the last round of learning failed, if it did.
        self._leases: dict[_View, tuple[float, set[str]]] = {}
        self._lock, self._changed = threading.Lock(), threading.Event()

    @property
    def documents(self) -> dict[str, Document]:
        return {key: entry.document for key, entry in self.file.entries().items()}

    @property
    def labels(self) -> list[str]:
        used = (
            label
            for document in self.documents.values()
            for label in (*(document.labelled_for or ()), *(s.label for s in document.spans or ()))
        )
        return list(dict.fromkeys([*self.plan.labels, *self._bookmark.labels, *used]))

    @property
    def is_learning(self) -> bool:
        return self._answers() != self._planned_for or not (self.plan.is_last or self.failure)

    def sentences(self, tab: str, held: Mapping[str, bool], only_fair: bool) -> list[Question]:
        """The next ones. The tab has `held` some, each fair or not, that it has yet to save."""
        kinds = {key: is_fair(d) for key, d in self.documents.items() if not d.ignore} | dict(held)
        count, fair_count, chosen = len(kinds), sum(kinds.values()), list[Question]()
        view = tab, "sentences"
        with self._lock:
            plan, taken = self.plan, self._taken(view, held)
            fair = (question for question in plan.fair if question.key not in taken)
            doubtful = (q for q in plan.doubtful if q.key not in taken and not only_fair)
            while len(chosen) < _AHEAD:
                is_due = FAIR_ONE_IN * (fair_count + 1) <= count + 1
                first, second = (fair, doubtful) if is_due else (doubtful, fair)
                if not (question := next(first, None) or next(second, None)):
                    break
                chosen.append(question)
                count, fair_count = count + 1, fair_count + is_fair(question.sentence)
            self._leases[view] = time.monotonic(), {*held, *(q.key for q in chosen)}
        return chosen

    def names(self, tab: str, held: Collection[str]) -> list[NameQuestion]:
        view = tab, "names"
        with self._lock:
            taken = self._taken(view, held)
            left = (
                replace(name, contexts=[c for c in name.contexts if c[0].key not in taken])
                for name in self.plan.names
                if name.key not in taken
            )
            chosen = [name for name in left if name.contexts][:_NAMES_AHEAD]
            shown = (question.key for name in chosen for question, _ in name.contexts)
            self._leases[view] = time.monotonic(), {*held, *shown, *(name.key for name in chosen)}
        return chosen

    def answer(self, changes: Sequence[Change], skips: Mapping[str, bool]) -> dict[str, Document]:
        """Returns the answers from elsewhere that stood in the way. False takes a skip back."""
        now = [change.now for change in changes if change.now]
        extended(self.labels, (span.label for d in now for span in d.spans or ()))
        extended(self.labels, (label for d in now for label in d.labelled_for or ()))
        conflicts = self.file.change(changes) if changes else {}
        if skips:
            added = {key for key, is_skipped in skips.items() if is_skipped}
            self._bookmark = update_bookmark(
                self.file, lambda b: structs.replace(b, skipped=b.skipped.difference(skips) | added)
            )
        self._changed.set()
        return conflicts

    def leave(self, tab: str) -> None:
        """Its questions are free for other tabs."""
        with self._lock:
            self._leases = {who: lease for who, lease in self._leases.items() if who[0] != tab}

    def add_label(self, label: str) -> None:
        if extended(known := self.labels, [label]) != known:
            self._bookmark = update_bookmark(
                self.file, lambda b: structs.replace(b, labels=(*b.labels, label))
            )

    def save_model(self) -> None:
        """Returns at once. `saving` tells how it goes."""
        self.saving = Saving("working")
        self._changed.set()

    @contextmanager
    def learning(self) -> Iterator[None]:
        stop = threading.Event()
        threading.Thread(target=self._keep_learning, args=(stop,), daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _answers(self) -> Answers:
        return Answers(self.documents, self._bookmark.skipped)

    def _taken(self, view: _View, held: Collection[str]) -> set[str]:
        since = time.monotonic() - _LEASE_SECONDS
        self._leases = {name: lease for name, lease in self._leases.items() if lease[0] > since}
        others = (keys for name, (_, keys) in self._leases.items() if name != view)
        return {*held, *self.file.entries(), *self._bookmark.skipped}.union(*others)

    def _keep_learning(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._changed.clear()
            try:
                if self.saving.state == "working":
                    self.saving = self._saved()
                elif self.is_learning:
                    self._learn()
                else:
                    self._changed.wait(_SECONDS_BETWEEN_LOOKS)
            except (FreshnerError, OSError, MemoryError) as error:
                if not stop.is_set() and str(error) != self.failure:
                    logger.warning("The tagger could not learn: %s", error)
                self.failure = str(error) or "out of memory."
                self._changed.wait(_SECONDS_BETWEEN_LOOKS)

    def _learn(self) -> None:
        answers = self._answers()
        try:
            self.plan = self._learner.call(Learner.step, answers)
            self.rounds, self.failure = self.rounds + 1, None
        finally:
            self._planned_for = answers

    def _saved(self) -> Saving:
        try:
            saving = self._learner.call(self._save, self._answers(), self.file.path)
        except (FreshnerError, OSError, MemoryError) as error:
            return Saving("failed", error=str(error) or "out of memory.")
        logger.info("Wrote %s.", saving.path)
        return saving
