"""A check in plain words, for the page and the terminal alike."""

import re
from dataclasses import dataclass

from freshner.notes import Note
from freshner.reports.phrases import interval, points
from freshner.workflows.check.calendar import UNDATED
from freshner.workflows.check.result import FEWEST_NAMES, Check, Checked, Disputed, Name, Suspect

_NAMED_PERIODS = 3  # A note that holds for more gives only their number.


@dataclass(frozen=True)
class Advice:
    sentence: str
    commands: tuple[str, ...] = ()


def finding(check: Check) -> str:
    """The one sentence that a check comes to."""
    period = check.latest
    text = "this text" if check.by is None else f"the text of {period.period}"
    if period.period == UNDATED.name and len(check.periods) > 1:
        text = "the undated text"
    if check.verdict == "insufficient" and period.is_all_read and not period.teacher_names:
        return f"This tagger has read {text}, so only labels can tell whether it has aged."
    if check.verdict == "insufficient" and period.estimated_by == "teacher":
        return (
            f"On {text} this tagger's F1 is about {points(period.estimated_f1)}. There is too "
            "little to compare that with to tell whether it has aged."
        )
    if check.verdict == "insufficient":
        where = f" in {period.period}" * (len(check.periods) > 1)
        little = f"There is too little text{where} to tell whether this tagger has aged."
        if (pooled := check.pooled) and pooled.verdict != "insufficient":
            return f"{little} Taken as a whole, {pooled.period} is {pooled.verdict}."
        return little
    if period.names_gone:
        return f"This tagger finds almost no names in {text}."
    if period.foreign:
        return f"This tagger was not made for {text}, which seems to be in another language."
    if check.verdict == "aged":
        return (
            f"This tagger has aged: on {text} its F1 is about {points(period.estimated_f1)}, "
            f"down from {points(check.baseline_f1)}."
        )
    if check.verdict == "fresh" and period.is_all_read and not period.is_measured:
        return f"This tagger was made for {text}, and has read it."
    if check.verdict == "fresh":
        return f"This tagger is fresh: {text} is like the text that it was made for."
    moved = f"{text[0].upper()}{text[1:]} has drifted from what this tagger was made for"
    if period.estimated_f1 is None:
        return f"{moved}. Only a teacher or labels can tell whether that does harm."
    if check.baseline_f1 is None:
        return f"{moved}. Its F1 is about {points(period.estimated_f1)}, with no baseline."
    return (
        f"{moved}, with no clear harm: its F1 is about {points(period.estimated_f1)}, "
        f"against {points(check.baseline_f1)}."
    )


def advice(check: Check, model: str, text: str, teacher: str = "TEACHER") -> Advice:
    """What to do next. The arguments are as a shell would take them."""
    period = check.latest
    if check.verdict == "insufficient":
        longer = " A longer period for --by would have more." * (
            len(check.periods) > 1 and period.names < FEWEST_NAMES and not period.is_all_read
        )
        return Advice(f"{period.shortfall}{longer}")
    if period.is_broken:
        return Advice(
            "Check the input. If it is the right one, train a tagger on text like it:",
            (f"freshner train LABELLED --text {text} -o new-model",),
        )
    sampling = Advice(
        "To measure F1, correct a fair sample and give it to --gold:",
        (f"freshner suggest {model} {text} -n 200 --random -o sample.jsonl",),
    )
    if period.is_all_read and period.estimated_f1 is None and not check.baseline_refresh:
        return sampling
    if check.verdict == "fresh":
        return Advice("Nothing needs doing. Check again when there is new text.")
    if check.refreshable and (check.teacher or not period.already_read):
        urge = "Refresh it" if check.verdict == "aged" else "To keep up, refresh it"
        more = " A --teacher wins back far more." * (not check.teacher)
        taught = f" --teacher {teacher}" * bool(check.teacher)
        proof = " With --gold, a proved gain sets a new baseline." * (check.verdict == "aged")
        return Advice(
            f"{urge} with this text: that needs no labels.{more}{proof} Then see what changed:",
            (
                f"freshner refresh {model} {text}{taught} -o refreshed",
                f"freshner diff {model} refreshed {text}",
            ),
        )
    if check.model is None:
        if period.estimated_f1 is not None:
            return Advice("If that is too low, retrain the system that wrote these names.")
        return Advice(
            "To measure F1, give a --teacher, or label a few of these documents for --gold."
        )
    if period.estimated_f1 is not None:
        return Advice(
            "To mend it, retrain it with recent labels. These sentences would teach the most:",
            (f"freshner suggest {model} {text} -n 200 -o to-label.jsonl",),
        )
    return sampling


