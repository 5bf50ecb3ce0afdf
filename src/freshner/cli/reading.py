"""The reading options, and which of a command's inputs each applies to."""

import functools
import inspect
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from freshner.cli.flags import FLAGS
from freshner.cli.options import assignments

if TYPE_CHECKING:
    from freshner.io import Source


def _reading(kind: Any, flag: str, metavar: str | None, meaning: str) -> Any:
    return Annotated[kind, typer.Option(flag, metavar=metavar, help=meaning)]


_TEXT = str | None
READING = {
    "format": _reading(_TEXT, "--from", "FORMAT", "The format, if the file does not show it."),
    "encoding": _reading(_TEXT, "--encoding", "NAME", "Of every file. By default, UTF-8."),
    "text_field": _reading(_TEXT, "--text-field", "KEY", "The field that holds the text."),
    "id_field": _reading(_TEXT, "--id-field", "KEY", "The field that holds the id."),
    "date_field": _reading(_TEXT, "--date-field", "KEY", "The field that holds the date."),
    "date_format": _reading(
        _TEXT, "--date-format", "FORMAT", "Such as %d/%m/%Y; %s for Unix time."
    ),
    "tag_column": _reading(_TEXT, "--tag-column", "N", "Counted from 1, or a header's name."),
    "tag_names": _reading(_TEXT, "--tag-names", "O,B-PER,...", "What integer tags stand for."),
    "since": _reading(_TEXT, "--since", "DATE", "Only documents from this date on."),
    "until": _reading(_TEXT, "--until", "DATE", "Only documents up to this date."),
    "where": _reading(list[str] | None, "--where", "KEY=VALUE", "Only documents with this value."),
    "map": _reading(
        list[str] | None, "--map", "FROM=TO", "Renames a label. O drops it. May be repeated."
    ),
    "retokenize": _reading(bool, "--retokenize", None, "Ignore given tokens and sentences."),
    "skip_bad": _reading(bool, "--skip-bad", None, "Leave out bad records and files, and go on."),
}
_FLAGS = ("retokenize", "skip_bad")
_SELECTING = ("since", "until", "where")
_OF_LABELLED_FILES = ("format", "tag_column", "tag_names")


@dataclass(frozen=True)
class Reading:
    """The reading options that the user gave."""

    options: dict[str, Any]
    map: dict[str, str]  # Each command's function takes it, since it renames a model's labels too.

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
        from freshner.io.label_files import read_labels
        from freshner.io.options import ReadOptions

        options = ReadOptions(**self._without((*_SELECTING, "format")))
        return [read_labels(path, options) for path in paths] if paths else None

    def as_typed(self) -> list[str]:
        """For a command that is to read the same documents."""
        words = []
        for name, value in (self.options | {"map": self.map}).items():
            flag = FLAGS[name]
            values = map("=".join, value.items()) if isinstance(value, dict) else [value]
            words += [flag if item is True else f"{flag} {shlex.quote(item)}" for item in values]
        return words

    def _read(self, paths: Sequence[str], without: Sequence[str]) -> "Source":
        from freshner.io import read

        return read(*paths, **self._without(without))

    def _without(self, names: Sequence[str]) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name not in names}


def reads(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the reading options. It gets them as its parameter `reading`."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = {name: value for name in READING if (value := arguments.pop(name))}
        given["where"] = assignments("--where", given.get("where"))
        renames = assignments("--map", given.pop("map", None))
        command(Reading(given, renames), **arguments)

    _, *declared = inspect.signature(command).parameters.values()
    shared = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=False if name in _FLAGS else None,
            annotation=annotation,
        )
        for name, annotation in READING.items()
    ]
    wrapper.__signature__ = inspect.Signature(declared + shared)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {
        parameter.name: parameter.annotation for parameter in declared + shared
    }
    return wrapper
