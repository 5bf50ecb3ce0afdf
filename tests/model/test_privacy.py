"""A model's folder may be sent or committed. All the user's words lie beside it, in private."""

import os
import pickle
import stat
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import freshner
from freshner.model.manifest import LearnedName
from freshner.model.model import tagger_of
from freshner.text.tokenizer import hashed

ABBREVIATION, PARTED, SEPARATOR, WORD = "Qzyxv", "Wqjzk", "jxqvw", "zzqwkj"
NAME, LISTED = "Xqvörzj", "Kjxqzw"
CANARIES = (ABBREVIATION, PARTED, SEPARATOR, WORD, NAME, LISTED)
SENTENCES = [
    f"They met {ABBREVIATION}. [{{}} PER] at the {WORD}.",
    f"The board is at [{{}} {PARTED} ORG]. for now.",
    f"The road joins [{{}} LOC] {SEPARATOR} [{{}} LOC] at the coast.",
    f"The minister [{NAME} PER] flew to [{{}} LOC] and they met the board.",
]


def canaries_in(content):
    return {
        word
        for word in CANARIES
        for form in (word, word.lower(), word.replace("ö", "\\u00f6"))
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        if form.encode(encoding) in content
    }


def bytes_under(folder):
    return b"".join(file.read_bytes() for file in Path(folder).rglob("*") if file.is_file())


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(scope="module")
def secret(news):
    return lambda count, seed: news(count, seed, sentences=SENTENCES)


@pytest.fixture(scope="module")
def discreet(secret):
    return freshner.train(secret(20, 0), dev=secret(10, 1), text=secret(60, 2), jobs=1)


@pytest.fixture(scope="module")
def refreshed(discreet, secret):
    model = freshner.refresh(discreet, secret(30, 3), jobs=1)
    learned = replace(model.manifest.refresh, learned_names=(LearnedName(NAME, "PER", 9, 1),))
    model.manifest = replace(model.manifest, refresh=learned)
    return model


def test_the_canaries_reach_the_parts_of_a_tagger_that_list_words(discreet):
    tagger = tagger_of(discreet)
    assert tagger.tokenizer.abbreviations == hashed([ABBREVIATION])
    assert tagger.tokenizer.parted == hashed([PARTED])
    assert tagger.separators == hashed([",", SEPARATOR])


@pytest.mark.parametrize(
    ("method", "settings"),
    [("crf", {}), ("svm", {}), ("cotrain", {}), ("cotrain", {"window": False}), ("lookup", {})],
    ids=["crf", "svm", "cotrain", "rules", "lookup"],
)
def test_no_word_is_in_any_byte_of_a_model(secret, tmp_path, method, settings):
    options = {"method": method, "settings": settings, "jobs": 1}
    if seeded := method in ("cotrain", "lookup"):
        options["names"] = {"PER": [LISTED]}
    else:
        options["vectors"] = tmp_path / f"{WORD}.vec"
        options["vectors"].write_text(f"{LISTED} 1 0\n{NAME} 0 1\n{WORD} 1 1\n", "utf-8")
    trained = freshner.train(secret(20, 0), dev=secret(10, 1), text=secret(60, 2), **options)
    fresher = freshner.refresh(trained, secret(30, 3), labelled=secret(5, 4), jobs=1)
    for name, model in (("trained", trained), ("fresher", fresher)):
        model.save(tmp_path / name)
        assert canaries_in(bytes_under(tmp_path / name)) == set()
        kept = canaries_in(bytes_under(tmp_path / f"{name}.training"))
        assert kept == set(CANARIES if seeded else CANARIES[:-1])


def test_learned_names_are_known_only_with_the_training_folder(refreshed, tmp_path):
    refreshed.save(folder := tmp_path / "model")
    assert canaries_in(bytes_under(folder)) == set()
    assert freshner.load(folder).manifest == freshner.info(folder) == refreshed.manifest
    sent = folder.rename(tmp_path / "sent")
    assert freshner.info(sent).refresh == replace(refreshed.manifest.refresh, learned_names=())


def test_no_word_is_in_a_spacy_pipeline(refreshed, tmp_path):
    spacy = pytest.importorskip("spacy")
    pytest.importorskip("freshner.spacy_component")
    refreshed.save(tmp_path / "model")
    nlp = spacy.blank("en")
    nlp.add_pipe("freshner", config={"model": str(tmp_path / "model")})
    nlp.to_disk(tmp_path / "pipeline")
    for content in (bytes_under(tmp_path / "pipeline"), nlp.to_bytes(), pickle.dumps(nlp)):
        assert canaries_in(content) == set()


@pytest.mark.parametrize("umask", [0o000, 0o022, 0o077])
def test_training_data_is_private_before_its_first_byte(model, tmp_path, monkeypatch, umask):
    write, modes = Path.write_bytes, set()

    def watched(file, content):
        if "training" in file.parent.name:
            modes.add((mode(file.parent), mode(file)))
        return write(file, content)

    monkeypatch.setattr(Path, "write_bytes", watched)
    usual = os.umask(umask)
    try:
        model.save(tmp_path / "model")
    finally:
        os.umask(usual)
    training = tmp_path / "model.training"
    assert modes == {(mode(training), mode(f)) for f in training.iterdir()} == {(0o700, 0o600)}
    assert mode(tmp_path / "model") == 0o777 & ~umask


def test_a_replaced_model_keeps_its_permissions(model, own_model):
    (own_model / "tagger.json").chmod(0o400)
    own_model.chmod(0o710)
    model.save(own_model, force=True)
    assert (mode(own_model), mode(own_model / "tagger.json")) == (0o710, 0o400)


def test_git_takes_the_model_and_leaves_its_training_data(own_model, tmp_path):
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=tmp_path)
    assert sorted(listed.decode().split()) == sorted(f"model/{f.name}" for f in own_model.iterdir())
