import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from openloops import Locator, Session
from openloops.core.digest import header
from openloops.core.digest.render import make_digest
from openloops.core.digest.rows import row_of
from tests.core.scrub.made_up import CREDENTIALS
from tests.transcripts import DONE, QUESTION, exchange, session_of

TOKEN = next(text for text in CREDENTIALS.values() if text.startswith("ghp_"))
HOME = "/".join(("", "home", "me"))


def digest(**fields):
    return make_digest(Session("s1", **fields), source="laptop", aliases={HOME: "~"})


def test_the_header_begins_with_the_keys_that_older_readers_know():
    made = make_digest(
        session_of([*exchange(), {"type": "ai-title", "aiTitle": "Fix: it"}]),
        source="m",
        aliases={},
    )
    assert made.key == "m/open/s1.md"
    assert made.text.startswith(
        "---\nsession: s1\nsource: m\nstate: open\ntitle: Fix: it\nai_title: Fix: it\n"
        "project: widget\nbranches: main\nstarted: 2026-08-20T10:00:00.000Z\n"
        "ended: 2026-08-20T10:00:01.000Z\nlast_turn: 2026-08-20T10:00:01.000Z\nturns: 1\n"
        "model: claude-test\nconfidence: high\nverified: false\n"
        f"kind: question\nleft_open: {QUESTION}\n"
    )


def test_what_matters_comes_first_and_every_section_is_dated():
    text = digest(
        last_assistant_text=QUESTION,
        last_user_prompt="last",
        first_user_prompt="first",
        turn_count=2,
        unfinished_tasks=("docs",),
        recap="recap",
        compaction="summary",
        cwd="/srv/a",
        locators=(Locator("pr", "https://example.com/1"),),
    ).text
    assert re.findall("^## (.*)", text, re.MULTILINE) == [
        "Loop state, as read from the turn of an unrecorded time",
        "Loops that it left (undated)",
        "The session's last word (undated)",
        "What was asked of it, last (undated)",
        "What was asked of it, first (undated)",
        "Tasks it had not finished (undated)",
        "Its own recap (undated)",
        "Context-compaction summary (undated)",
        "Pointers",
    ]
    for pointer in ("- pr: https://example.com/1", "`/srv/a`", "`ol resume s1` says how"):
        assert pointer in text.rpartition("## Pointers")[2]
    assert not re.search("still open|waiting on you|more to do", text)


@pytest.mark.parametrize(
    ("fields", "title"),
    [
        ({"title": "mine", "ai_title": "made", "last_user_prompt": "p"}, "mine"),
        ({"ai_title": "made\n\x1b[2Jup", "last_user_prompt": "p"}, "made up"),
        ({"first_user_prompt": "one\ntwo", "last_user_prompt": "p", "turn_count": 2}, "one two"),
        ({"last_user_prompt": "Implement the following plan:\n\n# Plan: Split\nx"}, "Split"),
        ({"title": TOKEN, "ai_title": "made"}, "made"),
        ({"cwd": "/srv/ a"}, "a"),
        ({}, "session s1"),
    ],
)
def test_every_session_has_a_title(fields, title):
    assert digest(**fields).fields["title"] == title


def test_a_home_folder_does_not_name_its_user():
    fields = digest(cwd=HOME, project="me").fields
    assert (fields["cwd"], fields["project"]) == ("~", "~")


def test_a_long_text_keeps_both_ends_and_closes_its_fence():
    text = digest(
        last_assistant_text="Start\n```\n" + "code line\n" * 2000 + f"```\n{QUESTION}"
    ).text
    assert "Start" in text and "clipped at 4000" in text and len(text) < 5500
    assert text.count(QUESTION) == 5 and text.count("```") == 4


def test_the_newest_links_are_kept_and_the_rest_counted():
    text = digest(
        locators=tuple(Locator("pr", f"https://example.com/{n}/") for n in range(53))
    ).text
    assert "/52/" in text and "/2/" not in text and "3 earlier ones" in text


def test_a_credential_costs_only_its_value():
    made = digest(
        last_assistant_text=f"Neighbour words, then `{TOKEN}`.\n\n{QUESTION}",
        last_user_prompt="mend the parser",
    )
    assert f"Neighbour words, then `[withheld: github-token]`.\n\n{QUESTION}" in made.text
    assert TOKEN[4:12] not in made.text
    assert (made.fields["left_open"], made.fields["title"]) == (QUESTION, "mend the parser")
    assert made.fields["withheld"] == "last word: github-token at offset 23"


@pytest.mark.parametrize("padding", [0, 2000])
@pytest.mark.parametrize(
    "opening",
    ["~~~", "~~~~ sh", "```", "````\n```", "~~~\n```\n```", "1. Run:\n   ```", "<!-- a"],
)
def test_a_block_that_is_left_open_does_not_swallow_later_sections(opening, padding):
    code = "   code line\n" * (padding + 1)
    text = digest(last_assistant_text=f"See:\n\n{opening}\n{code}", last_user_prompt="go").text
    tokens = MarkdownIt().parse(header.split(text)[1])
    headings = [after.content for one, after in pairwise(tokens) if one.type == "heading_open"]
    assert headings[-2:] == ["What was asked of it, last (undated)", "Pointers"]


@pytest.mark.parametrize("before", [70, 290, 830, 1190, 5000])
def test_text_is_scanned_before_it_is_shortened(before):
    text = ("word " * 2000)[:before] + f" {TOKEN} " + "word " * 2000 + "?"
    made = digest(last_user_prompt=text, last_assistant_text=text, title=text)
    assert TOKEN[4:10] not in made.text


def test_a_colour_code_does_not_hide_a_credential():
    assert (
        TOKEN[-10:] not in digest(last_assistant_text=f"{TOKEN[:9]}\x1b[0m{TOKEN[9:]} {DONE}").text
    )


@given(st.text(), st.text(), st.text(), st.text())
def test_no_text_can_change_the_header(title, word, prompt, cwd):
    made = digest(title=title, last_assistant_text=word, last_user_prompt=prompt, cwd=cwd)
    assert header.split(made.text)[0] == {k: v for k, v in made.fields.items() if v}
    assert row_of(made.key, made.text.encode())["title"] == made.fields["title"] != ""
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", made.text)


@given(st.binary() | st.text().map(lambda text: f"---\n{text}\n---\n{text}".encode()))
def test_any_file_makes_a_row(data):
    row = row_of("m/open/s1.md", data)
    assert (row["session"], row["state"]) == ("s1", "open") and row["title"]


def test_a_huge_text_is_read_by_its_ends():
    session = session_of(
        exchange("word " * 10**6 + f"here.\n\n{QUESTION}", "Start " + "x " * 10**6)
    )
    made = make_digest(session, source="m", aliases={})
    assert len(session.last_assistant_text) < 200_000
    assert made.fields["left_open"] == QUESTION and made.fields["title"].startswith("Start x")
