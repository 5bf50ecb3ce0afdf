import json
import re
import resource
import signal
import sys
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import freshner
from freshner import Document, Span
from freshner.model.model import training_of

expect.set_options(timeout=120_000)

CUT_OFF = "() => document.documentElement.scrollWidth > innerWidth"
MARKUP = 'See <img src=x onerror="alert(1)"> and <b>this</b> now.'
SCRIPTS = {
    "emoji": "The 👩‍👩‍👧 family 🇵🇹 met Zoé Lima today.",
    "arabic": "زار محمد صلاح مدينة القاهرة أمس",
    "chinese": "他昨天在北京大学见到了朋友。",
    "markup": MARKUP,
}
PLACES = [
    f"{size} {place}"
    for size in ("old", "new", "big", "far", "top")
    for place in ("mine", "farm", "port", "dam", "mill", "bay")
]


class Tab:
    def __init__(self, context, server):
        self.server, self.page = server, context.new_page()
        self.page.goto(server.url)
        self.sentence = self.page.locator("#sentences .sentence")
        expect(self.sentence).to_be_focused()
        self.name = self.page.evaluate("sessionStorage.tab")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def text(self):
        expect(self.sentence).to_be_visible()
        return self.sentence.text_content()

    def close(self):
        if self.server.process.poll() is None:
            self.server("api/leave", {"tab": self.name})
        self.page.close()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def saved(self):
        expect(self["#saved"]).to_have_text("All saved")
        return self.server.records

    def middle(self, word):
        box = self[".word:visible"].get_by_text(word, exact=True).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, first, last):
        self.page.mouse.move(*self.middle(first))
        self.page.mouse.down()
        self.page.mouse.move(*self.middle(last))
        self.page.mouse.up()


def names_in(record):
    return [(record["text"][s["start"] : s["end"]], s["label"]) for s in record["spans"]]


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(has_touch=True, viewport={"width": 820, "height": 640})


@pytest.fixture
def tab(context):
    """Opens tabs. None may have an error, break the content policy or ask another host."""
    tabs, faults = [], []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def on_request(request):
        if urlsplit(request.url.removeprefix("blob:")).hostname != "127.0.0.1":
            faults.append(request.url)

    listeners = {
        "console": on_console,
        "request": on_request,
        "weberror": lambda event: faults.append(event.error),
        "dialog": lambda dialog: faults.append(dialog.message),
    }
    for event, listener in listeners.items():
        context.on(event, listener)

    def tab(server):
        tabs.append(Tab(context, server))
        return tabs[-1]

    yield tab
    for each in tabs:
        each.close()
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    assert faults == []


@pytest.fixture(scope="module")
def shared(serving, news, tmp_path_factory):
    """Its model is a lookup, which learns at once. It knows every name but one."""
    gold = news(40, seed=3)
    names = [Document(s.text, [Span(0, len(s.text), s.label)]) for d in gold for s in d.spans]
    folder = tmp_path_factory.mktemp("lookup") / "model"
    freshner.train([*names, *news(9)], method="lookup", jobs=1).save(folder)
    kivu = [Document(f"The road to the {place} at Kivu is closed.") for place in PLACES]
    return serving([*gold, *kivu], "--model", folder)


@pytest.fixture
def server(shared):
    """With no answers."""
    shared.file.unlink(missing_ok=True)
    while json.loads(shared("api/status").text)["learning"]:
        time.sleep(0.05)
    return shared


def test_it_opens_on_the_doubtful_name_and_learns_it(tab, server):
    page = tab(server)
    first = page.text
    page.page.mouse.click(*page.middle("Kivu"))
    page.press("1", "Enter")
    (record,) = page.saved()
    assert (record["text"], names_in(record)) == (first, [("Kivu", "LOC")])
    assert (record["suggested"], record["labelled_for"]) == ("doubtful", ["LOC", "ORG", "PER"])
    expect(page["#learning"]).to_have_text("Up to date")
    assert json.loads(server("api/names", {"tab": page.name}).text) == []


def test_keys_and_clicks_edit_and_undo(tab, server):
    page = tab(server)
    first, marks = page.text, page.sentence.locator("mark")
    page.press("ArrowRight", "Shift+ArrowRight", "2")
    expect(marks).to_have_text(["The road"])
    page.press("Escape")
    marks.click()
    page[".menu:visible"].get_by_role("button", name="PER").click()
    expect(marks).to_have_attribute("data-label", "PER")
    expect(page["#spoken"]).to_have_text("The road, PER")
    page.press("x")
    expect(marks).to_have_count(0)
    page.press("z", "Enter")
    assert list(map(names_in, page.saved())) == [[("The road", "PER")]]
    second = page.text
    page.press("s", "z", "z")
    assert (page.saved(), page.text, marks.count()) == ([], first, 1)
    page.press("Enter")
    assert page.text == second != first
    page.saved()


