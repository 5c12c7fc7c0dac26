"""The page, in headless Chromium."""

import pytest

import openloops
from openloops.core.errors import problem
from openloops.core.times import DAY, moment, stamp
from openloops.surfaces.dashboard import render
from tests.surfaces.dashboard.rig import MISSING, chromium, store

pytestmark = pytest.mark.skipif(bool(MISSING), reason=MISSING)

MARKUP = (
    "\"'></h4></script><script>window.ran=1</script><img src=x.png onerror=window.ran=1>{{7*7}}"
)
# The lowest ratio, as WCAG defines it, between any shown text and what lies behind it.
CONTRAST = """() => {
    const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const linear = (v) => ((v /= 255) <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) =>
        0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const behind = (node) => {
        const colour = parts(getComputedStyle(node).backgroundColor);
        return colour[3] === 0 ? behind(node.parentNode) : colour;
    };
    const texts = [...document.querySelectorAll("body *")].filter((n) => n.innerText);
    return Math.min(...texts.map((n) => {
        const ratio = light(parts(getComputedStyle(n).color)) / light(behind(n));
        return Math.max(ratio, 1 / ratio);
    }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a snapshot's page, which must ask for nothing and complain of nothing."""
    path, requests, complaints = tmp_path / "page.html", [], []

    def visit(snapshot=None, **options):
        path.write_text(render(snapshot or openloops.dashboard(github=False)), encoding="utf-8")
        page = browser.new_page(offline=True, **options)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(path.as_uri())
        page.complaints = complaints
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert (set(requests), complaints) == ({path.as_uri()}, [])


@pytest.fixture
def demo():
    return openloops.dashboard(demo=True)


def titles(page):
    return page.locator("h4:visible").all_inner_texts()


def test_the_sections_come_in_order_and_the_demo_says_what_it_is(visit, demo):
    page = visit(demo)
    headings = [text.rpartition(" ")[0] for text in page.locator("h2").all_inner_texts()]
    assert headings == ["Needs you", "Owed", "Ready", "Repeated failures", "Routine"]
    assert "Snapshot of" in page.inner_text(".stamp")
    assert all("demo data" in page.inner_text(part) for part in (".stamp", "#owed", "#ready"))
    assert "failed 3 times pytest -q" in page.inner_text("#failures")
    assert page.locator("figure svg").count() == 7


def test_an_unchecked_section_shows_why_even_under_a_filter(visit):
    store("aaaa")
    page = visit()
    page.fill("#filter", "nothing has this")
    for name in ("owed", "ready"):
        assert "? Could not check: GitHub was not asked" in page.inner_text(f"#{name}")
        assert "0" not in page.inner_text(f"#{name}") + page.inner_text(f"nav .{name}")
    assert page.get_by_role("link", name="unknown Owed not checked").count() == 1


def test_other_peoples_text_stays_text(visit, demo):
    structure = {"at", "state", "session", "confidence", "agent", "last_turn", "ended", "weight"}

    def spoiled(value, key=""):
        if isinstance(value, dict):
            return {name: spoiled(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(spoiled, value))
        if key == "url":
            return f"javascript:window.ran=1//{MARKUP}"
        return f"{MARKUP} `{MARKUP}`" if isinstance(value, str) and key not in structure else value

    demo["sessions"].update(errors=[problem("one"), problem("two")], warnings=["three"])
    page = visit(spoiled({**demo, "demo": False, "filters": {"project": "four"}}))
    assert all(MARKUP in title for title in titles(page))
    assert page.evaluate("window.ran") is None
    assert page.locator("script").count() == 1
    assert page.locator("img, main a, .copy").count() == 0


def test_a_link_cannot_leave_its_attribute(visit, demo):
    url = demo["owed"]["rows"][0]["url"] = 'https://example.com/"onfocus="window.ran=1'
    assert visit(demo).locator("main a").get_attribute("href") == url


def test_the_policy_stops_what_escaping_might_miss(visit, demo):
    page = visit(demo)
    page.evaluate("""() => document.body.append(
        Object.assign(document.createElement("script"), {textContent: "window.ran = 1"}))""")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in page.complaints.pop()


def test_the_filter_wants_every_word_in_any_case_and_works_from_the_keyboard(visit):
    store("aaaa", title="Café menu", branches="lunch")
    store("bbbb", title="Resume upload", project="engine", days=2)
    page = visit()
    page.keyboard.press("/")
    page.keyboard.type("LUNCH cafe")
    assert (titles(page), page.inner_text("#matches")) == (["Café menu"], "1 of 2 rows")
    for text in ("engine", "resume", "bbbb"):
        page.fill("#filter", text)
        assert titles(page) == ["Resume upload"]
    page.fill("#filter", "cafe engine")
    assert "Nothing here matches" in page.inner_text("#needs-you")
    page.keyboard.press("Escape")
    assert (len(titles(page)), page.inner_text("#matches")) == (2, "")


def test_long_lists_are_paged_and_the_filter_sees_all_of_them(visit):
    for number in range(70):
        store(f"row-{number:02}", days=1 + number)
    for number in range(10):
        store(f"other-{number}", days=100 + number, project=f"project-{number}")
    page = visit()
    assert len(titles(page)) == 5 + 7
    page.get_by_role("button", name="Show 50 of 65 more in widget").press("Enter")
    assert "About row-05" in page.inner_text(":focus")
    page.get_by_role("button", name="Show 15 more in widget").click()
    page.get_by_role("button", name="Show 3 more projects").click()
    assert (len(titles(page)), page.locator(".more:visible").count()) == (80, 0)
    page.fill("#filter", "row-69")
    assert titles(page) == ["About row-69"]


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_a_resume_command_is_copied(visit, clipboard_api):
    store("aaaa")
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('')")
    if not clipboard_api:
        page.evaluate("navigator.clipboard.writeText = undefined")
    page.get_by_role("button", name="Copy ol resume aaaa").press("Enter")
    page.wait_for_selector("#copied:has-text('Copied: ol resume aaaa')")
    assert page.evaluate("navigator.clipboard.readText()") == "ol resume aaaa"


def test_without_scripts_every_row_is_there_and_no_dead_control(visit):
    for number in range(12):
        store(f"row-{number:02}")
    page = visit(java_script_enabled=False)
    assert len(titles(page)) == page.locator(".command:visible").count() == 12
    assert page.locator("input:visible, button").count() == 0


def test_an_old_snapshot_says_how_old(visit):
    snapshot = openloops.dashboard(github=False)
    snapshot["at"] = stamp(moment(snapshot["at"]) - 3.5 * DAY)
    assert "3 days ago" in visit(snapshot).inner_text(".stamp")


def test_a_transcript_about_to_go_is_flagged(visit, demo):
    demo["sessions"]["expiring"] = [{"session": demo["sessions"]["rows"][0]["session"], "days": 2}]
    assert visit(demo).get_by_text("transcript may go in 2 days").count() == 1


@pytest.mark.parametrize("width", [320, 820])
def test_nothing_is_wider_than_a_small_screen(visit, demo, width):
    long = dict.fromkeys(("title", "project", "branch", "text", "id"), "w" * 150)
    demo["sessions"]["loops"]["rows"][0].update(long)
    page = visit(demo, viewport={"width": width, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_both_schemes_are_legible(visit, demo):
    demo["sessions"]["errors"] = [problem("a problem")]
    pages = [visit(demo, color_scheme=scheme) for scheme in ("light", "dark")]
    assert len({page.evaluate("getComputedStyle(document.body).color") for page in pages}) == 2
    assert all(page.evaluate(CONTRAST) >= 4.5 for page in pages)
