"""How a study was run, in sentences for the method section of a paper."""

from collections.abc import Iterator

import msgspec

from freshner.taggers.methods import settings_for
from freshner.workflows.study.design import PARTS
from freshner.workflows.study.result import Study


def method_section(study: Study) -> str:
    return " ".join(_sentences(study))


def _sentences(study: Study) -> Iterator[str]:
    documents = sum(summary.documents for summary in study.per_period)
    names = sum(summary.names for summary in study.per_period)
    yield (
        f"We divided {documents:,} distinct documents, with {names:,} names "
        f"({', '.join(study.per_period[0].distinct_names)}), into {len(study.periods)} periods, "
        f"from {study.periods[0]} to {study.periods[-1]}."
    )
    yield f"Each period's documents were dealt at random (seed {study.seed}) into {PARTS} parts."
    folds = f"each of {study.folds} folds" if study.folds > 1 else "a single fold"
    text = f" and on {study.text_tokens:,} unlabeled tokens" if study.text_tokens else ""
    yield (
        f"In {folds} we held out one part of every period, trained a tagger per period on "
        f"{study.labelled_tokens:,} labelled tokens of its other parts{text}, and tested it on all "
        "the held-out parts."
    )
    yield f"The taggers use freshner's {study.method} method, with {_settings(study)}."
    yield (
        "F1 is micro-averaged over labels and folds, with 95% percentile intervals from a "
        "bootstrap over the test documents, or their sentences where the documents are too few."
    )
    yield (
        "The decay is the least-squares slope of F1 on the years between the middles of the "
        "training and the test period, with a fixed effect for each training and each test period."
    )
    if study.decay.interval:
        yield (
            "Its 95% interval is the wider of two t intervals: that of least squares, and that of "
            "a jackknife which leaves out one period at a time."
        )


def _settings(study: Study) -> str:
    defaults = msgspec.structs.asdict(settings_for(study.method, None))
    changed = [f"{k}={str(v).lower()}" for k, v in study.settings.items() if v != defaults.get(k)]
    return ", ".join(changed) or "its default settings"
