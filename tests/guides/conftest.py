"""Runs the `sh` and `python` blocks of a page of the manual.

Bash runs the shell blocks, but hands each `freshner` command back to this process, so that a
command does not pay for starting Python.
"""

import io
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import uvicorn

from freshner.cli import main

ROOT = Path(__file__).parents[2]

# Every example runs, with two exceptions. One is a block under a comment `<!-- Not run: why -->`.
# The other is a shell command that matches one of these patterns.
NOT_RUN = {
    r"^pip install ": "It installs packages.",
    r"^make ": "CI runs the tests, and `.ci/wheel` runs the demo.",
    r"^python (benchmarks|experiments)/": "It needs the public corpora, and takes minutes.",
    r"^dask | --cluster ": "It needs a cluster.",
    r"^tail -f ": "It never ends.",
}

_BLOCK = re.compile(r"^(<!-- Not run: [^\n]+ -->\n+)? *```(\w*)\n(.*?)^ *```", re.M | re.S)
_LANGUAGES_OF_DATA = {"text", "csv", "json", "latex"}
_PRELUDE = r"""
set -euo pipefail
freshner() {
  printf '%s\0' "$@" > "$SCRATCH/arguments"
  if [[ " $* " == *" - "* ]]; then cat; fi > "$SCRATCH/stdin"
  echo >&"$REQUESTS"
  local status
  read -r -u "$REPLIES" status
  cat "$SCRATCH/stdout"
  cat "$SCRATCH/stderr" >&2
  return "$status"
}
curl() {  # Whatever the address, it reaches only the server that the page has started.
  command curl --silent --fail --noproxy '*' --connect-to "::127.0.0.1:$(< "$SCRATCH/port")" "$@"
}
export -f freshner curl
"""


def examples(text):
    """The language and the code of each block that is to be run."""
    for excuse, language, code in _BLOCK.findall(text):
        if excuse or language in _LANGUAGES_OF_DATA:
            continue
        assert language in ("sh", "python"), f"Is {language!r} code or data?\n{code}"
        if language == "sh":
            lines = code.replace("\\\n", "").splitlines()
            code = "\n".join(line for line in lines if not re.search("|".join(NOT_RUN), line))
        yield language, code


@pytest.fixture
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("shell")


@pytest.fixture
def command(scratch, monkeypatch, capsys):
    """Runs one command. `serve` goes on in the background, and `label` ends once it is ready."""
    serving, run_server = [], uvicorn.Server.run

    def in_the_background(server, sockets):
        if sys.argv[1] == "serve":
            listener = sockets[0].dup()
            (scratch / "port").write_text(str(listener.getsockname()[1]))
            thread = threading.Thread(target=run_server, args=(server, [listener]))
            serving.append((server, thread))
            thread.start()

    def run(arguments, stdin):
        more = {"serve": ["--port", "0"], "label": ["--no-browser"]}.get(arguments[0], [])
        monkeypatch.setattr(sys, "argv", ["freshner", *arguments, *more])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, *capsys.readouterr()

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(uvicorn.Server, "run", in_the_background)
    yield run
    for server, thread in serving:
        server.should_exit = True
        thread.join()


@pytest.fixture
def shell(command, scratch):
    """Runs a script, which must succeed, and gives what it printed."""
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))

    def run(script):
        (requests, request), (reply, replies) = os.pipe(), os.pipe()
        channel = {"SCRATCH": str(scratch), "REQUESTS": str(request), "REPLIES": str(reply)}
        with (
            (scratch / "printed").open("w") as printed,
            (scratch / "messages").open("w") as messages,
            subprocess.Popen(
                ["bash", "-c", _PRELUDE + script],
                env=os.environ | channel | {"PATH": path},
                pass_fds=(request, reply),
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=messages,
            ) as bash,
            os.fdopen(requests) as asked,
            os.fdopen(replies, "w") as answers,
        ):
            os.close(request)
            os.close(reply)
            for _ in asked:
                arguments = (scratch / "arguments").read_text().split("\0")[:-1]
                status, out, err = command(arguments, (scratch / "stdin").read_bytes())
                (scratch / "stdout").write_text(out)
                (scratch / "stderr").write_text(err)
                print(status, file=answers, flush=True)
        assert bash.returncode == 0, f"{script}\n{(scratch / 'messages').read_text()}"
        return (scratch / "printed").read_text()

    return run


@pytest.fixture
def follow(shell, tmp_path, monkeypatch, capsys):
    """Runs the examples of a page in order, in `tmp_path`, and gives what each one printed.

    `small` maps text on the page, such as the name of a large model, to what stands in for it.
    """
    # The pages train many models, and only a rough one is needed to follow them.
    monkeypatch.setattr("freshner.taggers.window.crf._FEWEST_STEPS", 60)

    def run(page, small=None):
        monkeypatch.chdir(tmp_path)
        text, printed, variables = (ROOT / page).read_text(encoding="utf-8"), [], {}
        for large, stand_in in (small or {}).items():
            assert large in text
            text = text.replace(large, stand_in)
        for language, code in examples(text):
            if language == "sh":
                printed.append(shell(code))
            else:
                exec(code, variables)
                printed.append(capsys.readouterr().out)
        return printed

    return run
