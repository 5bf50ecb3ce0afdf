"""A report: one HTML file with no script that opens offline, and the same result as JSON."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import escape

from freshner.io.writing.guard import Guard
from freshner.io.writing.transaction import output_path, replacing, require_replaceable
from freshner.results import Result, json_of
from freshner.version import __version__

REPORT_FILES = ("report.json", "report.html")

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("freshner.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(version=__version__, **values)


def framed(page: str, title: str) -> str:
    """For a notebook, which the page's styles must not reach."""
    style = "width: 100%; height: 46rem; border: 0"
    return f'<iframe sandbox title="{title}" style="{style}" srcdoc="{escape(page)}"></iframe>'


def write_report(
    folder: Path,
    result: Result,
    page: str,
    files: Mapping[str, bytes | None],
    *,
    force: bool = False,
) -> Path:
    """Returns the page's path. A file given as None is removed: an earlier run may have left it."""
    folder, guard = output_path(folder), Guard(force)
    require_replaceable((folder / name for name in (*REPORT_FILES, *files)), guard)
    contents = {name: content for name, content in files.items() if content is not None}
    contents["report.json"] = json_of(result)
    contents["report.html"] = page.encode()
    with ExitStack() as stack:  # None takes its place before all are written.
        for name, content in contents.items():
            stack.enter_context(replacing(folder / name, guard)).write(content)
    for name in files.keys() - contents.keys():
        (folder / name).unlink(missing_ok=True)
    return folder / "report.html"
