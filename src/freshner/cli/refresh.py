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
    model: Annotated[str, typer.Argument(metavar="MODEL", help="It is left as it is.")],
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
    force: options.Force = False,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="By default, the model's."),
    ] = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
) -> None:
    """Make a fresher model from a model and new text, new labels, or both."""
    from freshner import refresh
    from freshner.cli.views.refresh import show_refresh
    from freshner.io.manifests import real_path
    from freshner.io.protection import require_outside
    from freshner.model.folder import require_vacant

    if real_path(output).is_relative_to(real_path(model)):
        raise InputError("is the old model, or in it. Give -o another folder.", str(output))
    require_vacant(output, force)
    if (source := reading.main(text) if text else None) is not None:
        require_outside(source, output)
    show = print_json if json else show_refresh
    try:
        fresher = refresh(
            model,
            source,
            labelled=reading.labels(labelled),
            gold=reading.labels(gold),
            map=reading.map,
            seed=seed,
            jobs=jobs,
            cluster=cluster,
        )
    except GateError as error:
        show(error.result)
        raise
    fresher.save(output, force=force)
    assert fresher.manifest.refresh
    show(fresher.manifest.refresh)
    say(f"Wrote {output}.")
