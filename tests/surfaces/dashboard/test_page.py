"""The page, in headless Chromium."""

import pytest

import openloops
from openloops.core.errors import problem
from openloops.core.times import DAY, moment, stamp
from openloops.surfaces.dashboard import render
from tests.support import ol
from tests.surfaces.dashboard.rig import MISSING, chromium, store
from tests.transcripts import HANDOFF, QUESTION, exchange, write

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
    """The titles of the sessions whose loops are shown."""
    facts = page.locator("summary .facts:visible").all_text_contents()
    return [text.rpartition(" · ")[2] for text in facts]


def test_the_sections_come_in_order_and_the_demo_says_what_it_is(visit, demo):
    page = visit(demo)
    headings = [text.rpartition(" ")[0] for text in page.locator("h2").all_inner_texts()]
    assert headings == ["Needs you", "Owed", "Ready", "Repeated failures", "Routine", "Settled"]
    assert "Snapshot of" in page.inner_text(".stamp")
    assert all("demo data" in page.inner_text(part) for part in (".stamp", "#owed", "#ready"))
    assert "failed 3 times pytest -q" in page.inner_text("#failures")
    assert demo["sessions"]["settled"][0]["text"][:20] in page.inner_text("#settled")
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
    assert all(MARKUP in text for text in page.locator("h4, blockquote").all_text_contents())
    assert page.evaluate("window.ran") is None
    assert page.locator("script").count() == 1
    assert page.locator("img, main a, .copy").count() == 0


def test_a_link_cannot_leave_its_attribute(visit, demo):
    url = demo["owed"]["rows"][0]["url"] = 'https://example.com/"onfocus="window.ran=1'
    assert visit(demo).locator("#owed a").get_attribute("href") == url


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
    assert page.is_visible("#unmatched") and not page.is_visible("#needs-you")
    page.keyboard.press("Escape")
    assert (len(titles(page)), page.inner_text("#matches")) == (2, "")


def test_long_lists_are_paged_and_the_filter_sees_all_of_them(visit):
    for number in range(70):
        store(f"row-{number:02}", days=1 + number)
    for number in range(10):
        store(f"other-{number}", days=100 + number, project=f"project-{number}")
    page = visit()
    assert len(titles(page)) == 5 + 5 + 6
    page.get_by_role("button", name="Show 50 of 60 more in widget").press("Enter")
    assert "About row-10" in page.inner_text(":focus")
    page.get_by_role("button", name="Show 10 more in widget").click()
    page.get_by_role("button", name="Show 4 more projects").click()
    assert (len(titles(page)), page.locator(".more:visible").count()) == (80, 0)
    page.fill("#filter", "row-69")
    assert titles(page) == ["About row-69"]


@pytest.mark.parametrize("clipboard_api", [True, False])
def test_a_command_is_copied(visit, clipboard_api):
    store("aaaa")
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('')")
    if not clipboard_api:
        page.evaluate("navigator.clipboard.writeText = undefined")
    page.locator("summary").press("Enter")
    page.get_by_role("button", name="Copy ol done aaaa.100").press("Enter")
    page.wait_for_selector("#copied:has-text('Copied: ol done aaaa.100')")
    assert page.evaluate("navigator.clipboard.readText()") == "ol done aaaa.100"


def test_a_row_opens_to_its_context_and_its_commands_work(visit):
    write("aaaa", exchange(f"The lexer is new.\n\n{QUESTION}", "mend the lexer"))
    page = visit()
    assert not page.is_visible(".context")
    page.click("summary")
    assert all(text in page.inner_text(".context") for text in ("mend the lexer", "lexer is new"))
    assert page.inner_text("blockquote em") == QUESTION and "gone" not in page.inner_text("li")
    done, snooze, resume = (text.split()[1:] for text in page.locator(".copy").all_inner_texts())
    assert "--resume aaaa" in ol(*resume, "--print").stdout
    for words, state in ((snooze, "snoozed"), (done, "done")):
        assert ol(*words).returncode == 0
        assert [row["state"] for row in openloops.loops(state="all")["rows"]] == [state]


def test_a_row_says_if_its_transcript_is_gone(visit):
    store("aaaa")
    openloops.add("Call Ada")
    added, gone = visit().locator(".group li").all_text_contents()
    assert "transcript gone" in gone and "ol resume aaaa.100 --from-digest" in gone
    assert "transcript" not in added and "ol resume" not in added


def test_the_filter_finds_context_and_full_ids_marks_the_hits_and_is_cleared(visit):
    write(
        "aaaa1111-2222-3333",
        exchange(
            prompt="mend the lexer, as Zoë said\nshe would",
        ),
    )
    write("bbbb", exchange(HANDOFF, "ship it"))
    page = visit()
    for text, hit in (
        ("would", "would"),
        ("ZOE would", "Zoë"),
        ("aaaa1111-2222-3", "aaaa1111-2222-3"),
    ):
        page.fill("#filter", text)
        assert len(titles(page)) == 1 and hit in page.locator("mark:visible").all_inner_texts()
    assert page.locator("details[open]").count() == 1 and not page.is_visible("#routine")
    page.get_by_role("button", name="Clear the filter").click()
    assert (len(titles(page)), page.locator("mark, details[open], #clear:visible").count()) == (
        2,
        0,
    )
    assert page.is_visible("#routine")


@pytest.mark.parametrize(("width", "height", "rows"), [(1366, 670, 5), (375, 590, 3)])
def test_the_first_screen_holds_the_leading_loops(visit, width, height, rows):
    for number in range(9):
        store(f"s{number}", project=f"p{number}", left_open="A long sentence goes on. " * 12)
    page = visit(viewport={"width": width, "height": height})
    box = page.locator(".leading li").nth(rows - 1).bounding_box()
    assert box["y"] + box["height"] <= height


def test_without_scripts_every_row_is_there_and_no_dead_control(visit):
    for number in range(12):
        store(f"row-{number:02}")
    page = visit(java_script_enabled=False)
    page.locator("summary").last.click()
    assert (len(titles(page)), page.locator(".command:visible").count()) == (12, 3)
    assert page.locator("input:visible, button:visible").count() == 0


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
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_both_schemes_are_legible(visit, demo):
    demo["sessions"]["errors"] = [problem("a problem")]
    pages = [visit(demo, color_scheme=scheme) for scheme in ("light", "dark")]
    assert len({page.evaluate("getComputedStyle(document.body).color") for page in pages}) == 2
    for page in pages:
        page.fill("#filter", "e")
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert all(page.evaluate(CONTRAST) >= 4.5 for page in pages)
