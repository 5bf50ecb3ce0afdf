from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.flags import with_respelled_notes
from freshner.cli.options import assignments
from freshner.cli.reading import Reading, reads
from freshner.cli.report_folder import require_folder
from freshner.cli.terminal import print_json, say


@reads
def command(
    reading: Reading,
    labelled: options.Labelled,
    by: Annotated[str, typer.Option(metavar="PERIOD", help=options.PERIODS)],
    output: options.Report,
    text: options.Text = None,
    method: options.Method = "crf",
    settings: options.Settings = None,
    labels: Annotated[
        str | None, typer.Option(metavar="PER,LOC", help="Learn and score only these labels.")
    ] = None,
    metric: options.Metric = "exact",
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> None:
    """Train on each period, test on each period, and measure the decay."""
    from freshner import study
    from freshner.cli.views.study import show_study
    from freshner.reports.study import STUDY_FILES, write_study

    require_folder(output, labelled, text, files=STUDY_FILES, force=force)
    result = study(
        reading.main(labelled),
        by=by,
        text=reading.text(text),
        method=method,
        settings=assignments("--set", settings),
        labels=labels,
        metric=metric,
        map=reading.map,
        seed=seed,
        jobs=jobs,
    )
    result = with_respelled_notes(result)
    page = write_study(result, output, force=force)
    (print_json if json else show_study)(result)
    say(f"The report is {page}")
