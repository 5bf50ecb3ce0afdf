"""From what was counted in a period to its verdict."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from freshner.drift.estimate import Estimate, Gauge, confidence
from freshner.drift.reference import FEWEST_WORDS, drift, is_foreign, is_within
from freshner.model.reference import Reference
from freshner.scoring.scores import Scores
from freshner.workflows.check.names import new_names, suspect_names
from freshner.workflows.check.result import Checked, Verdict
from freshner.workflows.check.sample import GoldSample
from freshner.workflows.survey import Survey

FEWEST_NAMES = 500

_AMPLE_TOKENS = 50_000  # Most text has enough names in so many. A failing tagger finds few.
_SURPRISE = 100  # Text that is new to a model never has so many times fewer new names than usual.
_NAMES_FOR_A_RATE = 20
_BOILERPLATE = 0.2  # Debates and news repeat less than a tenth of their tokens.


@dataclass(frozen=True, kw_only=True)
class Judge:
    reference: Reference
    baseline: Scores | None
    gauge: Gauge | None
    finds_new_names: bool
    has_read_reference: bool
    tolerance: float
    seed: int

    @property
    def usual_new_rate(self) -> float | None:
        return self.reference.names.usual_new_rate if self.finds_new_names else None

    def __call__(self, period: str, text: Survey, sample: GoldSample | None) -> Checked:
        foreign = is_foreign(self.reference.passages, text.passages)
        rate, new = new_names(text.names, self.reference.names)
        read = self._has_read(text, rate)
        moved = drift(self.reference.passages, text.passages, self.seed)
        has_moved = moved is not None and moved.cbdf > moved.limit
        enough = text.names.total >= FEWEST_NAMES
        gauge = self.gauge if enough and not foreign else None
        estimate = gauge.estimate(text.documents) if gauge else None
        if read and estimate and not self._has_fallen(estimate):
            estimate = None  # It is too hopeful on such text, so only a fall is news.
        estimate = _with_labels(estimate, sample)

        verdict: Verdict
        if estimate and self._has_fallen(estimate):
            verdict = "aged"
        elif foreign and text.passages.words >= FEWEST_WORDS:
            verdict = "drifted"
        elif not moved or not (enough or (has_moved and text.tokens >= _AMPLE_TOKENS)):
            verdict = "insufficient"
        else:
            verdict = "drifted" if has_moved else "fresh"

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
            confidence=confidence(text.documents) if gauge else None,
            estimated_f1=estimate.f1 if estimate else None,
            estimated_f1_interval=estimate.interval if estimate else None,
            foreign=foreign,
            already_read=read,
            gold_names=sample.names if sample else 0,
            new_names=new,
            suspect_names=suspect_names(text.names, text.near_misses),
            notes=(
                *self._blind_spot(sample),
                *self._notes(text, verdict, foreign, unmeasured=read and not sample),
            ),
        )

    def _has_read(self, text: Survey, new_rate: float | None) -> bool:
        """The reference samples few passages of a large text, but it has nearly all its names."""
        if not self.has_read_reference:
            return False
        expected = (self.usual_new_rate or 0) * text.names.total
        new = (new_rate or 0) * text.names.total
        knows_all = expected >= _SURPRISE and new < expected / _SURPRISE
        return knows_all or is_within(self.reference.passages, text.passages)

    def _has_fallen(self, estimate: Estimate) -> bool:
        if not self.baseline:
            return False
        return self.baseline.f1 - estimate.f1 > max(self.tolerance, self._margin(estimate))

    def _margin(self, estimate: Estimate) -> float:
        """Of the fall from the baseline. A gauge's margin already allows for a small dev set."""
        if self.gauge or not self.baseline:
            return estimate.margin
        low, high = self.baseline.f1_interval or (0, 0)
        return math.hypot(estimate.margin, (high - low) / 2)

    def _blind_spot(self, sample: GoldSample | None) -> Iterator[str]:
        if not sample or not self.baseline or self.gauge or self._has_fallen(sample.measured):
            return
        if (margin := self._margin(sample.measured)) > self.tolerance:
            yield (
                f"With {sample.names:,} gold names against the baseline's {self.baseline.gold:,}, "
                f"only a fall of more than {100 * margin:.0f} points would show as `aged`."
            )

    def _notes(
        self, text: Survey, verdict: Verdict, foreign: bool, unmeasured: bool
    ) -> Iterator[str]:
        if foreign:
            yield (
                "The text lacks the reference's commonest words, so it seems to be in another "
                "language, or not to be running text. Refreshing will not mend that."
            )
        elif verdict == "drifted" and text.names.total < FEWEST_NAMES:
            yield (
                f"The tagger found only {text.names.total:,} names in {text.tokens:,} tokens. "
                "If the text has more, the tagger has failed on it."
            )
        if unmeasured:
            yield (
                "The model has read this text. That makes it surer of itself, right or wrong, so "
                "it cannot vouch for its F1 here. Check later text, or give --gold."
            )
        if text.repeated_share > _BOILERPLATE:
            yield (
                f"{text.repeated_share:.0%} of the text is repeated sentences, such as boilerplate "
                "or reprints. Each was counted once."
            )
        if verdict == "insufficient":
            yield self._lack(text)

    def _lack(self, text: Survey) -> str:
        names, words = text.names.total, text.passages.words
        if names < FEWEST_NAMES:
            distinct = text.tokens * (1 - text.repeated_share)
            tokens = round(distinct * FEWEST_NAMES / max(names, 1), -2)
            about = f": about {tokens:,.0f} tokens of such text" * (names >= _NAMES_FOR_A_RATE)
            return f"A verdict needs {FEWEST_NAMES} names{about}. The tagger found {names:,}."
        if words < FEWEST_WORDS:
            return f"The text has {words:,} words, and a verdict needs {FEWEST_WORDS:,}."
        return (
            f"The reference has {self.reference.passages.words:,} words, and a verdict needs "
            f"{FEWEST_WORDS:,}. Give more of the text that the tagger was made for to --reference."
        )


def _with_labels(estimate: Estimate | None, sample: GoldSample | None) -> Estimate | None:
    if estimate and sample and sample.expected is not None:
        return estimate.corrected(sample.measured, sample.expected)
    return sample.measured if sample else estimate
