import json
import re
import shutil
import subprocess
import sys

import pytest

from openloops.adapters.jobs import cron
from openloops.adapters.jobs.job import Job
from openloops.core.errors import Failure
from tests.adapters.jobs.rig import AWKWARD, posix_only

POWERSHELL = shutil.which("pwsh")


@posix_only
@pytest.mark.parametrize("name", AWKWARD)
def test_paths_stay_text_in_a_cron_line(name, home, monkeypatch):
    python = home / name / "python"
    python.parent.mkdir()
    python.write_text('#!/bin/sh\nprintf "%s|" "$CODEX_HOME" "$PWD" "$0" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("CODEX_HOME", str(python.parent))
    job, line = cron.for_pasting("cron", 900)
    assert not re.search(r"[%\n]|\\\\", line)  # all that any cron acts on
    command = line.removeprefix("*/15 * * * * ")
    started = subprocess.run(["/bin/sh", "-c", command], env={}, capture_output=True)
    assert started.stdout.decode() == "|".join([str(python.parent), "/", *job.command, ""])


@pytest.mark.parametrize(
    ("asked", "kept", "schedule"),
    [
        (10, 60, "*/1 * * * *"),
        (2700, 1800, "*/30 * * * *"),
        (5400, 3600, "0 */1 * * *"),
        (200_000, 86_400, "0 0 * * *"),
    ],
)
def test_cron_intervals_are_even(asked, kept, schedule):
    job, line = cron.for_pasting("cron", asked)
    assert job.interval == kept
    assert line.startswith(f"{schedule} cd ")


@pytest.mark.parametrize(("name", "why"), [("x" * 1000, "longer than"), ("x\n", "newline")])
def test_a_line_that_cron_would_mangle_is_refused(name, why, home, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(home / name))
    with pytest.raises(Failure, match=why):
        cron.for_pasting("cron", 900)


def task(value):
    command = ["C:\\it's ‘my’ $x & é\\python.exe", "-m", "shown", "sync"]
    return cron.task_scheduler(Job(command, {"CODEX_HOME": value}, 900))


@pytest.mark.parametrize("name", AWKWARD)
def test_paths_stay_text_in_a_task(name, tmp_path):
    argument = re.search(r"-Argument '((?:[^']|'')*)'", task(name))[1].replace("''", "'")
    code = re.fullmatch(r'-c "([^"%$\n]*)" sync', argument)[1]
    (tmp_path / "shown.py").write_text(
        "import json, os, sys\njson.dump([os.environ['CODEX_HOME'], sys.argv[1:]], sys.__stdout__)"
    )
    shown = subprocess.check_output([sys.executable, "-S", "-c", code, "sync"], cwd=tmp_path)
    assert json.loads(shown) == [name, ["sync"]]


@pytest.mark.skipif(not POWERSHELL, reason="PowerShell is not installed")
def test_powershell_reads_the_task_line(tmp_path):
    script = tmp_path / "task.ps1"
    script.write_text(
        "function New-ScheduledTaskAction($Execute, $Argument) { $Execute, $Argument }\n"
        "function New-ScheduledTaskTrigger {}\n"
        "function New-ScheduledTaskSettingsSet {}\n"
        "function Register-ScheduledTask($Action) {\n"
        "  ConvertTo-Json -EscapeHandling EscapeNonAscii $Action }\n" + task("".join(AWKWARD)),
        encoding="utf-8-sig",
    )
    program, argument = json.loads(subprocess.check_output([POWERSHELL, "-NoProfile", script]))
    assert program == '"C:\\it\'s ‘my’ $x & é\\pythonw.exe"'
    assert argument.startswith('-c "import os') and argument.endswith('" sync')
