from typing import Annotated

import typer

from freshner.cli.options import Inputs, To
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
) -> None:
    """Copy documents from one format to another."""
    from freshner import convert

    count = convert(reading.main(inputs), output, to=to)
    if output != "-":
        say(f"Wrote {count:,} document{'s' * (count != 1)} to {output}.")
