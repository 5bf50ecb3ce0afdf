"""What `check` finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from freshner.entities.lists import Spelled
from freshner.errors import GateError, InputError
from freshner.notebook import Displayed
from freshner.notes import Note
from freshner.results import Result, frame
from freshner.scoring.scores import FEWEST_GOLD_NAMES

if TYPE_CHECKING:
    import pandas

Verdict = Literal["fresh", "drifted", "aged", "insufficient"]

FEWEST_NAMES = 500
GATES = ("aged", "drifted", "insufficient")  # Each fails on those before it too.

_WIDEST_MARGIN = 0.2  # Of F1. Few taggers ever fall further, so a wider margin could show nothing.

_BY_HARM = ("fresh", "insufficient", "drifted", "aged")


@dataclass(frozen=True)
class Name:
    """An entity, under its usual spelling."""

    name: str
    label: str  # The one that it gets most often.
    count: int
    example: str
    spellings: tuple[Spelled, ...]


@dataclass(frozen=True)
class Suspect(Name):
    reason: Literal["wavers", "missed"]  # Its label changes, or it often just fails to be a name.
    labels: Mapping[str, int]  # How often it got each. The rest of `count` were near misses.


@dataclass(frozen=True)
class Disputed:
    """A name on which the tagger and the teacher differ. None is for the one that finds none."""

    name: str
    label: str | None
    teacher_label: str | None
    count: int  # In the sample that the teacher read.
    example: str
    spellings: tuple[Spelled, ...]


@dataclass(frozen=True, kw_only=True)
class Checked(Result):
    """One period. A repeated sentence counts once in everything but `documents` and `tokens`."""

    period: str
    verdict: Verdict
    documents: int
    tokens: int
    names: int
    cbdf: float | None  # From the reference. None if either has too few words.
    cbdf_limit: float | None  # What a period of the reference would rarely exceed, at this size.
    sample_words: int | None
    new_name_rate: float | None  # The share of its names that the model never saw.
    confidence: float | None  # The F1 that the tagger expects of itself.
    estimated_f1: float | None
    estimated_f1_interval: tuple[float, float] | None
    estimated_by: Literal["confidence", "teacher", "gold"] | None
    foreign: bool  # Whether it seems to be in another language than the reference.
    names_gone: bool  # Whether it has plenty of text, with a fraction of the reference's names.
    already_read: bool  # Whether the model was trained or refreshed on most of it.
    unread_names: int  # In the sentences that the model has not read.
    gold_names: int  # That went into the estimate.
    teacher_names: int  # Likewise, in the sample that a teacher read.
    new_names: tuple[Name, ...]
    suspect_names: tuple[Suspect, ...]
    disputed_names: tuple[Disputed, ...]
    notes: tuple[Note, ...]

    @property
    def is_broken(self) -> bool:
        """Whether the tagger is of no use on it, whatever its F1 was."""
        return self.names_gone or (self.foreign and self.verdict != "insufficient")

    @property
    def is_all_read(self) -> bool:
        return self.already_read and self.unread_names < FEWEST_NAMES

    @property
    def is_measured(self) -> bool:
        """Whether gold or a teacher gave enough names to show a fall."""
        return max(self.gold_names, self.teacher_names) >= FEWEST_GOLD_NAMES

    @property
    def shortfall(self) -> Note | None:
        """The note that says what a verdict would need, if the text is `insufficient`."""
        return next((note for note in self.notes if note.code.startswith("insufficient.")), None)

    @property
    def harm(self) -> int:
        """The period with the most gives the verdict."""
        return 2 * _BY_HARM.index(self.verdict) + self.is_broken


@dataclass(frozen=True, kw_only=True)
class Check(Result, Displayed):
    verdict: Verdict
    period: str  # The one whose verdict this is.
    newest: tuple[str, ...]  # Those that count: the last, and any that may be just as new.
    pooled: Checked | None  # Those of them with too little text, together with the period before.
    model: str | None  # None if the names were another system's predictions.
    teacher: str | None
    teacher_words: int  # That it read.
    refreshable: bool  # Whether a `refresh` with no labels could help.
    by: str | None  # None if the text is one period.
    tolerance: float
    baseline_f1: float | None
    baseline_refresh: int  # The number of the proved refresh that set it, or 0.
    first_baseline_f1: float | None  # The baseline before any refresh was proved. Else None.
    baseline_confidence: float | None
    baseline_new_name_rate: float | None  # To be expected in text like the reference.
    periods: tuple[Checked, ...]
    notes: tuple[Note, ...]

    @property
    def latest(self) -> Checked:
        """The period that gives the verdict, alone or pooled."""
        period = next(period for period in self.periods if period.period == self.period)
        return self.pooled if self.pooled and self.pooled.harm > period.harm else period

    def require(self, verdict: str) -> None:
        """Raises `GateError` on this verdict or a worse one: `aged`, `drifted` or `insufficient`.

        Text in another language, or with its names gone, fails every gate. Raises `InputError`
        if the gate could not be tested.
        """
        _require(self, verdict)

    def to_frame(self) -> "pandas.DataFrame":
        """A row per period, without the lists of names."""
        lists = ("new_names", "suspect_names", "disputed_names", "notes")
        return frame([vars(period) for period in self.periods]).drop(columns=list(lists))


def failing(gate: str) -> tuple[str, ...]:
    if gate not in GATES:
        raise InputError(f"a gate takes one of {', '.join(GATES)}, not {gate!r}.")
    return GATES[: GATES.index(gate) + 1]


def _require(check: Check, gate: str) -> None:
    if check.verdict in failing(gate):
        raise GateError(f"the verdict is {check.verdict}, which fails the gate `{gate}`.", check)
    if (latest := check.latest).is_broken:
        cause = "seems to be in another language" if latest.foreign else "has lost its names"
        raise GateError(f"the text of {latest.period} {cause}, which fails every gate.", check)
    newest = [period for period in check.periods if period.period in check.newest]
    if check.pooled:
        newest = [*(period for period in newest if period.verdict != "insufficient"), check.pooled]
    for period in newest:
        if why := _why_untestable(check, period, gate):
            raise InputError(f"the gate `{gate}` could not be tested on {period.period}: {why}")


def _why_untestable(check: Check, period: Checked, gate: str) -> str | None:
    """A job that could not have failed must not look like one that passed."""
    if period.shortfall:
        return period.shortfall
    if period.is_all_read and not period.is_measured:
        # A proved refresh's gold speaks for the text that it read, and else that is not fresh.
        is_proved = check.baseline_refresh > 0 and period.verdict == "fresh"
        return None if is_proved else "The model has read it. Check later text, or give `gold=`."
    if gate != "aged":
        return None
    if check.baseline_f1 is None:
        lack = "a model, " * (check.model is None) + "a labelled `reference=` and `gold=`"
        return f"It cannot fail without {lack}, or a `teacher=`. Or gate on `drifted`."
    low, high = period.estimated_f1_interval or (0, 1)
    has_gauge = period.confidence is not None and (high - low) / 2 <= _WIDEST_MARGIN
    if not has_gauge and not period.is_measured:
        return (
            f"It cannot fail without `gold=` for {period.period}, with {FEWEST_GOLD_NAMES} names "
            "or more, or a `teacher=`. Or gate on `drifted`."
        )
    return None
