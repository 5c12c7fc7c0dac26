"""Checkpoints, long lines and helper processes: none may change a digest."""

import io
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import openloops
from openloops.adapters.transcripts import chunks as line_reader
from openloops.adapters.transcripts import sessions, unchecked, workers
from openloops.core.transcript.one_pass import Pass
from tests.core.scrub.made_up import CREDENTIALS
from tests.tools.test_sync import everywhere
from tests.transcripts import (
    DONE,
    HANDOFF,
    QUESTION,
    append,
    calls,
    digests,
    exchange,
    failing,
    lines,
    queue,
    result,
    says,
    state_dir,
    user,
    write,
)


@pytest.fixture
def checkpointing(monkeypatch):
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)


@pytest.fixture
def fed(monkeypatch):
    """The size of each run of lines that is decoded."""
    sizes, feed = [], Pass.feed

    def counting(self, run, aliases):
        sizes.append(len(run))
        feed(self, run, aliases)

    monkeypatch.setattr(Pass, "feed", counting)
    return sizes


def steps(home):
    token = next(iter(CREDENTIALS.values()))
    return [
        *everywhere(f"{home}/code/a.py"),
        *everywhere(token),
        *exchange(DONE),
        *failing(edits=True),
        *(says(text, message={"id": "m"}) for text in (f"See {home}/b\r\n", QUESTION, token)),
        *(queue("dequeue"), user(f"{home}/code/a.py"), b"torn{\n", b"\0\0"),
        user("<task-notification><status>failed</status></task-notification>"),
    ]


@settings(max_examples=60)
@given(st.data())
def test_any_way_of_appending_gives_the_digest_of_one_read(checkpointing, home, data):
    shutil.rmtree(home / ".local", ignore_errors=True)
    records = data.draw(st.lists(st.sampled_from(steps(home)), max_size=25) | st.just(steps(home)))
    whole = lines([user("go"), *records])
    cuts = sorted(data.draw(st.lists(st.integers(0, len(whole)), max_size=6)))
    path = write("s1", [])
    for start, end in zip([0, *cuts], [*cuts, len(whole)], strict=True):
        append(path, [whole[start:end]])
        openloops.sync()
    appended = digests()
    shutil.rmtree(home / ".local")
    openloops.sync()
    assert appended == digests()


def test_after_an_append_only_the_new_bytes_are_decoded(checkpointing, fed):
    path = write("s1", exchange() * 200)
    openloops.sync()
    before = path.stat().st_size
    fed.clear()
    append(path, exchange(DONE))
    openloops.sync()
    assert sum(fed) == path.stat().st_size - before
    assert openloops.ls(state="archive")[0]["turns"] == "201"


@pytest.mark.parametrize("grows", [True, False])
@pytest.mark.parametrize("new", [b"FIRST", b"a longer one"])
def test_a_rewritten_transcript_is_read_again(checkpointing, new, grows):
    path = write("s1", [*exchange(prompt="first"), *exchange() * 900])
    openloops.sync()
    path.write_bytes(path.read_bytes().replace(b"first", new))
    if grows:
        append(path, exchange(), first=5000)
    openloops.sync()
    assert openloops.ls()[0]["title"] == new.decode()


def test_a_checkpoint_goes_with_its_transcript(checkpointing, home):
    write("s1", exchange())
    openloops.sync()
    write("s1", []).unlink()
    write("s2", exchange())
    openloops.sync()
    assert [path.name for path in home.glob(".local/state/*/checkpoints/*")] == ["s2"]


