"""What the inbox shows."""

import pytest
from rich.cells import cell_len

import openloops
from openloops.adapters.last_look import note_look
from openloops.surfaces.inbox import keys
from tests.surfaces.dashboard.rig import store
from tests.surfaces.inbox.rig import asynchronous, opened, session, three_sessions
from tests.transcripts import data_dir

MARKUP = "[red]x[/] [/bold] [@click=app.quit]y[/] :smile: $accent"


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@asynchronous
async def test_a_loop_is_shown_in_its_reply_after_its_prompt(size):
    filler = "".join(f"Step {number} is finished.\n\n" for number in range(80))
    session("aaaa1111", f"{filler}The lexer is new.\n\nShould a **tab** be rejected?", "mend it")
    openloops.sync()
    async with opened(size) as user:
        await user.sees("Should a **tab** be rejected?")
        assert all(
            text in user.screen for text in ("You mend it", "The lexer is new.", "aaaa1111.")
        )
        assert "Step 0 " not in user.screen
        await user.press("v")
        await user.sees("Step 0 is finished.")
        await user.press("G")
        await user.sees("The lexer is new.")
        await user.press("q")
        assert user.app.is_running and "q quit" in user.screen


@asynchronous
async def test_other_peoples_text_is_never_markup_or_an_escape():
    spoiled = f"{MARKUP} \x1b[2J\x07"
    store("aaaa", as_synced=True, left_open=MARKUP, title=spoiled, project="[b]", branches=spoiled)
    async with opened((200, 40)) as user:
        await user.press("n")
        user.app.prompt.value = MARKUP
        await user.press("enter")
        await user.sees(f"Note {MARKUP}")
        await user.sees(f"Session {MARKUP}")
        assert f"! ✎ {MARKUP}" in user.screen and not {"\x1b", "\x07"} & set(user.screen)
        await user.press("m")
        await user.sees("Muted [b]")


@pytest.mark.parametrize("size", [(80, 24), (111, 30), (41, 12), (10, 4)])
@asynchronous
async def test_wide_characters_fill_each_line_exactly(size):
    session(
        "aaaa1111",
        "缓存已经重写。" * 30 + "要不要把旧的缓存也删除？🙂",
        "修复" * 99,
        project="商店",
    )
    openloops.sync()
    async with opened(size) as user:
        await user.until(lambda: user.app.contexts)
        for key in ("j", "v", "question_mark", "escape", "n"):
            await user.press(key)
            assert {cell_len(line) for line in user.lines} == {size[0]}


@asynchronous
async def test_the_cursor_stays_in_view_of_a_long_list():
    for number in range(60):
        store(f"s{number:02}", days=1 + number, left_open=f"Is {'x' * number}y{number} right?")
    async with opened() as user:
        for key, place in (("G", 60), ("pageup", 52), ("g", 1), ("pagedown", 9), ("down", 10)):
            await user.press(key)
            assert f" {place} of 60" in user.screen
            assert [line[:1] for line in user.lines].count(">") == 1


@asynchronous
async def test_the_help_fits_a_small_screen_and_no_key_acts_behind_it():
    three_sessions()
    async with opened() as user:
        await user.press("question_mark")
        meanings = [one.meaning for group in keys.SHORTCUTS.values() for one in group]
        assert [meaning for meaning in meanings if meaning not in user.screen] == []
        await user.press("d")
        assert len(user.listed) == 3 and "Decide" not in user.screen


@asynchronous
async def test_every_key_is_harmless_in_an_empty_inbox():
    store("aaaa", state="archive")
    async with opened() as user:
        for key in keys.ACTIONS.keys() - {"q"}:
            await user.press(key, "escape")
        await user.press("1")
        await user.sees("Nothing is open.")
        assert user.app.background.problems == []


@asynchronous
async def test_an_unreadable_store_never_reads_as_empty():
    store("aaaa", state="archive")
    (data_dir() / "marks").write_text("not a folder")
    async with opened() as user:
        await user.sees("not everything could be read")
        assert "Open 0+" in user.screen and "Nothing is open" not in user.screen


@asynchronous
async def test_a_first_run_syncs_behind_the_screen():
    session("aaaa1111", "Should a tab be rejected?")
    async with opened() as user:
        await user.sees("You fix the parser")
        assert user.listed == ["aaaa"]


@asynchronous
async def test_it_says_what_an_agent_closed_since_the_last_look():
    three_sessions()
    note_look()
    openloops.resolve(openloops.loops()["rows"][0]["id"], "Tabs are rejected now")
    async with opened() as user:
        await user.sees("Since you last looked: 1 closed by agents.")
        await user.press("5")
        await user.sees("Tabs are rejected now")
