"""From what was counted in a period to its verdict."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from freshner.dates import Date
from freshner.drift.estimate import NAMES, TOKENS, Estimate, Gauge, confidence
from freshner.drift.reference import FEWEST_WORDS, drift, is_foreign, is_within
from freshner.model.profile import Evidence, Profile
from freshner.model.reference import Reference
from freshner.notes import Note
from freshner.scoring.scores import FEWEST_GOLD_NAMES
from freshner.text.coverage import Dates
from freshner.workflows.check.examiner import Opinion
from freshner.workflows.check.names import listed_names, new_name_rate
from freshner.workflows.check.result import FEWEST_NAMES, Checked, Verdict
from freshner.workflows.check.sample import GoldSample

_AMPLE_TOKENS = 50_000  # Most text has enough names in so many. A failing tagger finds few.
_SURPRISE = 100  # Text that is new to a model never has so many times fewer new names than usual.
_GONE = 0.2  # Of the reference's names per token. Speeches have a third as many as news.
_NAMES_TO_MISS = 50  # A text that should have had fewer may lack them by chance.
_STRAY = 0.01  # The share of unread tokens in a text that still counts as read from end to end.
_NAMES_FOR_A_RATE = 20
_BOILERPLATE = 0.2  # Debates and news repeat less than a tenth of their tokens.


@dataclass(frozen=True, kw_only=True)
class Judge:
    reference: Reference
    swing: float  # How far the reference's periods lie from one another.
    density: float  # The reference's names per token.
    stored: Reference | None  # The model's own, even if another was given.
    baseline: Estimate | None
    baseline_names: int
    vouched: Dates | None  # Those of the baseline's gold, unless the model has read more since.
    gauge: Gauge | None
    finds_new_names: bool
    tolerance: float
    seed: int

    @property
    def usual_new_rate(self) -> float | None:
        return self.reference.names.usual_new_rate if self.finds_new_names else None

    def __call__(
        self,
        period: str,
        text: Profile,
        sample: GoldSample | None = None,
        opinion: Opinion | None = None,
    ) -> Checked:
        """Only text that the model has not read can speak for it. Any text can speak against."""
        unread = Evidence() if self._knows(text) else text.unread
        read = 2 * unread.total(TOKENS) < text.total(TOKENS)
        enough = unread.total(NAMES) >= FEWEST_NAMES
        all_read = read and not enough
        judged = text if all_read else unread
        foreign = any(is_foreign(self.reference.passages, part.passages) for part in (text, unread))
        much_foreign = foreign and self._is_plenty(text, unread)
        gone = not much_foreign and self._has_lost_names(text, unread)
        moved = drift(self.reference.passages, judged.passages, self.seed, self.swing)
        is_reference = all_read and self.reference is self.stored
        has_moved = moved is not None and moved.cbdf > moved.limit and not is_reference
        gauge = self.gauge if judged.total(NAMES) >= FEWEST_NAMES and not foreign else None
        estimate = gauge.estimate(judged.documents) if gauge else None
        if all_read and estimate and not self._has_fallen(estimate):
            estimate = None
        estimate = _with_teacher(opinion, sample) if opinion else _with_labels(estimate, sample)
        if all_read and text.names.total >= FEWEST_NAMES:
            names = max(sample.names if sample else 0, opinion.names if opinion else 0)
            enough = names >= FEWEST_GOLD_NAMES or self._is_vouched_for(text, unread)

        verdict: Verdict
        if estimate and self._has_fallen(estimate):
            verdict = "aged"
        elif gone or much_foreign:
            verdict = "drifted"
        elif not moved or not (enough or (has_moved and text.tokens >= _AMPLE_TOKENS)):
            verdict = "insufficient"
        else:
            verdict = "drifted" if has_moved else "fresh"

        rate = new_name_rate(text.names, self.reference.names)
        new, suspect = listed_names(text.names, text.near_misses, self.reference.names)
        return Checked(
            period=period,
            verdict=verdict,
            documents=len(text.documents),
            tokens=text.tokens,
            names=text.names.total,
            cbdf=moved.cbdf if moved else None,
            cbdf_limit=moved.limit if moved else None,
            sample_words=moved.sample_words if moved else None,
            new_name_rate=rate if self.finds_new_names else None,
            confidence=confidence(judged.documents) if gauge else None,
            estimated_f1=estimate.f1 if estimate else None,
            estimated_f1_interval=estimate.interval if estimate else None,
            estimated_by=(
                "gold" if sample else "teacher" if opinion else "confidence" if estimate else None
            ),
            foreign=foreign,
            names_gone=gone,
            already_read=read,
            unread_names=unread.total(NAMES),
            gold_names=sample.names if sample else 0,
            teacher_names=opinion.names if opinion else 0,
            new_names=new,
            suspect_names=suspect,
            disputed_names=opinion.disputed if opinion else (),
            notes=(
                *self._blind_spot(None if opinion else sample),
                *self._notes(text, verdict, foreign, gone),
                *([self._shortfall(text, unread, all_read)] if verdict == "insufficient" else []),
            ),
        )

    def _knows(self, text: Profile) -> bool:
        """Format 1 kept no record of the sentences read, but some passages and nearly all names."""
        if not self.stored:
            return False
        usual = self.stored.names.usual_new_rate if self.finds_new_names else None
        rate = new_name_rate(text.names, self.stored.names)
        expected, new = ((share or 0) * text.names.total for share in (usual, rate))
        knows_all = expected >= _SURPRISE and new < expected / _SURPRISE
        return knows_all or is_within(self.stored.passages, text.unread.passages)

    def _is_vouched_for(self, text: Profile, unread: Evidence) -> bool:
        """Whether the baseline's gold speaks for text that was read, since it is of its time."""
        if not self.vouched or unread.total(TOKENS) > _STRAY * text.total(TOKENS):
            return False
        if not (text.dates.last and self.vouched.last):
            return True
        return Date.parse(text.dates.last).time - Date.parse(self.vouched.last).time <= 1

    def _is_plenty(self, text: Profile, unread: Evidence) -> bool:
        """Of foreign text. A line that is repeated all month counts in full."""
        if is_foreign(self.reference.passages, text.passages):
            return text.passages.words >= FEWEST_WORDS * (1 - text.repeated_share)
        return unread.passages.words >= FEWEST_WORDS

    def _has_lost_names(self, text: Profile, unread: Evidence) -> bool:
        return any(
            size >= FEWEST_WORDS
            and size * self.density >= _NAMES_TO_MISS
            and part.total(NAMES) < _GONE * self.density * part.total(TOKENS)
            for part, size in ((text, text.tokens), (unread, unread.total(TOKENS)))
        )

    def _has_fallen(self, estimate: Estimate) -> bool:
        if not self.baseline:
            return False
        return self.baseline.f1 - estimate.f1 > max(self.tolerance, self._margin(estimate))

    def _margin(self, estimate: Estimate) -> float:
        """Of the fall from the baseline. A gauge's margin already allows for a small dev set."""
        if self.gauge or not self.baseline:
            return estimate.margin
        return math.hypot(estimate.margin, self.baseline.margin)

    def _blind_spot(self, sample: GoldSample | None) -> Iterator[Note]:
        if not sample or not self.baseline or self.gauge or self._has_fallen(sample.measured):
            return
        if (margin := self._margin(sample.measured)) > self.tolerance:
            yield Note(
                "wide_margin",
                "With {names:,} gold names against the baseline's {baseline_names:,}, "
                "only a fall of more than {points:.0f} points would show as `aged`.",
                names=sample.names, baseline_names=self.baseline_names, points=100 * margin,
            )  # fmt: skip

    def _notes(self, text: Profile, verdict: Verdict, foreign: bool, gone: bool) -> Iterator[Note]:
        if foreign:
            yield Note(
                "foreign",
                "The text lacks the reference's commonest words, so it seems to be in another "
                "language, or not to be running text. Refreshing will not mend that.",
            )
        elif gone or (verdict == "drifted" and text.names.total < FEWEST_NAMES):
            yield Note(
                "names_gone",
                "The tagger found only {names:,} names in {tokens:,} tokens, "
                "where the reference has {expected:,.0f}. The text is damaged "
                "or of another kind, or the tagger has failed on it.",
                names=text.names.total, tokens=text.tokens, expected=self.density * text.tokens,
            )  # fmt: skip
        if text.repeated_share > _BOILERPLATE:
            yield Note(
                "repeated_sentences",
                "{share:.0%} of the text is repeated sentences, such as boilerplate "
                "or reprints. Each was counted once.",
                share=text.repeated_share,
            )

    def _shortfall(self, text: Profile, unread: Evidence, all_read: bool) -> Note:
        """Why there is no verdict. `Checked.shortfall` finds it by the start of its code."""
        if all_read and self.reference.passages.words >= FEWEST_WORDS:
            return Note(
                "insufficient.already_read",
                "The model has read this text, which makes it surer of itself, right or wrong. "
                "A verdict needs {needed} names in text that is new to it, `teacher=` or `gold=`.",
                needed=FEWEST_NAMES,
            )
        part = text if all_read else unread
        names, words = part.total(NAMES), part.passages.words
        if names < _NAMES_FOR_A_RATE:
            template = "A verdict needs {needed} names. The tagger found {names:,}."
            return Note("insufficient.hardly_any_names", template, needed=FEWEST_NAMES, names=names)
        if names < FEWEST_NAMES:
            tokens = round(part.total(TOKENS) * FEWEST_NAMES / names, -2)
            return Note(
                "insufficient.names",
                "A verdict needs {needed} names: about {tokens:,.0f} tokens of such text. "
                "The tagger found {names:,}.",
                needed=FEWEST_NAMES, tokens=tokens, names=names,
            )  # fmt: skip
        if words < FEWEST_WORDS:
            template = "The text has {words:,} words, and a verdict needs {needed:,}."
            return Note("insufficient.words", template, words=words, needed=FEWEST_WORDS)
        return Note(
            "insufficient.reference",
            "The reference has {words:,} words, and a verdict needs {needed:,}. "
            "Give more of the text that the tagger was made for to `reference=`.",
            words=self.reference.passages.words, needed=FEWEST_WORDS,
        )  # fmt: skip


def _with_teacher(opinion: Opinion, sample: GoldSample | None) -> Estimate:
    estimate = opinion.estimate
    return estimate.corrected(sample.measured, estimate.f1) if sample else estimate


def _with_labels(estimate: Estimate | None, sample: GoldSample | None) -> Estimate | None:
    if estimate and sample and sample.expected is not None:
        return estimate.corrected(sample.measured, sample.expected)
    return sample.measured if sample else estimate
