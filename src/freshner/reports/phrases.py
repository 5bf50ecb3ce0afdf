"""Results in plain words, for the page and the terminal alike."""

from freshner.drift.decay import FEWEST_PERIODS, NOTABLE_LOSS, Slope
from freshner.scoring.scores import Gain
from freshner.workflows.study.freshness import Freshness
from freshner.workflows.study.result import Study

MEASURES = {
    "gap": "Years between the periods",
    "f1": "F1",
    "cbdf": "Distance between the texts (CBDF)",
    "type_overlap": "Type overlap of labelled names",
    "token_overlap": "Token overlap of labelled names",
    "found_type_overlap": "Type overlap of found names",
    "found_token_overlap": "Token overlap of found names",
    "context_overlap": "Overlap of the names' contexts",
}


def points(score: float | None) -> str:
    return "none" if score is None else f"{100 * score:.1f}"


def interval(bounds: tuple[float, float] | None) -> str:
    return f"{points(bounds[0])} to {points(bounds[1])}" if bounds else "none"


def years(span: float) -> str:
    if span >= 2:
        return f"{span:.3g} years" if span < 100 else f"{span:.0f} years"
    return f"{12 * span:.0f} months" if span >= 1 / 6 else f"{365 * span:.0f} days"


def slope(study: Study, change: Slope) -> str:
    """In F1 points a year. All the slopes of a study have as many decimals as its finding."""
    return _ranged(change.per_year, change.interval, _digits(study.decay.per_year))


def gain(change: Gain) -> str:
    """In F1 points."""
    return _ranged(change.f1, change.interval, 1)


def correlation(study: Study, x: str, y: str) -> str:
    """Empty if the study has none for these two."""
    found = (pair for pair in study.correlations if (pair.x, pair.y) == (x, y))
    return "".join(_ranged(pair.r, pair.interval, 2, scale=1) for pair in found)


def finding(study: Study) -> str:
    """The one sentence that a study comes to."""
    decay, span = study.decay, years(study.years)
    if decay.interval is None:
        return (
            f"With only {len(study.periods)} periods, this study cannot tell whether the tagger "
            f"ages: that takes at least {FEWEST_PERIODS}."
        )
    if study.verdict == "decays" and study.years < 1:  # A year's loss would be an extrapolation.
        return (
            f"This tagger ages: it loses {points(-decay.per_year * study.years)} F1 points with "
            f"{span} between its training text and the text that it tags."
        )
    if study.verdict == "decays":
        return (
            f"This tagger ages: it loses {-100 * decay.per_year:.{_digits(decay.per_year)}f} F1 "
            "points for each year between its training text and the text that it tags, or "
            f"{points(-decay.per_year * study.years)} points over {span}."
        )
    if study.verdict == "stable":
        loss = round(100 * NOTABLE_LOSS)
        return f"This tagger holds up: it loses less than {loss} F1 points over {span}."
    low, high = (100 * bound * study.years for bound in decay.interval)
    return (
        f"This study cannot tell whether the tagger ages: over {span}, its F1 may change by "
        f"anything from {low:+.1f} to {high:+.1f} points."
    )


def strength(study: Study) -> str:
    """Short periods starve the taggers, and a slope alone would not show it."""
    return (
        f"Each tagger learned from {study.labelled_tokens:,} labelled tokens. Within their own "
        f"periods, they average F1 {points(study.matrix().diagonal().mean())}."
    )


def remedy(study: Study, freshness: Freshness) -> str:
    """What helps a tagger of the first period on the last."""
    text, labels = (
        {1: "helps", 0: "makes no clear difference", -1: "does harm"}[_sign(change)]
        for change in (freshness.fresh_text, freshness.fresh_labels)
    )
    sentence = (
        f"For a tagger of {study.periods[0]} on the text of {study.periods[-1]}, fresh unlabeled "
        f"text {text}, and fresh labelled text {labels}."
    )
    if freshness.fresh_over_more is None:
        return sentence
    sign = _sign(freshness.fresh_over_more)
    rank = {1: "beats", 0: "cannot be told from", -1: "does worse than"}[sign]
    return (
        f"{sentence} Fresh unlabeled text {rank} {len(study.periods) - 1} times as much old text."
    )


def remedies(study: Study, freshness: Freshness) -> list[tuple[str, str]]:
    """Each change to the stale tagger, and what it gains."""
    last = study.periods[-1]
    changes = {
        f"Unlabeled text of {last}": freshness.fresh_text,
        "Unlabeled text of all earlier periods": freshness.more_text,
        f"Labelled text of {last}": freshness.fresh_labels,
        f"Both texts of {last}": freshness.fresh_both,
    }
    return [(name, gain(change)) for name, change in changes.items() if change]


def _sign(change: Gain) -> int:
    low, high = change.interval or (0, 0)
    return (low > 0) - (high < 0)


def _ranged(value: float, bounds: tuple[float, float] | None, digits: int, scale: int = 100) -> str:
    middle, *ends = (f"{scale * number:+z.{digits}f}" for number in (value, *(bounds or ())))
    return f"{middle} ({ends[0]} to {ends[1]})" if ends else middle


def _digits(score: float) -> int:
    """As many decimals as show two figures of it, in points."""
    size = 100 * abs(score)
    return 1 if size >= 10 else 2 if size >= 0.1 or not size else 3
