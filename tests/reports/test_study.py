import csv
import json
import re
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import freshner
from freshner.drift.decay import verdict_on
from freshner.reports import phrases
from freshner.reports.study import write_study
from freshner.reports.study.charts import baseline, f1_by_gap, seeds
from freshner.reports.study.latex import matrix_table
from freshner.reports.study.method import method_section

ODD = ("=1+1", "<script>x()</script>", "$a_$ \x1b[31m", "東京")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text.append(data)

    def values(self, *keys):
        return [value for key, value in self.attributes if key in keys]


@pytest.fixture(scope="module")
def study(news):
    """Its periods have names that a page, a figure or a spreadsheet might obey."""

    def named(documents):
        return [replace(d, meta={"era": ODD[d.date.first.year - 2001]}) for d in documents]

    labelled, text = named(news(60)), named(news(400, seed=1))
    return freshner.study(labelled, by="field:era", text=text, method="lookup", jobs=1)


@pytest.fixture(scope="module")
def folder(study, tmp_path_factory):
    return write_study(replace(study, method="crf"), tmp_path_factory.mktemp("report")).parent


def test_the_page_is_one_file_whose_links_all_lead_somewhere(folder):
    page = Page(folder / "report.html")
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    for link in set(page.values("href", "xlink:href", "src")) - {"data:,"}:
        assert link[1:] in ids if link.startswith("#") else (folder / link).is_file()


def test_users_text_stays_text_in_the_page(folder):
    page = Page(folder / "report.html")
    assert "script" not in page.tags
    assert {ODD[0], ODD[1], ODD[3]} <= set(page.text)


def test_the_papers_figures_are_saved_as_well_formed_files(folder):
    roots = {file.stem: ElementTree.parse(file).getroot() for file in folder.glob("figures/*.svg")}
    papers = {"seeds", "lookup", "f1_by_gap", "cbdf_by_gap", "f1_by_cbdf", "type_overlap_by_gap"}
    assert papers | {"matrix", "freshness"} <= roots.keys()
    assert Page(folder / "report.html").tags.count("svg") == len(roots)


def test_each_figure_is_also_a_vector_pdf_of_column_width_with_its_fonts_and_no_date(folder):
    for svg in folder.glob("figures/*.svg"):
        pdf = svg.with_suffix(".pdf").read_bytes()
        width = float(re.search(rb"/MediaBox \[ 0 0 (\S+)", pdf)[1])
        assert width / 72 * 2.54 == pytest.approx(7.7, abs=0.01)
        assert b"/FontFile2" in pdf
        assert not re.search(rb"/Type3|/Subtype /Image|/CreationDate", pdf)


def test_no_series_is_told_from_another_by_colour_alone(study):
    for figure in (f1_by_gap(study), baseline(replace(study, method="crf"))):
        markers = [line.get_marker() for line in figure.axes[0].lines]
        assert len(set(markers)) == len(markers) > 1
    lower, upper, _ = seeds(study).axes[0].containers
    assert lower[0].get_hatch() != upper[0].get_hatch()


def test_the_page_and_the_latex_table_give_each_cell_with_its_interval(study):
    cells = [replace(cell, f1=0.5, f1_interval=(0.4, 0.625)) for cell in study.cells]
    cells[1] = replace(cells[1], f1=0.25)
    changed = replace(study, cells=tuple(cells))
    assert r"{=1+1} & \textbf{50.0} & 25.0 & 50.0 & 50.0 \\" in matrix_table(changed)
    assert matrix_table(changed).count("40.0--62.5") == 16
    assert changed._repr_html_().count("(40.0 to 62.5)") == 16


def test_users_text_stays_text_in_latex(study):
    assert r"{\$a\_\$ [31m} & {東京}" in matrix_table(study)


def test_the_method_section_states_the_run_and_only_the_settings_that_were_changed(study):
    assert "60 distinct documents" in method_section(study)
    assert f"{study.text_tokens:,} unlabeled tokens" in method_section(study)
    assert "lookup method, with its default settings" in method_section(study)
    assert "with mentions=9." in method_section(replace(study, settings={"mentions": 9}))


def test_a_small_slope_keeps_two_figures_beside_a_wide_interval(study):
    decay = replace(study.decay, per_year=-0.00071, interval=(-0.00113, -0.00029))
    assert phrases.slope(replace(study, decay=decay), decay) == "-0.071 (-0.113 to -0.029)"


def test_the_table_has_the_cells_of_the_json_and_no_formula(folder):
    with (folder / "cells.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    cells = json.loads((folder / "report.json").read_bytes())["cells"]
    assert [float(row["cbdf"]) for row in rows] == [cell["cbdf"] for cell in cells]
    assert [row["test"] for row in rows[:2]] == ["'=1+1", ODD[1]]


def test_a_new_report_removes_only_what_an_earlier_one_left(study, folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    files = [tmp_path / name for name in ("mixed_cells.csv", "figures/freshness.pdf", "notes.txt")]
    files[-1].write_text("mine")
    assert all(file.exists() for file in files)
    write_study(replace(study, mixed_cells=(), freshness=None), tmp_path)
    assert [file.exists() for file in files] == [False, False, True]


@pytest.mark.parametrize(
    ("per_year", "interval", "span", "words"),
    [
        (-0.005, (-0.007, -0.003), 8, "0.50 F1 points for each year"),
        (-0.005, (-0.007, -0.003), 8, "4.0 points over 8 years"),
        (-0.1, (-0.15, -0.05), 0.25, "2.5 F1 points with 3 months"),
        (0, (-0.001, 0.001), 8, "less than 3 F1 points over 8 years"),
        (0, (-0.01, 0.02), 8, "from -8.0 to +16.0 points"),
        (-0.005, None, 8, "at least 4"),
    ],
)
def test_the_finding_is_one_sentence_in_f1_points(study, per_year, interval, span, words):
    decay = replace(study.decay, per_year=per_year, interval=interval)
    changed = replace(study, decay=decay, years=span, verdict=verdict_on(decay, span))
    assert words in phrases.finding(changed)
