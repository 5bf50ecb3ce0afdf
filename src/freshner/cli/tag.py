import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from freshner import progress
from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import say


@reads
def command(
    reading: Reading,
    model: options.ModelPath,
    inputs: options.Inputs,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A file, or DIR/ for a file per input file."
        ),
    ] = None,
    to: options.To = None,
    fixes: options.Fixes = None,
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Find the names in text. Writes JSONL, or highlighted text on a terminal."""
    from freshner import tag

    tagged = tag(
        model, reading.main(inputs), fixes=fixes, map=reading.map, jobs=jobs, cluster=cluster
    )
    # Not Rich's test for a terminal, which FORCE_COLOR makes true of a file or a pipe.
    on_screen = output in (None, "-") and sys.stdout.isatty()
    if typed := "-" in inputs and sys.stdin.isatty():
        say("Type the text, and end it with Ctrl-D on a line of its own.")
    with progress.listening(None) if on_screen or typed else nullcontext():
        if on_screen and output is None and to is None:
            from freshner.cli.views import show_names

            for document in tagged:
                show_names(document, tagged.labels)
            return
        count = tagged.write(output, to=to, force=force)
    if output not in (None, "-"):
        say(f"Wrote {count:,} document{'s' * (count != 1)} to {output}.")
