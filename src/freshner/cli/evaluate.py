from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.report_folder import require_folder


@reads
def command(
    reading: Reading,
    model: options.ModelPath,
    gold: Annotated[
        list[str], typer.Argument(metavar="GOLD...", help="Files or folders of labelled text.")
    ],
    output: options.ErrorReport = None,
    labels: options.Labels = None,
    metric: options.Metric = "exact",
    fixes: options.Fixes = None,
    allow_taught: Annotated[
        bool, typer.Option("--allow-taught", help="Also score text that the model was taught.")
    ] = False,
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> None:
    """Tag labelled text and score the result."""
    from freshner import evaluate
    from freshner.cli.views.errors import report_evaluation

    if output:
        require_folder(output, gold, force=force)
    scores = evaluate(
        model,
        reading.main(gold),
        labels=labels,
        metric=metric,
        fixes=fixes,
        allow_taught=allow_taught,
        map=reading.map,
        seed=seed,
        jobs=jobs,
    )
    report_evaluation(scores, output, force, json)
