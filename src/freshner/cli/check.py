import shlex
from pathlib import Path
from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.flags import with_respelled_notes
from freshner.cli.reading import Reading, reads
from freshner.cli.report_folder import require_folder
from freshner.cli.terminal import print_json, say
from freshner.errors import InputError

_MOST_QUOTED_INPUTS = 5  # More, as from a wildcard, would bury the command that is advised.


@reads
def command(
    reading: Reading,
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="MODEL INPUT...",
            help="The tagger, then the new text: files, folders, or - for standard input.",
        ),
    ],
    output: options.Report,
    by: Annotated[
        str | None,
        typer.Option(metavar="PERIOD", help=f"{options.PERIODS} By default, what fits the dates."),
    ] = None,
    gold: options.Gold = None,
    teacher: options.Teacher = None,
    teacher_words: options.TeacherWords = None,
    reference: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH",
            help="Text on which the tagger worked well. By default, the model's own. For spacy: "
            "and hf:, its labels give the baseline F1. May be repeated.",
        ),
    ] = None,
    fail_on: Annotated[
        str | None,
        typer.Option(
            metavar="VERDICT",
            help="Exit with 3 on aged, drifted (or aged), or insufficient (or either). "
            "Exit with 2 if that cannot be tested.",
        ),
    ] = None,
    tolerance: Annotated[
        float, typer.Option(metavar="F1", help="A smaller fall in F1 is never `aged`.")
    ] = 0.03,
    predictions: Annotated[
        bool,
        typer.Option("--predictions", help="Give no MODEL: the input has another system's spans."),
    ] = False,
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Tell whether a tagger is getting old, from new text without labels."""
    from freshner import check
    from freshner.cli.views.check import show_check
    from freshner.io.manifests import MANIFEST, belongs_to_model
    from freshner.model.external import is_external
    from freshner.reports.check import write_check
    from freshner.workflows.check.result import failing

    model, inputs = (None, paths) if predictions else (paths[0], paths[1:])
    if not inputs:
        raise InputError("give a model and then the text, or --predictions and the tagged text.")
    if predictions and (is_external(paths[0]) or belongs_to_model(Path(paths[0], MANIFEST))):
        raise InputError("is a model, and --predictions takes none. Leave one out.", paths[0])
    if fail_on is not None:
        failing(fail_on)  # A slip is refused before the work.
    require_folder(output, inputs, gold, reference, force=force)
    result = check(
        model,
        reading.main(inputs),
        by=by,
        gold=reading.labels(gold),
        reference=reading.beside(reference),
        teacher=teacher,
        teacher_words=teacher_words,
        tolerance=tolerance,
        map=reading.map,
        seed=seed,
        jobs=jobs,
        cluster=cluster,
    )
    result = with_respelled_notes(result)
    text = "TEXT" if "-" in inputs or len(inputs) > _MOST_QUOTED_INPUTS else shlex.join(inputs)
    typed = {"model": shlex.quote(model or ""), "text": " ".join([text, *reading.as_typed()])}
    typed["teacher"] = shlex.quote(teacher or "")
    page = write_check(result, output, force=force, **typed)
    if json:
        print_json(result)
    else:
        show_check(result, **typed)
    say(f"The report is {page}")
    if fail_on is not None:
        result.require(fail_on)