def test_a_name_is_decided_once_and_the_rest_stays_unknown(tab, server):
    page = tab(server)
    page.press("n")
    expect(page[".subject"]).to_have_text("Kivu")
    shown = page[".contexts span"].all_text_contents()
    page.press("1", "Shift+Digit2", "Enter")
    records = page.saved()
    assert [record["text"] for record in records] == [shown[0], *shown[2:]]
    for record in records:
        start, end = record["text"].index("Kivu"), len(record["text"])
        assert names_in(record) == [("Kivu", "LOC")]
        assert record["ignore"] == [[0, start], [start + 4, end]]
    page.press("z", "x", "Enter")
    assert [(r["spans"], r["ignore"]) for r in page.saved()] == [([], r["ignore"]) for r in records]
    page.press("z")
    assert page.saved() == []


def test_an_earlier_answer_is_found_and_corrected(tab, server):
    page = tab(server)
    first = page.text
    page.press("Enter", "Enter", "h")
    expect(page[".answers li"]).to_have_count(2)
    page.page.keyboard.type(first.upper())
    expect(page[".answers li"]).to_have_text([first])
    page.press("Enter", "Enter")
    page.drag("Kivu", "Kivu")
    page.press("2", "Enter")
    assert {r["text"]: names_in(r) for r in page.saved()}[first] == [("Kivu", "ORG")]
    page.press("Enter", "d")
    assert len(page.saved()) == 1
    page.page.get_by_role("button", name="Restore it").click()
    assert names_in(page.saved()[1]) == [("Kivu", "ORG")]


def test_two_tabs_get_other_sentences_and_do_not_overwrite_each_other(tab, server):
    one, other = tab(server), tab(server)
    assert one.text != other.text
    one.press("Enter")
    one.saved()
    for page in (one, other):
        page.press("h")
        page[".answers button"].click()
    one.press("ArrowRight", "1", "Enter")
    (record,) = one.saved()
    other.press("ArrowRight", "2", "Enter")
    expect(other["#alerts"]).to_contain_text("answered differently elsewhere")
    assert other.saved() == [record]
    other.page.get_by_role("button", name="Use mine").click()
    assert list(map(names_in, other.saved())) == [[("The", "ORG")]]


def test_it_measures_on_the_fair_sample_and_saves_a_model(tab, server):
    page = tab(server)
    for _ in range(5):
        page.press("Enter")
    assert [r["suggested"] for r in page.saved()] == ["doubtful"] * 4 + ["random"]
    page.press("p", "f", "t")
    for _ in range(12):
        expect(page["#sentences .badge"]).to_have_text("Fair sample")
        expect(page.sentence).to_be_visible()
        page.press("Enter")
    page.saved()
    page.press("h")
    page[".answers button"].last.click()
    page.drag("Kivu", "Kivu")
    page.press("Enter", "p")
    expect(page[".figures"]).to_contain_text(re.compile(r"F1 now[\d. to]+At the start100.0"))
    expect(page[".chart svg"]).to_be_visible()
    page.press("m")
    expect(page[".outcome"]).to_contain_text("Saved to")
    saved = freshner.load(server.folder / "labels-model")
    added = training_of(saved).labelled().added
    assert (len(added), [span.text for span in added[0].spans]) == (4, ["Kivu"])
    assert freshner.evaluate(saved, server.file, jobs=1).gold == saved.manifest.refresh.after.gold


def test_no_view_is_wider_than_a_phone(tab, server):
    page = tab(server)
    page.page.set_viewport_size({"width": 360, "height": 800})
    for view in ("names", "progress", "sentences", "history"):
        page[f"[data-view={view}]"].tap()
        expect(page[f"#{view}"]).to_be_visible()
        assert not page.page.evaluate(CUT_OFF)


def test_it_lets_no_one_in(server):
    own = urlsplit(server.url)
    assert (own.hostname, len(own.path) > 30) == ("127.0.0.1", True)
    page = server("")
    assert (page.status, "default-src 'none'" in page.headers["Content-Security-Policy"]) == (
        200,
        True,
    )
    for refused in (
        server("", path="/"),
        server("api/status", path="/guess/"),
        server("api/status", Host=f"rebound.test:{own.port}"),
        server("api/labels", {"label": "X"}, Origin="http://127.0.0.1:1"),
        server("api/labels", {"label": "X"}, Origin="null"),
        server("api/answers", **{"Sec-Fetch-Site": "same-site"}),
    ):
        assert (refused.status, own.path.strip("/") in refused.text) == (403, False)
    assert server("..%2Flabelling.py").status == 404


