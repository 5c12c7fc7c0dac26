"""`hook`: what the plugin is told. Installing is tested in `tests/adapters/test_plugin.py`."""

import os
import subprocess
import sys
from functools import partial

import pytest

import openloops
from openloops.adapters.locks import Busy
from openloops.adapters.transcripts import live
from openloops.core.errors import UsageError
from openloops.core.times import moment
from openloops.tools.hook import hook
from openloops.tools.sync import sync
from tests import transcripts
from tests.rigs.sandbox import until
from tests.support import OL, module
from tests.transcripts import DONE, append, calls, exchange, failing, result, user, write

UNKNOWN = {"number": None, "at_least": True}


@pytest.fixture(autouse=True)
def in_a_session(monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "now")
    monkeypatch.setenv("PATH", "")  # no gh


def refresh(**facts):
    return hook("refresh", facts=facts)


def toasted(**facts):
    return [case["command"] for case in refresh(**facts)["toasts"]]


def start():
    return hook("start", facts={"cwd": "/srv/widget"})["start"]


def exactly(number):
    return {"number": number, "at_least": False}


def test_before_the_first_prompt():
    answer = refresh()
    assert answer["status"] == ""
    assert (answer["pane"]["cases"], answer["toasts"]) == ([], [])
    assert hook("report")["report"]["cases"] == []
    assert "afresh" in hook("reset")["message"]


def test_a_case_is_toasted_once():
    path = write("now", [user("build"), *failing(2)])
    assert toasted() == []
    append(path, failing(1, first=2))
    assert toasted() == ["make build"]
    append(path, failing(1, first=3), first=1100)
    assert toasted() == []
    assert toasted(settings={"threshold": 4}) == []
    append(path, failing(3, "make docs", first=4), first=1200)
    assert toasted() == ["make docs"]
    assert refresh()["status"] == "repeats: 2 active · max 4 failures"


def test_a_reset_repeats_no_toast_and_hides_no_new_case():
    path = write("now", [user("build"), *failing()])
    assert toasted() == ["make build"]
    hook("reset")
    assert (toasted(), refresh()["pane"]["cases"]) == ([], [])
    append(path, failing(first=3))
    assert toasted() == ["make build"]


def test_an_old_case_is_not_toasted_on_resume_nor_when_it_fails_again():
    path = write("now", [user("build"), *failing()])
    since = int(moment(transcripts.stamp(500)) * 1000)
    assert toasted(since=since) == []
    append(path, failing(1, first=3))
    assert toasted(since=since) == []
    append(path, failing(3, "make docs", first=4), first=1100)
    assert toasted(since=since) == ["make docs"]


def test_neither_a_poll_nor_a_closed_case_is_toasted():
    passes = [calls("Bash", "ok", command="make build"), result("built", "ok")]
    poll = failing(3, "sleep 5; curl -f localhost:8000/health", first=3)
    write("now", [user("build"), *failing(), *passes, *poll])
    answer = refresh()
    assert [case["kind"] for case in answer["pane"]["cases"]] == ["waiting"]
    assert answer["toasts"] == []


def test_turning_toasts_on_brings_up_no_earlier_case():
    write("now", [user("build"), *failing()])
    assert toasted(settings={"toastAlerts": False}) == []
    assert toasted(settings={"toastAlerts": True}) == []


def test_a_subagent_is_toasted_but_stays_out_of_the_status():
    write("now", exchange())
    folder = "-srv-widget/now/subagents"
    write("agent-a1", [user("look"), *failing()], folder=folder, isSidechain=True, agentId="a1")
    assert toasted(agents=["b2"]) == []
    answer = refresh(agents=["a1"])
    assert [case["agent"] for case in answer["toasts"]] == ["a1"]
    assert answer["status"] == ""
    assert hook("report")["report"]["cases"] == []
    assert len(hook("report", facts={"args": " --history  --agents "})["report"]["cases"]) == 1


def test_no_toast_where_it_would_come_again_and_again():
    write("now", [user("build"), *failing()])
    transcripts.state_dir().parent.mkdir(parents=True)
    transcripts.state_dir().write_text("in the way")
    answer = refresh()
    assert (answer["status"], answer["toasts"]) == ("repeats: 1 active · max 3 failures", [])


@pytest.mark.parametrize("error", [Busy("held"), OSError("unreadable")])
def test_cases_that_are_not_known_are_not_shown_as_none(monkeypatch, error):
    def cases_in(*given, **options):
        raise error

    write("now", exchange())
    monkeypatch.setattr(live, "cases_in", cases_in)
    answer = refresh()
    assert "?" in answer["status"]
    assert "pane" not in answer


@pytest.mark.parametrize(
    ("given", "used"), [(5, 5), (10.0, 10), (2, 7), (11, 7), (3.5, 7), (True, 7), ([], 7), ("", 7)]
)
def test_the_threshold(monkeypatch, given, used):
    monkeypatch.setenv("OPENLOOPS_LOOP_THRESHOLD", "7")
    facts = {"settings": {"threshold": given}}
    assert refresh(**facts)["pane"]["threshold"] == used
    assert hook("report", facts=facts)["report"]["threshold"] == used


