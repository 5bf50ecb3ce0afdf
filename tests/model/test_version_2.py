"""Models that users stored must open in every later release. Never make these again.

Release 0.2.0 trained them on invented news, with every fast method. `crf` was refreshed once,
`taught` is its student, and the tokens of `letters` are letters. Some of the texts to tag are
jumbled or without case, so that a misread weight shows in their scores.
"""

import json
import shutil
from pathlib import Path

import pytest

import freshner
from freshner.model.model import training_of
from freshner.taggers.methods import METHODS

STORED = Path(__file__).with_name("version-2")
EXPECTED = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))
TEXTS = EXPECTED.pop("texts")


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("version-2")
    for kind in EXPECTED:
        shutil.unpack_archive(STORED / f"{kind}.zip", folder / kind)
    return {kind: freshner.load(folder / kind / "model") for kind in EXPECTED}


def test_every_fast_method_is_among_them(models):
    methods = {model.manifest.method for model in models.values()}
    assert methods == METHODS.keys() - {"transformer"}
    assert {model.manifest.format_version for model in models.values()} == {2}


@pytest.mark.parametrize("kind", EXPECTED)
def test_it_finds_the_same_names_with_the_same_scores(models, kind):
    assert models[kind].manifest.name == EXPECTED[kind]["name"]
    for text, spans in zip(TEXTS, EXPECTED[kind]["spans"], strict=True):
        found = [[span.text, span.label, span.score] for span in models[kind](text)]
        assert found == [pytest.approx(span, abs=0.001) for span in spans]


@pytest.mark.parametrize("kind", EXPECTED)
def test_its_training_data_is_whole(models, kind):
    manifest, training = models[kind].manifest, training_of(models[kind])
    assert len(training.labelled().documents) == manifest.labelled.documents
    assert bool(training.labelled().answers) == (kind == "taught")
    assert training.reference().passages.words > 100


@pytest.mark.parametrize("kind", ["crf", "rules"])
def test_it_can_be_checked_and_refreshed(models, kind, news):
    stored, text = models[kind], [freshner.Document(d.text) for d in news(4, seed=5)]
    assert freshner.check(stored, text, jobs=1).verdict == "insufficient"
    fresher = freshner.refresh(stored, text, jobs=1).manifest
    assert fresher.labelled == stored.manifest.labelled
    assert fresher.text.documents == stored.manifest.text.documents + 4