@given(st.lists(st.sampled_from([b"\n", b"a", b"bcd", b"efghijk"])).map(b"".join))
def test_runs_are_whole_lines_and_add_up(monkeypatch, data):
    monkeypatch.setattr(line_reader, "BLOCK", 4)
    monkeypatch.setattr(line_reader, "LONGEST_LINE", 9)
    runs = list(line_reader.chunks(io.BytesIO(data)))
    assert sum(run.size for run in runs) == len(data)
    short = [line for line in data.splitlines(keepends=True) if len(line) <= 9]
    assert b"".join(bytes(run.lines or b"") for run in runs) == b"".join(short)
    assert all(bytes(run.lines).endswith(b"\n") == run.ended for run in runs if run.lines)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_a_line_past_the_limit_costs_that_line_and_little_memory():
    start, end = lines([result("@")], first=5).split(b"@")
    path = write("s1", [*exchange(DONE), calls("Read"), start])
    with path.open("ab") as file:
        for _ in range(200):
            file.write(b"x" * 2**20)
    append(path, [end, says(HANDOFF)])
    capped = "import resource as r, openloops; r.setrlimit(r.RLIMIT_DATA, (100 << 20,) * 2)"
    subprocess.run([sys.executable, "-c", f"{capped}; openloops.sync()"], check=True)
    path.unlink()
    assert [(row["left_open"], row["damaged"]) for row in openloops.ls()] == [(HANDOFF, "1")]


@pytest.mark.parametrize(
    "start", [workers._START, "raise SystemExit(1)", "import time; time.sleep(60)"]
)
def test_helpers_change_nothing_even_if_they_die_or_hang(start, home, monkeypatch):
    for number in range(40):
        write(f"s{number}", [*exchange(), *failing(number % 5), says(DONE)])
    openloops.sync()
    alone = digests()
    shutil.rmtree(home / ".local")
    monkeypatch.setattr(workers, "_helpers_for", lambda jobs: 2)
    monkeypatch.setattr(workers, "_START", start)
    assert openloops.sync()["written"] == 40
    assert digests() == alone


def test_a_helpers_results_are_used(monkeypatch):
    for number in range(6):
        write(f"s{number}", exchange())
    here, digest_files, queues = [], sessions.digest_files, []
    start = workers._start

    def finishing_first(jobs, results):
        helper = start(jobs, results)
        queues.extend([results.get(timeout=60) for _ in jobs])
        for outcome in queues:
            results.put(outcome)
        return helper

    monkeypatch.setattr(workers, "_helpers_for", lambda jobs: 1)
    monkeypatch.setattr(workers, "_start", finishing_first)
    monkeypatch.setattr(
        sessions, "digest_files", lambda *job: here.append(job) or digest_files(*job)
    )
    assert openloops.sync()["written"] == 6 and not here


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    for number in range(200):
        write(f"s{number}", exchange())
    script = tmp_path / "script.py"
    script.write_text("import openloops\nprint(openloops.sync()['written'])\n")
    assert subprocess.check_output([sys.executable, script], text=True) == "200\n"


def test_where_no_thread_can_start_this_process_does_the_work(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    for number in range(4):
        write(f"s{number}", exchange())
    monkeypatch.setattr(workers, "_helpers_for", lambda jobs: 2)
    monkeypatch.setattr(workers.Thread, "start", refuse)
    synced = openloops.sync()
    assert (synced["written"], synced["errors"]) == (4, [])


def test_a_new_turn_reads_only_the_subagent_files_that_changed(fed):
    path = write("s1", exchange())
    options = {"folder": "-srv-widget/s1/subagents", "isSidechain": True}
    files = [write(f"agent-{n}", failing(2 + (n == 7)), **options) for n in range(100)]
    openloops.sync()
    fed.clear()
    append(path, exchange(DONE))
    append(files[9], failing(1, first=2), isSidechain=True)
    openloops.sync()
    assert sum(fed) == path.stat().st_size + files[9].stat().st_size
    appended = digests()
    text = openloops.show("s1")["text"]
    assert "agent 7: `make build` failed 3" in text and "agent 9: `make build` failed 3" in text
    openloops.sync(force=True)
    assert digests() == appended


def test_a_digest_that_rests_on_samples_is_noted_until_the_file_is_read_in_full(checkpointing):
    checkpoints = state_dir() / "checkpoints"
    path = write("s1", exchange())
    openloops.sync()
    assert unchecked.sessions(checkpoints) == []
    append(path, exchange(DONE))
    openloops.sync()
    assert unchecked.sessions(checkpoints) == ["s1"]
    openloops.sync(force=True)
    assert unchecked.sessions(checkpoints) == []
