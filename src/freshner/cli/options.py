"""The options that commands share, each declared once."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from freshner.arguments import LARGEST_SEED
from freshner.errors import InputError


def expanded(output: Path) -> Path:
    from freshner.io.writing.transaction import output_path

    return output_path(output)


ModelPath = Annotated[
    str, typer.Argument(metavar="MODEL", help="A folder that `train` wrote, spacy:NAME or hf:NAME.")
]
Inputs = Annotated[
    list[str],
    typer.Argument(metavar="INPUT...", help="Files, folders, URLs, or - for standard input."),
]
Labelled = Annotated[
    list[str], typer.Argument(metavar="LABELLED...", help="Files or folders of labelled text.")
]
Text = Annotated[
    list[str] | None,
    typer.Option(metavar="PATH", help="Unlabeled text to learn words from. May be repeated."),
]
Gold = Annotated[
    list[str] | None,
    typer.Option(metavar="FILE", help="A fair, labelled sample of the text, to measure on."),
]
Teacher = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL",
        help="A slower, better model to label some of the text: a folder, hf:NAME or spacy:NAME.",
    ),
]
TeacherWords = Annotated[
    int | None,
    typer.Option(metavar="N", help="The most words that the teacher reads. By default, 200000."),
]
Report = Annotated[
    Path,
    typer.Option(
        "--output", "-o", metavar="DIR", callback=expanded, help="The folder for the report."
    ),
]
ErrorReport = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="DIR",
        callback=lambda output: output and expanded(output),
        help="A folder for a report on the errors.",
    ),
]
PERIODS = "day, week, month, quarter, semester, year, decade, a count such as 5y, or field:NAME."
Method = Annotated[str, typer.Option(metavar="M", help="crf, svm, transformer, cotrain or lookup.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="A setting of the method, such as vectors=false."
    ),
]
Metric = Annotated[str, typer.Option(metavar="M", help="exact, token or harem.")]
Labels = Annotated[str | None, typer.Option(metavar="PER,LOC", help="Score only these labels.")]
To = Annotated[
    str | None,
    typer.Option(
        metavar="FORMAT",
        help="jsonl, conll, html, hf, spacy, doccano, label-studio, or for a spreadsheet: csv (a "
        "row per mention), counts (per year and name) or marked (text to correct), which a name "
        "in .xlsx makes a workbook. By default, from the suffix.",
    ),
]
Fixes = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="CSV of name,label to enforce. The label O means never."),
]
Seed = Annotated[
    int, typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="For all that is random.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Threads. By default, one for each core.")
]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="A Dask scheduler, whose workers go over the text."),
]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace an existing model.")]
Overwrite = Annotated[
    bool,
    typer.Option(
        "--force", help="Replace a file that freshner did not write, or that has changed."
    ),
]


def assignments(flag: str, pairs: Sequence[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"{flag} takes KEY=VALUE, not {pair!r}.")
        if values.setdefault(key.strip(), value.strip()) != value.strip():
            raise InputError(f"{flag} is given two values for {key.strip()!r}. Give it one.")
    return values
