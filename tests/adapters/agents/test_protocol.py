import json
import os
import sqlite3
from contextlib import closing

import pytest

import openloops
from openloops.adapters import agents
from openloops.adapters.jobs import job, places
from openloops.adapters.transcripts.find import find_transcripts
from tests.adapters.agents import toy
from tests.transcripts import DONE, QUESTION, stamp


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