def test_a_bad_answer_is_refused_with_the_cause(server):
    (card, *_) = json.loads(server("api/sentences", {"tab": "bad"}).text)
    server("api/leave", {"tab": "bad"})

    def answer(*spans, key=card["key"]):
        names = [{"start": start, "end": end, "label": label} for start, end, label in spans]
        return {"answers": [{"key": key, "source": card["source"], "now": {"spans": names}}]}

    for body, status, cause in [
        (b"{", 400, "JSON"),
        ({"answers": 5}, 422, "array"),
        (answer((0, 999, "LOC")), 422, "in the text"),
        (answer((0, 8, "LOC"), (4, 8, "PER")), 422, "overlap"),
        (answer((0, 3, "loc")), 422, "only in case"),
        (answer(key="other"), 422, "as it came"),
    ]:
        response = server("api/answers", body)
        assert (response.status, cause in response.text) == (status, True), response.text
    assert server("api/answers", b"", **{"Content-Length": "9000000"}).status == 413
    assert server.records == []


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_no_answer_is_lost_to_a_full_disk_or_a_kill(tab, server):
    page = tab(server)
    texts = [page.text]
    page.press("Enter")
    before = page.saved()
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    room = server.file.stat().st_size + 10
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, limits[1]))
    texts.append(page.text)
    page.press("Enter")
    expect(page["#alerts"]).to_contain_text("cannot be written")
    server.kill()
    texts.append(page.text)
    page.press("Enter")
    expect(page["#alerts"]).to_contain_text("The server is gone. This browser keeps 2 unsaved")
    assert server.records == before
    with page.page.expect_download() as download:
        page.page.get_by_role("button", name="Download a copy").click()
    assert [d.text for d in freshner.read(download.value.path(), format="jsonl")] == texts[1:]

    server.start()
    expect(page["#alerts"]).to_contain_text("was restarted")
    again = tab(server)
    assert [record["text"] for record in again.saved()] == texts
    assert again.text not in texts
    expect(page["#saved"]).to_have_text("All saved")


def test_from_nothing_in_any_script_by_mouse_and_by_touch(tab, serving, context):
    server = serving([Document(text) for text in SCRIPTS.values()], "--labels", "PER,LOC")
    page = tab(server)
    page.press("l")
    page.page.keyboard.type("per\n")
    expect(page[".fault"]).to_contain_text("differs only in case")
    page["#new-label input"].fill("<b>")
    page.press("Enter")
    expect(page["#sentences .palette [aria-pressed=true] bdi"]).to_have_text("<b>")
    for _ in SCRIPTS:
        if page.text == SCRIPTS["emoji"]:
            touch = context.new_cdp_session(page.page)
            for kind, word in (("Start", "Zoé"), ("Move", "Lima"), ("End", None)):
                points = [dict(zip("xy", page.middle(word), strict=True))] if word else []
                touch.send(
                    "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
                )
            page.press("1", "f")
            page.drag("👩‍👩‍👧", "👩‍👩‍👧")
            page.press("2", "f")
        elif page.text == SCRIPTS["arabic"]:
            assert page.middle("محمد")[0] > page.middle("صلاح")[0]
            page.press("ArrowLeft", "ArrowLeft", "Shift+ArrowLeft", "1")
        elif page.text == SCRIPTS["chinese"]:
            page.drag("朋友", "朋友")
            page.press("1", "f")
            page.drag("京", "北")
            page.press("2", "f")
        else:
            assert page.text == MARKUP
            page.drag("See", "See")
            page.press("3")
        page.press("Enter")
    assert {record["text"]: names_in(record) for record in page.saved()} == {
        SCRIPTS["emoji"]: [("👩‍👩‍👧", "LOC"), ("Zoé Lima", "PER")],
        SCRIPTS["arabic"]: [("محمد صلاح", "PER")],
        SCRIPTS["chinese"]: [("北京", "LOC"), ("朋友", "PER")],
        MARKUP: [("See", "<b>")],
    }
    expect(page["#sentences .empty"]).to_contain_text("No sentence is left")
    page.press("h")
    expect(page[".answers"]).to_contain_text(MARKUP)
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(120) == -signal.SIGTERM


def test_the_progress_says_when_it_is_behind_the_answers(tab, server):
    one, state = tab(server), {"learning": True}
    status = json.loads(server("api/status").text)
    one.page.route("**/api/status", lambda route: route.fulfill(json=status | state))
    one.press("p")
    expect(one["#progress .advice"]).to_contain_text("may not be counted yet")
    state["learning"] = False
    expect(one["#progress .advice"]).not_to_contain_text("may not be counted yet")
