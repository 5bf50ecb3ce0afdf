"""Trends in plain words, for the page, the workbook and the terminal alike."""

import re

from freshner.entities.kinds import Kind, kind_of
from freshner.notes import Note
from freshner.workflows.trends.result import Change, Trends

_LONGEST_NAME = 80  # Characters. A tagger may take a whole heading for a name.
_HEADINGS = {Kind.PERSON: "People", Kind.PLACE: "Places", Kind.BODY: "Organisations"}
_MONTH = re.compile(r"([0-9]{4})-(0[1-9]|1[0-2])")
_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_WARNINGS = ("aged", "worse_at_first")  # The notes that a reader needs before the changes.


def title(trends: Trends) -> str:
    if not trends.periods or (trends.by or "").startswith("field:"):
        return "Who is named"
    first, last = when(trends.periods[0]), when(trends.periods[-1])
    return f"Who is named in {first}" if first == last else f"Who is named, {first} to {last}"


def scope(trends: Trends) -> str:
    mentions = sum(entity.mentions for entity in trends.entities)
    periods = f", in {counted(len(trends.periods), 'period')}" if trends.periods else ""
    return (
        f"{counted(len(trends.entities), 'entity', 'entities')} and {counted(mentions, 'mention')} "
        f"in {counted(trends.documents, 'document')}{periods}."
    )


def finding(trends: Trends) -> str:
    """Empty if nothing could have changed."""
    if not can_change(trends):
        return ""
    if not any(trends.changes.values()):
        return "No entity rises or falls by more than chance would explain."
    verbs = {"new": "is new in", "rising": "rises in", "falling": "falls in"}
    *others, last = (
        f"{short(changes[0].name)} {verbs[kind]} {when(changes[0].period)}"
        for kind, changes in trends.changes.items()
        if changes
    )
    return f"{', '.join(others)}, and {last}." if others else f"{last}."


def can_change(trends: Trends) -> bool:
    return len(trends.periods) > 1 and all(n.code != "unordered_groups" for n in trends.notes)


def warnings(trends: Trends) -> list[Note]:
    return [note for note in trends.notes if note.code in _WARNINGS]


def described(kind: str, change: Change) -> str:
    return f"from {'none' if kind == 'new' else share(change.before)} to {share(change.after)}"


def when(period: str, brief: bool = False) -> str:
    """A month in words. Any other period is clear as it is."""
    if not (found := _MONTH.fullmatch(period)):
        return period
    return f"{_MONTHS[int(found[2]) - 1][: 3 if brief else None]} {found[1]}"


def heading(label: str, labels: list[str]) -> str:
    """A label is shown as it is unless it is the only one of its kind."""
    is_sole = sum(kind_of(other) is kind_of(label) for other in labels) == 1
    return _HEADINGS.get(kind_of(label), label) if is_sole else label


def share(part: float) -> str:
    if part >= 0.0995 or not part:
        return f"{part:.0%}"
    return f"{part:.1%}" if part >= 0.0005 else "<0.1%"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
