"""What holds for each of the agents that keep their sessions in plain files."""

import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import openloops
from openloops.adapters.jobs import job
from openloops.adapters.transcripts import sessions
from tests.adapters.agents.reading import GO, left_open
from tests.adapters.agents.writers import (
    Asked,
    Edited,
    Ran,
    Refused,
    Replied,
    Stopped,
    Typed,
    cline,
    copilot,
    gemini,
    pi,
    qwen,
)
from tests.transcripts import DONE, QUESTION, digests

LOGS = {"copilot": copilot.write, "gemini": gemini.write, "qwen": qwen.write, "pi": pi.write}
WRITERS = {**LOGS, "cline": cline.write}
each_log = pytest.mark.parametrize("write", LOGS.values(), ids=LOGS)
# Each variable, with its agent and the folder that it stands for.
VARIABLES = {
    "COPILOT_HOME": ("copilot", ".copilot"),
    "GEMINI_CLI_HOME": ("gemini", "."),
    "QWEN_HOME": ("qwen", ".qwen"),
    "QWEN_RUNTIME_DIR": ("qwen", ".qwen"),
    "PI_CODING_AGENT_DIR": ("pi", ".pi/agent"),
    "CLINE_DIR": ("cline", ".cline"),
    "CLINE_DATA_DIR": ("cline", ".cline/data"),
    "CLINE_SESSION_DATA_DIR": ("cline", ".cline/data/sessions"),
}


@pytest.mark.parametrize("variable", VARIABLES)
def test_a_variable_moves_the_sessions(variable, home, tmp_path, monkeypatch):
    name, folder = VARIABLES[variable]
    WRITERS[name]("s1", [GO, Replied(QUESTION)])
    moved = tmp_path / "moved"
    (home / folder).resolve().rename(moved)
    home.mkdir(exist_ok=True)
    monkeypatch.setenv(variable, str(moved))
    assert openloops.sync()["written"] == 1
    assert openloops.resume("s1")["env"] == {variable: str(moved)}
    assert job.from_this_shell("cron", 900).environment[variable] == str(moved)

    monkeypatch.delenv(variable)  # Another shell still leads back to the same folder.
    [chosen] = openloops.resume("s1")["env"].items()
    monkeypatch.setenv(*chosen)
    shutil.rmtree(home / ".local")
    assert openloops.sync()["written"] == 1


@pytest.mark.parametrize("variable", VARIABLES)
def test_a_mistyped_variable_is_an_error_and_an_empty_folder_is_none(variable, home, monkeypatch):
    monkeypatch.setenv(variable, str(home / "chosen"))
    assert [error["cure"] for error in openloops.sync()["errors"]] == [f"check {variable}"]
    (home / "chosen").mkdir()
    assert openloops.sync()["errors"] == []


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_an_unknown_format_costs_one_session_and_says_so(write):
    write("s1", [GO, Replied(QUESTION)])
    write("s2", [GO, Replied(DONE)]).write_text('{"a new": "format"}\n')
    synced = openloops.sync()
    [error] = synced["errors"]
    assert synced["written"] == 1 and "upgrade openloops" in error["cure"]


@pytest.mark.parametrize("write", [copilot.write, pi.write, cline.write])
def test_a_newer_version_is_refused(write):
    path = write("s1", [GO, Replied(DONE)])
    for version in ('"version":1', '"version":3', '"version": 1'):
        path.write_text(path.read_text().replace(version, '"version":9'))
    [error] = openloops.sync()["errors"]
    assert "version 9" in error["cause"] and digests() == {}


@pytest.mark.parametrize("write", [gemini.write_document, cline.write])
def test_a_torn_document_leaves_its_loops_open(write):
    path = write("s1", [GO, Replied(QUESTION)])
    openloops.sync()
    path.write_bytes(path.read_bytes()[:-40])
    [error] = openloops.sync()["errors"]
    assert error["cause"] == "it is not whole JSON"
    assert [row["text"] for row in openloops.loops()["rows"]] == [QUESTION]


