"""The command line. A command imports its workflow only when it runs, so that `--help` is quick."""

import gc
import os
from typing import Annotated

import typer

from freshner.cli import (
    check,
    compare,
    convert,
    demo,
    diff,
    evaluate,
    info,
    label,
    names,
    refresh,
    score,
    serve,
    study,
    suggest,
    tag,
    train,
    trends,
)
from freshner.cli.bars import showing_progress
from freshner.cli.help import Command, Commands
from freshner.cli.process import prepare_streams, reporting_errors, stopping_cleanly
from freshner.cli.terminal import be_quiet, showing_messages
from freshner.version import __version__

_TASKS = {
    "Start here": {"demo": demo},
    "Make a tagger": {"train": train, "label": label, "suggest": suggest},
    "Find names": {"tag": tag, "trends": trends, "serve": serve},
    "Keep it fresh": {"check": check, "refresh": refresh, "diff": diff},
    "Measure": {"eval": evaluate, "score": score, "study": study, "compare": compare},
    "Models and files": {"info": info, "names": names, "convert": convert},
}

app = typer.Typer(
    cls=Commands,
    epilog="For the options of a command: freshner COMMAND --help",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's help takes half as long again to appear.
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for _task, _modules in _TASKS.items():
    for _name, _module in _modules.items():
        app.command(_name, cls=Command, rich_help_panel=_task)(_module.command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"freshner {__version__}")
        raise typer.Exit


@app.callback()
def _freshner(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
    quiet: Annotated[
        bool,
        typer.Option(
            "--quiet",
            "-q",
            callback=be_quiet,
            expose_value=False,
            help="Show no progress or notes, only warnings and errors.",
        ),
    ] = False,
) -> None:
    """Train a named-entity tagger on a CPU, tag at compiled speed, and see how it ages."""


def main() -> None:
    # --jobs sets the number of threads. The linear algebra library must not add its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Importing Numba makes many objects, and hardly any garbage.
    prepare_streams()
    with reporting_errors(), stopping_cleanly(), showing_messages(), showing_progress():
        app(prog_name="freshner")
