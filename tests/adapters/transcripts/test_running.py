import json
import os
import subprocess
import sys
import time

import pytest

import openloops
from openloops.adapters import liveness
from openloops.adapters.transcripts.running import running_sessions
from tests.core.agents.codex.rollouts import THREAD, Rollout
from tests.rigs.client import sandboxed
from tests.rigs.client.api import say, use
from tests.rigs.sandbox import until
from tests.support import OL
from tests.transcripts import QUESTION, calls, exchange, projects, user, write

pytestmark = pytest.mark.skipif(
    os.name != "posix", reason="on Windows no session counts as running"
)


def register(**changes):
    entry = {"pid": os.getpid(), "sessionId": "s1", "startedAt": time.time() * 1000}
    folder = projects().parent / "sessions"
    folder.mkdir(exist_ok=True)
    (folder / "1.json").write_text(json.dumps({**entry, "status": "busy", **changes}))


def listed():
    return [row["session"] for row in openloops.brief()["rows"]]


@pytest.fixture
def mid_turn():
    write("s1", [user("run the tests"), calls("Bash", command="make test")])


@pytest.mark.parametrize("status", ["busy", "waiting", None])
def test_a_session_in_the_middle_of_a_turn_is_counted_and_not_listed(status, mid_turn):
    register(status=status)
    brief = openloops.brief()
    assert (brief["rows"], brief["counts"]["open"], brief["counts"]["running"]) == ([], 0, 1)


@pytest.mark.parametrize(
    "changes",
    [
        {"status": "idle"},
        {"status": "shell"},
        {"startedAt": 10**12},  # The process with this id is younger than the entry.
        {"startedAt": 10**12, "procStart": "1"},
        {"startedAt": None},
        {"pid": 0},
        {"pid": "1"},
        {"pid": 10**30},
        {"sessionId": ["s1"]},
    ],
)
def test_any_other_entry_leaves_it_listed(changes, mid_turn):
    register(**changes)
    assert listed() == ["s1"]


def test_a_client_that_was_killed_is_not_running(mid_turn):
    with subprocess.Popen(["sleep", "60"]) as client:
        register(pid=client.pid)
        while_alive = listed()
        client.kill()
    assert (while_alive, listed()) == ([], ["s1"])


def test_a_question_is_listed_though_its_session_works_on():
    write("s1", exchange(QUESTION))
    register()
    assert listed() == ["s1"]


@pytest.mark.skipif(not os.path.exists("/bin/ps"), reason="there is no ps")
def test_ps_gives_the_start_that_this_system_does(monkeypatch):
    start = liveness.process_start(os.getpid())
    monkeypatch.setattr(sys, "platform", "darwin")
    assert liveness.process_start(os.getpid()).time == pytest.approx(start.time, abs=10)
    assert liveness.process_start(2**22 + 1) is None


def test_a_codex_thread_runs_while_it_is_locked_and_in_a_turn(home):
    import fcntl

    rollout = home / f".codex/sessions/2026/07/01/rollout-2026-07-01T10-00-00-{THREAD}.jsonl"
    lock = home / f".codex/thread-writer-locks/{THREAD}.lock"
    for path in (rollout, lock):
        path.parent.mkdir(parents=True)
    rollout.write_bytes(Rollout().prompt("Fix the cart").run().data())
    with lock.open("w") as held:
        assert listed() == [THREAD]
        fcntl.flock(held, fcntl.LOCK_EX)
        assert listed() == []
        rollout.write_bytes(Rollout().prompt("Fix the cart").finish(QUESTION).data())
        assert running_sessions() == (set(), set())


def test_the_real_client_is_running_until_it_is_killed(home):
    def counts():
        found = json.loads(client.run(*OL, "--json").stdout)["counts"]
        return found["running"], found["kinds"]

    with sandboxed(home) as client:
        client.open()
        client.type("test it", [use("Bash", command="touch began; sleep 80"), say(QUESTION)])
        until((client.project / "began").exists)
        until(lambda: any(b"touch began" in p.read_bytes() for p in projects().glob("*/*.jsonl")))
        assert counts() == (1, {})
        [entry] = (home / ".claude" / "sessions").glob("*.json")
        client.run("sh", "-c", f"kill -9 {entry.stem}")
        until(lambda: counts() == (0, {"cut-off": 1}))
        assert entry.exists()
