"""What each key does, on the screen and in the store."""

import threading

import pytest
from textual import events

import openloops
from tests.support import module
from tests.surfaces.inbox.rig import asynchronous, opened, session, states, three_sessions
from tests.transcripts import DONE, append, exchange, projects

ALL_OPEN = dict.fromkeys(("aaaa1111", "bbbb2222", "cccc3333"), "open")


@pytest.fixture(autouse=True)
def sessions():
    three_sessions()


@pytest.fixture
def slow_disk(monkeypatch):
    """No `done` is saved until the event is set."""
    gate, done = threading.Event(), openloops.done

    def slow(*ids, **options):
        assert gate.wait(60)
        return done(*ids, **options)

    monkeypatch.setattr(openloops, "done", slow)
    yield gate
    gate.set()


@asynchronous
async def test_one_key_each_empties_the_inbox_and_undo_fills_it_again():
    async with opened() as user:
        await user.press("d", "s", "d")
        await user.sees("Nothing is open.")
        await user.saved()
        assert states() == {"aaaa1111": "done", "bbbb2222": "snoozed", "cccc3333": "done"}
        await user.press("u", "u", "u")
        assert (user.listed, user.app.desk.cursor) == (["aaaa", "bbbb", "cccc"], 0)
        await user.press("u")
        await user.sees("Nothing to undo")
    assert states() == ALL_OPEN


@asynchronous
async def test_a_key_shows_before_it_is_saved_and_leaving_loses_nothing(slow_disk):
    async with opened() as user:
        await user.press("d", "d", "u", "j", "s")
        assert (user.listed, states()) == (["bbbb"], ALL_OPEN)
        await user.press("q")
        threading.Timer(0.2, slow_disk.set).start()
    assert states() == {"aaaa1111": "done", "bbbb2222": "open", "cccc3333": "snoozed"}


@asynchronous
async def test_a_new_reading_does_not_bring_back_what_is_being_saved(slow_disk):
    async with opened() as user:
        first = user.app.desk.inbox
        await user.press("d", "R")
        await user.until(lambda: user.app.desk.inbox is not first)
        assert user.listed == ["bbbb", "cccc"]
        slow_disk.set()


@asynchronous
async def test_a_failure_to_save_is_shown_and_puts_the_loop_back(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    async with opened() as user:
        monkeypatch.setattr(module("adapters.marks"), "add", full)
        await user.press("j", "d")
        await user.sees("No space left on device")
        assert (user.listed, user.app.desk.undoable) == (["aaaa", "bbbb", "cccc"], [])
        await user.press("k")
        assert "not saved" in user.screen
    assert len(user.app.background.problems) == 1 and states() == ALL_OPEN


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        (("space", "j", "space"), ["bbbb"]),
        (("p",), ["cccc"]),
        (("asterisk",), []),
        (("x",), ["bbbb", "cccc"]),
    ],
)
@asynchronous
async def test_a_selection_is_marked_and_undone_as_one(keys, left):
    async with opened() as user:
        await user.press(*keys, "d")
        await user.saved()
        assert user.listed == left == [name[:4] for name, now in states().items() if now == "open"]
        await user.press("u")
    assert states() == ALL_OPEN


@asynchronous
async def test_a_selected_loop_that_the_filter_hides_is_not_marked():
    async with opened() as user:
        await user.press("asterisk", "slash", *"banner", "enter", "d")
    assert states() == {**ALL_OPEN, "cccc3333": "done"}


@asynchronous
async def test_keys_that_arrive_all_at_once_are_taken_in_order():
    async with opened() as user:
        for key in ("n", *"sudd", "backspace", "s", "enter", "j", "d"):
            user.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await user.until(lambda: user.listed == ["aaaa", "cccc"])
    assert [row["notes"] for row in openloops.loops()["rows"]] == [["suds"], []]


@asynchronous
async def test_pasted_text_is_never_taken_for_keys():
    async with opened() as user:
        user.app.post_message(events.Paste("ddd"))
        await user.press("n")
        user.app.post_message(events.Paste("one\ntwo \x1b[31mred"))
        await user.press("enter")
        await user.sees("Note one two red")
    assert states() == ALL_OPEN


@asynchronous
async def test_an_added_loop_can_be_marked_at_once_and_is_listed_once():
    async with opened() as user:
        await user.press("a", *"Call Ada", "enter", "n", *"soon", "enter", "s")
        await user.saved()
        [row] = openloops.loops(state="snoozed")["rows"]
        assert (row["text"], row["notes"]) == ("Call Ada", ["soon"])
        first = user.app.desk.inbox
        await user.press("R")
        await user.until(lambda: user.app.desk.inbox is not first)
        await user.press("u")
        assert len(user.listed) == 4 and user.app.desk.card.row["text"] == "Call Ada"
        await user.press("u", "u")
        assert user.listed == ["aaaa", "bbbb", "cccc"]
    assert states() == ALL_OPEN


