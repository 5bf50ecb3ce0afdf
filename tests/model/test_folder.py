import json
import os
import shutil
from pathlib import Path

import pytest

import freshner
from freshner import InputError

TAGGER_FILES = ["manifest.json", "tagger.json", "tagger.safetensors"]


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), **changes}))


def test_a_model_is_only_json_and_safetensors(model_folder):
    assert sorted(file.name for file in model_folder.iterdir()) == TAGGER_FILES


def test_a_loaded_model_saves_the_same_bytes(model_folder, tmp_path, contents):
    freshner.load(model_folder).save(tmp_path / "new" / "model")
    assert contents(tmp_path / "new") == contents(model_folder.parent)


def test_tagging_needs_none_of_the_training_data(own_model, model):
    shutil.rmtree(f"{own_model}.training")
    text = "The road to Bodega is closed."
    assert freshner.load(own_model)(text) == model(text) != []


@pytest.mark.parametrize("opener", [freshner.load, freshner.info])
@pytest.mark.parametrize("name", TAGGER_FILES)
@pytest.mark.parametrize("harm", ["missing", "empty", "cut", "changed"])
def test_a_damaged_file_is_refused_by_name(own_model, opener, name, harm):
    file = own_model / name
    content, middle = file.read_bytes(), file.stat().st_size // 2
    changed = content[:middle] + bytes([content[middle] ^ 0x80]) + content[middle + 1 :]
    file.unlink()
    if harm != "missing":
        file.write_bytes({"empty": b"", "cut": content[:middle], "changed": changed}[harm])
    with pytest.raises(InputError, match=name) as refusal:
        opener(own_model)
    assert str(refusal.value).startswith(str(own_model))


def test_damaged_training_data_is_not_saved_under_a_new_checksum(own_model, tmp_path):
    (tmp_path / "model.training" / "labelled.jsonl").write_text("")
    with pytest.raises(InputError, match=r"labelled\.jsonl does not match"):
        freshner.load(own_model).save(tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize("opener", [freshner.load, freshner.info])
def test_a_newer_format_is_named_whatever_else_it_has_changed(tmp_path, opener):
    (tmp_path / "manifest.json").write_text('{"format_version": 99, "checksums": []}')
    with pytest.raises(InputError, match=r"format version 99.*Upgrade"):
        opener(tmp_path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"method": "oracle"}, "'oracle'.*Upgrade"),
        ({"method": "lookup"}, "damaged"),
        ({"labels": ["A", "B", "C"]}, "damaged.*labels"),
        ({"format_version": 0}, "damaged"),
        ({"checksums": {}}, "damaged"),
        ({"seed": "none"}, "damaged"),
    ],
)
def test_an_edited_manifest_is_refused(own_model, changes, cause):
    edit_manifest(own_model, **changes)
    with pytest.raises(InputError, match=cause):
        freshner.load(own_model)


def test_keys_that_a_later_release_adds_are_passed_over(own_model, model):
    edit_manifest(own_model, licence="MIT")
    assert freshner.info(own_model) == model.manifest


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({"thesis.txt": "mine"}, "."),
        ({"thesis.txt": "mine"}, "thesis.txt"),
        ({"thesis.txt": "mine"}, "thesis.txt/model"),
        ({"manifest.json": '{"name": "my web app"}'}, "."),
        ({"manifest.json": '{"format_version": 99, "checksums": {}}'}, "."),
    ],
)
def test_force_never_replaces_what_is_not_our_model(model, tmp_path, contents, files, target):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    before = contents(tmp_path)
    with pytest.raises(InputError):
        model.save(tmp_path / target, force=True)
    assert contents(tmp_path) == before


def test_force_spares_a_model_with_the_users_notes_in_it(model, own_model):
    (own_model / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        model.save(own_model, force=True)


def test_a_read_only_place_is_refused_before_any_writing(model, tmp_path, monkeypatch):
    monkeypatch.setattr(
        os, "access", lambda path, mode: path != tmp_path
    )  # Root may write anywhere.
    with pytest.raises(InputError, match="read-only"):
        model.save(tmp_path / "models" / "new")


def test_saving_through_a_link_keeps_the_link(model, own_model, tmp_path):
    shutil.rmtree(own_model)
    shutil.rmtree(f"{own_model}.training")
    own_model.mkdir()
    (tmp_path / "latest").symlink_to(own_model)
    model.save(tmp_path / "latest")
    assert (tmp_path / "latest").is_symlink()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["latest", "model", "model.training"]
    assert freshner.names(tmp_path / "latest").totals == freshner.names(model).totals


@pytest.mark.parametrize(
    ("step", "failing"),
    [("write_bytes", 2), ("write_bytes", 7), *(("rename", number) for number in (1, 2, 3, 4))],
)
def test_an_interrupted_save_leaves_the_old_model(
    news, own_model, tmp_path, contents, monkeypatch, step, failing
):
    other, before = freshner.train(news(5), method="lookup", jobs=1), contents(tmp_path)
    real, calls = getattr(Path, step), []

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) == failing:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(Path, step, interrupted)
    with pytest.raises(KeyboardInterrupt):
        other.save(own_model, force=True)
    assert contents(tmp_path) == before


def test_a_model_whose_folder_was_replaced_says_so(own_model, tmp_path):
    old = freshner.load(own_model)
    old.tag_only().save(own_model, force=True)
    with pytest.raises(InputError, match="replaced or removed after this model was loaded"):
        old.save(tmp_path / "backup")
