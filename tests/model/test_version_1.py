"""Models that users stored must open in every later release. Never make these again.

Release 0.1.0 trained them all on invented news. Those in `version-1` were refreshed once. Those in
`version-1/richer` had text with compounds, abbreviations, lists and ambiguous contexts, so that
every part of a tagger has a say. The texts to tag end in jumbled words, whose scores are far from
0 and 1, so that a misread weight shows in them.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import freshner
from freshner import Document

STORED = Path(__file__).with_name("version-1")
EXPECTED = json.loads((STORED / "expected.json").read_text())
RICHER = json.loads((STORED / "richer" / "expected.json").read_text())
TEXTS = RICHER.pop("texts")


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


@pytest.fixture(scope="module", params=RICHER)
def richer(request, tmp_path_factory):
    """A model's folder, and what the release found with it."""
    folder = tmp_path_factory.mktemp(request.param) / "model"
    shutil.unpack_archive(STORED / "richer" / f"{request.param}.zip", folder)
    return folder, RICHER[request.param]


def assert_same_meaning(model, expected):
    assert model.manifest.name == expected["name"]
    cut = model.tokenized(Document(" ".join(TEXTS)))
    assert (len(cut.tokens), len(cut.sentences)) == (expected["tokens"], expected["sentences"])
    for text, spans in zip(TEXTS, expected["spans"], strict=True):
        found = [[span.text, span.label, span.score] for span in model(text)]
        assert found == [pytest.approx(span, abs=0.001) for span in spans]


def test_every_part_of_a_tagger_keeps_its_meaning(richer):
    folder, expected = richer
    assert_same_meaning(freshner.load(folder), expected)


def test_saving_it_again_gives_format_2_with_the_same_meaning(richer, tmp_path, contents):
    folder, expected = richer
    old, before = freshner.load(folder), contents(folder)
    freshner.load(shutil.copytree(folder, new := tmp_path / "new")).save(new, force=True)
    assert_same_meaning(freshner.load(new), expected)
    assert freshner.info(new) == replace(old.manifest, format_version=2)
    assert b'"Prof"' in before["tagger.json"]
    assert not any(b"Prof" in file or b"minister" in file for file in contents(new).values())
    moved = {name: before[name] for name in before.keys() - contents(new).keys()}
    assert len(moved) == (0 if old.manifest.tag_only else 8)
    assert moved.items() <= contents(tmp_path / "new.training").items()
