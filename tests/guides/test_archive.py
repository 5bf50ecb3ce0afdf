import csv
from dataclasses import replace

import openpyxl

import freshner

LISTS = {"PER": "people.txt", "LOC": "places.txt", "ORG": "bodies.txt"}


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_lists_and_an_archive_give_the_people_of_each_year_and_a_score(follow, tmp_path, news):
    truth = news(200, years=(1996, 1997))
    freshner.convert([replace(d, spans=None) for d in truth], tmp_path / "archive" / "all.jsonl")
    for label, file in LISTS.items():
        names = [span.text for d in truth for span in d.spans if span.label == label]
        (tmp_path / file).write_text("\n".join(names[:30]))
    people = {(str(d.date)[:4], s.text) for d in truth for s in d.spans if s.label == "PER"}
    struck, renamed = (tmp_path / "people.txt").read_text().splitlines()[:2]
    (tmp_path / "aliases.csv").write_text(f"spelling,entity\n{renamed},The chair\n")
    (tmp_path / "fixes.csv").write_text(f"name,label\n{struck},O\n")
    corrected = truth[100:150]  # Stands in for the reader's work on the sample.
    freshner.convert(corrected, tmp_path / "corrected.csv", to="marked")

    *_, scores = follow("docs/guides/archive.md", {"-n 600": "-n 50"})

    header, *rows = openpyxl.load_workbook(tmp_path / "report" / "entities.xlsx")["Entities"].values
    rows = [dict(zip(header, row, strict=True)) for row in rows if row[1] == "PER"]
    counted = {(year, row["name"]) for row in rows for year in ("1996", "1997") if row[year]}
    assert len(counted & people) > 0.9 * max(len(counted), len(people))
    assert {struck, renamed, "The chair"} & {name for _, name in counted} == {"The chair"}
    mentions = [row for row in table(tmp_path / "mentions.csv") if row["label"] == "PER"]
    assert len(mentions) == sum(row["mentions"] for row in rows)

    sample = list(freshner.read(tmp_path / "sample.csv"))
    assert [d.meta["suggested"] for d in sample] == ["random"] * 50
    assert any(d.spans for d in sample)
    _, precision, recall, *_, gold, _ = next(
        line.split() for line in scores.splitlines() if "PER" in line
    )
    assert int(gold) == sum(span.label == "PER" for d in corrected for span in d.spans)
    assert min(float(precision), float(recall)) > 90
