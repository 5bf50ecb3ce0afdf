"""Models that users stored must open in every later release. Never make these again.

Each was trained on the tests' invented news and refreshed once. The text ends in jumbled words,
whose scores are far from 0 and 1, so that a misread weight shows in them.
"""

import json
import shutil
from pathlib import Path

import pytest

import freshner
from freshner import Document

STORED = Path(__file__).with_name("version-1")
EXPECTED = json.loads((STORED / "expected.json").read_text())


@pytest.fixture(scope="module", params=["crf", "svm", "cotrain", "rules", "lookup"])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def stored(kind, tmp_path_factory):
    folder = tmp_path_factory.mktemp(kind)
    shutil.unpack_archive(STORED / f"{kind}.zip", folder)
    return freshner.load(folder)


def test_it_finds_the_same_names_with_the_same_scores(stored, kind):
    found = [[span.text, span.label, span.score] for span in stored(EXPECTED["text"])]
    assert found == [pytest.approx(own, abs=0.002) for own in EXPECTED[kind]]


def test_its_manifest_is_whole(stored):
    manifest = stored.manifest.to_dict()
    assert (manifest["format_version"], manifest["refreshes"]) == (1, 1)
    assert manifest["dates"] == {"first": "2001-03-01", "last": "2005"}


def test_it_can_be_checked_and_refreshed(stored, news):
    text = [Document(document.text) for document in news(4, seed=5)]
    assert freshner.check(stored, text, jobs=1).verdict == "insufficient"
    assert freshner.refresh(stored, text, jobs=1).manifest.labelled == stored.manifest.labelled
