"""Later sessions' evidence through `ol sync`: it is stored, revised, and owes nothing to order."""

import random
import shutil
from datetime import timedelta

import pytest

import openloops
from openloops.adapters import later_cache
from openloops.adapters.store import FolderStore
from openloops.core.loops.later import search
from tests.core.agents.codex.rollouts import CWD, THREAD, Rollout
from tests.core.loops.later.rig import ran, wrote
from tests.rigs.client import sandboxed
from tests.rigs.client.api import say
from tests.rigs.sandbox import until
from tests.transcripts import (
    DONE,
    QUESTION,
    START,
    append,
    data_dir,
    digests,
    everything_written,
    exchange,
    failing,
    says,
    state_dir,
    user,
    write,
)

ROTATE = "You will need to rotate the Stripe key."
MIGRATE = "You need to run `npm run migrate` before you start the app."


def session(name, hour, records, **options):
    return write(name, records, start=START + timedelta(hours=hour), **options)


def standing():
    """The state and the evidence of each loop, by its session."""
    openloops.sync()
    found = {}
    for row in openloops.loops(state="all", limit=0)["rows"]:
        found.setdefault(row["session"], []).append((row["state"], row["evidence"]))
    return found


def test_a_loop_is_settled_once_the_later_session_has_run_its_command():
    session("old", 0, exchange(MIGRATE))
    new = session("new", 1, exchange(DONE))
    assert standing()["old"] == [("open", "")]
    append(new, [user("more"), *ran("npm run migrate"), says(DONE)], first=9000)
    assert standing()["old"] == [("settled", "Session new ran `npm run migrate`.")]


def test_a_repeated_failure_is_settled_by_a_pass_and_not_by_a_pipelines_status():
    session("old", 0, [user("build it"), *failing(), says("I am stuck.")])
    session("piped", 1, [user("again"), *ran("make build | tail -1", "a.c:3: error"), says(DONE)])
    assert ("open", "") in standing()["old"]
    session("fixed", 2, [user("again"), *ran("make build"), says(DONE)])
    assert ("settled", "`make build` passed in session fixed.") in standing()["old"]


def test_the_digests_are_enough_and_another_machines_count(monkeypatch):
    monkeypatch.setenv("OPENLOOPS_SOURCE", "desktop")
    new = session("new", 1, [user("go"), *ran("npm run migrate"), says(DONE)], cwd="/opt/widget")
    openloops.sync()
    new.unlink()
    monkeypatch.setenv("OPENLOOPS_SOURCE", "laptop")
    session("old", 0, exchange(MIGRATE))
    assert standing()["old"][0][0] == "settled"


def test_a_loop_that_another_agent_states_again_is_one_row(home):
    session("old", -24 * 365, exchange(ROTATE), cwd=CWD)
    rollout = home / ".codex/sessions/2026/07/01" / f"rollout-2026-07-01T10-00-00-{THREAD}.jsonl"
    rollout.parent.mkdir(parents=True)
    rollout.write_bytes(Rollout().prompt("What is left?").finish(ROTATE).data())
    assert standing()["old"][0][0] == "continued"
    assert [row["agent"] for row in openloops.loops()["rows"]] == ["codex"]


def test_an_older_statement_stays_dealt_with_when_the_newest_is_marked_done():
    for hour, name in enumerate(("first", "second", "third")):
        session(name, hour, exchange(ROTATE))
    openloops.sync()
    (row,) = openloops.loops()["rows"]
    assert row["session"] == "third"
    openloops.done(row["id"])
    shutil.rmtree(state_dir())
    assert {name: loops[0][0] for name, loops in standing().items()} == {
        "first": "continued",
        "second": "continued",
        "third": "done",
    }


def test_an_older_statement_comes_back_when_the_newer_one_is_forgotten():
    session("old", 0, exchange(ROTATE))
    session("new", 1, exchange(ROTATE))
    assert standing()["old"][0][0] == "continued"
    openloops.forget("new")
    assert standing() == {"old": [("open", "")]}


@pytest.mark.parametrize("damage", ["evidence", "cache"])
def test_lost_evidence_and_a_damaged_cache_are_made_again(damage):
    session("old", 0, exchange(ROTATE))
    session("new", 1, exchange(ROTATE))
    before = standing()
    shutil.rmtree(data_dir() / "evidence")
    if damage == "cache":
        (state_dir() / later_cache.FILE_NAME).write_text('{"rules": 1')
    assert standing() == before


