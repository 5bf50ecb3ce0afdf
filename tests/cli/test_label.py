from pathlib import Path

import pytest

pytest.importorskip("fastapi", reason="needs the web extra")


@pytest.mark.parametrize(
    ("options", "way_out"),
    [
        ("-o labels.jsonl", "Give --model, --teacher or --labels PER,LOC"),
        ("-o labels.csv --labels PER", "such as labels.jsonl"),
        ("-o model --labels PER", "is a folder"),
        ("-o labels.jsonl --labels PER,per", "only in case"),
        ("-o gold.jsonl gold.jsonl --labels PER", "is an input too"),
        ("-o labels.jsonl --model nowhere", "nowhere"),
    ],
)
def test_what_cannot_work_is_refused_before_the_page_opens(run, options, way_out):
    outcome = run(f"label note.txt {options} --no-browser")
    assert (outcome.status, outcome.out, way_out in outcome.err) == (2, "", True), outcome.err
    assert not Path("labels.jsonl").exists()
