"""What a refresh learned, and how it scores."""

from freshner.cli.terminal import out, plain
from freshner.cli.views import figures_table
from freshner.model.manifest import Manifest, Refresh
from freshner.reports.phrases import interval, points
from freshner.workflows.refresh import REAL_LOSS

_SHOWN = 15


def show_refresh(refresh: Refresh, shown: int = _SHOWN, is_agreement: bool = False) -> None:
    if names := refresh.learned_names[:shown]:
        table = figures_table("Learned name", "Label", "Found before", "Found now")
        for name in names:
            table.add_row(
                plain(name.name), plain(name.label), f"{name.old_count:,}", f"{name.count:,}"
            )
        out.print(table)
    else:
        out.print("It finds no name in the new text much more often than before.")
    out.print(_scores(refresh, is_agreement))


def show_new_labels(old: Manifest, new: Manifest) -> None:
    """The overall F1 hardly moves with a label that is rare."""
    refresh = new.refresh
    on_gold = refresh.after.per_label if refresh and refresh.gain and refresh.after else {}
    for label in sorted(set(new.labels).difference(old.labels)):
        names = new.names.get(label, 0)
        line = f"{label} is a new label, learned from {names:,} labelled names."
        if (score := on_gold.get(label)) and score.gold:
            line += f" On the {score.gold:,} in the gold, its F1 is {points(score.f1)}."
        else:
            line += " No gold measures it."
        out.print(plain(line))


def _scores(refresh: Refresh, is_agreement: bool) -> str:
    unverified = "Not verified: to measure the gain, give recent labels to --gold."
    if not refresh.before or not refresh.after:
        return unverified
    measure = "Agreement with the teacher" if is_agreement and not refresh.gain else "F1"
    change = f"{measure} went from {points(refresh.before.f1)} to {points(refresh.after.f1)}"
    if not (gain := refresh.gain):
        return f"{change} on the old dev set, which cannot show a gain on new text. {unverified}"
    if not gain.interval:
        return f"{change} on the gold, which is too small for an interval. Not verified."
    return (
        f"{change} on the gold: {100 * gain.f1:+.1f} points, "
        f"with a 95% interval of {interval(gain.interval)}. {_proof(refresh)}"
    )


def _proof(refresh: Refresh) -> str:
    loss = f"a loss of {100 * REAL_LOSS:g} points"
    if refresh.proved:
        return "It is proved better, and `check` now takes this F1 as the baseline."
    if refresh.verified:
        return f"Verified: {loss} is ruled out. The gain may be chance, so the baseline stays."
    return f"Not verified: this gold does not rule out {loss}."
