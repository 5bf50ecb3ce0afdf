from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.report_folder import require_folder


@reads
def command(
    reading: Reading,
    gold: Annotated[str, typer.Argument(metavar="GOLD", help="Labelled text.")],
    predicted: Annotated[
        str, typer.Argument(metavar="PREDICTED", help="The same text with a tagger's names.")
    ],
    output: options.ErrorReport = None,
    labels: options.Labels = None,
    metric: options.Metric = "exact",
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    json: options.Json = False,
) -> None:
    """Score the names that any tool wrote."""
    from freshner import score
    from freshner.cli.views.errors import report_evaluation

    if output:
        require_folder(output, [gold, predicted], force=force)
    scores = score(
        reading.main([gold]),
        reading.main([predicted]),
        labels=labels,
        metric=metric,
        map=reading.map,
        seed=seed,
    )
    report_evaluation(scores, output, force, json)
