import csv
from collections import Counter
from dataclasses import replace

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
    people = Counter(
        (str(d.date)[:4], span.text) for d in truth for span in d.spans if span.label == "PER"
    )
    _, struck = next(iter(people))
    (tmp_path / "fixes.csv").write_text(f"name,label\n{struck},O\n")
    corrected = truth[100:150]  # Stands in for the reader's work on the sample.
    freshner.convert(corrected, tmp_path / "corrected.csv", to="marked")

    *_, scores = follow("archive.md", {"-n 600": "-n 50"})

    rows = [row for row in table(tmp_path / "years.csv") if row["label"] == "PER"]
    counted = Counter({(row["year"], row["name"]): int(row["mentions"]) for row in rows})
    assert (counted & people).total() > 0.9 * max(counted.total(), people.total())
    assert struck not in {name for _, name in counted}
    mentions = [row for row in table(tmp_path / "mentions.csv") if row["label"] == "PER"]
    assert Counter((row["date"][:4], row["name"]) for row in mentions) == counted

    sample = list(freshner.read(tmp_path / "sample.csv"))
    assert [d.meta["suggested"] for d in sample] == ["random"] * 50
    assert any(d.spans for d in sample)
    _, precision, recall, *_, gold, _ = next(
        line.split() for line in scores.splitlines() if "PER" in line
    )
    assert int(gold) == sum(span.label == "PER" for d in corrected for span in d.spans)
    assert min(float(precision), float(recall)) > 90
