from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import print_json


@reads
def command(
    reading: Reading,
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="Labelled text.")],
    predicted: Annotated[
        str, typer.Argument(metavar="PREDICTED", help="The same text with a tagger's names.")
    ],
    labels: options.Labels = None,
    metric: options.Metric = "exact",
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """Score the names that any tool wrote."""
    from freshner import score
    from freshner.cli.views import show_scores

    scores = score(
        reading.main([gold]),
        reading.main([predicted]),
        labels=labels,
        metric=metric,
        map=reading.map,
        seed=seed,
    )
    (print_json if json else show_scores)(scores)
