"""Each agent's real client does a piece of work, and `ol` lists it and leads back into it."""

import json

import pytest

from openloops.adapters.agents import agent
from tests.rigs.agents import real_client
from tests.rigs.agents.api import shell, todo, write
from tests.rigs.sandbox import until

QUESTION = "Should carts expire after 7 days or after 30?"
DONE = "Done. Carts expire after 30 days."
FAILURE = "FAILED test_round - assert 1 == 2"
HAVE_TODOS = ("copilot", "gemini")


def open_loops(client):
    client.ol("sync")
    return {row["kind"]: row["text"] for row in client.ol("loops", "--scripted")["rows"]}


@pytest.mark.parametrize("name", ["copilot", "pi", "gemini", "qwen", "cline"])
def test_a_session_is_listed_and_resumed(name, home):
    with real_client(name, home) as client:
        # Qwen Code can lose the output of a command that ends at once.
        (client.project / "check.sh").write_text(f"echo '{FAILURE}'; sleep 0.3; exit 3")
        check = shell("sh check.sh")
        edit = write(client.project / "price.py", "RATE = 1\n")
        steps = [todo("Update the docs"), check, edit, check, check, QUESTION]
        client.headless("Fix the rounding", steps)

        expected = {"question": QUESTION, "failing": f"`sh check.sh` failed 3 times: {FAILURE}"}
        expected |= {"unfinished": "Update the docs"} if name in HAVE_TODOS else {}
        assert open_loops(client) == expected
        [row] = client.ol("ls", "--scripted")
        assert (row["agent"], row["project"]) == (name, "shop")

        if name == "cline":  # It takes no prompt when it resumes.
            client.resume(row["short_id"])
            client.expect("price.py")  # Only the client shows this, once it has loaded the session.
            client.type("Thirty days", [DONE])
        else:
            client.script("Thirty days", [DONE])
            client.resume(row["short_id"], "-m", "Thirty days")
            client.expect("price.py")
            client.expect(DONE)
        sent = next(one for one in map(json.dumps, client.requests()) if "Thirty days" in one)
        assert "Fix the rounding" in sent
        until(lambda: "question" not in open_loops(client))
        [after] = client.ol("ls", "--state", "all")
        assert (after["session"], after["scripted"]) == (row["session"], "")


@pytest.mark.parametrize("name", ["copilot", "pi"])
def test_a_new_session_takes_its_first_prompt_and_escape_interrupts_it(name, home):
    with real_client(name, home) as client:
        started = client.project / "started"
        client.script("Run the slow job", [shell("touch started; tail -f /dev/null")])
        client.start(*agent(name).start("Run the slow job"))
        until(started.exists, client.screen)
        assert open_loops(client) == {} or name == "pi"  # Nothing shows that Pi is running.

        def is_interrupted():
            client.press("Escape")
            client.ol("sync")
            return [row["rule"] for row in client.ol("loops")["rows"]] == ["interrupted"]

        until(is_interrupted, client.screen)
