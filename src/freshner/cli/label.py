from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import say


@reads
def command(
    reading: Reading,
    text: Annotated[
        list[str], typer.Argument(metavar="TEXT...", help="Files or folders of text to label.")
    ],
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="For the answers. It goes on from those there."
        ),
    ],
    model: Annotated[
        str | None,
        typer.Option("--model", metavar="MODEL", help="The model to improve. It is left as it is."),
    ] = None,
    labels: Annotated[
        str | None,
        typer.Option(metavar="PER,LOC", help="The labels to start from, or to add to the model's."),
    ] = None,
    teacher: options.Teacher = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    seed: options.Seed = 0,
) -> None:
    """Label in your browser, while a tagger learns from your answers and shows when to stop.

    The page can save the improved model. Or give the file of answers to `refresh --labelled`.
    """
    from freshner import label

    def ready(url: str) -> None:
        typer.echo(url)
        say(f"Each answer is saved to {output} at once. Press Ctrl-C to stop.")

    label(
        reading.main(text),
        output,
        model=model,
        labels=labels,
        teacher=teacher,
        port=port,
        browser=browser,
        map=reading.map,
        seed=seed,
        ready=ready,
    )
