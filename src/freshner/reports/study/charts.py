"""The figures of a study. One that has nothing to show is None."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib import colormaps, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from freshner.kernels.compiled import Doubles
from freshner.reports import phrases
from freshner.reports.figures import BLUE, GREY, INK, ORANGE, blank, by_period, caption, ems, ticks
from freshner.workflows.study.result import MEASURES, Study
from freshner.workflows.study.trials import BASELINE

_EMS_PER_PERIOD = 3.2  # With less of the figure's width, a heat map's cell cannot hold a number.
_MOST_LABELS = 8  # Rarer ones are drawn together.
_HATCHES = ("", "////", "", "....", "xxxx", "\\" * 4, "----", "++++")  # For print in grey.


def heat_map(study: Study) -> Figure:
    f1 = 100 * study.matrix()
    figure, axes = blank()
    mesh = axes.pcolormesh(f1, cmap="Blues", edgecolors="white", linewidth=min(1, 8 / len(f1)))
    bar = figure.colorbar(mesh, label="F1")
    assert bar.solids
    bar.solids.set(rasterized=False, edgecolor="face")
    places, names = ticks(study.periods)
    axes.set_xticks(places + 0.5, names, rotation=35, ha="right", rotation_mode="anchor")
    axes.set_yticks(places + 0.5, names)
    axes.set(xlabel="Tested on", ylabel="Trained on")
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if not _is_crowded(study):
        for (row, column), value in np.ndenumerate(f1):
            axes.text(
                column + 0.5, row + 0.5, f"{value:.0f}", ha="center", va="center",
                color="white" if value > f1.min() + 0.62 * np.ptp(f1) else INK,
                weight="bold" if row == column else "normal",
            )  # fmt: skip
    return figure


def f1_by_gap(study: Study) -> Figure:
    gaps, f1 = abs(study.matrix("gap")), 100 * study.matrix()
    figure, axes = _scatter(study, "gap", "f1")
    if study.decay.interval:
        ends = np.array([0, gaps.mean(), study.years])
        low, fitted, high = (
            f1.mean() + 100 * slope * (ends - ends[1])
            for slope in (study.decay.interval[0], study.decay.per_year, study.decay.interval[1])
        )
        axes.plot(ends, fitted, color=INK)
        axes.fill_between(ends, low, high, color=GREY, alpha=0.2, linewidth=0, zorder=0)
    return figure


def against(x: str, y: str, study: Study) -> Figure | None:
    missing = np.isnan(study.matrix(x) + study.matrix(y)).all()
    return None if missing else _scatter(study, x, y)[0]


def seeds(study: Study) -> Figure:
    labels = list(study.per_period[0].distinct_names)
    counts = np.array(
        [[summary.distinct_names[label] for summary in study.per_period] for label in labels]
    )
    if len(labels) > _MOST_LABELS:
        common, rare = np.split(np.argsort(-counts.sum(axis=1), kind="stable"), [_MOST_LABELS - 1])
        labels = [*(labels[label] for label in common), f"{len(rare)} others"]
        counts = np.vstack((counts[common], counts[rare].sum(axis=0)))
    figure, axes = by_period(study.periods, "Distinct names")
    colours = [BLUE, ORANGE, "lightgrey", *colormaps["Set2"](range(_MOST_LABELS))]
    bottoms = counts.cumsum(axis=0) - counts
    bars = [
        axes.bar(
            range(len(heights)),
            heights,
            bottom=below,
            color=colour,
            hatch=hatch,
            edgecolor=INK,
            lw=0.4,
        )
        for heights, below, colour, hatch in zip(counts, bottoms, colours, _HATCHES, strict=False)
    ]
    axes.yaxis.set_major_locator(MaxNLocator("auto", integer=True))
    figure.legend(
        [stack[0] for stack in bars],
        map(caption, labels),
        loc="outside upper center",
        ncols=4,
        columnspacing=1,
        handletextpad=0.4,
    )
    return figure


def baseline(study: Study) -> Figure | None:
    if study.method == BASELINE:
        return None
    return _lines(
        study,
        "F1 within the period",
        {
            study.method: study.matrix().diagonal().tolist(),
            BASELINE: [summary.lookup_f1 for summary in study.per_period],
        },
    )


def freshness(study: Study) -> Figure | None:
    last = study.periods[-1]
    f1 = {(cell.train, cell.text): cell.f1 for cell in study.mixed_cells if cell.test == last}
    if not f1:
        return None
    return _lines(
        study,
        f"F1 on {caption(last)}",
        {
            "Its text, newest labels": [f1[last, period] for period in study.periods],
            "Its labels, newest text": [f1[period, last] for period in study.periods],
        },
    )


CHARTS: dict[str, Callable[[Study], Figure | None]] = {
    "matrix": heat_map,
    "f1_by_gap": f1_by_gap,
    **{f"{key}_by_gap": partial(against, "gap", key) for key in MEASURES},
    "f1_by_cbdf": partial(against, "cbdf", "f1"),
    "seeds": seeds,
    "lookup": baseline,
    "freshness": freshness,
}


def _scatter(study: Study, x: str, y: str) -> tuple[Figure, Axes]:
    """A point for each cell."""

    def values(key: str) -> Doubles:
        return abs(study.matrix(key)) * (1 if key in ("gap", "cbdf") else 100)

    gaps = study.matrix("gap")
    figure, axes = blank()
    size = rcParams["lines.markersize"] * (0.55 if _is_crowded(study) else 0.85)
    for chosen, colour, marker, fill, label in (
        (gaps == 0, GREY, "s", "full", "Same period"),
        (gaps > 0, BLUE, "o", "full", "On newer text"),
        (gaps < 0, ORANGE, "^", "none", "On older text"),
    ):
        axes.plot(
            values(x)[chosen], values(y)[chosen], marker, color=colour, fillstyle=fill,
            markersize=size, markeredgewidth=size / 5, label=label,
        )  # fmt: skip
    x_label, y_label = (phrases.MEASURES[key] + ", %" * key.endswith("overlap") for key in (x, y))
    axes.set(xlabel=x_label, ylabel=y_label)
    figure.legend(loc="outside upper center", ncols=3, handlelength=0.6, handletextpad=0.4)
    return figure, axes


def _lines(study: Study, measure: str, scores: dict[str, list[float]]) -> Figure:
    figure, axes = by_period(study.periods, measure)
    for (label, f1), colour, line in zip(
        scores.items(), (BLUE, ORANGE), ("o-", "s--"), strict=True
    ):
        axes.plot(100 * np.array(f1), line, color=colour, label=label)
    figure.legend(loc="outside upper center", ncols=2, columnspacing=1)
    return figure


def _is_crowded(study: Study) -> bool:
    return len(study.periods) * _EMS_PER_PERIOD > ems()
