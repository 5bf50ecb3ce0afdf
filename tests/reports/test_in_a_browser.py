import shutil

import pytest
from playwright.sync_api import sync_playwright

import freshner
from freshner import Document, Span
from freshner.reports.check import write_check
from freshner.reports.study import write_study
from freshner.reports.trends import write_trends

LONG = "<script>alert(1)</script>" + "Donaudampfschifffahrt" * 8

CUT_OFF = """() => [...document.querySelectorAll("html, body *:not(svg *)")]
    .filter(element => element.clientWidth && element.scrollWidth > element.clientWidth + 1)
    .map(element => element.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def pages(tmp_path_factory, reference_model, news, later_news):
    folder = tmp_path_factory.mktemp("pages")
    check = freshner.check(reference_model, news(240, 5, (2005,)) + later_news(160), by="year")
    named = Document(f"{LONG} left.", [Span(0, len(LONG), "WORK")], id=LONG)
    freshner.convert([named], folder / "a.html")
    return {
        "check": write_check(check, folder / "check", model="models/" * 12, text=LONG),
        "study": write_study(freshner.study(news(160), by="year", method="lookup"), folder),
        "trends": write_trends(freshner.trends([*news(40), named], by="year"), folder / "trends"),
        "tagged": folder / "a.html",
    }


@pytest.mark.parametrize("width", [360, 820, 1280])
@pytest.mark.parametrize("name", ["check", "study", "trends", "tagged"])
def test_a_page_opens_offline_with_no_script_and_nothing_cut_off(browser, pages, name, width):
    page, requests = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(pages[name].as_uri())
    assert requests == [pages[name].as_uri()]
    assert page.locator("script").count() == 0
    if name == "study":
        page.locator("summary").click()
    assert page.evaluate(CUT_OFF) == []
