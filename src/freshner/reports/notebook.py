"""The HTML that a notebook shows for a model or a result."""

from freshner.model.model import Model
from freshner.reports.check import check_frame
from freshner.reports.model import facts_table
from freshner.reports.study import study_frame
from freshner.reports.trends import trends_frame
from freshner.workflows.check.result import Check
from freshner.workflows.study.result import Study
from freshner.workflows.trends.result import Trends


def html_of(shown: object) -> str:
    match shown:
        case Model():
            return facts_table(shown.manifest)
        case Check():
            return check_frame(shown)
        case Study():
            return study_frame(shown)
        case Trends():
            return trends_frame(shown)
    raise TypeError(f"there is no page for {type(shown).__name__}")
