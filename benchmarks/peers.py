"""freshner beside its peers on GermEval 2014: F1, training time, speed, memory and size.

Every system runs as a whole process on one thread, from raw JSONL to JSONL. A slow one gets an
evenly spread share of the text, and is charged that share of its start-up. They take turns, in
several rounds, and the median is reported.
Models and their training costs are kept in the output folder, and a second run measures only the
tagging: delete a model to train it again.
"""

import argparse
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path

from matplotlib.figure import Figure
from processes import Cost, Freshner, Peer, f1, megabytes_on_disk

import freshner

TOKEN = re.compile(r"\w+(?:[-'.]\w+)*|\S")  # One count for all, whatever their tokenisers do.


@dataclass(frozen=True)
class Entry:
    system: Freshner | Peer
    every: int  # It tags one document in so many.
    trained: bool = True


@dataclass(frozen=True)
class Row:
    system: str
    tokens_per_second: float
    tagging: Cost
    f1: float | None = None
    training: Cost | None = None
    model_megabytes: float | None = None


def entries(data: Path) -> dict[str, Entry]:
    return {
        "freshner": Entry(Freshner("freshner", ("--text", data / "german-text")), 1),
        "plain": Entry(Freshner("freshner without --text"), 1),
        "crfsuite": Entry(Peer("python-crfsuite", "peer_crfsuite.py"), 10),
        "lean": Entry(Peer("python-crfsuite, lean", "peer_crfsuite.py", ("lean",)), 10),
        "spacy": Entry(Peer("spaCy", "peer_spacy.py"), 60),
        "bert": Entry(Peer("bert-base-NER", "peer_bert.py"), 1500, trained=False),
        "floor": Entry(Peer("JSON in and out, no tagging", "peer_floor.py"), 1, trained=False),
    }


def measure(key: str, entry: Entry, data: Path, work: Path) -> Row:
    system, model, tagged = entry.system, work / f"{key}.model", work / "tagged.jsonl"
    accuracy = ()
    if entry.trained:
        labelled, dev, test = (gold(data, part, work) for part in ("train", "dev", "test"))
        cost = work / f"{key}.training.json"
        if not (model.exists() and cost.exists()):
            cost.write_text(json.dumps(asdict(system.train(labelled, dev, model))))
        system.tag(model, test, tagged)  # This also warms the disk cache and any compiler's.
        accuracy = f1(test, tagged), Cost(**json.loads(cost.read_text())), megabytes_on_disk(model)
    text, tokens = share_of_text(data, entry.every, work)
    tagging = system.tag(model, text, tagged)
    seconds = tagging.seconds
    if entry.every > 1:
        (empty := work / "empty.jsonl").touch()
        seconds -= system.tag(model, empty, tagged).seconds * (1 - 1 / entry.every)
    return Row(system.name, tokens / seconds, tagging, *accuracy)


def median(rounds: Sequence[Row]) -> Row:
    return sorted(rounds, key=lambda row: row.tokens_per_second)[len(rounds) // 2]


def gold(data: Path, part: str, work: Path) -> Path:
    if not (path := work / f"{part}.jsonl").exists():
        freshner.convert(data / "germeval2014" / f"{part}.conll", path)
    return path


def share_of_text(data: Path, every: int, work: Path) -> tuple[Path, int]:
    if not (path := work / f"bundestag-{every}.jsonl").exists():
        documents = freshner.read(data / "german-text" / "bundestag")
        freshner.convert(islice(documents, 0, None, every), path)
    return path, sum(len(TOKEN.findall(document.text)) for document in freshner.read(path))


def table(rows: list[Row]) -> str:
    lines = [
        "| System | F1 | Training, CPU s | Tokens a second | Ratio | Memory, MB | Model, MB |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    for row in rows:
        cells = (
            row.system,
            "" if row.f1 is None else f"{100 * row.f1:.1f}",
            "" if row.training is None else f"{row.training.cpu_seconds:,.0f}",
            f"{row.tokens_per_second:,.0f}",
            f"{rows[0].tokens_per_second / row.tokens_per_second:,.1f}×",
            f"{row.tagging.megabytes:,.0f}",
            "" if row.model_megabytes is None else f"{row.model_megabytes:,.0f}",
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def draw(rows: list[Row], path: Path) -> None:
    figure = Figure((6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    for row in rows:
        if row.f1 is not None:
            point = row.tokens_per_second, 100 * row.f1
            axes.scatter(*point, color="#0072b2" if "freshner" in row.system else "#777777")
            axes.annotate(row.system, point, (0, 7), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Tokens a second, on one core", ylabel="F1 on GermEval 2014")
    axes.margins(0.2)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=150)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds germeval2014/ and german-text/")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--skip", nargs="*", default=[], choices=list(entries(Path()))[1:])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    chosen = {key: entry for key, entry in entries(options.data).items() if key not in options.skip}
    rounds = [
        [measure(key, entry, options.data, options.output) for key, entry in chosen.items()]
        for _ in range(options.rounds)
    ]
    rows = [median(runs) for runs in zip(*rounds, strict=True)]
    (options.output / "peers.json").write_text(json.dumps([asdict(row) for row in rows], indent=2))
    draw(rows, options.output / "peers.png")
    print(table(rows))


if __name__ == "__main__":
    main()
