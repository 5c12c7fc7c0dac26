"""What the real clients of five agents recorded against a scripted model.

The recordings are as the clients wrote them, but for their system prompts and the project's path.
"""

import shutil
import sqlite3
from contextlib import closing

import pytest

import openloops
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
        assert row["scripted"] == (start in SCRIPTED)


def test_only_the_command_that_failed_twice_is_a_case(name):
    rounding, *others = LOOPS[name]
    [case] = openloops.loop_report(session=rounding, threshold=2, agents=True)["cases"]
    assert (case["command"], case["count"], case["agent"]) == ("sh check.sh", 2, "main")
    assert case["failure"] == "FAILED test_round - assert 1 == 2"
    assert openloops.loop_report(session=rounding)["cases"] == []
    for other in others:
        assert openloops.loop_report(session=other, threshold=2, agents=True)["cases"] == []


def test_the_work_is_found_by_its_words_and_resumed_in_its_folder(name):
    openloops.sync()
    [row] = openloops.search("carts")
    assert row["session"].startswith(next(iter(LOOPS[name])))
    assert "price.py" in openloops.show(row["short_id"])["text"]
    resumed = openloops.resume(row["short_id"])
    assert (resumed["argv"][0], resumed["argv"][-1]) == (name, row["session"])
    assert "/srv/shop is gone" in resumed["warnings"][0]
