"""The changes between two models, as a terminal shows them."""

from rich.padding import Padding
from rich.text import Text

from freshner.cli.terminal import out, plain
from freshner.reports import phrases
from freshner.workflows.diff.result import Change, Diff

_INDENT = 8


def show_diff(diff: Diff) -> None:
    for kind, changes in diff.changes.items():
        if changes:
            out.print(f"{kind.capitalize()}: {diff.mentions[kind]:,}", style="bold")
            for change in changes:
                out.print(f"{change.count:>{_INDENT - 2},}  {plain(_described(change))}")
                example = Text(plain(change.examples[0]), "dim")
                out.print(Padding(example, (0, 0, 0, _INDENT), expand=False))
            out.print()
    if any(diff.changes.values()):
        counts = ", ".join(f"{count:,} {kind}" for kind, count in diff.mentions.items())
        out.print(f"Mentions from A to B: {counts}.", style="bold")
    else:
        out.print(
            f"The models agree on every name: {diff.mentions['unchanged']:,} in all.", style="bold"
        )
    if diff.before and diff.after and diff.gain:
        low, high = diff.gain.interval or (0, 0)
        verdict = "B is better" if low > 0 else "A is better" if high < 0 else "No clear difference"
        out.print(
            f"{verdict}: on {diff.before.gold:,} gold names, F1 goes from "
            f"{phrases.points(diff.before.f1)} to {phrases.points(diff.after.f1)}, "
            f"a change of {phrases.gain(diff.gain)}."
        )
        if diff.tolerance:
            fall = f"{100 * diff.tolerance:g} points"
            if diff.no_worse:
                proof = f"B is no worse: a fall of {fall} is ruled out."
            elif diff.gain.f1 > -diff.tolerance:
                proof = f"A fall of {fall} is not ruled out. More gold would narrow the interval."
            else:
                proof = f"B seems to lose {fall} or more. Keep A, or teach B more."
            out.print(proof, style="bold")


def _described(change: Change) -> str:
    if change.old_name is not None:
        return f"{change.old_name} ({change.old_label}) → {change.name} ({change.new_label})"
    return f"{change.name} ({' → '.join(filter(None, (change.old_label, change.new_label)))})"
