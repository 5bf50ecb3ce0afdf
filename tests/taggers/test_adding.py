"""The example of docs/architecture.md, run as it stands there."""

import re
import sys
from pathlib import Path
from types import ModuleType

import freshner
from freshner.taggers.methods import METHODS

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_a_tagger_is_one_file_and_one_line(monkeypatch, tmp_path, news, marked):
    file, line = re.findall(r"```python\n(.*?)```", PAGE.read_text().split("### A tagger")[1], re.S)
    capitals = ModuleType("capitals")
    monkeypatch.setitem(sys.modules, "capitals", capitals)
    exec(file, vars(capitals))
    for name, method in eval(f"{{{line}}}", {"capitals": capitals}).items():
        monkeypatch.setitem(METHODS, name, method)

    freshner.train(news(40), method="capitals", settings={"shortest": 4}).save(tmp_path / "model")
    model = freshner.refresh(tmp_path / "model", labelled=news(10, seed=3))
    assert [span.text for span in model("She met Ana and Rita.")] == ["Rita"]
    gold = marked(f"She met Ana and [Rita {model.labels[0]}] at Home.")
    assert freshner.evaluate(model, gold).precision == 0.5
    assert freshner.check(model, news(10, seed=2)).verdict == "insufficient"
