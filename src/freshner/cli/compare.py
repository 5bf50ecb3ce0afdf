from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import print_json


@reads
def command(
    reading: Reading,
    a: Annotated[str, typer.Argument(metavar="A", help="A file or folder of text.")],
    b: Annotated[str, typer.Argument(metavar="B", help="Another.")],
    model: Annotated[
        str | None,
        typer.Option(
            "--model",
            metavar="MODEL",
            help="A folder, spacy:NAME or hf:NAME, to find the names. By default, the text's own.",
        ),
    ] = None,
    on: Annotated[
        str, typer.Option(metavar="UNIT", help="What the distance counts: words or names.")
    ] = "words",
    sample_words: Annotated[
        int, typer.Option(metavar="N", help="The most to draw from each side.")
    ] = 1_000_000,
    splits: Annotated[
        int | None, typer.Option(metavar="M", help="Random splits, in place of all 126.")
    ] = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Measure how far apart two corpora are, and list the words and names that differ."""
    from freshner import compare
    from freshner.cli.views.contrast import show_contrast

    result = compare(
        reading.main([a]),
        reading.main([b]),
        model=model,
        on=on,
        sample_words=sample_words,
        splits=splits,
        map=reading.map,
        seed=seed,
        jobs=jobs,
        cluster=cluster,
    )
    (print_json if json else show_contrast)(result)
