"""`trends` on shuffled dates, beside `tag`, and on ten times the spellings."""

import argparse
import logging
import random
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import run

import freshner
from freshner import Document, Span

RUNS = 10
SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvwz" for vowel in "aeiou"]


def shuffled(data: Path, model: str) -> None:
    documents = list(freshner.tag(model, data / "congress"))
    print("| By | New, rising and falling | Shuffled runs with any |")
    print("|---|--:|--:|")
    for by in ("year", "month"):
        real, alarms = freshner.trends(documents, by=by), 0
        for seed in range(RUNS):
            dates = random.Random(seed).sample([d.date for d in documents], len(documents))
            mixed = [replace(d, date=date) for d, date in zip(documents, dates, strict=True)]
            alarms += any(freshner.trends(mixed, by=by).changes.values())
        found = ", ".join(str(len(changes)) for changes in real.changes.values())
        print(f"| {by} | {found} | {alarms} of {RUNS} |", flush=True)


def cost(text: Path, model: str) -> None:
    print("| Command | CPU seconds | Peak memory, MB | Times `tag` |")
    print("|---|--:|--:|--:|")
    with TemporaryDirectory() as work:
        commands = {
            "tag": ("tag", model, text, "-o", Path(work, "tagged.jsonl")),
            "trends": (
                "trends",
                text,
                "--model",
                model,
                "--by",
                "month",
                "-o",
                Path(work, "report"),
            ),
        }
        seconds = {}
        for name, command in commands.items():
            spent = run("-m", "freshner", *command, "--jobs", "1", "-q", stdout=subprocess.DEVNULL)
            seconds[name] = spent.cpu_seconds
            ratio = seconds[name] / seconds["tag"]
            print(f"| `{name}` | {seconds[name]:.1f} | {spent.megabytes:,.0f} | {ratio:.2f} |")


def invented(people: int, per_document: int) -> list[Document]:
    """Each person is named in full and by surname. Given names are few, as they are in life."""
    draw, documents = random.Random(0), []
    given = ["".join(draw.choices(SYLLABLES, k=2)).title() for _ in range(200)]
    for number in range(people // per_document):
        sentences, spans, at = [], [], 0
        for _ in range(per_document):
            surname = "".join(draw.choices(SYLLABLES, k=draw.randint(3, 5))).title()
            for name in (f"{draw.choice(given)} {surname}", surname):
                spans.append(Span(at, at + len(name), "PER"))
                sentences.append(f"{name} spoke.")
                at += len(sentences[-1]) + 1
        documents.append(Document(" ".join(sentences), spans, date=str(2000 + number % 20)))
    return documents


def spellings() -> None:
    freshner.trends(invented(100, 5))  # Loads the compiled code.
    print("| Spellings | CPU seconds, five people to a document | All in one document |")
    print("|--:|--:|--:|")
    for people in (25_000, 250_000):
        seconds = []
        for per_document in (5, people):
            documents, began = invented(people, per_document), time.process_time()
            freshner.trends(documents, jobs=1)
            seconds.append(time.process_time() - began)
        print(f"| {2 * people:,} | {seconds[0]:.1f} | {seconds[1]:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = parser.add_subparsers(dest="measure", required=True)
    for name, path in (("shuffled", "the folder of public corpora"), ("cost", "dated text")):
        measure = measures.add_parser(name)
        measure.add_argument("path", type=Path, help=path)
        measure.add_argument("--model", required=True)
    measures.add_parser("spellings")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    if arguments.measure == "spellings":
        spellings()
    else:
        {"shuffled": shuffled, "cost": cost}[arguments.measure](arguments.path, arguments.model)


if __name__ == "__main__":
    main()
