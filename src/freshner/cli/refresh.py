from pathlib import Path
from typing import Annotated

import typer

from freshner.arguments import LARGEST_SEED
from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import print_json, say
from freshner.errors import GateError, InputError


@reads
def command(
    reading: Reading,
    model: Annotated[
        str, typer.Argument(metavar="MODEL", help="The model to start from. It is left as it is.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="NEW", help="The folder for the new model.")
    ],
    text: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TEXT]...",
            help="New, unlabeled text: files or folders. With --labelled, it may be left out.",
        ),
    ] = None,
    labelled: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="New labels to learn from as well. May be repeated."),
    ] = None,
    gold: options.Gold = None,
    teacher: options.Teacher = None,
    teacher_words: options.TeacherWords = None,
    force: options.Force = False,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="By default, the model's."),
    ] = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Make a fresher model from a model and new text, a teacher or new labels."""
    from freshner import load, refresh
    from freshner.cli.views.refresh import show_new_labels, show_refresh
    from freshner.io.manifests import real_path
    from freshner.io.protection import require_outside
    from freshner.io.writing.checkpoints import resumable
    from freshner.model.folder import require_room, require_vacant
    from freshner.reports.model import teaching

    if real_path(output).is_relative_to(real_path(model)):
        raise InputError("is the old model, or in it. Give -o another folder.", str(output))
    require_vacant(output, force)
    if teacher:
        require_room(output)
    if (source := reading.main(text) if text else None) is not None:
        require_outside(source, output)
    old = load(model)
    with resumable():
        try:
            fresher = refresh(
                old,
                source,
                labelled=reading.labels(labelled),
                gold=reading.labels(gold),
                teacher=teacher,
                teacher_words=teacher_words,
                map=reading.map,
                seed=seed,
                jobs=jobs,
                cluster=cluster,
            )
        except GateError as error:
            (print_json if json else show_refresh)(error.result)
            raise
        fresher.save(output, force=force)
    manifest = fresher.manifest
    assert manifest.refresh
    if json:
        print_json(manifest.refresh)
    else:
        show_refresh(manifest.refresh, is_agreement=manifest.dev_is_agreement)
        show_new_labels(old.manifest, manifest)
    if teacher and manifest.teacher:
        say(f"Teacher: {teaching(manifest.teacher)}.")
    say(f"Wrote {output}.")
