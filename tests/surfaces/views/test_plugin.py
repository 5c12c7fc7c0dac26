import json

import pytest
from markdown_it import MarkdownIt

from openloops.core.errors import problem
from openloops.surfaces.views.hook import start_line
from tests.support import ol
from tests.transcripts import failing, user, write

IN_A_SESSION = {"CLAUDE_CODE_SESSION_ID": "now", "PATH": ""}


def shown(event, facts="{}"):
    done = ol("hook", event, input=facts, env=IN_A_SESSION)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_the_start_line():
    start = {
        "open": {"number": 1, "at_least": False},
        "asks": {"number": 50, "at_least": True},
        "ready": {"number": None, "at_least": True},
        "withheld": ["one", "other"],
        "problems": [problem("could not finish", "No space left", "free some")],
    }
    assert start_line(start).split(" · ") == [
        "1 loop open here",
        "50+ asks filed (ol owed checks them)",
        "? issues ready (ol blocked)",
        "a credential was withheld from 2 digests (ol doctor)",
        "could not finish: No space left (ol doctor)",
    ]


def test_a_first_start():
    line = shown("start")["line"]
    assert line.startswith("? loops open here · ? asks filed")
    assert "found no transcript folder: looked for" in line and line.endswith("(ol doctor)")


def test_users_text_stays_text():
    write("now", [user("build"), *failing(command="make \x1b[2J\u202e\n```\n# [a](b) *c*")])
    answer, report = shown("refresh"), shown("report")["text"]
    assert answer["status"] == "repeats: 1 active · max 3 failures"
    texts = [*answer["toasts"], *(line["text"] for line in answer["pane"]), *report.split("\n")]
    assert all(text.isprintable() for text in texts)
    [holder] = [token for token in MarkdownIt().parse(report) if "[a](b) *c*" in token.content]
    assert holder.type == "fence"


@pytest.mark.parametrize("facts", ["", "not json", "[1]", "null"])
def test_facts_that_cannot_be_read(facts):
    assert shown("refresh", facts)["toasts"] == []


def test_a_command_that_is_misused():
    assert shown("reset", '{"args": "everything"}') == {"text": "Usage: /loop-reset"}


def test_a_dry_run_and_a_refusal():
    planned = ol("install-plugin", "--dry-run", env={"PATH": ""})
    assert planned.returncode == 0
    assert planned.stdout.startswith("Would install the Claude Code plugin")
    assert "claude plugin install openloops@openloops" in planned.stdout
    refused = ol("install-plugin", env={"PATH": ""})
    assert (refused.returncode, refused.stdout, refused.stderr) == (1, "", planned.stderr)
    assert "is not installed" in ol("install-plugin", "--remove", env={"PATH": ""}).stdout
