"""`MODEL.training`: where it lies, what needs it, and what may replace it."""

import json
import re
import shutil
import zlib
from pathlib import Path

import pytest

import freshner
from freshner import Document, InputError

TEXT = "The road to Bodega is closed."


@pytest.fixture
def training(own_model):
    return own_model.with_name("model.training")


@pytest.fixture
def sent(own_model, training):
    """A model that came without its training folder."""
    training.rename(training.with_name("left-behind"))
    return own_model


@pytest.fixture(scope="module")
def other(news):
    return freshner.train(news(5), method="lookup", jobs=1)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("job", [freshner.check, freshner.refresh, lambda m, _: freshner.names(m)])
def test_a_job_that_needs_it_says_where_it_was_expected(sent, training, news, job):
    with pytest.raises(InputError, match=f"^{re.escape(str(training))}: is missing"):
        job(sent, news(5, seed=7))


def test_other_jobs_do_without_it(sent, model, news):
    gold = news(10, seed=7)
    text = [Document(document.text) for document in gold]
    assert list(freshner.tag(sent, text)) == list(freshner.tag(model, text))
    assert freshner.evaluate(sent, gold).f1 == freshner.evaluate(model, gold).f1
    assert freshner.info(sent) == model.manifest
    assert freshner.diff(sent, model, text).to_dict() == freshner.diff(model, model, text).to_dict()
    assert len(freshner.suggest(sent, text, 3)) == 3
    assert freshner.check(sent, text, reference=text).model == model.manifest.name
    assert freshner.names(sent, "Bodega").entries[0].words[0].spelling


def test_a_copy_made_without_it_still_fits_it(sent, model, tmp_path, contents):
    freshner.load(sent).save(tmp_path / "copy")
    assert contents(tmp_path / "copy") == contents(sent)
    (tmp_path / "left-behind").rename(tmp_path / "copy.training")
    assert freshner.names(tmp_path / "copy") == freshner.names(model)


def test_that_of_another_model_is_refused(sent, training, other, model, tmp_path):
    other.save(tmp_path / "other")
    (tmp_path / "other.training").rename(training)
    assert freshner.load(sent)(TEXT) == model(TEXT)
    with pytest.raises(InputError, match="training data of another model"):
        freshner.names(sent)


def test_a_file_that_it_lists_must_lie_in_it(own_model, training, tmp_path):
    def crc(content):
        return f"crc32:{zlib.crc32(content):08x}"

    (tmp_path / "notes").write_bytes(b"mine")
    listing = json.dumps({"format_version": 2, "checksums": {"../notes": crc(b"mine")}})
    (training / "manifest.json").write_text(listing)
    manifest = json.loads((own_model / "manifest.json").read_text())
    manifest["training_checksum"] = crc(listing.encode())
    (own_model / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="damaged"):
        freshner.load(own_model).save(tmp_path / "copies" / "copy")


@pytest.mark.parametrize("path", ["new/", "new/.", "./new", "~/new"])
def test_it_lies_beside_the_model_however_that_is_spelled(model, tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    model.save(path)
    assert names_in(tmp_path) == ["new", "new.training"]
    assert freshner.info(path) == freshner.load(path).manifest == model.manifest
    monkeypatch.chdir("new")
    assert freshner.names(".") == freshner.names(model)


def test_a_link_to_it_is_kept(sent, training, other):
    training.symlink_to("left-behind")
    other.save(sent, force=True)
    assert training.is_symlink()
    assert freshner.names(sent) == freshner.names(other)


def test_tag_only_removes_that_of_the_model_it_replaces(model, own_model, tmp_path):
    model.tag_only().save(own_model, force=True)
    assert names_in(tmp_path) == ["model"]


def test_tag_only_leaves_that_of_another_model(model, own_model, training, contents):
    shutil.rmtree(own_model)
    before = contents(training)
    model.tag_only().save(own_model, force=True)
    assert contents(training) == before


def test_one_that_was_left_behind_is_replaced_only_by_force(other, own_model, tmp_path):
    own_model.rename(tmp_path / "moved")
    with pytest.raises(InputError, match=r"holds the training data of freshner-crf.*`force=True`"):
        other.save(own_model)
    other.save(own_model, force=True)
    assert freshner.names(own_model) == freshner.names(other)


@pytest.mark.parametrize("occupant", ["notes", "a file", "a model", "notes among the data"])
def test_nothing_else_of_that_name_is_replaced(sent, training, other, tmp_path, contents, occupant):
    if occupant == "a file":
        training.write_text("mine")
    elif occupant == "a model":
        other.tag_only().save(training)
    else:
        training.mkdir() if occupant == "notes" else (tmp_path / "left-behind").rename(training)
        (training / "notes.txt").write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"model\.training: "):
        other.save(sent, force=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("output", ["model.training", "model.training/new", "model/new/deeper"])
def test_no_model_is_saved_into_either_folder(other, own_model, tmp_path, contents, output):
    before = contents(tmp_path)
    with pytest.raises(InputError):
        other.save(tmp_path / output, force=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "output", ["model.training/labelled.jsonl", "model.training/new.jsonl", "model/a/new.jsonl"]
)
def test_no_text_is_written_into_either_folder(own_model, news, tmp_path, output):
    with pytest.raises(InputError, match="part of a model"):
        freshner.convert(news(1), tmp_path / output)


def test_it_is_not_taken_for_a_model(training):
    with pytest.raises(InputError, match="Give the model"):
        freshner.load(training)


@pytest.mark.parametrize("name", [".DS_Store", "Thumbs.db", "desktop.ini", "._manifest.json"])
def test_what_a_file_manager_leaves_does_not_block_force(other, own_model, training, name):
    for folder in (own_model, training):
        (folder / name).write_text("icons")
    other.save(own_model, force=True)
    assert freshner.info(own_model) == other.manifest


@pytest.mark.parametrize("done", [1, 2, 3])
def test_after_a_kill_between_renames_the_errors_lead_back_to_the_old_model(
    model, other, own_model, tmp_path, monkeypatch, done
):
    rename, renamed = Path.rename, []

    def killed(source, target):
        if len(renamed) == done:
            raise SystemExit  # And again when it tries to undo the others.
        renamed.append(rename(source, target))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", killed)
        with pytest.raises(SystemExit):
            other.save(own_model, force=True)
    for _ in range(1 if done < 3 else 2):
        with pytest.raises(InputError) as refusal:
            freshner.names(own_model)
        place, left = re.match(r"(.+?): .* old one as (.+?): ", str(refusal.value)).groups()
        shutil.rmtree(place, ignore_errors=True)
        Path(left).rename(place)
    assert freshner.names(own_model) == freshner.names(model)
