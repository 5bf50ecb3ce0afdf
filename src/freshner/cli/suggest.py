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
    force: options.Overwrite = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
) -> None:
    """Pick the sentences most worth labelling, and tag them for a person to correct."""
    from freshner import load, suggest
    from freshner.io import write
    from freshner.io.format_table import FORMATS, format_for
    from freshner.io.protection import protect, require_outside
    from freshner.io.writing.guard import Guard
    from freshner.io.writing.transaction import require_replaceable

    # Refuse now what would fail after the work.
    source = reading.main(text)
    protect(source, [output])
    require_outside(source, output)
    chosen = format_for(Path(output or "-"), to)
    require_replaceable([output or "-"], Guard(force))
    if chosen in (FORMATS["csv"], FORMATS["xlsx"]):  # A row for each name would not read back.
        if to == "xlsx" and Path(output or "-").suffix.lower() != ".xlsx":
            raise InputError("--to xlsx needs an output whose name ends in .xlsx.")
        to = "marked"
    tagger = load(model)
    sentences = suggest(tagger, source, n, random=random, map=reading.map, seed=seed, jobs=jobs)
    count = write(sentences, output, to, tokenize=tagger.tokenized, force=force)
    if output not in (None, "-"):
        use = "`eval`, `check --gold` or " * random + "`refresh --labelled`"
        how = ", which are marked as in [Ana Lima](PER)" * (to == "marked")
        say(
            f"Wrote {count:,} sentence{'s' * (count != 1)} to {output}. "
            f"Correct the names{how}, and give the file to {use}."
        )
