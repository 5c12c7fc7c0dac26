import json
import signal

import pytest

import openloops
from openloops.adapters.locks import locked
from openloops.adapters.transcripts import live
from tests.support import OL, ol
from tests.terminal import read_until, terminal
from tests.transcripts import append, calls, digests, exchange, failing, result, user, write

PASSES = [calls("Bash", "p", command="make build"), result("built", "p")]


def cases(**options):
    report = openloops.loop_report(**options)
    return [(c["session"], c["agent"], c["status"], c["count"]) for c in report["cases"]]


@pytest.fixture
def stuck():
    write("agent-a", failing(), folder="-srv-widget/stuck/subagents", isSidechain=True, agentId="a")
    return write("stuck", [user("go"), *failing(4, edits=True)])


def test_a_report_shows_the_main_agents_active_cases_unless_asked_for_more(stuck):
    assert cases(session="st") == [("stuck", "main", "active", 4)]
    text = ol("loop-report", "--session", "st").stdout
    for part in ("edit-retry; active", "make build", "expected ';'", "/srv/widget/a.c", "--agents"):
        assert part in text
    append(stuck, PASSES)
    assert cases(session="st") == []
    assert cases(session="st", agents=True) == [("stuck", "a", "active", 3)]
    assert cases(session="st", history=True) == [("stuck", "main", "recovered", 4)]


def test_the_threshold(stuck, monkeypatch):
    assert cases(session="stuck", threshold=5) == []
    monkeypatch.setenv("OPENLOOPS_LOOP_THRESHOLD", "5")
    assert cases(session="stuck") == [] and cases(session="stuck", threshold=4)
    openloops.sync()
    assert openloops.ls()[0]["kind"] == "failing" and cases(all=True) == []
    monkeypatch.setenv("OPENLOOPS_LOOP_THRESHOLD", "lots")
    assert cases(session="stuck")
    assert ol("loop-report", "--threshold", "2").returncode == 2


def test_the_default_session(stuck, home, monkeypatch):
    monkeypatch.chdir(home)
    assert "no session began in" in ol("loop-report").stderr
    write("here", exchange(), cwd=str(home))
    assert openloops.loop_report()["session"] == "here"
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "stuck")
    assert openloops.loop_report()["session"] == "stuck"


def test_cases_outlive_the_transcript_and_all_needs_no_sync(stuck):
    expected = [("stuck", "main", "active", 4)]
    assert cases(all=True) == expected
    openloops.sync()
    assert cases(all=True) == expected
    stuck.unlink()
    assert cases(all=True) == cases(session="stuck") == expected


def test_the_status_line_reads_its_session_from_stdin(stuck):
    def line(session, path):
        given = json.dumps({"session_id": session, "transcript_path": str(path)})
        run = ol("loop-status", input=given)
        return run.returncode, run.stdout

    assert (
        line("stuck", stuck)
        == line("stuck", "moved")
        == (0, "repeats: 1 active · max 4 failures\n")
    )
    assert line("new", "not yet") == (0, "repeats: no active cases (no transcript yet)\n")
    run = ol("loop-status", input="junk")
    assert (run.returncode, run.stdout) == (1, "repeats: ? could not check\n")


def test_only_one_status_line_makes_a_long_read(stuck, monkeypatch):
    monkeypatch.setattr(live, "LONG_READ", 1)
    with locked(live.folder_of("stuck") / "lock"):
        assert openloops.loop_status(session="stuck")["line"] == "repeats: ? still reading"
    assert openloops.loop_status(session="stuck")["cases"]


def test_a_reset_forgets_what_was_seen_and_changes_no_digest(stuck, monkeypatch):
    monkeypatch.setattr(live, "CHECKPOINT_EVERY", 1)
    openloops.sync()
    before = digests()
    assert cases(session="stuck")
    assert ol("loop-reset", "--session", "stuck").returncode == 0
    assert cases(session="stuck", agents=True, history=True) == cases(all=True) == []
    openloops.sync(force=True)
    assert digests() == before
    append(stuck, failing(first=10))
    assert cases(session="stuck") == [("stuck", "main", "active", 3)]


def test_the_pane_follows_the_transcript():
    path = write("s1", [user("go")])
    with terminal([*OL, "loop-pane", "--session", "s1"]) as (process, screen):
        assert "no active cases" in read_until(screen, "no active cases")
        append(path, failing())
        assert "make build" in read_until(screen, "make build")
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in read_until(screen)
        assert process.wait() == 0


@pytest.mark.parametrize(
    "last",
    [
        [PASSES[0], result("built", "p", toolUseResult={"interrupted": True})],
        [calls("Bash", "p", command="make build", run_in_background=True), PASSES[1]],
    ],
)
def test_a_call_that_did_not_finish_here_is_no_recovery(last):
    write("s1", [user("go"), *failing(), *last])
    assert cases(session="s1", history=True) == [("s1", "main", "unknown", 3)]


def test_a_subagent_is_known_by_its_file():
    write("s1", exchange())
    write("agent-b", failing(), folder="-srv-widget/s1/subagents")
    assert cases(session="s1", agents=True) == [("s1", "b", "active", 3)]
