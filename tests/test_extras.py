import json
from importlib import metadata
from types import SimpleNamespace

import pytest

from freshner.extras import pip_source

COMMIT = {"vcs": "git", "commit_id": "1a2b"}


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ({"url": "file:///src/freshner"}, '"freshner[dask] @ file:///src/freshner"'),
        (
            {"url": "https://me:secret@example.org/f.git", "vcs_info": COMMIT},
            '"freshner[dask] @ git+https://example.org/f.git@1a2b"',
        ),
        (None, '".[dask]"'),
    ],
)
def test_freshner_is_installed_from_where_it_came_and_never_by_name(monkeypatch, origin, expected):
    installed = SimpleNamespace(read_text=lambda _: origin and json.dumps(origin))
    monkeypatch.setattr(metadata, "distributions", lambda name: [installed])
    assert pip_source("dask") == expected
