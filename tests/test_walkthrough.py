"""docs/getting-started.md shows what `ol` really prints, on a terminal of 80 by 24.

With OL_TEST_REWRITE_DOCS=1, this test writes the output into the page instead of comparing it.
"""

import os
import re
import shlex
import shutil
import sys
from datetime import datetime, timedelta

from openloops.core.text import without_escapes
from tests.support import REPO
from tests.terminal import read_until, terminal
from tests.transcripts import calls, exchange, projects, result, write

PAGE = REPO / "docs" / "getting-started.md"
FIRST_DAY, NEXT_MORNING = "2026-12-18T18:30", "2026-12-21T08:45"
AT_A_TIME = """
import datetime, sys, time_machine
now = datetime.datetime.fromisoformat(sys.argv.pop(1) + "+00:00")
time_machine.travel(now, tick=False).start()
from openloops.__main__ import main
sys.exit(main())
"""
# Made-up sessions from the autumn, as project, prompt and reply.
BACKLOG = [
    ("webshop", "Add a wish list", "Should a wish list be public or private by default?"),
    ("webshop", "Resize product photos", "You need to run the backfill before the next deploy."),
    ("webshop", "Add gift cards", "I haven't implemented refunds to a gift card."),
    ("billing", "Export invoices as CSV", "Which separator do the accountants want?"),
    ("billing", "Retry failed payments", "The retry test still fails on the third attempt."),
    ("infra", "Move the logs to S3", "You need to create the bucket in the AWS console."),
    ("infra", "Upgrade Postgres", "Should I upgrade in place, or restore from a dump?"),
    ("playground", "Try the new router", "Which of the two routers do you want to keep?"),
]


def lay_out_first_day():
    shutil.copytree(REPO / "openloops" / "tools" / "demo" / "sessions", projects())
    for number, (project, prompt, reply) in enumerate(BACKLOG):
        start = datetime(2026, 10, 5, 9) + timedelta(days=4 * number)
        write(f"0a{number}f52c1-0", exchange(reply, prompt), cwd=f"/srv/{project}", start=start)


def work_on_friday_evening():
    reply = "The totals now match to the cent, and all 8 tests pass."
    folder = {"cwd": "/srv/billing", "gitBranch": "main", "start": datetime(2026, 12, 18, 19)}
    records = exchange(reply, "Fix test_half_cent")
    passed = [calls("Bash", command="pytest -q"), result("8 passed in 0.30s")]
    write("6c1d90ae-0", [records[0], *passed, *records[1:]], **folder)


def output_of(command, now):
    argv = [sys.executable, "-c", AT_A_TIME, now, *shlex.split(command)[1:]]
    with terminal(argv, lines=24, env={"PAGER": ""}) as (_, screen):
        # A progress bar wipes itself out with a carriage return.
        return without_escapes(read_until(screen)).rpartition("\r")[2]


def test_the_walkthrough_shows_real_output(home, monkeypatch):
    monkeypatch.chdir(home)
    first_day, heading, morning = PAGE.read_text("utf-8").partition("\n## An ordinary morning")

    def with_real_output(text, now):
        def rerun(block):
            commands = re.findall(r"(?m)^\$ (.*)", block[1])
            shown = "".join(f"$ {command}\n{output_of(command, now)}" for command in commands)
            return f"```console\n{re.sub(r'(?m) +$', '', shown)}```"

        return re.sub(r"(?s)```console\n(.*?)```", rerun, text)

    lay_out_first_day()
    real = with_real_output(first_day, FIRST_DAY) + heading
    work_on_friday_evening()
    real += with_real_output(morning, NEXT_MORNING)
    if os.environ.get("OL_TEST_REWRITE_DOCS"):
        PAGE.write_text(real, "utf-8")
    assert real.count("\n$ ol") > 8
    assert PAGE.read_text("utf-8") == real
