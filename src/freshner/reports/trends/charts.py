"""The small bar charts. A page has a hundred, so the template draws them from these outlines."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import accumulate, groupby

from freshner.workflows.trends.result import Trends

HEIGHT = 40
FEW_DOCUMENTS = 20  # In a bar with fewer, one document moves the share by over 5 points.

_MOST_BARS = 48  # More would be too thin to see, so neighbouring periods are pooled.
_LOWEST = 1.0  # So that a small share does not look like none.
_GAP = 0.8  # Of a bar's width, where the calendar has periods without text.


@dataclass(frozen=True)
class Chart:
    top: float  # What the full height stands for.
    peak: str  # The periods of the bar that sets it.
    paths: Mapping[str, str]  # The bars of each style, as SVG path data.


@dataclass(frozen=True)
class Axis:
    """What all the charts of a page share."""

    bars: Sequence[Sequence[str]]  # The periods of each.
    sizes: Sequence[int]  # Its documents.
    lefts: Sequence[float]
    gaps: Sequence[float]  # The middle of each.

    @classmethod
    def of(cls, trends: Trends) -> "Axis":
        periods, gaps = trends.periods, set(trends.gaps)
        pooled = -(-len(periods) // _MOST_BARS)
        if len(gaps) > _MOST_BARS // 4:  # A sparse archive would be all gaps.
            gaps = set()
        numbers = accumulate(period in gaps for period in periods)
        runs = [
            [period for _, period in run]
            for _, run in groupby(zip(numbers, periods, strict=True), lambda pair: pair[0])
        ]
        bars = [run[at : at + pooled] for run in runs for at in range(0, len(run), pooled)]
        rights = list(accumulate(1 + _GAP * (bar[0] in gaps) for bar in bars))
        return cls(
            bars,
            [sum(trends.distinct_by_period[period] for period in bar) for bar in bars],
            [right - 1 for right in rights],
            [
                right - 1 - _GAP / 2
                for right, bar in zip(rights, bars, strict=True)
                if bar[0] in gaps
            ],
        )

    @property
    def width(self) -> float:
        return self.lefts[-1] + 1

    @property
    def pooled(self) -> int:
        return max(map(len, self.bars))

    @property
    def has_pale_bars(self) -> bool:
        return min(self.sizes) < FEW_DOCUMENTS <= max(self.sizes)

    def shares(self, documents: Mapping[str, int], marked: Set[str] | None = None) -> Chart:
        """Bars with few documents are pale, and set no scale. `marked` periods stand out."""
        values = [
            sum(filter(None, map(documents.get, bar))) / max(size, 1)
            for bar, size in zip(self.bars, self.sizes, strict=True)
        ]
        is_pale = [self.has_pale_bars and size < FEW_DOCUMENTS for size in self.sizes]
        styles = [
            ("marked" if marked is None or not marked.isdisjoint(bar) else "plain") + " pale" * pale
            for bar, pale in zip(self.bars, is_pale, strict=True)
        ]
        solid = [value * (not pale) for value, pale in zip(values, is_pale, strict=True)]
        return self._chart(values, solid if any(solid) else values, styles)

    def totals(self) -> Chart:
        return self._chart(self.sizes, self.sizes, ["plain"] * len(self.bars))

    def _chart(self, values: Sequence[float], scaled: Sequence[float], styles: list[str]) -> Chart:
        top, paths = max(scaled), dict.fromkeys(styles, "")
        for value, left, style in zip(values, self.lefts, styles, strict=True):
            if value:
                height = max(HEIGHT * min(value / top, 1), _LOWEST)
                paths[style] += f"M{left + 0.1:.1f} {HEIGHT}v-{height:.1f}h.8V{HEIGHT}z"
        bar = self.bars[scaled.index(top)]
        return Chart(top, bar[0] if len(bar) == 1 else f"{bar[0]} to {bar[-1]}", paths)
