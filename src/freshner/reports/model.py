"""What is told of a model, in the terminal and in a notebook alike."""

from freshner.model.layout import LAYOUTS
from freshner.model.manifest import Manifest, Teaching
from freshner.reports import phrases
from freshner.reports.page import render
from freshner.text.coverage import Coverage


def facts(manifest: Manifest) -> dict[str, str]:
    if not manifest.settings:  # Nothing is known of how another library trained it.
        return {"Name": manifest.name, "Labels": ", ".join(manifest.labels)}
    dev = "not validated"
    if scores := manifest.dev:
        source = "held out from the labelled text" if manifest.held_out else "of the dev text"
        if manifest.dev_is_agreement:
            source = "that another tagger found: agreement with it, not accuracy"
        bounds = f" ({phrases.interval(scores.f1_interval)})" if scores.f1_interval else ""
        dev = f"{phrases.points(scores.f1)}{bounds} on {scores.gold:,} names {source}"
    where = "inside it" if LAYOUTS[manifest.format_version].training else "in a folder beside it"
    kept = "only the tagger" if manifest.tag_only else f"saved with its training data {where}"
    return {
        "Name": manifest.name,
        "Method": manifest.method,
        "Labels": ", ".join(f"{label} {count:,}" for label, count in manifest.names.items()),
        "Labelled text": _size(manifest.labelled),
        "Unlabeled text": _size(manifest.text),
        **({"Teacher": teaching(manifest.teacher)} if manifest.teacher else {}),
        "Dev F1": dev,
        "Settings": " ".join(f"{k}={str(v).lower()}" for k, v in manifest.settings.items()),
        "Seed": str(manifest.seed),
        "Format": f"version {manifest.format_version}, {kept}",
    }


def teaching(teacher: Teaching) -> str:
    unused = ", and its labels were not used" * (not teacher.used)
    return f"{teacher.name} read {teacher.words:,} words{unused}"


def facts_table(manifest: Manifest) -> str:
    return render("model.html", facts=facts(manifest))


def _size(coverage: Coverage) -> str:
    if not coverage.documents:
        return "none"
    dates = coverage.dates
    when = f"{dates.first} to {dates.last}" if dates.first else "undated"
    if dates.first and coverage.undated:
        when = f"{coverage.undated:,} undated and the rest from {when}"
    return f"{coverage.tokens:,} tokens in {coverage.documents:,} documents, {when}"
