"""Whether a scheduled job passes."""

from typing import TYPE_CHECKING

from freshner.errors import GateError, InputError
from freshner.scoring.scores import FEWEST_GOLD_NAMES

if TYPE_CHECKING:
    from freshner.workflows.check.result import Check, Checked

GATES = ("aged", "drifted", "insufficient")  # Each fails on those before it too.

_WIDEST_MARGIN = 0.2  # Of F1. Few taggers ever fall further, so a wider margin could show nothing.


def failing(gate: str) -> tuple[str, ...]:
    if gate not in GATES:
        raise InputError(f"a gate takes one of {', '.join(GATES)}, not {gate!r}.")
    return GATES[: GATES.index(gate) + 1]


def require(check: "Check", gate: str) -> None:
    if check.verdict in failing(gate):
        raise GateError(f"the verdict is {check.verdict}, which fails the gate `{gate}`.", check)
    if (latest := check.latest).is_broken:
        cause = "seems to be in another language" if latest.foreign else "has lost its names"
        raise GateError(f"the text of {latest.period} {cause}, which fails every gate.", check)
    newest = [period for period in check.periods if period.period in check.newest]
    if check.pooled:
        newest = [*(period for period in newest if period.verdict != "insufficient"), check.pooled]
    for period in newest:
        if lack := _lack(check, period, gate):
            raise InputError(f"the gate `{gate}` could not be tested on {period.period}: {lack}")


def _lack(check: "Check", period: "Checked", gate: str) -> str | None:
    """A job that could not have failed must not look like one that passed."""
    if period.verdict == "insufficient":
        return period.notes[-1]
    if period.is_all_read and period.gold_names < FEWEST_GOLD_NAMES:
        # A proved refresh's gold speaks for the text that it read, and else that is not fresh.
        is_proved = check.baseline_refresh > 0 and period.verdict == "fresh"
        return None if is_proved else "The model has read it. Check later text, or give --gold."
    if gate != "aged":
        return None
    if check.baseline_f1 is None:
        lack = "a model, " * (check.model is None) + "a labelled --reference and --gold"
        return f"It cannot fail without {lack}. Or gate on `drifted`."
    low, high = period.estimated_f1_interval or (0, 1)
    has_gauge = period.confidence is not None and (high - low) / 2 <= _WIDEST_MARGIN
    if not has_gauge and period.gold_names < FEWEST_GOLD_NAMES:
        return (
            f"It cannot fail without --gold for {period.period}, with {FEWEST_GOLD_NAMES} names or "
            "more. Or gate on `drifted`."
        )
    return None