@pytest.mark.parametrize("args", ["--all", "--session other", "agents", "--agents; ls"])
def test_a_command_with_other_arguments_does_nothing(args):
    write("now", [user("build"), *failing()])
    assert hook("reset", facts={"args": args}) == {"message": "Usage: /loop-reset"}
    assert hook("report", facts={"args": args})["message"].startswith("Usage: /loop-report [")
    assert refresh()["pane"]["cases"]


def test_facts_of_the_wrong_type_are_ignored():
    write("now", [user("build"), *failing()])
    assert toasted(settings=[], agents="a1", since="never", cwd=1) == ["make build"]
    with pytest.raises(UsageError):
        hook("lunch")


def test_the_start_counts_the_listed_loops_of_this_projects_other_sessions():
    write("offer", exchange(f"{DONE} Want me to add a dark mode too?"), first=5)
    write("asked", exchange())
    write("finished", exchange(DONE), first=10)
    write("elsewhere", exchange(), cwd="/srv/gadget", first=20)
    write("now", exchange("Should the lexer keep comments?"), first=30)
    expected = {"open": exactly(1), "asks": UNKNOWN, "ready": UNKNOWN}
    answer = start()
    assert len(answer.pop("top")) == min(3, answer["open"]["number"])
    assert answer == {**expected, "withheld": [], "problems": []}


def test_the_start_with_no_transcript_folder():
    answer = start()
    assert answer["open"] == UNKNOWN
    assert "no transcript folder" in answer["problems"][0]["problem"]


def test_the_start_with_a_store_that_cannot_be_read():
    write("asked", exchange())
    transcripts.data_dir().parent.mkdir(parents=True)
    transcripts.data_dir().symlink_to("/nonexistent/drive")
    answer = start()
    assert answer["open"] == UNKNOWN and answer["problems"]


def test_the_start_does_not_tell_of_a_dismissed_credential():
    write("leaky", exchange(prompt="use gh" + "p_" + "aB3dE5gH7jK9" * 3))
    sync()
    openloops.dismiss()
    assert start()["withheld"] == []


def test_the_start_with_a_setting_that_is_wrong(monkeypatch):
    monkeypatch.setenv("OPENLOOPS_SOURCE", "../up")
    monkeypatch.setenv("OPENLOOPS_OWNERS", "not/an/owner")
    answer = start()
    assert [answer[name] for name in ("open", "asks", "ready")] == [UNKNOWN] * 3


def test_the_start_counts_issues_and_runs_no_predicate(monkeypatch):
    ran = []
    issues = [
        {"repository": {"nameWithOwner": "acme/w"}, "number": number, "body": "Verify: `true`"}
        for number in (1, 2)
    ]
    closed = [{"repository": {"full_name": "acme/e"}, "number": 9, "state": "closed"}]

    def edges(repo, number):
        if number == 2:
            raise OSError("no answer")
        return closed

    given_owed = partial(openloops.owed, issues_source=issues, run_predicate=ran.append)
    given_blocked = partial(openloops.blocked, issues_source=issues, blockers_source=edges)
    monkeypatch.setattr(module("tools.owed"), "owed", given_owed)
    monkeypatch.setattr(module("tools.blocked"), "blocked", given_blocked)
    answer = start()
    assert (answer["asks"], answer["ready"]) == (exactly(2), {"number": 1, "at_least": True})
    assert ran == []


@pytest.mark.parametrize("unseen_sync", [True, False])
def test_the_start_tells_of_each_withheld_credential_once(unseen_sync):
    token = "gh" + "p_" + "aB3dE5gH7jK9" * 3
    path = write("leaky", exchange(prompt=f"use {token}"))
    if unseen_sync:
        assert sync()["errors"]
    answer = start()
    assert (answer["withheld"], answer["problems"], answer["open"]) == (["leaky"], [], exactly(1))
    assert start()["withheld"] == []
    append(path, exchange(f"The new one is {token[:-1]}Z. Shall I save it?"))
    assert start()["withheld"] == ["leaky"]
    assert token.encode() not in transcripts.everything_written()


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a named pipe")
def test_the_end_does_not_wait_for_its_sync():
    """The sync stands at a pipe, in place of its cache, until the hook has returned."""
    write("now", exchange())
    gate = transcripts.state_dir() / "cache" / "laptop.json"
    gate.parent.mkdir(parents=True)
    os.mkfifo(gate)
    ended = subprocess.run([*OL, "hook", "end"], input=b"", capture_output=True, timeout=120)
    assert (ended.returncode, ended.stdout, transcripts.digests()) == (0, b"{}\n", {})

    def opened():
        try:
            return os.open(gate, os.O_WRONLY | os.O_NONBLOCK)
        except OSError:  # nobody is reading yet
            return None

    writer = until(opened)
    gate.unlink()
    os.close(writer)
    until((transcripts.state_dir() / "last-sync.json").exists)
    assert list(transcripts.digests()) == ["laptop/open/now.md"]
