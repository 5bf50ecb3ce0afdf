"""Every example in the manual runs, in a folder that has the files that the examples name.

`conftest.py` lists the few kinds that are left out.
"""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import encoders
import freshner

spacy = pytest.importorskip("spacy")

ROOT = Path(__file__).parents[2]
PAGES = [
    page.relative_to(ROOT).as_posix()
    for page in [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
    if not Path(__file__).with_name(f"test_{page.stem}.py").exists()  # A guide has its own test.
]
LISTS = {"PER": "people.txt", "LOC": "places.txt", "ORG": "bodies.txt"}
MODELS = ("model", "fresher")  # A page finds them ready, unless it makes them itself.


def unlabeled(documents):
    return [replace(document, spans=None) for document in documents]


def write_models_of_other_libraries(folder, documents):
    """Both libraries open a folder that has the name of a model, so nothing is downloaded."""
    names = {span.text: span.label for document in documents for span in document.spans}
    tags = {word: "O" for d in documents for word in re.findall(r"\w+", d.text)}
    for name, label in names.items():
        first, *others = name.split()
        tags |= {first: f"B-{label}"} | dict.fromkeys(others, f"I-{label}")
    encoders.save(folder / "dslim/bert-base-NER", *encoders.word_tagger("wordpiece", tags))
    base = encoders.encoder("wordpiece", tags)
    encoders.save(folder / "google-bert/bert-base-multilingual-cased", *base)
    nlp = spacy.blank("en")
    patterns = [{"label": label, "pattern": name} for name, label in names.items()]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.to_disk(folder / "en_core_web_sm")


@pytest.fixture(scope="module")
def files(tmp_path_factory, news, later_news):
    folder = tmp_path_factory.mktemp("manual")
    train, archive, recent = news(30), news(70, seed=1), news(70, seed=2, years=(2026,))
    labelled = {
        "train.conll": train,
        "dev.conll": news(10, seed=3),
        "test.conll": news(10, seed=4),
        "dated.jsonl": news(16, seed=5, years=(2001, 2002)),
        "corrected.jsonl": later_news(10, seed=6),
        "gold.jsonl": later_news(30, seed=7),
    }
    texts = {"archive/all.jsonl": unlabeled(archive), "news/all.jsonl": unlabeled(recent)}
    for name, documents in (labelled | texts).items():
        freshner.convert(documents, folder / name)
    answers = [
        replace(document, meta={"suggested": kind, "confirmed": "2026-03-02T09:00:00Z"})
        for kind, seed in (("random", 8), ("doubtful", 9))
        for document in news(6, seed=seed)
    ]
    freshner.convert(answers, folder / "labels.jsonl")
    for label, file in LISTS.items():
        names = [span.text for d in archive for span in d.spans if span.label == label]
        (folder / file).write_text("\n".join(names[:30]))
    (folder / "fixes.csv").write_text("name,label\nPorto,LOC\n")
    (folder / "aliases.csv").write_text(f"spelling,entity\n{recent[0].spans[0].text},Another\n")
    model = freshner.train(train, dev=labelled["dev.conll"], jobs=1)
    model.save(folder / "model")
    freshner.refresh(model, labelled=labelled["corrected.jsonl"], jobs=1).save(folder / "fresher")
    freshner.tag(model, labelled["test.conll"], jobs=1).write(folder / "predicted.jsonl")
    write_models_of_other_libraries(folder, [*train, *labelled["dev.conll"], *archive, *recent])
    return folder


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_of_a_page_run(page, files, follow, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("freshner.taggers.transformer.tuning._MOST_EPOCHS", 6)
    text = (ROOT / page).read_text(encoding="utf-8")
    code = "".join(text.split("```")[1::2])
    made = [name for name in MODELS if re.search(rf'-o {name}\s|\.save\("{name}"\)', code)]
    left_out = shutil.ignore_patterns(*made, *(f"{name}.training" for name in made))
    shutil.copytree(files, tmp_path, ignore=left_out, dirs_exist_ok=True)

    follow(page, {"spacy:en_": "spacy:./en_"} if "spacy:en_" in text else None)
