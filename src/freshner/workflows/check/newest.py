"""From the verdicts of the periods to the one verdict, which is about the newest text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from freshner.dates import Period
from freshner.workflows.check.calendar import UNDATED, Calendar
from freshner.workflows.check.result import Checked, Verdict


@dataclass(frozen=True)
class Newest:
    periods: tuple[Checked, ...]
    pooled: Checked | None  # Those with too little text, together with the last of the others.

    @classmethod
    def of(
        cls,
        calendar: Calendar,
        checked: Mapping[Period, Checked],
        together: Callable[[Sequence[Period]], Checked],
    ) -> "Newest":
        newest = calendar.newest
        thin = [period for period in newest if checked[period].verdict == "insufficient"]
        others = [period for period in checked if period not in (*thin, UNDATED)]
        pool = sorted(thin + others[-1:])
        pooled = together(pool) if thin and len(pool) > 1 else None
        return cls(tuple(checked[period] for period in newest), pooled)

    def with_month(self, month: Checked, is_dying: bool) -> "Newest":
        """Adds the last period's last month, if it shows a failure that the rest hides."""
        period = self.periods[-1]
        if month.verdict == "insufficient" and is_dying and period.verdict != "insufficient":
            return Newest((*self.periods, month), self.pooled or period)
        if (month.is_broken or month.verdict == "aged") and month.harm > period.harm:
            return Newest((*self.periods, month), self.pooled)
        return self

    @property
    def worst(self) -> Checked:
        """Of equally bad ones, the last. One with too little text answers for the pooled text."""
        return max(reversed(self.periods), key=lambda period: self._or_pooled(period).harm)

    @property
    def verdict(self) -> Verdict:
        return self._or_pooled(self.worst).verdict

    def _or_pooled(self, period: Checked) -> Checked:
        if period.verdict == "insufficient" and self.pooled and self.pooled.harm > period.harm:
            return self.pooled
        return period
