"""Files to documents and back. A format is a module in `formats`, and a line in `format_table`."""

from freshner.io.documents import Documents, documents_of, rereadable
from freshner.io.output import write
from freshner.io.source import Source, read

__all__ = [
    "Documents",
    "Source",
    "documents_of",
    "read",
    "rereadable",
    "write",
]
