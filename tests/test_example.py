"""The first things that a user writes."""

import pytest

import freshner


@pytest.mark.usefixtures("full_training")
def test_train_tag_save_load_and_pipe(news, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    freshner.convert(news(60), "train.conll")
    (tmp_path / "news").mkdir()
    for document in news(20, seed=1):
        (tmp_path / "news" / f"{document.id}.txt").write_text(document.text)

    model = freshner.train("train.conll", text="news/")
    spans = model("The minister Ana Lima flew to Porto on Monday.")
    assert [(s.start, s.end, s.label, s.text) for s in spans] == [
        (13, 21, "PER", "Ana Lima"),
        (30, 35, "LOC", "Porto"),
    ]
    model.save("model")

    documents = list(freshner.load("model").pipe(freshner.read("news/")))
    gold = sorted(news(20, seed=1), key=lambda document: f"{document.id}.txt")
    assert freshner.score(gold, documents).f1 > 0.9
