"""Results as a terminal shows them."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from freshner.cli.terminal import out, plain
from freshner.document import Document
from freshner.model.manifest import Manifest
from freshner.reports import phrases
from freshner.reports.model import facts
from freshner.scoring.scores import Score, Scores

_COLOURS = ("cyan", "green", "yellow", "magenta", "blue", "red")


def show_names(document: Document, labels: Sequence[str]) -> None:
    """Brackets mark the names even where there is no colour."""
    text, shown, at = plain(document.text), Text(), 0
    for span in document.spans or ():
        place = labels.index(span.label) if span.label in labels else len(labels)
        colour = _COLOURS[place % len(_COLOURS)]
        shown.append(text[at : span.start])
        shown.append(f"[{text[span.start : span.end]}", f"bold {colour}")
        shown.append(f" {plain(span.label)}", f"dim {colour}")
        shown.append("]", f"bold {colour}")
        at = span.end
    out.print(shown.append(text[at:].rstrip()))


def show_scores(scores: Scores) -> None:
    def row(label: str, score: Score) -> list[str]:
        measures = map(phrases.points, (score.precision, score.recall, score.f1))
        counts = (f"{score.gold:,}", f"{score.predicted:,}")
        return [plain(label), *measures, phrases.interval(score.f1_interval), *counts]

    table = figures_table("Label", "Precision", "Recall", "F1", "95% interval", "Gold", "Predicted")
    for label, label_scores in scores.per_label.items():
        table.add_row(*row(label, label_scores))
    table.add_row(*row("All", scores), style="bold")
    for heading, score in (
        ("Identification", scores.identification),
        ("Relative", scores.relative),
    ):
        if score:
            table.add_row(*row(heading, score))
    out.print(table)
    if scores.f1_interval:
        out.print(
            f"95% intervals over all: precision {phrases.interval(scores.precision_interval)}, "
            f"recall {phrases.interval(scores.recall_interval)}."
        )
    if scores.clean_accuracy is not None:
        out.print(
            f"Accuracy of the labels: {phrases.points(scores.accuracy)} of all predictions, "
            f"{phrases.points(scores.clean_accuracy)} of those that touch a name."
        )
    out.print(plain(scores.signature), style="dim", soft_wrap=True)


def show_manifest(manifest: Manifest) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for fact, value in facts(manifest).items():
        table.add_row(fact, plain(value))
    out.print(table)


def figures_table(first: str, *others: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1), pad_edge=False)
    table.add_column(first, overflow="fold")
    for heading in others:
        table.add_column(heading, justify="right", overflow="fold")
    return table
