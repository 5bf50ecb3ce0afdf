import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import freshner
from freshner import InputError
from freshner.model.model import tagger_of
from freshner.parallel import cluster as cluster_module
from freshner.parallel.executor import executor_for
from freshner.taggers.protocol import Tagger


def plugins_of(running):
    return str(running.client.run(lambda dask_worker: list(dask_worker.plugins)))


def test_a_worker_is_killed_in_mid_file_and_nothing_is_lost(
    model, text, cluster, running, tmp_path
):
    freshner.tag(model, text, jobs=1).write("here/")
    victim, ours = tmp_path / "victim", os.getpid()
    tagger = tagger_of(model)

    class Fatal(Tagger):
        """Kills the first worker that has tagged a part of the third file."""

        def tag(self, documents, examine=False):
            reached = any(document.id == "12-100" for document in documents)
            if reached and os.getpid() != ours and not victim.exists():
                victim.write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)
            return tagger.tag(documents, examine)

    fatal = freshner.Model(Fatal(tagger.labels, tagger.tokenizer), model.manifest, None)
    assert freshner.tag(fatal, text, cluster=cluster).write("there/") == 6 * 120
    (killed,) = [p for p in running.processes if p.pid == int(victim.read_text())]
    assert killed.wait() == -signal.SIGKILL
    assert sorted(os.listdir("there")) == sorted(os.listdir("here"))  # noqa: PTH208
    for file in Path("here").glob("*.jsonl"):
        assert Path("there", file.name).read_bytes() == file.read_bytes()


def test_each_worker_unpacks_the_job_once_and_then_lets_it_go(cluster, running):
    class Counting:
        def __init__(self):
            self.calls = 0

        def __call__(self, item):
            self.calls += 1
            return os.getpid(), self.calls

    results = list(executor_for(1, cluster).map(Counting(), range(20)))
    for worker in {worker for worker, _ in results}:
        calls = sorted(calls for own, calls in results if own == worker)
        assert calls == list(range(1, len(calls) + 1))
    assert "freshner" not in plugins_of(running)


def test_a_program_that_stops_reading_exits_and_frees_the_workers(
    model_folder, text, cluster, running
):
    program = f"""import freshner
tagged = freshner.tag({str(model_folder)!r}, "text", cluster={cluster!r})
print(next(tagged).id)"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, b"10-0", b"")
    assert "freshner" not in plugins_of(running)


def test_a_workers_errors_and_warnings_reach_the_user(model, text, cluster, caplog):
    (text / "3-cut.jsonl").write_text('{"text": "whole"}\n{"text": "cut')
    with pytest.raises(InputError, match=r"3-cut.jsonl, line 2.*`skip_bad="):
        freshner.tag(model, text, cluster=cluster).write("out/")
    lenient = freshner.read(text, skip_bad=True)
    assert freshner.tag(model, lenient, cluster=cluster).write("out/") == 6 * 120 + 1
    assert "3-cut.jsonl, line 2" in caplog.text


def test_a_file_that_a_worker_lacks_is_never_skipped(model, text, cluster):
    lenient = freshner.read(text, skip_bad=True)
    (text / "2.jsonl.gz").unlink()
    with pytest.raises(InputError, match=r"2.jsonl.gz: is not there for a worker"):
        freshner.compare(lenient, lenient, cluster=cluster)


def test_a_selection_of_nothing_is_explained(text, cluster):
    with pytest.raises(InputError, match="selects no document"):
        freshner.compare(freshner.read(text, since="2050"), text, cluster=cluster)


@pytest.mark.parametrize("address", ["", "8786"])
def test_what_is_no_address_is_refused(model, address):
    with pytest.raises(InputError, match="is not a cluster's address"):
        freshner.tag(model, [], cluster=address)


def test_a_wrong_address_is_refused_with_the_way_out(model, monkeypatch):
    monkeypatch.setattr(cluster_module, "SECONDS_TO_ANSWER", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="Start `dask scheduler`"):
            freshner.tag(model, [], cluster=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_worker_with_another_version_is_refused_with_the_way_out(model, cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "__version__", "99")
    with pytest.raises(
        InputError, match=r'lacks freshner 99.*pip install "(freshner\[dask\] @ |\.\[dask)'
    ):
        freshner.tag(model, [], cluster=cluster)


def test_a_cluster_without_workers_is_refused_with_the_way_out(model, idle, monkeypatch):
    monkeypatch.setattr(cluster_module, "SECONDS_TO_ANSWER", 2)
    with pytest.raises(InputError, match=f"dask worker {idle}"):
        freshner.tag(model, [], cluster=idle)


def test_a_workers_warnings_keep_their_kinds(model, text, cluster, caplog):
    (text / "3-bad.jsonl").write_text('{"text": "whole"}\n{"a": 1}\n{"b": 1}\nbroken')
    freshner.tag(model, freshner.read(text, skip_bad=True), cluster=cluster).write("out/")
    first, second, third = (each.kind for each in caplog.records if "3-bad" in each.getMessage())
    assert first == second != third
