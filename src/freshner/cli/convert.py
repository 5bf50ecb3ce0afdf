from typing import Annotated

import typer

from freshner.cli.options import Inputs, Overwrite, To
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import say


@reads
def command(
    reading: Reading,
    inputs: Inputs,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE", help="Or - for standard output.")
    ],
    to: To = None,
    force: Overwrite = False,
) -> None:
    """Copy documents from one format to another."""
    from freshner import convert

    count = convert(reading.main(inputs), output, to=to, map=reading.map, force=force)
    if output != "-":
        say(f"Wrote {count:,} document{'s' * (count != 1)} to {output}.")
