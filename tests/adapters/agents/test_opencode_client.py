"""The real clients of OpenCode and Kilo do a piece of work, and `ol` leads back into it."""

import json
import shlex

import pytest

from openloops.adapters.agents import agent
from tests.rigs.agents import real_client
from tests.rigs.agents.api import shell, todo, write
from tests.rigs.sandbox import until
from tests.support import OL

QUESTION = "Should carts expire after 7 days or after 30?"
DONE = "Done. Carts expire after 30 days."
FAILURE = "FAILED test_round - assert 1 == 2"


@pytest.fixture(params=["opencode", "opencode2"])
def client(request, home):
    with real_client(request.param, home) as client:
        client.agent = request.param.removesuffix("2")
        if request.param == "opencode2":
            # Otherwise it would hand its work to a service that it leaves running.
            program = shlex.quote(str(client.bin / "opencode2"))
            (client.bin / "opencode").write_text(f'#!/bin/sh\nexec {program} --standalone "$@"\n')
            (client.bin / "opencode").chmod(0o755)
        yield client


def open_loops(client):
    client.ol("sync")
    return {row["kind"]: row["text"] for row in client.ol("loops", "--scripted")["rows"]}


# Kilo is slow to start, and differs only in its names.
@pytest.mark.parametrize("client", ["opencode", "opencode2", "kilo"], indirect=True)
def test_a_session_is_listed_resumed_and_undone(client):
    (client.project / "check.sh").write_text(f"echo '{FAILURE}'; exit 3")
    check, edit = shell("sh check.sh"), write(client.project / "price.py", "RATE = 1\n")
    client.headless(
        "Fix the rounding", [todo("Update the docs"), check, edit, check, check, QUESTION]
    )
    expected = {"question": QUESTION, "failing": f"`sh check.sh` failed 3 times: {FAILURE}"}
    expected |= {} if client.name == "opencode2" else {"unfinished": "Update the docs"}
    assert open_loops(client) == expected
    [row] = client.ol("ls", "--scripted")
    assert (row["agent"], row["project"], row["scripted"]) == (client.agent, "shop", "true")

    client.resume(row["short_id"])
    client.expect("ctrl+p")  # `ol` prints the question too, before the client is ready.
    client.expect(QUESTION)
    client.type("Thirty days", [DONE])
    sent = next(one for one in map(json.dumps, client.requests()) if "Thirty days" in one)
    assert "Fix the rounding" in sent
    # The client still has the database open, so the new turn is only in its log.
    until(lambda: "question" not in open_loops(client))
    [after] = client.ol("ls", "--state", "all")
    assert after["session"] == row["session"] and after["scripted"] != "true"

    client.press("C-x", "u")
    until(lambda: "question" in open_loops(client), client.screen)
    assert client.ol("sync")["errors"] == []


def test_a_new_session_takes_its_first_prompt_and_runs_until_escape(client):
    started = client.project / "started"
    client.script("Run the slow job", [shell("touch started; tail -f /dev/null")])
    client.start(*agent(client.agent).start("Run the slow job"))
    until(started.exists, client.screen)
    assert open_loops(client) == {}

    def is_interrupted():
        client.press("Escape")
        client.ol("sync")
        return [row["rule"] for row in client.ol("loops")["rows"]] == ["interrupted"]

    until(is_interrupted, client.screen)


def test_a_session_is_resumed_with_a_message(client):
    client.headless("Fix the rounding", [QUESTION])
    client.ol("sync")
    [row] = client.ol("ls", "--scripted")
    client.script("Thirty days", [DONE])
    client.start(*OL, "resume", row["short_id"], "-m", "Thirty days")
    client.expect(DONE)
    until(lambda: open_loops(client) == {}, client.screen)
