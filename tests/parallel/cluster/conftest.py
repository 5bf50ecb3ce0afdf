import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import distributed
import pytest

import freshner
from freshner.io import source

_PATIENCE = 120  # Seconds for a process to start.
_LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@dataclass
class LocalCluster:
    """`dask scheduler` and each `dask worker` in a process of its own, in a folder of their own."""

    home: Path
    processes: list[subprocess.Popen] = field(default_factory=list)

    def __enter__(self):
        self.file = self.home / "scheduler.json"
        self._start("scheduler", "--port", "0")
        self.client = distributed.Client(
            scheduler_file=str(self.file), timeout=_PATIENCE, set_as_default=False
        )
        self.address = self.client.scheduler.address
        return self

    def __exit__(self, *error):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()

    def have_workers(self, count):
        for _ in range(count - len(self.client.nthreads())):
            self._start("worker", "--no-nanny", "--nthreads", "1", "--local-directory", self.home)
        self.client.wait_for_workers(count, timeout=_PATIENCE)

    def _start(self, role, *options):
        command = [sys.executable, "-m", "dask", role, "--scheduler-file", self.file, *_LOCAL]
        quiet = os.environ | {"DASK_LOGGING__DISTRIBUTED": "error"}
        self.processes.append(subprocess.Popen([*command, *options], cwd=self.home, env=quiet))


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    with LocalCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(running):
    """The address of a cluster with two workers."""
    running.have_workers(2)
    return running.address


@pytest.fixture
def idle(tmp_path):
    """The address of a scheduler without workers."""
    with LocalCluster(tmp_path) as cluster:
        yield cluster.address


@pytest.fixture
def text(tmp_path, monkeypatch, news):
    """A relative path to six files, each a shard. The last repeats the first."""
    monkeypatch.setattr(source, "SHARD_BYTES", 1)
    monkeypatch.chdir(tmp_path)
    for number in range(6):
        freshner.convert(news(120, seed=10 + number % 5), f"text/{number}.jsonl.gz")
    return Path("text")
