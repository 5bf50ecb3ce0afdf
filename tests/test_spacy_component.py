import json
import pickle
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from freshner import InputError

spacy = pytest.importorskip("spacy")
pytest.importorskip("freshner.spacy_component")

TEXT = "The minister Dalimo Verusa flew to Bodega on Monday."
NAMES = [("Dalimo Verusa", "PER"), ("Bodega", "LOC")]


def names(doc):
    return [(span.text, span.label_) for span in doc.ents]


def pipeline(folder, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("freshner", config={"model": str(folder), **config})
    return nlp


def test_a_doc_gets_the_models_names_and_scores(model, model_folder):
    doc = pipeline(model_folder)(TEXT)
    assert names(doc) == NAMES
    assert [span._.freshner_score for span in doc.ents] == [span.score for span in model(TEXT)]


def test_a_stream_keeps_its_order(model_folder):
    docs = pipeline(model_folder).pipe([TEXT, "", TEXT], batch_size=2)
    assert list(map(names, docs)) == [NAMES, [], NAMES]


def test_a_name_is_widened_to_spacys_token(model_folder):
    nlp = pipeline(model_folder)
    doc = spacy.tokens.Doc(nlp.vocab, ["The", "road", "to", "Bodega is", "closed", "."])
    assert names(nlp(doc)) == [("Bodega is", "LOC")]


@pytest.mark.parametrize(("overwrite", "first"), [(False, ("Verusa", "OWN")), (True, NAMES[0])])
def test_earlier_names_stay_unless_overwritten(model_folder, overwrite, first):
    nlp = pipeline(model_folder, overwrite_ents=overwrite)
    ruler = nlp.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": "OWN", "pattern": word} for word in ("Verusa", "Monday")])
    assert names(nlp(TEXT)) == [first, NAMES[1], ("Monday", "OWN")]


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(InputError, match="absent: does not exist"):
        pipeline(tmp_path / "absent")(TEXT)


def test_bytes_and_pickles_carry_the_model(own_model):
    nlp = pipeline(own_model)
    content, pickled = nlp.to_bytes(), pickle.dumps(nlp)
    shutil.rmtree(own_model)
    assert names(pipeline(own_model).from_bytes(content)(TEXT)) == NAMES
    assert names(pickle.loads(pickled)(TEXT)) == NAMES


def test_a_saved_pipeline_holds_no_training_text(model_folder, tmp_path, contents):
    pipeline(model_folder).to_disk(tmp_path)
    assert not any(b"minister" in content for content in contents(tmp_path / "freshner").values())


def test_spacy_alone_loads_a_saved_pipeline_through_the_entry_point(own_model, tmp_path):
    nlp = pipeline(own_model)
    for _ in range(2):  # The second replaces the first.
        nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(own_model)
    # What pip would install, so that the test does not depend on when pip last ran.
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    (installed := tmp_path / "freshner-0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: freshner\nVersion: 0\n")
    target = project["entry-points"]["spacy_factories"]["freshner"]
    (installed / "entry_points.txt").write_text(f"[spacy_factories]\nfreshner = {target}\n")
    script = f"""
import sys, spacy
spacy.blank("en")
print("numba" in sys.modules)
for doc in spacy.load("pipeline").pipe([{TEXT!r}] * 2, n_process=2, batch_size=1):
    print([(span.text, span.label_) for span in doc.ents if span._.freshner_score])
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["False", str(NAMES), str(NAMES)], done.stderr


@pytest.mark.parametrize(
    ("origin", "required"),
    [
        ({"url": "file:///src/freshner", "dir_info": {}}, ["freshner @ file:///src/freshner"]),
        (
            {"url": "https://example.org/f.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            ["freshner @ git+https://example.org/f.git@abc"],
        ),
    ],
)
def test_a_packaged_pipeline_requires_freshner_from_where_it_came(
    model_folder, tmp_path, monkeypatch, origin, required
):
    (installed := tmp_path / "freshner-0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: freshner\nVersion: 0\n")
    (installed / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    pipeline(model_folder).to_disk(tmp_path / "pipeline")
    (tmp_path / "out").mkdir()
    spacy.cli.package(tmp_path / "pipeline", tmp_path / "out", create_sdist=False)
    (meta,) = (tmp_path / "out").glob("*/meta.json")
    assert [r for r in json.loads(meta.read_text())["requirements"] if "freshner" in r] == required