def rows(check: Check) -> list[Checked]:
    """The periods, and then the newest of them pooled."""
    pooled = [check.pooled] if check.pooled and check.pooled not in check.periods else []
    return [*check.periods, *pooled]


def baselines(check: Check) -> str | None:
    if not check.baseline_refresh:
        return None
    first = check.first_baseline_f1
    return (
        f"The baseline is {points(check.baseline_f1)}, the F1 on the gold that proved refresh "
        f"{check.baseline_refresh} better."
    ) + f" The first baseline was {points(first)}." * (first is not None)


def notes(check: Check) -> list[str]:
    """Those of the whole check, then those of its periods. Of many with one code, the latest."""
    several = len(check.periods) > 1
    by_code: dict[str, list[tuple[str, Note]]] = {}
    for period in check.periods:
        for note in period.notes:
            if several or note != period.shortfall:  # The advice gives that of a lone period.
                by_code.setdefault(note.code, []).append((period.period, note))
    found: list[str] = list(check.notes)
    for alike in by_code.values():
        if len(alike) > _NAMED_PERIODS:
            name, note = alike[-1]
            found.append(f"{name}: {note} {len(alike) - 1} other periods are alike.")
        else:
            found += [f"{name}: {note}" if several else note for name, note in alike]
    return found


def estimate(period: Checked) -> str:
    if period.estimated_f1 is None:
        return "none"
    return f"{points(period.estimated_f1)} ({interval(period.estimated_f1_interval)})"


def distance(period: Checked) -> str:
    return "none" if period.cbdf is None else f"{period.cbdf:.1f} ({period.cbdf_limit:.1f})"


def share(rate: float | None) -> str:
    return "none" if rate is None else f"{rate:.0%}"


def label_counts(name: Suspect) -> str:
    """Such as `LOC 7, ORG 5, just missed 2`."""
    counts = sorted(name.labels.items(), key=lambda item: -item[1])
    if misses := name.count - sum(name.labels.values()):
        counts.append(("just missed" if counts else f"just missed as {name.label}:", misses))
    return ", ".join(f"{label} {count:,}" for label, count in counts)


def dispute(name: Disputed) -> str:
    """Such as `LOC, where the teacher has ORG`."""
    return f"{name.label or 'no name'}, where the teacher has {name.teacher_label or 'none'}"


def basis(check: Check) -> str:
    """Where the estimates come from."""
    sources = {
        "confidence": "the tagger's own doubts",
        "teacher": "agreement with the teacher on a fair sample",
        "gold": "the gold labels",
    }
    used = [sources[by] for by in sources if any(p.estimated_by == by for p in check.periods)]
    return f"It comes from {' or, where there is more to go by, '.join(used)}."


def marked(name: Name | Disputed) -> tuple[str, str, str]:
    """Its example: before the name, the name, and after it."""
    texts = sorted((spelling.text for spelling in name.spellings), key=len, reverse=True)
    words = "|".join(r"\s*".join(map(re.escape, text.split())) for text in texts)
    found = re.search(rf"(?<!\w)(?:{words})(?!\w)", name.example, re.IGNORECASE)
    if not found:
        return name.example, "", ""
    return name.example[: found.start()], found[0], name.example[found.end() :]
