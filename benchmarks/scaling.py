"""What each pass over text gains from a second core and from Dask, and what more text costs.

Every run is a whole process, over plain JSONL. The cluster is two worker processes of one thread on
this machine, started and warmed beforehand. Outputs are compared byte for byte with `--jobs 1`.
CPU time and peak memory are the command's own, without the workers'.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import Client
from processes import ONE_THREAD, Cost, run

import freshner

Arguments = tuple[str | Path, ...]

QUICK_FIT = ("--set", "epochs=1", "--set", "dimensions=16")  # So that the passes take the time.


@dataclass(frozen=True)
class Row:
    command: str
    words: int
    way: str
    cost: Cost
    digest: bytes  # Of all that it printed and wrote.


@contextmanager
def local_cluster(work: Path) -> Iterator[str]:
    """Its address."""
    file = str(work / "scheduler.json")
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    worker = ("worker", "--no-nanny", "--nthreads", "1")
    env = os.environ | ONE_THREAD | {"DASK_LOGGING__DISTRIBUTED": "error"}
    with ExitStack() as stack:
        for role in (("scheduler", "--port", "0"), worker, worker):
            command = [sys.executable, "-m", "dask", *role, *local, "--scheduler-file", file]
            stack.callback(stack.enter_context(subprocess.Popen(command, env=env)).terminate)
        with Client(scheduler_file=file, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address


def unpack(packed: Path, whole: Path, tenth: Path) -> tuple[int, int]:
    """Write each file as plain JSONL, whole and with every tenth document. Gives their words."""
    words = dict.fromkeys((whole, tenth), 0)
    for file in sorted(packed.iterdir()):
        documents = list(freshner.read(file))
        for folder, chosen in ((whole, documents), (tenth, documents[::10])):
            freshner.convert(chosen, folder / file.stem)
            words[folder] += sum(len(document.text.split()) for document in chosen)
    return words[whole], words[tenth]


def measure(arguments: Arguments) -> tuple[Cost, bytes]:
    digest = hashlib.sha256()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        with Path("printed").open("wb") as printed:
            cost = run("-m", "freshner", "-q", *arguments, stdout=printed)
        for file in sorted(filter(Path.is_file, Path().rglob("[!.]*"))):
            with file.open("rb") as content:
                digest.update(hashlib.file_digest(content, "sha256").digest())
    return cost, digest.digest()


def rows_for(data: Path, model: Path | None, work: Path, cluster: str) -> list[Row]:
    whole, tenth, words = work / "whole", work / "tenth", {}
    for name in ("bundestag", "wikipedia"):
        folders = whole / name, tenth / name
        words |= zip(folders, unpack(data / "german-text" / name, *folders), strict=True)
    words |= {top: sum(words[child] for child in top.iterdir()) for top in (whole, tenth)}

    gold = data / "germeval2014"
    train = ("train", gold / "dev.conll", "--dev", gold / "test.conll", "--text")
    debates, articles, few = whole / "bundestag", whole / "wikipedia", tenth / "bundestag"
    if model is None:
        measure((*train, few, "-o", model := work / "model"))
    for way in ((), ("--cluster", cluster)):  # So that nothing is compiled while it is timed.
        measure(("check", model, few / "1996.jsonl", "-o", "out", *way))
    measure(("compare", few / "1996.jsonl", few / "1997.jsonl"))

    ways = {
        "`--jobs 1`": ("--jobs", "1"),
        "`--jobs 2`": ("--jobs", "2"),
        "Dask, 2 workers": ("--cluster", cluster),
    }
    commands: list[tuple[str, Path, Arguments]] = [
        ("tag -o DIR/", whole, ("tag", model, whole, "-o", "out/")),
        ("tag -o DIR/", tenth, ("tag", model, tenth, "-o", "out/")),
        ("tag -o FILE", tenth, ("tag", model, tenth, "-o", "out.jsonl")),
        ("compare", whole, ("compare", debates, articles, "--json")),
        ("check", tenth, ("check", model, tenth, "-o", "out", "--json")),
        ("train --text", few, (*train, few, "-o", "out", *QUICK_FIT)),
    ]
    return [
        Row(command, words[text], way, *measure((*arguments, *options)))
        for command, text, arguments in commands
        for way, options in ways.items()
    ]


def table(rows: list[Row]) -> str:
    lines = [
        "| Command | Words, M | With | Seconds | Gain | CPU, s | Memory, MB | Output |",
        "|---|--:|---|--:|--:|--:|--:|---|",
    ]
    for row in rows:
        first = next(r for r in rows if (r.command, r.words) == (row.command, row.words))
        cells = (
            f"`{row.command}`" if row is first else "",
            f"{row.words / 1e6:.1f}" if row is first else "",
            row.way,
            f"{row.cost.seconds:.1f}",
            "" if row is first else f"{first.cost.seconds / row.cost.seconds:.2f}×",
            f"{row.cost.cpu_seconds:.1f}",
            f"{row.cost.megabytes:,.0f}",
            "" if row is first else "same" if row.digest == first.digest else "DIFFERENT",
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds germeval2014/ and german-text/")
    parser.add_argument("--model", type=Path, help="to tag with; by default a small one is trained")
    options = parser.parse_args()
    model = options.model and options.model.absolute()
    with tempfile.TemporaryDirectory() as work, local_cluster(Path(work)) as cluster:
        rows = rows_for(options.data.absolute(), model, Path(work), cluster)
    print(table(rows))


if __name__ == "__main__":
    main()
