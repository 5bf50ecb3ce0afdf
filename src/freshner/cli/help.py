"""The layout of `--help`: commands by task, and the reading options apart from a command's own."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from freshner.cli.reading import READING

_TYPE = re.compile(r" <[^>]*>$")  # Typer puts an argument's Python type after its name.


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in sorted(self.get_params(ctx), key=lambda each: each.name in READING):
            if record := parameter.get_help_record(ctx):
                title = "Reading the input" if parameter.name in READING else "Options"
                if parameter.param_type_name == "argument":
                    title, record = "Arguments", (_TYPE.sub("", record[0]), record[1])
                sections.setdefault(title, []).append(record)
        for title in sorted(sections):
            with formatter.section(title):
                formatter.write_dl(sections[title])


class Commands(TyperGroup):
    """Also lets `--quiet` stand after a command's name as well as before it."""

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        for command in self.commands.values():
            command.params += [option for option in self.params if option.name == "quiet"]
            for argument in command.params:
                if argument.nargs != 1 and argument.metavar:  # Typer adds brackets and dots too.
                    argument.metavar = argument.metavar.strip("[].")

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        width = max(map(len, self.commands))
        for name, command in self.commands.items():
            assert isinstance(command, Command)
            summary = (command.help or "").partition("\n\n")[0]
            sections.setdefault(str(command.rich_help_panel), []).append(
                (name.ljust(width), summary)
            )
        records = (option.get_help_record(ctx) for option in self.get_params(ctx))
        sections["Options"] = list(filter(None, records))
        for title, rows in sections.items():
            with formatter.section(title):
                formatter.write_dl(rows)
