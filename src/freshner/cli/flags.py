"""The library's messages, respelled for the terminal.

    `gold=`                          --gold
    `force=True`                     --force
    `method='lookup'`                --method lookup
    `labels=['LOC', 'PER']`          --labels LOC,PER
    `freshner.suggest(random=True)`  `freshner suggest --random`

Anything else in backticks is left alone.
"""

import ast
import dataclasses
import re
from typing import Any, TypeVar, cast

from freshner.notes import Note

Value = TypeVar("Value")

_REGULAR = """
    aliases allow_taught by cluster date_field date_format dev encoding fixes force gold id_field
    jobs labelled labels map mentions method metric model names on output port random reference
    retokenize sample_words seed since skip_bad splits swap tag_column tag_names tag_only
    teacher teacher_words text text_field to tolerance top until vectors where
"""
FLAGS = {keyword: "--" + keyword.replace("_", "-") for keyword in _REGULAR.split()} | {
    "format": "--from",
    "n": "-n",
    "settings": "--set",
}

_COMMANDS = {"evaluate": "eval"}  # The others have the names of their functions.
_ADVICE = {  # That differs in more than spelling.
    "`require('drifted')`": "--fail-on drifted",
    "`names={label: names}`": "--names LABEL=FILE",
    "Give `force=True` to replace it.": "Give --force to replace it, or in Python force=True.",
}

KEYWORD = re.compile(r"`(?P<keyword>\w+)=(?P<value>[^`]*)`")
CALL = re.compile(
    r"`(?P<package>freshner\.)?(?P<function>\w+)\((?:(?P<keyword>\w+)=(?P<value>[^`]*))?\)`"
)


def respelled(message: str) -> str:
    for python, terminal in _ADVICE.items():
        message = message.replace(python, terminal)
    return KEYWORD.sub(lambda found: _option(found) or found[0], CALL.sub(_command, message))


def with_respelled_notes(value: Value) -> Value:
    """A copy of a result, for a command to print or write. The values of notes are untouched."""
    copy: Any = value
    if isinstance(value, Note):
        copy = Note(value.code, respelled(value.template), **value.values)
    elif type(value) is tuple:
        copy = tuple(map(with_respelled_notes, copy))
    elif dataclasses.is_dataclass(value) and hasattr(value, "notes"):
        fields = {name: with_respelled_notes(field) for name, field in vars(value).items()}
        copy = dataclasses.replace(cast(Any, value), **fields)
    return cast(Value, copy)


def _command(call: re.Match[str]) -> str:
    option = _option(call)
    if not option and (call["keyword"] or not call["package"]):
        return call[0]
    name = _COMMANDS.get(call["function"], call["function"])
    return "`" + " ".join(filter(None, [call["package"] and "freshner", name, option])) + "`"


def _option(found: re.Match[str]) -> str | None:
    if found["keyword"] not in FLAGS:
        return None
    return f"{FLAGS[found['keyword']]} {_argument(found['value'])}".rstrip()


def _argument(source: str) -> str:
    """A Python value as it is typed after its flag."""
    try:
        value = ast.literal_eval(source)
    except (SyntaxError, ValueError, TypeError):  # Nothing, or a placeholder such as NAME.
        return source
    if isinstance(value, dict):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, list):
        return ",".join(map(str, value))
    return "" if value is True or value is ... else str(value)
