import csv
import json
import random
import re
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "guides" / "paper.md"
YEARS = range(1798, 1949, 10)


def article(year, number):
    """Each forty years have two of the three names that the forty before them had."""
    draw, era = random.Random(year + number), (year - YEARS[0]) // 40
    lines = [f"# hipe2022:document_id = {year}-{number}", f"# hipe2022:date = {year}-05-04"]
    for place, label in enumerate(("pers", "loc", "org") * 3 + ("time",)):
        name = f"{label.title()}{'abcdef'[era + place // 3 % 3]}"
        lines += ["Von\tO\t_", f"{name}\tB-{label}\t_", f"{draw.randrange(999)}\tO\tEndOfSentence"]
    return "\n".join(lines) + "\n\n"


def test_the_guide_leads_from_hipes_files_to_all_that_its_latex_needs(follow, tmp_path):
    (tmp_path / "hipe2020").mkdir()
    for number, part in enumerate(("train", "dev", "test")):
        text = "TOKEN\tNE-COARSE-LIT\tMISC\n" + "".join(article(year, number) for year in YEARS)
        (tmp_path / "hipe2020" / f"de-{part}.tsv").write_text(text)

    years, shown, seeds, _ = follow(
        "docs/guides/paper.md", {"seed=seed": 'seed=seed, method="lookup"'}
    )

    folder = tmp_path / "ageing"
    report = json.loads((folder / "report.json").read_bytes())
    assert years.strip() == str([(year, 3) for year in YEARS])
    assert report["periods"] == ["1798-1837", "1838-1877", "1878-1917", "1918-1957"]
    assert "labels:loc,org,pers|" in report["signature"]
    assert f"Verdict: {report['verdict']}" in shown
    assert [line.split()[:2] for line in seeds.splitlines()] == [
        [str(seed), "decays"] for seed in range(5)
    ]

    included = re.findall(r"\{(ageing/.*?)\}", GUIDE.read_text(encoding="utf-8"))
    assert [(tmp_path / name).is_file() for name in included] == [True, True]
    with (folder / "cells.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = list(csv.DictReader(file))
    assert len(cells) == 16
    assert all(float(c["f1_low"]) <= float(c["f1"]) <= float(c["f1_high"]) for c in cells)
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "48 distinct documents, with 432 names (loc, org, pers), into 4 periods" in page
    assert (folder / "data.sha256").read_text().count(".tsv") == 3
