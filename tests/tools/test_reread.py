"""When the rules change, a session whose transcript is gone is read again from its conversation."""

import shutil

import pytest

import openloops
from openloops.core.loops import last_turn
from openloops.core.loops.carry import follow
from tests.support import SHARED, needs_shared
from tests.training import conversations as written
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    append,
    calls,
    digests,
    exchange,
    failing,
    projects,
    result,
    says,
    state_dir,
    user,
    write,
)

TASKS = [
    calls("TodoWrite", todos=[{"content": "Port the lexer", "status": "pending"}]),
    result("ok"),
]


def sync_with_blind_rules(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(last_turn, "loops_in", lambda *texts: [])
        patch.setattr(follow, "may_matter", lambda *arguments: False)
        return openloops.sync()


def upgrade(monkeypatch):
    shutil.rmtree(projects())
    monkeypatch.setattr("openloops.adapters.cache.code_version", lambda: 1)


def loops():
    return {(row["id"], row["text"]) for row in openloops.loops(state="all")["rows"]}


@pytest.mark.parametrize(
    "records",
    [
        exchange(QUESTION),
        [*exchange(HANDOFF), *exchange(DONE, "now tidy the lexer")],
        [user("port it"), *TASKS, *failing(), says(QUESTION)],
    ],
    ids=["last turn", "earlier turn", "beside what only the transcript showed"],
)
def test_better_rules_give_the_digest_that_the_transcript_would(records, monkeypatch):
    write("s1", records)
    wanted = {}
    openloops.sync(digests_store=wanted, state_dir=state_dir() / "other")
    sync_with_blind_rules(monkeypatch)
    before = loops()
    upgrade(monkeypatch)
    assert openloops.sync()["written"] == 1
    assert loops() > before
    [(key, digest)] = digests().items()
    # Only the transcript could say which files a new loop's check should look for.
    assert digest.decode().partition("## Files")[0] == wanted[key].partition("## Files")[0]
    assert openloops.sync()["written"] == 0


def test_a_loop_that_the_rules_no_longer_see_goes_but_not_one_of_the_structure(monkeypatch):
    write("s1", exchange(QUESTION))
    write("s2", [user("port it"), *TASKS, says(HANDOFF)])
    openloops.sync()
    [tasks] = [loop for loop in loops() if "lexer" in loop[1]]
    openloops.snooze(tasks[0])
    upgrade(monkeypatch)
    assert sync_with_blind_rules(monkeypatch)["moved"] == 1
    assert sorted(digests()) == ["laptop/archive/s1.md", "laptop/open/s2.md"]
    assert [row["id"] for row in openloops.loops(state="snoozed")["rows"]] == [tasks[0]]


def test_a_conversation_that_stops_short_of_its_digest_is_not_read(monkeypatch):
    path = write("s1", exchange(QUESTION))
    openloops.sync()
    monkeypatch.setenv("OPENLOOPS_KEEP_CONVERSATIONS", "off")
    append(path, exchange(DONE, "convert it"))
    openloops.sync()
    upgrade(monkeypatch)
    assert openloops.sync()["written"] == 0 and loops() == set()


def assert_nothing_changes_without_transcripts():
    openloops.sync()
    before = digests()
    shutil.rmtree(projects())
    projects().mkdir()
    shutil.rmtree(state_dir())
    read = []
    assert openloops.sync(progress=lambda done, total: read.append(done))["errors"] == []
    assert digests() == before and len(read) == len(before)


def test_the_same_rules_change_nothing_though_commands_dealt_with_loops():
    for number, conversation in enumerate(written.conversations("english")):
        write(f"s{number}", conversation.records())
    assert_nothing_changes_without_transcripts()


@needs_shared
@pytest.mark.parametrize("folder", ["real", "client"])
def test_the_same_rules_change_no_real_digest(folder):
    shutil.copytree(
        SHARED / "data" / folder / "projects", projects(), copy_function=shutil.copyfile
    )
    for path in (projects(), *projects().rglob("*")):
        path.chmod(0o700)
    assert_nothing_changes_without_transcripts()
