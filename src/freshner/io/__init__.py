"""Files to documents and back. A format is a module in `formats`, and a line in `format_table`."""

from freshner.io.documents import Documents, documents_of, relabelled, rereadable
from freshner.io.label_map import LabelMap
from freshner.io.output import write
from freshner.io.source import Source, read

__all__ = [
    "Documents",
    "LabelMap",
    "Source",
    "documents_of",
    "read",
    "relabelled",
    "rereadable",
    "write",
]
