"""The options that commands share, each declared once."""

import functools
import inspect
import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from freshner.arguments import LARGEST_SEED
from freshner.errors import InputError

if TYPE_CHECKING:
    from freshner.formats import Source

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
Report = Annotated[
    Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the report.")
]
PERIODS = "day, week, month, quarter, semester, year, decade, a count such as 5y, or field:NAME."
Method = Annotated[str, typer.Option(metavar="M", help="crf, svm, cotrain or lookup.")]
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
        "row per mention), counts (per year and name) or marked (text to correct). "
        "By default, from the suffix.",
    ),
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


def _reading(kind: Any, flag: str, metavar: str | None, meaning: str) -> Any:
    return Annotated[kind, typer.Option(flag, metavar=metavar, help=meaning)]


_TEXT = str | None
_READING = {
    "format": _reading(_TEXT, "--from", "FORMAT", "The format, if the file does not show it."),
    "encoding": _reading(_TEXT, "--encoding", "NAME", "Such as latin-1. By default, UTF-8."),
    "text_field": _reading(_TEXT, "--text-field", "KEY", "The field that holds the text."),
    "date_field": _reading(_TEXT, "--date-field", "KEY", "The field that holds the date."),
    "date_format": _reading(
        _TEXT, "--date-format", "FORMAT", "Such as %d/%m/%Y; %s for Unix time."
    ),
    "tag_column": _reading(_TEXT, "--tag-column", "N", "Counted from 1, or a header's name."),
    "tag_names": _reading(_TEXT, "--tag-names", "O,B-PER,...", "What integer tags stand for."),
    "since": _reading(_TEXT, "--since", "DATE", "Only documents from this date on."),
    "until": _reading(_TEXT, "--until", "DATE", "Only documents up to this date."),
    "where": _reading(list[str] | None, "--where", "KEY=VALUE", "Only documents with this value."),
    "retokenize": _reading(bool, "--retokenize", None, "Ignore given tokens and sentences."),
    "skip_bad": _reading(bool, "--skip-bad", None, "Report each bad record or file, and go on."),
}
_FLAGS = ("retokenize", "skip_bad")
_SELECTING = ("since", "until", "where")
_OF_LABELLED_FILES = ("format", "tag_column", "tag_names")


@dataclass(frozen=True)
class Reading:
    """The reading options that the user gave."""

    options: dict[str, Any]

    def main(self, paths: Sequence[str]) -> "Source":
        return self._read(paths, ())

    def other(self, paths: Sequence[str] | None) -> "Source | None":
        """A second labelled input, from which nothing is selected."""
        return self._read(paths, _SELECTING) if paths else None

    def text(self, paths: Sequence[str] | None) -> "Source | None":
        return self._read(paths, _SELECTING + _OF_LABELLED_FILES) if paths else None

    def beside(self, paths: Sequence[str] | None) -> "Source | None":
        """An input that may be labelled where the main one is not, and so shows its own format."""
        return self._read(paths, (*_SELECTING, "format")) if paths else None

    def labels(self, paths: Sequence[str] | None) -> "list[Source] | None":
        """Labels for the main input, which may or may not be written as that is."""
        from freshner.formats.labels import read_labels
        from freshner.formats.options import ReadOptions

        options = ReadOptions(**self._without((*_SELECTING, "format")))
        return [read_labels(path, options) for path in paths] if paths else None

    def as_typed(self) -> list[str]:
        """For a command that is to read the same documents."""
        words = []
        for name, value in self.options.items():
            flag = "--from" if name == "format" else f"--{name.replace('_', '-')}"
            values = map("=".join, value.items()) if isinstance(value, dict) else [value]
            words += [flag if own is True else f"{flag} {shlex.quote(own)}" for own in values]
        return words

    def _read(self, paths: Sequence[str], without: Sequence[str]) -> "Source":
        from freshner.formats import read

        return read(*paths, **self._without(without))

    def _without(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name not in names}


def reads(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the reading options. It gets them as its parameter `reading`."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = {name: value for name in _READING if (value := arguments.pop(name))}
        given["where"] = assignments("--where", given.get("where"))
        command(Reading(given), **arguments)

    _, *own = inspect.signature(command).parameters.values()
    shared = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=False if name in _FLAGS else None,
            annotation=annotation,
        )
        for name, annotation in _READING.items()
    ]
    wrapper.__signature__ = inspect.Signature(own + shared)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in own + shared}
    return wrapper


def assignments(flag: str, pairs: Sequence[str] | None) -> dict[str, str]:
    values = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"{flag} takes KEY=VALUE, not {pair!r}.")
        values[key.strip()] = value.strip()
    return values


def require_folder(path: Path, *inputs: Sequence[str] | None) -> None:
    """For a report. Refuses now what would fail, or do harm, only after the work is done."""
    from freshner.model.layout import MANIFEST, belongs_to_model

    if blocker := next((p for p in (path, *path.parents) if p.exists() and not p.is_dir()), None):
        raise InputError("is a file. Give -o a folder.", str(blocker))
    if belongs_to_model(path / MANIFEST):
        raise InputError("is a model. Give -o another folder.", str(path))
    reports = [(path / name).resolve() for name in ("report.json", "report.html")]
    for given in (name for names in inputs for name in names or () if name):
        if any(report.is_relative_to(Path(given).resolve()) for report in reports):
            raise InputError("is an input, and would hold the report. Choose another -o.", given)
    nearest = next(p for p in (path, *path.absolute().parents) if p.exists())
    if not os.access(nearest, os.W_OK):
        raise InputError("cannot be written to. Give -o another folder.", str(nearest))
