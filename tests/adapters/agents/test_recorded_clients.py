"""What the real clients of five agents recorded against a scripted model.

The recordings are as the clients wrote them, but for their system prompts and the project's path.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

import openloops
from openloops.adapters.agents import agent
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.repeats.detector import Detector
from openloops.core.transcript.events import ShellCall, ToolResult
from tests.support import REPO

ROOTS = {
    "copilot": ".copilot/session-state",
    "gemini": ".gemini/tmp",
    "qwen": ".qwen/projects",
    "pi": ".pi/agent/sessions",
    "cline": ".cline/data/sessions",
}
TODOS = ("unfinished-tasks", "Make the test pass; Update the docs")
ASKED = ("unanswered-ask", "Which database should we use? (Postgres / SQLite)")
ESCAPED = ("interrupted", "Run the slow job")
QUESTION = ("question", "Should carts expire after 7 days or after 30?")
REFUSED = "The mock refuses this request"
# By the start of each session's id. The first of each agent is the one that fixes the rounding.
LOOPS = {
    "copilot": {
        "8be6234e": [TODOS],
        "0c7db24b": [("api-error", f"400 {REFUSED}")],
        "b14395c0": [ASKED],
        "d8479d99": [ESCAPED],
        "d9c057f2": [("mid-turn", "Run the slow job")],  # Its terminal was closed.
    },
    "gemini": {
        "300c9bb4": [TODOS],
        "6834e7ac": [("api-error", "The request failed, and Gemini CLI did not record why.")],
        "99f2dfdd": [ASKED],
        "de5f5e30": [ESCAPED],
    },
    "qwen": {
        "c2fe1ae8": [],
        "b9be5540": [("api-error", f"400 {REFUSED}")],
        "fc35ba5f": [ASKED],
        "790b9eaf": [ESCAPED],
    },
    "pi": {
        "01a2d72d-38c7": [],
        "01a2d72d-428d": [("api-error", f"400: {REFUSED}")],
        "01a2d735": [ESCAPED],
    },
    "cline": {
        "1798906765324": [QUESTION, ("failing", "The test still fails.")],  # It was not resumed.
        "1798906780729": [("api-error", REFUSED)],
        "1798906900978": [ASKED],
        "1798906915740": [ESCAPED],
    },
}
SCRIPTED = {"8be6234e", "0c7db24b", "1798906765324", "1798906780729"}


@pytest.fixture(params=ROOTS)
def name(request, home):
    root = home / ROOTS[request.param]
    shutil.copytree(REPO / "tests" / "recordings" / request.param, root)
    for dump in root.glob("*/session.sql"):
        with closing(sqlite3.connect(dump.with_suffix(".db"))) as database:
            database.executescript(dump.read_text())
    return request.param


def test_each_scenario_gives_its_loops(name):
    synced = openloops.sync()
    assert (synced["written"], synced["errors"]) == (len(LOOPS[name]), [])
    loops, sessions = openloops.loops(state="all")["rows"], openloops.ls(state="all")
    for start, expected in LOOPS[name].items():
        own = [(row["rule"], row["text"]) for row in loops if row["session"].startswith(start)]
        assert own == expected, start
        [row] = [row for row in sessions if row["session"].startswith(start)]
        assert (row["agent"], row["project"]) == (name, "shop")
        assert bool(row["scripted"]) == (start in SCRIPTED)


def test_two_failures_are_no_case_and_a_third_would_make_one(name):
    for start in LOOPS[name]:
        assert openloops.loop_report(session=start, agents=True)["cases"] == []
    [[transcript]] = find_transcripts(next(iter(LOOPS[name]))).sessions.values()
    with agent(name).open(transcript, transcript.path) as file:
        events = agent(name).reader()().read(file.read())
    results = {event.id: event for event in events if type(event) is ToolResult}
    runs = [(event, results[event.id]) for event in events if type(event) is ShellCall]
    statuses = [(call.command, result.exit_code) for call, result in runs]
    assert statuses == [("sh check.sh", 3), ("sh check.sh", 3), ("echo fine", 0)]

    detector = Detector()
    detector.feed([*events[: events.index(runs[1][1]) + 1], *runs[0]], {})
    [case] = detector.cases()
    assert (case["count"], case["failure"]) == (3, "FAILED test_round - assert 1 == 2")


def test_the_work_is_found_by_its_words_and_resumed_in_its_folder(name):
    openloops.sync()
    [row] = openloops.search("carts")
    assert row["session"].startswith(next(iter(LOOPS[name])))
    assert "price.py" in openloops.show(row["short_id"])["text"]
    resumed = openloops.resume(row["short_id"])
    assert (resumed["argv"][0], resumed["argv"][-1]) == (name, row["session"])
    assert "/srv/shop is gone" in resumed["warnings"][0]
