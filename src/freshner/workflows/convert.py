"""Copy documents from one format to another."""

import os

from freshner.formats import Documents, documents_of, write
from freshner.workflows.outputs import protect, warn_if_inside


def convert(
    documents: Documents, output: str | os.PathLike[str] | None, *, to: str | None = None
) -> int:
    """Write the documents to a file, or to standard output for None. Returns their number.

    The suffix gives the compression and, unless `to` does, the format.
    """
    protect(documents, [output])
    warn_if_inside(documents, output)
    return write(documents_of(documents), output, to)
