import pytest

from openloops.core.digest.title import describe
from tests.transcripts import DONE, exchange, session_of, user

TOPIC = "add refunds to the cart"
PULL = {"type": "pr-link", "prUrl": "https://github.com/acme/shop/pull/41"}
PASTE = '<pasted_content id="a1b2">\nTypeError: x is null\n</pasted_content>'


def title(*prompts, extra=(), branch="main", reply=DONE, scrub=str):
    records = []
    for prompt in prompts:
        records += exchange(reply, prompt)
    return describe(session_of([*records, *extra], gitBranch=branch), scrub, 80)


@pytest.mark.parametrize(
    "prompt",
    [
        TOPIC,
        f"{PASTE}\n{TOPIC}",
        f"[Image #1] {TOPIC}",
        f"<task>{TOPIC}</task>",
        f"## User Input\n\n```text\n{TOPIC}\n```\n\nYou **MUST** consider the user input.",
        f"Implement the following plan:\n\n# Plan: {TOPIC}\n\n## Context",
        f"# Task\n\n{TOPIC}",
        f"You are a careful engineer. {TOPIC}",
    ],
)
def test_a_first_prompt_that_says_something_is_the_title(prompt):
    assert title(prompt, "and the docs", branch="feat/x") == TOPIC


@pytest.mark.parametrize(
    "vague",
    [
        "ship it",
        "Please pick up where we left off.",
        "继续",
        "2",
        "<command-name>/review</command-name>",
        "## User Input\n\n```text\n\n```\n\nYou **MUST** consider the user input.",
        "You must fully embody this agent's persona. Never break character.",
        '{"event": "created"}',
    ],
)
def test_otherwise_a_later_one_is_with_the_branch_and_pull_request(vague):
    assert title(vague, TOPIC) == TOPIC
    assert title(vague, TOPIC, branch="feat/x", extra=[PULL]) == f"{TOPIC} (PR #41, feat/x)"


def test_a_paste_is_the_title_when_the_words_beside_it_say_nothing():
    assert title(PASTE) == "TypeError: x is null"
    assert title(f"{PASTE} fix this") == "TypeError: x is null fix this"


def test_with_no_such_prompt_the_reply_names_the_work():
    assert title("ship it", reply="Perfect! Pushed the refund fix.") == "Pushed the refund fix."
    assert title("ship it", reply="Done.", branch="feat/x") == "ship it (feat/x)"


def test_a_long_path_gives_way_to_its_files_name():
    prompt = (
        "/plans:implement notes/plans/this-year/the-first-quarter/2026-03-20-refunds-in-cart.md"
    )
    assert title(prompt) == "/plans:implement 2026-03-20-refunds-in-cart.md"
    url = "review https://github.com/acme/shop/pull/41"
    assert title(f"{url} {TOPIC * 3}").startswith(url)


def test_a_long_title_keeps_its_branch():
    long = title("ok", TOPIC * 9, branch="feat/x")
    assert long.endswith("… (feat/x)") and len(long) <= 80


def test_every_text_is_scrubbed_whole_before_it_is_cut():
    prompt, seen = f"{TOPIC} " * 500 + "end", []

    def scrub(text):
        seen.append(text)
        return text.replace("refunds", "[x]")

    assert "refunds" not in title("ok", prompt, branch="refunds", scrub=scrub)
    assert prompt in seen
    assert describe(session_of([user(PASTE)]), lambda text: "", 80) == ""
