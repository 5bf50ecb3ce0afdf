"""A tagger's errors in plain words, and their page."""

from pathlib import Path

from freshner.reports import phrases
from freshner.reports.page import render, write_report
from freshner.scoring.errors import Example, Kind
from freshner.workflows.evaluate import Evaluation

KINDS: dict[Kind, str] = {
    "missed": "Missed",
    "spurious": "Not a name",
    "wrong_label": "Wrong label",
    "wrong_boundary": "Wrong bounds",
}

_WIDE_GAP = 0.15  # Of recall, between the names that were taught and the others.
_ADVICE: dict[Kind, str] = {
    "missed": "Most errors are missed names. More labelled text, or a teacher, would find more.",
    "spurious": "Most errors are no names. Check that the gold marks them all, or give --fixes.",
    "wrong_label": "Most errors are wrong labels. See whether the gold is consistent about them.",
    "wrong_boundary": "Most errors are in the bounds. See whether the gold and the training text "
    "treat titles and articles alike.",
}


def write_errors(result: Evaluation, folder: Path, *, force: bool = False) -> Path:
    """Returns the page's path."""
    page = render(
        "errors.html",
        result=result,
        kinds=KINDS,
        counts=counts(result),
        advice=advice(result),
        familiarity=familiarity(result),
        mistake=mistake,
        phrases=phrases,
        alone=False,
    )
    return write_report(folder, result, page, {}, force=force)


def counts(result: Evaluation) -> dict[Kind, int]:
    return {kind: getattr(result.errors, kind) for kind in KINDS}


def advice(result: Evaluation) -> str:
    seen, unseen = (part.recall if part else None for part in (result.seen, result.unseen))
    if not any((by_kind := counts(result)).values()):
        return "It makes no error on this text."
    if seen is not None and unseen is not None and seen - unseen > _WIDE_GAP:
        return "It fails mostly on names that it was not taught. Give it --text, or a --teacher."
    return _ADVICE[max(by_kind, key=by_kind.__getitem__)]


def familiarity(result: Evaluation) -> str | None:
    if not (seen := result.seen) or not (unseen := result.unseen):
        return None
    return (
        f"Recall is {phrases.points(seen.recall)} on the {seen.gold:,} names that it was taught, "
        f"and {phrases.points(unseen.recall)} on the {unseen.gold:,} others."
    )


def mistake(example: Example) -> str:
    """Such as `ORG, taken for LOC`."""
    match example.kind:
        case "missed":
            return f"{example.gold}, missed"
        case "spurious":
            return f"no name, taken for {example.predicted}"
        case "wrong_label":
            return f"{example.gold}, taken for {example.predicted}"
        case "wrong_boundary":
            return f"{example.gold}, found as “{example.found}” {example.predicted}"