TURNS = (
    exchange(ROTATE),
    exchange(MIGRATE),
    exchange(QUESTION),
    exchange("The fix is in. Shall I commit it?"),
    [user("port the lexer")],
    exchange(DONE, "port the lexer"),
    [user("plan it"), *wrote("plans/tab-stops.md"), says("The plan is ready. Shall I start?")],
    exchange(DONE, "implement plans/tab-stops.md"),
    [user("migrate"), *ran("npm run migrate"), says(DONE)],
)


@pytest.mark.parametrize("seed", (0, 1, 3, 4))
def test_the_result_is_the_same_in_whatever_order_the_turns_are_synced(seed):
    chance = random.Random(seed)
    hours = chance.sample(range(100), 24)
    turns = {f"s{n}": sorted(hours[n::8]) for n in range(8)}
    arrivals = [name for name, own in turns.items() for _ in own]
    chance.shuffle(arrivals)
    paths = {name: write(name, []) for name in turns}
    for name in arrivals:
        append(paths[name], chance.choice(TURNS), first=turns[name].pop(0) * 3600)
        stepwise = standing()
    shutil.rmtree(data_dir())
    shutil.rmtree(state_dir())
    assert standing() == stepwise
    assert any(state != "open" for loops in stepwise.values() for state, _ in loops)


def test_a_new_turn_reads_only_the_digests_that_it_could_concern(monkeypatch):
    for hour in range(30):
        last = session(f"s{hour}", hour, exchange(f"You will need to rotate the KEY_{hour} token."))
    openloops.sync()
    read, original = [], FolderStore._read_bytes

    def noting(self, key, whole):
        read.extend([key] if whole else [])
        return original(self, key, whole)

    monkeypatch.setattr(FolderStore, "_read_bytes", noting)
    append(last, exchange("You will need to rotate the KEY_3 token."), first=40 * 3600)
    openloops.sync()
    assert {key.rpartition("/")[2] for key in read} == {"s29.md", "s3.md"}
    assert standing()["s3"][0][0] == "continued"


def test_copies_of_one_session_are_not_tried_against_each_other(monkeypatch):
    tried = []
    monkeypatch.setattr(search, "judge", lambda *pair: tried.append(pair))
    for number in range(10):
        session(f"copy{number}", 0, exchange())
    openloops.sync()
    assert tried == []
    session("later", 1, exchange())
    openloops.sync()
    assert len(tried) == 10


def test_a_credential_in_a_command_or_a_prompt_is_not_kept_and_redact_reaches_the_rest():
    token = "ghp_" + "a1B2c3D4e5" * 3 + "F6g7H8"
    script = "./sync-heliotrope.sh"
    session("old", 0, exchange(f"You need to run `{script}` before you start the app."))
    middle = [user(f"log in with {token}"), *ran(f"./login.sh {token}"), *ran(script), says(DONE)]
    session("new", 1, [*exchange(DONE), *middle, *exchange(DONE)])
    assert standing()["old"][0][0] == "settled"
    assert token.encode() not in everything_written()
    assert b"login.sh" not in b"".join(digests().values())
    openloops.redact("heliotrope")
    openloops.sync()
    assert b"heliotrope" not in everything_written()


def test_a_session_that_is_started_from_a_digest_takes_up_only_the_work_in_hand(home):
    session("old", 0, [*exchange(ROTATE), user("port the lexer")], cwd=str(home))
    assert [state for state, _ in standing()["old"]] == ["open", "open"]
    prompt = openloops.resume("old", from_digest=True)["argv"][-1]
    session("new", 1, exchange(DONE, prompt), cwd=str(home))
    expected = [("continued", "Session new was started from its digest."), ("open", "")]
    assert sorted(standing()["old"]) == expected


def test_the_real_client_resumes_forks_and_branches(home):
    def states():
        openloops.sync()
        rows = openloops.loops(state="all", scripted=True)["rows"]
        return {row["session"]: row["state"] for row in rows}

    with sandboxed(home) as client:
        client.open()
        client.type("fix the parser", [say(QUESTION)])
        client.expect("convert it to spaces")
        # The client branches from its transcript, which it writes a moment after the screen.
        transcripts = ".claude/projects/*/*.jsonl"
        until(lambda: any("convert it" in one.read_text() for one in home.glob(transcripts)))
        client.type("/branch")
        client.expect("ranched")
        client.type("reject it", [say(DONE)])
        client.expect("42 tests")
        client.leave()
        ((parent, state),) = states().items()
        assert state == "open"

        client.headless("convert it", [say(DONE)], "--resume", parent, "--fork-session")
        assert states() == {parent: "continued"}

        client.headless("and a form feed?", [say("Should I reject that too?")], "--resume", parent)
        assert states() == {parent: "open"}