@each_log
def test_an_unreadable_end_is_never_archived(write):
    with write("s1", [GO, Replied(DONE)]).open("ab") as log:
        log.write(b'{"type":"user')
    assert left_open()[0] == "damaged-end"


@pytest.mark.parametrize("write", [copilot.write, qwen.write, pi.write, cline.write])
def test_words_before_a_last_call_are_the_reply_if_nothing_follows(write):
    write("s1", [GO, Ran("ls", saying=QUESTION), Replied("")])
    assert left_open() == ("question", QUESTION)


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_commit_settles_the_loop_that_asked_for_it(write, home):
    def git(*words):
        identity = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
        subprocess.run(["git", *identity, *words], cwd=project, check=True, capture_output=True)

    project = home / "shop"
    project.mkdir()
    git("init")
    (project / "a.c").write_text("int a;\n")
    reply = Replied("I fixed the parser. Shall I commit it?")
    write("s1", [GO, Edited(str(project / "a.c")), reply], cwd=str(project))
    openloops.sync()
    assert [row["state"] for row in openloops.loops(state="all")["rows"]] == ["open"]
    git("add", "a.c")
    git("commit", "-m", "Fix the parser")
    openloops.sync()
    assert [row["state"] for row in openloops.loops(state="all")["rows"]] == ["settled"]


@each_log
@settings(max_examples=12)
@given(st.data())
def test_any_way_of_appending_gives_the_digest_of_one_read(write, home, monkeypatch, data):
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    shutil.rmtree(home / ".local", ignore_errors=True)
    steps = [
        Typed(f"look at {home}/a.c"),
        Replied(QUESTION),
        Replied(""),
        Ran(f"make -C {home}/shop", "a.c:3: error: expected ';'\n", 2, f"See {home}/b."),
        Edited(f"{home}/shop/a.c"),
        Asked("Tabs?"),
        Stopped(),
        Refused("Out of credit"),
    ]
    drawn = data.draw(st.lists(st.sampled_from(steps), min_size=4, max_size=20))
    path = write("s1", [GO, *drawn], cwd=f"{home}/shop")
    whole = path.read_bytes()
    cuts = data.draw(st.lists(st.integers(0, len(whole)), min_size=2, max_size=5))
    path.write_bytes(b"")
    for end in [*sorted(cuts), len(whole)]:
        with path.open("ab") as log:
            log.write(whole[log.tell() : end])
        openloops.sync()
    appended = digests()
    shutil.rmtree(home / ".local")
    openloops.sync()
    assert appended == digests()


def _open_in_copilot(steps, pid):
    (copilot.write("s1", steps).parent / f"inuse.{pid}.lock").touch()


def _open_in_qwen(steps, pid):
    qwen.write("s1", steps).with_suffix(".runtime.json").write_text(f'{{"pid": {pid}}}')


def _open_in_cline(steps, pid):
    cline.write("s1", steps, pid=pid, status="idle" if Refused in map(type, steps) else "running")


@pytest.mark.skipif(sys.platform == "win32", reason="no process is looked up there")
@pytest.mark.parametrize("open_session", [_open_in_copilot, _open_in_qwen, _open_in_cline])
@pytest.mark.parametrize(
    ("last", "pid", "running"),
    [(Ran("ls"), os.getpid(), 1), (Ran("ls"), 2**30, 0), (Refused("Busy"), os.getpid(), 0)],
    ids=["at work", "killed", "stopped by an error"],
)
def test_a_turn_that_is_under_way_is_not_cut_off(open_session, last, pid, running):
    open_session([GO, last], pid)
    openloops.sync()
    listed = openloops.loops()
    assert (listed["counts"]["running"], len(listed["rows"])) == (running, 1 - running)


def test_a_run_with_nothing_new_loads_no_reader():
    for name, write in WRITERS.items():
        write(f"s{name}", [GO, Replied(QUESTION)])
    openloops.sync()
    code = "import sys; from openloops.surfaces.cli import main; main([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "openloops.adapters.agents.cline" in loaded
    assert not {"msgspec", "yaml"} & set(loaded)
