"""Files to documents and back. A format is one module here, and one line in `table.py`."""

from freshner.formats.documents import Documents, documents_of, rereadable
from freshner.formats.output import write
from freshner.formats.source import Source, read

__all__ = [
    "Documents",
    "Source",
    "documents_of",
    "read",
    "rereadable",
    "write",
]
