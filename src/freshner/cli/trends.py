from pathlib import Path
from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.flags import with_respelled_notes
from freshner.cli.reading import Reading, reads
from freshner.cli.report_folder import require_folder
from freshner.cli.terminal import print_json, say
from freshner.errors import InputError


@reads
def command(
    reading: Reading,
    inputs: options.Inputs,
    output: options.Report,
    model: Annotated[
        str | None,
        typer.Option(
            "--model", metavar="MODEL", help="The tagger. Without one, the input's spans are used."
        ),
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="PERIOD", help=f"{options.PERIODS} By default, what fits the dates."),
    ] = None,
    aliases: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A table of spelling,entity, or a corrected workbook, to overrule the merging.",
        ),
    ] = None,
    mentions: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Also write the documents, with each name's entity."),
    ] = None,
    fixes: options.Fixes = None,
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Show who is named and when, and who is rising, falling or new."""
    from freshner import trends
    from freshner.cli.views.trends import show_trends
    from freshner.io import read
    from freshner.io.manifests import MANIFEST, belongs_to_model
    from freshner.io.writing.transaction import output_path
    from freshner.reports.page import REPORT_FILES
    from freshner.reports.trends import WORKBOOK, write_trends

    if belongs_to_model(Path(inputs[0], MANIFEST)):
        raise InputError("is a model. Give it to --model.", inputs[0])
    if aliases and read(aliases).includes(output / WORKBOOK):
        raise InputError(
            "would be replaced by this run's workbook. Save your corrections under another name.",
            aliases,
        )
    reports = [(output / name).resolve() for name in (*REPORT_FILES, WORKBOOK)]
    if mentions == "-" or (mentions and output_path(mentions).resolve() in reports):
        raise InputError("is taken by the report. Give --mentions a file of its own.", mentions)
    require_folder(output, inputs, files=[WORKBOOK], force=force)
    result = trends(
        reading.main(inputs),
        model=model,
        by=by,
        aliases=aliases,
        mentions=mentions,
        fixes=fixes,
        map=reading.map,
        force=force,
        seed=seed,
        jobs=jobs,
        cluster=cluster,
    )
    result = with_respelled_notes(result)
    page = write_trends(result, output, force=force)
    (print_json if json else show_trends)(result)
    say(f"The report is {page}, and the workbook is {page.with_name(WORKBOOK)}")
