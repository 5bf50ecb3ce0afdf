"""What a model knows of names, as a terminal shows it."""

from collections.abc import Iterator, Mapping

from rich.table import Table

from freshner.cli.terminal import out, plain
from freshner.cli.views import figures_table
from freshner.taggers.explanation import Word
from freshner.workflows.names.result import Entry, Knowledge

_MOST_LABELS = 4


def show_knowledge(knowledge: Knowledge) -> None:
    for label, listed in knowledge.lists.items():
        heading = f"{plain(label)}: {len(listed):,} of {knowledge.totals[label]:,}"
        table = figures_table(heading, "Taught", "Found")
        for item in listed:
            table.add_row(plain(item.name), f"{item.taught:,}", f"{item.found:,}")
        out.print(table, "")
    for entry in knowledge.entries:
        table = Table.grid(padding=(0, 2))
        table.add_column(no_wrap=True)
        table.add_column(overflow="fold")
        for fact, value in _facts(entry):
            table.add_row(plain(f"  {fact}"), plain(value))
        out.print(plain(entry.name), style="bold")
        out.print(table, "")
    if any(entry.words for entry in knowledge.entries):
        out.print(
            "A weight above 0 favours the label over no name. The words around it add theirs.",
            style="dim",
        )


def _facts(entry: Entry) -> Iterator[tuple[str, str]]:
    yield "Taught as", _largest(entry.taught, ",") or "never"
    yield "Found as", _largest(entry.found, ",") or "never"
    if entry.related:
        yield "Part of", ", ".join(f"{longer.name} ({longer.label})" for longer in entry.related)
    if entry.rule:
        yield "Rule", f"{entry.rule.label or 'no name'}, with strength {entry.rule.strength:.4g}"
    for word in entry.words:
        several = len(entry.words) > 1
        if several:
            yield word.word, ""
        yield from (("  " * several + fact, value) for fact, value in _of_word(word))


def _of_word(word: Word) -> Iterator[tuple[str, str]]:
    if word.count:
        yield "In the text", f"{word.count:,} time{'s' * (word.count != 1)}"
    if word.tagged:
        yield "In the lexicon", _largest(word.tagged, ".0%")
    if word.similar:
        yield "Used like", ", ".join(word.similar)
    yield "Weight of its spelling", _largest(word.spelling, "+z.1f")
    if word.lexicon:
        yield "Weight of its entry", _largest(word.lexicon, "+z.1f")


def _largest(values: Mapping[str, float], form: str) -> str:
    ranked = sorted(values, key=lambda label: -values[label])[:_MOST_LABELS]
    return ", ".join(f"{label} {values[label]:{form}}" for label in ranked)
