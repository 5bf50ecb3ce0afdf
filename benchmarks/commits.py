"""This checkout beside an earlier commit, each with its own default GermEval model.

They take turns, in several rounds, and the median is reported. The folder may be that of
`peers.py`. Models and their training costs are kept in it: delete a model to train it again.
"""

import argparse
import io
import json
import subprocess
import tarfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from peers import gold, share_of_text
from processes import Cost, Freshner, f1

import freshner

SENTENCE = "Angela Merkel besuchte gestern die Stadt Hamburg."


def source_of(commit: str, work: Path) -> Path:
    if not (folder := work / commit).exists():
        archive = subprocess.check_output(["git", "archive", commit, "src"])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder.resolve() / "src"


def figures(system: Freshner, data: Path, work: Path) -> Iterator[tuple[str, float]]:
    model, cost = work / f"{system.name}.model", work / f"{system.name}.training.json"
    labelled, dev, test = (gold(data, part, work) for part in ("train", "dev", "test"))
    if not (model.exists() and cost.exists()):
        cost.write_text(json.dumps(asdict(system.train(labelled, dev, model))))
    yield "Training, CPU s", Cost(**json.loads(cost.read_text())).cpu_seconds
    with TemporaryDirectory(dir=work) as folder:
        line, tagged = Path(folder, "line.jsonl"), Path(folder, "tagged.jsonl")
        freshner.convert([freshner.Document(SENTENCE)], line)
        system.tag(model, test, tagged)
        yield "F1", 100 * f1(test, tagged)
        text = share_of_text(data, 1, work)[0]
        one, two = (system.tag(model, text, tagged, jobs) for jobs in (1, 2))
        yield "`tag --jobs 1`, s", one.seconds
        yield "Its memory, MB", one.megabytes
        yield "`tag --jobs 2`, s", two.seconds
        yield "Load and tag one line, s", system.tag(model, line, tagged).seconds
        cold = replace(system, environment={**system.environment, "NUMBA_CACHE_DIR": folder})
        yield (
            "The same with an empty compile cache, CPU s",
            cold.tag(model, line, tagged).cpu_seconds,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds germeval2014/ and german-text/")
    parser.add_argument("commit")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    (work := options.output).mkdir(parents=True, exist_ok=True)
    now = Freshner(options=("--text", options.data / "german-text"))
    earlier = Freshner(
        options.commit, now.options, {"PYTHONPATH": str(source_of(options.commit, work))}
    )
    rounds = [
        [dict(figures(system, options.data, work)) for system in (earlier, now)]
        for _ in range(options.rounds)
    ]
    print(f"| | {options.commit} | Now | Ratio |\n|---|--:|--:|--:|")
    for name in rounds[0][0]:
        old, new = (median(each[name] for each in side) for side in zip(*rounds, strict=True))
        print(f"| {name} | {old:,.2f} | {new:,.2f} | {new / old:.2f} |")


if __name__ == "__main__":
    main()
