"""Where a report may be written."""

import os
from collections.abc import Sequence
from pathlib import Path

from freshner.errors import InputError


def require_folder(
    path: Path, *inputs: Sequence[str] | None, files: Sequence[str] = (), force: bool = False
) -> None:
    """For a report and its other `files`. Refuses now what would fail or do harm later."""
    from freshner.io.manifests import MANIFEST, belongs_to_model
    from freshner.io.reading.local import expanded
    from freshner.io.writing.guard import Guard
    from freshner.io.writing.transaction import require_replaceable
    from freshner.reports.page import REPORT_FILES

    if blocker := next((p for p in (path, *path.parents) if p.exists() and not p.is_dir()), None):
        raise InputError("is a file. Give -o a folder.", str(blocker))
    if belongs_to_model(path / MANIFEST):
        raise InputError("is a model. Give -o another folder.", str(path))
    reports = [(path / name).resolve() for name in REPORT_FILES]
    for given in (name for names in inputs for name in names or () if name):
        if any(report.is_relative_to(Path(expanded(given)).resolve()) for report in reports):
            raise InputError("is an input, and would hold the report. Choose another -o.", given)
    nearest = next(p for p in (path, *path.absolute().parents) if p.exists())
    if not os.access(nearest, os.W_OK):
        raise InputError("cannot be written to. Give -o another folder.", str(nearest))
    require_replaceable((path / name for name in (*REPORT_FILES, *files)), Guard(force))
