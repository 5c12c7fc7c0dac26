import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from rich.cells import cell_len

import openloops
from openloops.surfaces.cli import main
from openloops.tools import TOOLS
from tests.support import OL, ol
from tests.terminal import on_a_terminal, read_until, terminal
from tests.transcripts import data_dir, exchange, write

COMMANDS = [tool.__name__.replace("_", "-") for tool in TOOLS]
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_json(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert "--json" in capsys.readouterr().out


def test_help_and_version():
    named = set(re.findall(r"(?m)^  (\S+)", ol("--help").stdout))
    assert set(COMMANDS) - named == {"brief", "hook", "resolve"}
    assert ol("--version").stdout == f"ol {openloops.__version__}\n"
    assert ol("nonsense").returncode == 2


@pytest.mark.parametrize(
    ("words", "call"),
    [
        (["--json"], lambda: openloops.brief()),
        (["--json", "sync"], lambda: openloops.sync()),
        (["ls", "--sta", "all", "-l", "0", "--json"], lambda: openloops.ls(state="all")),
        (["show", "s", "-s", "laptop", "--json"], lambda: openloops.show("s1")),
        (["search", "merge", "--json"], lambda: openloops.search("merge")),
        (["status", "--json"], lambda: openloops.status()),
        (["resume", "s1", "--json"], lambda: openloops.resume("s1")),
        (["loop-report", "--all", "--json"], lambda: openloops.loop_report(all=True)),
    ],
)
def test_json_is_what_the_python_call_returns(words, call):
    write("s1", exchange())
    openloops.sync()
    assert json.loads(ol(*words).stdout) == call()


def test_times_are_local():
    write("s1", exchange(), start=datetime(2026, 12, 1, 4, 4))
    openloops.sync()
    assert "2026-11-30 20:04 " in ol("ls", env={"TZ": "PST8PDT"}).stdout
    assert openloops.ls()[0]["last_turn"].startswith("2026-12-01T04:04")


@pytest.mark.parametrize("columns", [30, 50, 80])
def test_a_list_fits_the_terminal_and_has_colour_only_there(columns):
    write(
        "s1", exchange("Shall I " + "really " * 40 + "go?", "日本語 🎉 " * 12), cwd="/" + "p" * 40
    )
    shown = on_a_terminal(columns=columns)
    assert COLOUR.search(shown)
    assert max(map(cell_len, COLOUR.sub("", shown).split("\n"))) <= columns
    assert "\x1b" not in on_a_terminal(env={"NO_COLOR": "1"}) + ol().stdout


def test_show_renders_on_a_terminal_and_text_stays_text():
    write("s1", exchange("A **bold** <widget> [red]x[/red] &#27;[2J. Shall I?"))
    openloops.sync()
    digest = data_dir() / "digests/laptop/open/s1.md"
    digest.write_text(
        digest.read_text("utf-8").replace("fix the", "fix \x1b]0;x\x07\x9b2J the"), "utf-8"
    )
    shown = on_a_terminal("show", "s1", env={"NO_COLOR": "1"})
    assert "A bold <widget> [red]x[/red] &#27;[2J" in shown and "verified:" not in shown
    for text in (shown, ol("ls").stdout, ol("show", "s1").stdout, ol("search", "fix").stdout):
        assert not re.search("[\x1b\x07\x9b]", text)


@pytest.mark.parametrize(
    "env",
    [
        {"PYTHONIOENCODING": "cp1252"},
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    ],
)
def test_a_narrow_encoding_costs_only_the_characters(env):
    write("s1", exchange(prompt="日本語 menu"))
    assert "??? menu" in ol(env=env).stdout
    assert json.loads(ol("ls", "--json", env=env).stdout)[0]["title"] == "日本語 menu"


def test_a_reader_that_stops_early_gets_no_traceback():
    given = {f"s{n}": openloops.Session(f"s{n}", title="t" * 200) for n in range(700)}
    openloops.sync(transcript_source=given)
    with subprocess.Popen(
        [*OL, "ls", "-l", "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_a_long_sync_shows_a_progress_bar_on_a_terminal():
    for number in range(5):
        write(f"s{number}", exchange())
    impatient = (
        "from openloops.surfaces import cli, progress; progress.QUIET_FOR = 0; cli.main(['sync'])"
    )
    with terminal([sys.executable, "-c", impatient]) as (_, screen):
        assert "Reading transcripts" in read_until(screen)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ol sno", "ol snooze"),
        ("ol ls --ki", "ol ls --kind"),
        ("ol ls -k hand", "ol ls -k handoff"),
        ("ol done 01", "ol done 015dcf33"),
        ("ol -p wi", "ol -p widget"),
        ("ol loops --state set", "ol loops --state settled"),
        ("ol done 01.", "ol done 01.LOOP"),
    ],
)
def test_completion_in_a_real_shell(typed, completed):
    write("015dcf33-1", exchange())
    [loop] = openloops.brief()["loops"]["rows"]
    completed = completed.replace("LOOP", loop["id"].partition(".")[2])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with terminal(["bash", "--norc", "-i"], env={"PATH": path}) as (_, screen):
        os.write(screen, b'eval "$(ol --completion bash)"; echo set-$((1+1))\n')
        read_until(screen, "set-2")
        os.write(screen, typed.encode() + b"\t")
        assert completed in read_until(screen, completed)


def test_a_time_that_no_calendar_holds_is_undated():
    write("s1", exchange(), timestamp="9999-12-31T23:59:59.000Z")
    assert "\n  undated " in ol(env={"TZ": "JST-9"}).stdout


@pytest.mark.parametrize(
    "quoted",
    [
        "rm -rf build/**/*.o src/__pycache__",
        "cp *.py **/*.md _out_/",
        r"del C:\temp\*.log \\host\_share",
        "pass *args and **kwargs to __init__",
        "compute 2*3*4 and a[i](j)",
    ],
)
def test_show_drops_no_character_of_a_command(quoted):
    write("s1", exchange(f"Shall I run {quoted} now?"))
    openloops.sync()
    assert f"Shall I run {quoted} now?" in on_a_terminal("show", "s1", env={"NO_COLOR": "1"})


def in_a_shell(command, **env):
    script = f"{shlex.join(OL)} {command}"
    options = {"capture_output": True, "text": True, "env": {**os.environ, **env}}
    return subprocess.run(["sh", "-c", script], cwd=os.environ["HOME"], **options)


@pytest.mark.parametrize(
    "command",
    ["", "ls --json", "show s1", "resume s1 --print", "dashboard --no-github", "--version", "-h"],
)
def test_output_that_cannot_be_written_gives_no_traceback(command, home):
    write("s1", exchange(), cwd=str(home))
    openloops.sync()
    closed = in_a_shell(f"{command} >&- <&-")
    assert (closed.returncode, closed.stderr) == (0, "")
    if os.path.exists("/dev/full"):
        full = in_a_shell(f"{command} >/dev/full", PYTHONUNBUFFERED="")
        assert (full.returncode, full.stderr) == (1, "ol: No space left on device\n")


@pytest.mark.parametrize("command", ["", "ls --since 2026-01-01", "dashboard --no-github"])
def test_a_zone_that_no_country_has_gives_no_traceback(command):
    write("s1", exchange())
    openloops.sync()
    run = in_a_shell(command, TZ="XXX-24:59")
    assert (run.returncode, run.stderr) == (0, "")
    assert "fix the parser" in run.stdout


def test_a_second_value_is_never_dropped_in_silence():
    run = ol("ls", "-p", "one", "-p", "other")
    assert run.returncode == 2 and "takes one value" in run.stderr


def test_completion_takes_its_shell_after_an_equals_sign():
    assert ol("--completion=bash").stdout == ol("--completion", "bash").stdout != ""


def test_the_dashboard_writes_its_page_and_prints_its_data(home):
    write("s1", exchange())
    run = ol("dashboard", "--no-github", "--json", "--out", "page.html")
    assert json.loads(run.stdout)["sessions"]["rows"][0]["session"] == "s1"
    assert "fix the parser" in (home / "page.html").read_text("utf-8")


def test_a_value_given_to_redact_as_an_argument_is_refused_and_not_repeated():
    run = ol("redact", "tulip-garden-9")
    assert run.returncode == 2 and "shell's history" in run.stderr and "tulip" not in run.stderr
