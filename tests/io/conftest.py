import json

import pytest


@pytest.fixture
def save(tmp_path):
    """Saves text, bytes or a list of records under a name, and gives the path."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def names():
    """Gives each document's names as `text/label`, or None if the document is unlabeled."""

    def names(documents):
        return [
            None if document.spans is None else [f"{s.text}/{s.label}" for s in document.spans]
            for document in documents
        ]

    return names
