"""Libraries that only some users install."""

import importlib
import json
import os
import re
from types import ModuleType
from typing import Any

from freshner.errors import InputError


class MissingExtraError(InputError):
    """No fault of the input, so it is never skipped."""


def optional(module: str, extra: str, purpose: str, place: str | None = None) -> ModuleType:
    """Import a module of that extra, or say how to install it. `purpose` begins the message."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs {(error.name or module).partition('.')[0]}. "
            f"Run: pip install {_requirements(extra)}",
            place,
        ) from None


def pip_source(extra: str) -> str:
    """Where pip finds this freshner. It is not on PyPI, so its bare name would not do."""
    url = installed_from()
    return f'"freshner[{extra}] @ {url}"' if url else f'".[{extra}]"'


def installed_from() -> str | None:
    """The clone, wheel or repository that pip installed this package from, if pip recorded it."""
    from importlib import metadata

    installed = metadata.distributions(name="freshner")
    if not (record := next(filter(None, (d.read_text("direct_url.json") for d in installed)), "")):
        return None
    origin = json.loads(record)
    url = re.sub(r"(?<=://)[^/]*:[^/]*@", "", origin["url"])  # Without a password.
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if (vcs := origin.get("vcs_info")) else url


def _requirements(extra: str) -> str:
    """The extra's own libraries, which pip finds wherever freshner came from."""
    from importlib import metadata

    listed = (line.partition(";") for line in metadata.requires("freshner") or ())
    marker = re.compile(rf"""extra == ['"]{extra}['"]""")
    return " ".join(f'"{name.strip()}"' for name, _, when in listed if marker.search(when))


def spacy_pipeline(name: str) -> Any:
    place = f"spacy:{name}"
    spacy = optional("spacy", "spacy", "a spaCy model", place)
    try:
        return spacy.load(os.path.expanduser(name))  # noqa: PTH111 (It may be a package.)
    except Exception as error:  # It runs the package's code, which may raise anything.
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            "spaCy cannot load it. Give the folder that `nlp.to_disk` wrote, or a package from "
            f"`python -m spacy download`. spaCy says: {cause}",
            place,
        ) from error
