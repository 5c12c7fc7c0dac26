import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import openloops
from openloops.adapters import agents
from openloops.adapters.agents import registry
from openloops.adapters.jobs import job, places
from openloops.adapters.transcripts.find import find_transcripts
from tests.adapters.agents import toy
from tests.transcripts import DONE, QUESTION, exchange, stamp, write

MOST_STAT_CALLS = 12


@pytest.fixture
def toy_home(home, monkeypatch):
    monkeypatch.setitem(agents.AGENTS, "toy", toy.REGISTERED)
    folder = home / "toys"
    folder.mkdir()
    monkeypatch.setenv("TOY_HOME", str(folder))
    with closing(sqlite3.connect(folder / "toy.db")) as database, database:
        database.execute("CREATE TABLE said (session, record)")
        for session, reply in (("asking", QUESTION), ("finished", DONE)):
            for second, (who, text) in enumerate((("user", "fix the parser"), ("toy", reply))):
                record = {"at": stamp(second), "cwd": str(home), "who": who, "text": text}
                database.execute("INSERT INTO said VALUES (?, ?)", (session, json.dumps(record)))
    return folder


def test_a_new_agents_sessions_are_synced(toy_home):
    synced = openloops.sync()
    assert (synced["written"], synced["errors"], synced["roots"]) == (2, [], [str(toy_home)])
    [row] = openloops.ls()
    assert (row["session"], row["agent"], row["kind"]) == ("asking", "toy", "question")
    assert "toy --again asking" in openloops.show("asking")["text"]
    assert openloops.sync()["unchanged"] == 2


def test_a_new_agents_session_is_resumed(toy_home, home):
    resumed = openloops.resume("ask")
    assert (resumed["argv"], resumed["cwd"]) == (["toy", "--again", "asking"], str(home))
    openloops.sync()
    program, prompt = openloops.resume("ask", from_digest=True)["argv"]
    assert program == "toy" and QUESTION in prompt


def test_the_job_is_given_a_new_agents_variable(toy_home):
    assert job.from_this_shell("cron", 900).environment["TOY_HOME"] == str(toy_home)
    assert str(toy_home) in places.folders()


def test_doctor_checks_a_new_agents_folder(toy_home, monkeypatch):
    def transcript_checks():
        return [one for one in openloops.doctor()["checks"] if one["name"] == "transcripts"]

    monkeypatch.setenv("PATH", "")
    [check] = transcript_checks()
    assert check["status"] == "ok" and f"2 transcripts in {toy_home}" in check["detail"]
    monkeypatch.setenv("TOY_HOME", str(toy_home / "typo"))
    [check] = transcript_checks()
    assert (check["status"], check["cure"]) == ("problem", "check TOY_HOME")


def test_a_new_agent_can_say_which_session_a_command_runs_in(toy_home, monkeypatch):
    monkeypatch.setenv("TOY_SESSION", "finished")
    assert openloops.loop_report()["session"] == "finished"


def test_no_folder_of_an_absent_agent_is_listed(monkeypatch):
    monkeypatch.setattr(os, "scandir", None)
    found = find_transcripts()
    assert (found.sessions, found.roots) == ({}, [])
    assert "CLAUDE_CONFIG_DIR or CODEX_HOME" in found.errors[0]["cure"]


def test_an_absent_agent_is_not_imported():
    write("s1", exchange())
    script = "import sys, openloops; openloops.brief(); openloops.status(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name, one in agents.AGENTS.items() if one.module in loaded] == ["claude"]
    assert "sqlite3" not in loaded


def test_an_absent_agent_costs_a_few_stat_calls(monkeypatch):
    asked = []
    monkeypatch.setattr(registry, "is_folder", asked.append)
    for name, registered in agents.AGENTS.items():
        asked.clear()
        assert not registered.is_installed()
        assert 0 < len(asked) <= MOST_STAT_CALLS, name


def test_a_fault_in_one_adapter_costs_no_other_agent(toy_home):
    (toy_home / "toy.db").write_bytes(b"junk" * 500)
    write("s1", exchange())
    synced = openloops.sync()
    [error] = synced["errors"]
    assert synced["written"] == 1 and str(toy_home) in error["what"]
