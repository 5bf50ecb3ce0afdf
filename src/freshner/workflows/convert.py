"""Copy documents from one format to another."""

import os
from collections.abc import Mapping

from freshner.arguments import checked
from freshner.io import Documents, LabelMap, documents_of, relabelled, write
from freshner.io.protection import protect, require_outside


@checked
def convert(
    documents: Documents,
    output: str | os.PathLike[str] | None,
    *,
    to: str | None = None,
    map: Mapping[str, str] | None = None,
    force: bool = False,
) -> int:
    """Write the documents to a file, or to standard output for None. Returns their number.

    The suffix gives the compression and, unless `to` does, the format. Only `force` replaces a
    file that freshner did not write, or that has changed since.
    """
    protect(documents, [output])
    require_outside(documents, output)
    return write(documents_of(relabelled(documents, LabelMap.of(map))), output, to, force=force)
