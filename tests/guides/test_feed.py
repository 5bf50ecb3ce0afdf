import json
from dataclasses import replace

import pytest

import freshner

spacy = pytest.importorskip("spacy")

ONTONOTES = {"PER": "PERSON", "LOC": "GPE", "ORG": "ORG"}
NEW_SHAPES = [
    "The minister [{} van der {} PER] flew to [{} LOC] on Monday.",
    "Shares of [{} and Sons ORG] fell again in [{} on Sea LOC] all night.",
]


def renamed(document, month):
    spans = [freshner.Span(s.start, s.end, ONTONOTES[s.label]) for s in document.spans]
    return replace(document, spans=spans, date=f"{month}-15")


def ruler(folder, known):
    nlp = spacy.blank("en")
    patterns = [{"label": s.label, "pattern": s.text} for d in known for s in d.spans]
    nlp.add_pipe("entity_ruler").add_patterns([*patterns, {"label": "DATE", "pattern": "Monday"}])
    nlp.to_disk(folder)
    return f"spacy:{folder.name}"


@pytest.fixture
def tagger(tmp_path, news, later_news):
    """Writes the feed and its gold. The tagger knows nearly every name before 2026, then half."""
    months = {
        "2024-01": news(240, seed=1),
        "2024-02": news(240, seed=2),
        "2025-06": news(10, seed=3) + later_news(40, seed=4),
        "2026-01": later_news(160, seed=5),
    }
    known = []
    for month, own in months.items():
        documents = [renamed(document, month) for document in own]
        feed = [replace(document, spans=None) for document in documents]
        for folder, written in (("feed", feed), ("gold", documents[:60])):
            (tmp_path / folder).mkdir(exist_ok=True)
            freshner.convert(written, tmp_path / folder / f"{month}.jsonl")
        known += documents[::2] if month == "2026-01" else documents[1:]
    return ruler(tmp_path / "pipeline", known)


@pytest.fixture
def teacher(tmp_path, news):
    """Writes the served model, a month whose names are of new shapes, and gold like that month."""
    old = [renamed(document, "2024-01") for document in news(240, seed=1)]
    freshner.train(old[:180], dev=old[180:], jobs=1).save(tmp_path / "model")
    month, gold = (
        [renamed(document, "2026-02") for document in news(count, seed, sentences=NEW_SHAPES)]
        for count, seed in ((120, 6), (40, 7))
    )
    freshner.convert([replace(d, spans=None) for d in month], tmp_path / "feed" / "2026-02.jsonl")
    freshner.convert(gold, tmp_path / "gold.jsonl")
    return ruler(tmp_path / "teacher", old + month)


def test_an_aged_model_is_swapped_and_a_slow_tagger_is_replaced(follow, tagger, teacher, tmp_path):
    old = freshner.info(tmp_path / "model").name
    small = {"spacy:en_core_web_lg": tagger, "hf:dslim/bert-base-NER": teacher}

    _, _, _, gate, _, proof, names = follow("docs/guides/feed.md", small)

    assert freshner.info(tmp_path / "other").name == old
    assert freshner.info(tmp_path / "model").refresh.of == old
    fresh, aged = (
        json.loads((tmp_path / "reports" / month / "report.json").read_text())
        for month in ("2024-02", "2026-01")
    )
    assert (fresh["verdict"], aged["verdict"]) == ("fresh", "aged")
    assert gate.endswith("Exit status 3\n")
    assert aged["baseline_f1"] > 0.98  # Its dates are not held against it.
    assert aged["periods"][0]["estimated_f1"] == pytest.approx(2 / 3, abs=0.02)
    assert len(list(freshner.read(tmp_path / "to-label.jsonl"))) == 500
    assert "B is no worse" in proof
    assert names == "[('Porto', 'GPE')]\n"
    later = freshner.check(tmp_path / "fast", tmp_path / "feed" / "2026-01.jsonl", jobs=1)
    assert later.latest.estimated_f1 is not None
