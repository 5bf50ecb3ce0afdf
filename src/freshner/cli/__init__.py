"""The command line. A command imports its workflow only when it runs, so that `--help` is quick."""

import gc
import os
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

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
from freshner.cli.process import prepare_streams, reporting_errors, stopping_cleanly
from freshner.cli.terminal import be_quiet, showing_messages
from freshner.version import __version__


class _Commands(TyperGroup):
    """Tidies the help, and lets `--quiet` stand after a command's name as well as before it."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        for command in self.commands.values():
            command.params += [option for option in self.params if option.name == "quiet"]
            command.short_help = (command.help or "").partition("\n\n")[0]  # Whole, not cut off.
            for argument in command.params:
                if argument.nargs != 1 and argument.metavar:  # Typer adds brackets and dots too.
                    argument.metavar = argument.metavar.strip("[].")


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Rich's help takes half as long again to appear.
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command("demo")(demo.command)
app.command("train")(train.command)
app.command("tag")(tag.command)
app.command("trends")(trends.command)
app.command("serve")(serve.command)
app.command("eval")(evaluate.command)
app.command("score")(score.command)
app.command("compare")(compare.command)
app.command("study")(study.command)
app.command("check")(check.command)
app.command("refresh")(refresh.command)
app.command("diff")(diff.command)
app.command("suggest")(suggest.command)
app.command("label")(label.command)
app.command("names")(names.command)
app.command("info")(info.command)
app.command("convert")(convert.command)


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