@asynchronous
async def test_a_loop_is_reopened_from_its_tray():
    openloops.done("bbbb2222")
    async with opened() as user:
        await user.press("5")
        await user.sees("Done by you")
        await user.press("o", "tab")
        assert user.listed == ["aaaa", "cccc", "bbbb"]
    assert states() == ALL_OPEN


@asynchronous
async def test_a_mistyped_snooze_can_be_corrected():
    async with opened() as user:
        await user.press("S", *"3x", "enter")
        await user.sees("is not a span of time")
        await user.press("backspace", "d", "enter", "3")
        await user.sees("+2d")
    assert states()["aaaa1111"] == "snoozed"


@asynchronous
async def test_muting_hides_a_project_until_it_is_undone():
    async with opened() as user:
        await user.press("m")
        await user.saved()
        assert (user.listed, openloops.mute()["muted"]) == (["cccc"], ["widget"])
        await user.press("u")
        assert user.listed == ["aaaa", "bbbb", "cccc"]
    assert openloops.mute()["muted"] == []


@asynchronous
async def test_the_filter_reads_rows_and_conversations():
    earlier = exchange(DONE, "why is the zeppelin slow")
    session("dddd4444", "Should the café open on Sundays?", before=earlier, hours=4)
    async with opened() as user:
        await user.press("slash", *"CAFE")
        assert user.listed == ["dddd"]
        await user.press("ctrl+u", *"zeppelin")
        await user.until(lambda: user.listed == ["dddd"])
        await user.press(*' "(', "x", "enter")
        await user.sees("Nothing in this tray matches")
        await user.press("escape")
        assert len(user.listed) == 4


@asynchronous
async def test_a_key_meant_for_a_loop_that_a_sync_has_just_taken_does_nothing(monkeypatch):
    monkeypatch.setattr(module("surfaces.inbox.app"), "_REACTION_TIME", 60)
    append(projects() / "-srv-widget" / "aaaa1111.jsonl", exchange(DONE, "reject it"))
    async with opened() as user:
        await user.press("d")
        assert user.listed == ["bbbb", "cccc"] and "did nothing" in user.screen


@asynchronous
async def test_the_rest_is_read_after_the_first_screen():
    async with opened(limit=1) as user:
        assert user.listed == ["aaaa", "bbbb", "cccc"]


@asynchronous
async def test_resuming_ends_the_inbox_with_the_command(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: f"/bin/{name}")
    async with opened() as user:
        await user.press("j", "enter")
        await user.until(lambda: user.app.return_value)
    assert user.app.return_value["argv"] == ["claude", "--resume", "bbbb2222"]


@asynchronous
async def test_a_session_without_a_transcript_is_handed_over_only_on_yes(monkeypatch):
    (projects() / "-srv-widget" / "aaaa1111.jsonl").unlink()
    monkeypatch.setattr("shutil.which", lambda name: f"/bin/{name}")
    async with opened() as user:
        await user.sees("Its transcript is gone")
        for answer in "dy":
            await user.press("r")
            await user.sees("Hand it to a new session?")
            await user.pilot.press(answer)
        await user.until(lambda: user.app.return_value)
    assert "converted to spaces" in user.app.return_value["argv"][-1] and states() == ALL_OPEN


@asynchronous
async def test_a_missing_agent_is_reported_without_leaving(monkeypatch):
    monkeypatch.setenv("PATH", "")
    async with opened() as user:
        await user.press("r")
        await user.sees("`claude` is not on PATH")
        assert user.app.is_running


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@asynchronous
async def test_the_mouse_moves_selects_and_changes_the_tray(size):
    async with opened(size) as user:
        each = user.app.list.lines_each
        await user.pilot.click("#list", offset=(20, 2 * each))
        await user.pilot.click("#list", offset=(1, each))
        assert (user.app.desk.cursor, len(user.app.desk.selected)) == (1, 1)
        await user.press("d")
        await user.pilot.click("#tabs", offset=(user.lines[0].index("Done"), 0))
        await user.until(lambda: user.listed == ["bbbb"])


@asynchronous
async def test_words_that_are_too_long_stay_on_the_line():
    async with opened() as user:
        await user.press("a")
        user.app.post_message(events.Paste("x" * 301))
        await user.press("enter")
        await user.sees("keep it to 300")
        await user.press("backspace", "enter")
    assert openloops.loops()["rows"][0]["text"] == "x" * 300
