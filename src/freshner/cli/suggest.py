from pathlib import Path
from typing import Annotated

import typer

from freshner.cli import options
from freshner.cli.reading import Reading, reads
from freshner.cli.terminal import say
from freshner.errors import InputError


@reads
def command(
    reading: Reading,
    model: options.ModelPath,
    text: Annotated[
        list[str],
        typer.Argument(metavar="TEXT...", help="Files, folders, or - for standard input."),
    ],
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default, standard output."),
    ] = None,
    n: Annotated[int, typer.Option("-n", min=1, metavar="N", help="How many sentences.")] = 200,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="jsonl, conll, doccano, label-studio, or marked for a spreadsheet, which csv "
            "means here too. By default, from the suffix.",
        ),
    ] = None,
    random: Annotated[
        bool, typer.Option("--random", help="A fair sample, which can also measure F1.")
    ] = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
) -> None:
    """Pick the sentences most worth labelling, and tag them for a person to correct."""
    from freshner import load, suggest
    from freshner.formats import write
    from freshner.formats.table import FORMATS, format_for
    from freshner.workflows.outputs import is_folder, keep_a_copy, protect, warn_if_inside

    source = reading.main(text)
    if output is not None and is_folder(output):
        raise InputError("is a folder. Give the output a file's name.", output)
    protect(source, [output])
    warn_if_inside(source, output)
    chosen = format_for(Path(output or "-"), to)  # Refuses now what would fail after the work.
    if chosen is FORMATS["csv"]:  # A row for each name could not be corrected and read back.
        to = "marked"
    tagger = load(model)
    sentences = suggest(tagger, source, n, random=random, seed=seed, jobs=jobs)
    if output not in (None, "-") and (copy := keep_a_copy(Path(output))):
        say(f"{output} may hold corrections, so it is kept as {copy}.")
    count = write(sentences, output, to, tokenize=tagger.tokenized)
    if output not in (None, "-"):
        use = "`eval`, `check --gold` or " * random + "`refresh --labelled`"
        how = ", which are marked as in [Ana Lima](PER)" * (to == "marked")
        say(
            f"Wrote {count:,} sentence{'s' * (count != 1)} to {output}. "
            f"Correct the names{how}, and give the file to {use}."
        )
