"""Run a system as its user would, as a whole process, and measure it."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float  # The peak of resident memory.


@dataclass(frozen=True)
class Freshner:
    name: str = "freshner"
    options: tuple[str | Path, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict, hash=False)

    def train(self, labelled: Path, dev: Path | None, model: Path) -> Cost:
        options = ("-o", model, "--force", "--jobs", "1", *self.options)
        options += ("--dev", dev) if dev else ()
        return self._run("train", labelled, *options)

    def tag(self, model: Path, text: Path, output: Path, jobs: int = 1) -> Cost:
        output.unlink(missing_ok=True)  # A peer may have written it.
        return self._run("tag", model, text, "-o", output, "--jobs", str(jobs))

    def _run(self, *arguments: str | Path) -> Cost:
        return run("-m", "freshner", *arguments, **self.environment)


@dataclass(frozen=True)
class Peer:
    name: str
    script: str
    options: tuple[str, ...] = ()

    def train(self, labelled: Path, dev: Path | None, model: Path) -> Cost:
        return self._run("train", labelled, dev, model)

    def tag(self, model: Path, text: Path, output: Path) -> Cost:
        return self._run("tag", model, text, output)

    def _run(self, *arguments: str | Path | None) -> Cost:
        return run(Path(__file__).with_name(self.script), *arguments, *self.options)


def run(*arguments: str | Path, stdout: IO[Any] = sys.stderr, **environment: str) -> Cost:
    """Python with these arguments. By default, what it prints goes to standard error.

    A process inherits its parent's peak memory, so a small one is put in between.
    """
    with NamedTemporaryFile() as report:
        command = [sys.executable, __file__, report.name, *map(str, arguments)]
        subprocess.run(
            command, stdout=stdout, env=os.environ | ONE_THREAD | environment, check=True
        )
        return Cost(*json.load(report))


def _cost_of(arguments: list[str]) -> Cost:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True)
    seconds, usage = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def f1(gold: Path, predicted: Path) -> float:
    command = [sys.executable, "-m", "freshner", "score", gold, predicted, "--json"]
    return json.loads(subprocess.check_output(command))["f1"]


def megabytes_on_disk(path: Path) -> float:
    files = [path] if path.is_file() else filter(Path.is_file, path.rglob("*"))
    return sum(file.stat().st_size for file in files) / 1e6


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(astuple(_cost_of(sys.argv[2:]))))
