from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import print_json, say
from freshner.errors import GateError


@reads
def command(
    reading: Reading,
    a: Annotated[str, typer.Argument(metavar="A", help="The model in use.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The model that may replace it.")],
    inputs: options.Inputs,
    gold: options.Gold = None,
    labels: options.Labels = None,
    tolerance: Annotated[
        float | None,
        typer.Option(
            metavar="F1",
            help="Exit with 3 unless --gold proves that B loses less than this, such as 0.02.",
        ),
    ] = None,
    swap: Annotated[
        bool,
        typer.Option(
            "--swap",
            help="If --tolerance is met, A and B change places on the disk. `serve` takes that up.",
        ),
    ] = False,
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many changes of each kind to list.")
    ] = 10,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> None:
    """Show what a new model changes, prove it no worse, and swap it in."""
    from freshner import diff
    from freshner.cli.views.diff import show_diff

    result = diff(
        a,
        b,
        reading.main(inputs),
        gold=reading.labels(gold),
        labels=labels,
        tolerance=tolerance,
        swap=swap,
        top=top,
        map=reading.map,
        seed=seed,
        jobs=jobs,
    )
    (print_json if json else show_diff)(result)
    if result.no_worse is False:
        raise GateError(f"B is not proved to be within --tolerance {tolerance} of A.")
    if swap:
        say(f"Swapped: {a} is now {result.b}, and the old model, {result.a}, is in {b}.")
