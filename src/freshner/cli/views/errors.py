"""The scores, and what lies behind them."""

from pathlib import Path

from freshner.cli.terminal import out, plain, print_json, say
from freshner.cli.views import show_scores
from freshner.reports import errors
from freshner.workflows.evaluate import Evaluation

_SHOWN = 5


def report_evaluation(result: Evaluation, folder: Path | None, force: bool, json: bool) -> None:
    page = folder and errors.write_errors(result, folder, force=force)
    (print_json if json else _show)(result)
    if page:
        say(f"The report is {page}")


def _show(result: Evaluation) -> None:
    show_scores(result)
    if not (found := result.errors).examples:
        return
    kinds = [f"{errors.KINDS[kind].lower()} {n:,}" for kind, n in errors.counts(result).items()]
    confused = [f"{c.gold} as {c.predicted} {c.count:,}" for c in found.confusions[:_SHOWN]]
    out.print(f"\nErrors: {', '.join(kinds)}.")
    if confused:
        out.print(plain(f"Confused: {', '.join(confused)}."))
    if recalls := errors.familiarity(result):
        out.print(recalls)
    for example in found.examples[:_SHOWN]:
        out.print(plain(f"{example.count:>5,} × {example.name}: {errors.mistake(example)}"))
    out.print(errors.advice(result))
