"""Kills, full disks and races, with real processes: nothing stored is lost or torn."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest

import openloops
from openloops.adapters import marks
from openloops.core.transcript import one_pass
from tests.support import OL, ol
from tests.transcripts import (
    DONE,
    HANDOFF,
    append,
    conversations,
    data_dir,
    digests,
    exchange,
    lines,
    projects,
    state_dir,
    write,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's namespaces and fork")

KILLS = 200
SESSIONS = 12
ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
# Root reads and writes anything, unless it gives up the right to.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if ROOT else []


def run_as_a_user(*words):
    return subprocess.run([*AS_A_USER, *OL, *words], capture_output=True, text=True)


def from_scratch(tmp_path):
    """The digests that one undisturbed sync would make now."""
    store = {}
    openloops.sync(digests_store=store, state_dir=tmp_path / "other-state", force=True)
    return {key: text.encode() for key, text in store.items()}


def visible():
    return {key: text for key, text in digests().items() if "/." not in key}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_kills_at_random_moments(tmp_path):
    paths = [write(f"s{number}", exchange()) for number in range(SESSIONS)]
    write("kept", exchange())
    openloops.sync()
    openloops.done("kept")

    def work():
        openloops.sync()
        openloops.snooze("s0")

    def grow(round):
        for path in paths:
            append(path, exchange(HANDOFF if round % 2 else DONE), first=10 + 2 * round)

    grow(0)
    started = time.perf_counter()
    work()
    usual = time.perf_counter() - started
    whole, chance, cut_short = set(digests().values()), random.Random(1), 0
    for round in range(1, KILLS + 1):
        grow(round)
        wanted = from_scratch(tmp_path)
        whole.update(wanted.values())
        if (
            child := os.fork()
        ) == 0:  # forked, so that the kill lands in the work and not the imports
            try:
                work()
            finally:
                os._exit(0)
        time.sleep(chance.uniform(0, usual * 1.5))
        os.kill(child, 9)
        os.waitpid(child, 0)
        found = visible()
        cut_short += found != wanted
        assert whole.issuperset(found.values())
        assert len(openloops.ls(state="all")) == SESSIONS + 1
        assert (
            marks.load().marks.by_session["kept"][-1].mark == "done" and not marks.load().unreadable
        )
    assert cut_short
    grow(KILLS + 1)
    assert openloops.sync()["errors"] == []
    assert digests() == from_scratch(tmp_path)


def kept_from_scratch(tmp_path, monkeypatch):
    """The conversations that one undisturbed sync would keep now."""
    with monkeypatch.context() as patch:
        patch.setenv("OPENLOOPS_DATA_DIR", str(tmp_path / "other-data"))
        patch.setenv("OPENLOOPS_STATE_DIR", str(tmp_path / "other-state"))
        shutil.rmtree(tmp_path / "other-data", ignore_errors=True)
        openloops.sync()
    root = tmp_path / "other-data" / "conversations"
    return {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*.md")}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_kills_lose_nothing_kept_and_leave_no_search_wrong(tmp_path, monkeypatch):
    paths = [write(f"s{number}", exchange()) for number in range(SESSIONS)]

    def grow(round):
        for path in paths:
            append(path, exchange(f"{DONE} " * 300, f"marker{round}x"), first=10 + 2 * round)

    def work():
        openloops.sync()
        openloops.search("parser")

    work()
    grow(0)
    started = time.perf_counter()
    work()
    usual = time.perf_counter() - started
    chance, behind = random.Random(1), 0
    for round in range(1, KILLS // 5):
        before = conversations()
        grow(round)
        if (child := os.fork()) == 0:
            try:
                work()
            finally:
                os._exit(0)
        time.sleep(chance.uniform(0, usual * 2))
        os.kill(child, 9)
        os.waitpid(child, 0)
        now = conversations()
        assert all(now[name].startswith(text) for name, text in before.items())
        holding = {name[7:-3] for name, text in now.items() if f"marker{round}x" in text}
        assert {row["session"] for row in openloops.search(f"marker{round}x")} == holding
        behind += len(holding) < SESSIONS
    assert behind and openloops.sync()["errors"] == []
    assert conversations() == kept_from_scratch(tmp_path, monkeypatch)
    assert list(data_dir().rglob("*.part")) == []


def test_syncs_and_searches_at_once(tmp_path, monkeypatch):
    paths = [write(f"s{number}", exchange(DONE, "mend the walrus")) for number in range(30)]
    openloops.sync()
    for path in paths:
        append(path, exchange(HANDOFF, "and the otter"))
    commands = [["sync"], ["search", "walrus", "--json", "-l", "0"]] * 5
    runs = [subprocess.Popen([*OL, *words], stdout=subprocess.PIPE) for words in commands]
    printed = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0] * 10
    assert [len(json.loads(rows)) for rows in printed[1::2]] == [30] * 5
    assert conversations() == kept_from_scratch(tmp_path, monkeypatch)
    assert len(openloops.search("otter", limit=0)) == 30


def test_a_full_disk_tears_no_conversation_and_hides_no_match(tmp_path):
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("cannot make a mount namespace here")
    path = write("s1", [*exchange(), *exchange(DONE, "the walrus"), *exchange()])
    openloops.sync()
    append(path, [*exchange(DONE * 500, "the otter"), *exchange()])
    small = tmp_path / "small"
    small.mkdir()
    # The sync's cache has to fit the copied record, so that the full disk meets an append.
    script = """
        mount -t tmpfs -o size=256k none "$SMALL" && cd "$SMALL" || exit
        cp "$TRANSCRIPT" "$HOME/whole"; head -6 "$HOME/whole" > "$TRANSCRIPT"; "$@" sync
        cp "$HOME/whole" "$TRANSCRIPT"; cat /dev/zero > filler 2> /dev/null
        "$@" sync; echo "sync: $?"; "$@" search walrus; echo "search: $?"
        diff -r data/conversations "$BEFORE/conversations" && echo intact
        rm filler; "$@" sync; "$@" search otter
    """
    env = {
        **os.environ,
        "OPENLOOPS_DATA_DIR": str(small / "data"),
        "OPENLOOPS_STATE_DIR": str(small / "state"),
        "SMALL": str(small),
        "BEFORE": str(data_dir()),
        "TRANSCRIPT": str(path),
    }
    run = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, "-", *OL], env=env, capture_output=True, text=True
    )
    assert "No space left on device" in run.stderr and "Traceback" not in run.stderr
    for part in ("sync: 1", "turn 2, you", "search: 0", "intact", "turn 4, you"):
        assert part in run.stdout


def test_an_unreadable_conversation_is_never_no_match():
    write("s1", [*exchange(), *exchange(DONE, "the walrus"), *exchange()])
    openloops.sync()
    assert "walrus" in ol("search", "walrus").stdout
    for locked in ("laptop/s1.md", "laptop", ""):
        path = data_dir() / "conversations" / locked
        path.chmod(0)
        for _ in range(2):
            run = run_as_a_user("search", "walrus")
            assert run.returncode == 1 and "Permission denied" in run.stderr
            assert run.stdout.startswith("?")
        path.chmod(0o700)
        assert "walrus" in ol("search", "walrus").stdout


def test_ten_syncs_and_marks_at_once(tmp_path):
    paths = [write(f"s{number}", exchange(DONE)) for number in range(30)]
    openloops.sync()
    for path in paths:
        append(path, exchange())
    commands = [["sync"]] * 10 + [["reopen", f"s{number}"] for number in range(5)]
    runs = [
        subprocess.Popen([*OL, *words], stdout=subprocess.PIPE, text=True) for words in commands
    ]
    said = "".join(run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0] * 15
    assert said.count("30 digests written") == 1 and said.count(", 0 digests written") == 9
    assert digests() == from_scratch(tmp_path) and len(marks.load().marks.by_session) == 5


def test_a_full_disk(tmp_path):
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("cannot make a mount namespace here")
    path = write("s1", exchange())
    openloops.sync()
    openloops.snooze("s1")
    append(path, exchange(DONE * 150))
    small = tmp_path / "small"
    small.mkdir()
    script = """
        mount -t tmpfs -o size=64k none "$OPENLOOPS_DATA_DIR" && cd "$OPENLOOPS_DATA_DIR" || exit
        cp -r "$BEFORE"/* . ; cat /dev/zero > filler 2> /dev/null
        "$@"; echo "list: $?"; "$@" done s1; echo "mark: $?"
        rm filler; find . -type d -empty -delete; diff -r . "$BEFORE" && echo intact; "$@" sync
    """
    env = {**os.environ, "OPENLOOPS_DATA_DIR": str(small), "BEFORE": str(data_dir())}
    run = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, "-", *OL], env=env, capture_output=True, text=True
    )
    assert run.stderr.count("No space left on device") == 2 and "Traceback" not in run.stderr
    for part in (
        "1 snoozed",
        "list: 1",
        "mark: 1",
        "intact",
        "1 digest written, 0 unchanged, 1 moved",
    ):
        assert part in run.stdout


@pytest.mark.parametrize("folder", [data_dir, state_dir, projects])
def test_a_folder_that_cannot_be_used_is_named_and_the_list_is_still_printed(folder):
    path = write("s1", exchange())
    openloops.sync()
    append(path, exchange(HANDOFF))
    locked = [one for one in folder().rglob("*") if one.is_dir()] + [folder()] * (
        folder is state_dir
    )
    for one in locked:
        one.chmod(0 if folder is projects else 0o500)
    run, status = run_as_a_user(), run_as_a_user("status")
    for one in locked:
        one.chmod(0o700)
    assert (
        run.returncode == 1 and "Permission denied" in run.stderr and "Traceback" not in run.stderr
    )
    assert "fix the parser" in run.stdout
    assert f"retained      {'?' if folder is projects else 0}" in status.stdout
    assert HANDOFF in ol().stdout


def test_an_unreadable_transcript_keeps_its_digest_and_is_tried_again():
    path = write("s1", exchange())
    openloops.sync()
    before = digests()
    append(path, exchange(DONE))
    path.chmod(0)
    for _ in range(2):
        assert (
            "s1: could not read its transcript: Permission denied" in run_as_a_user("sync").stderr
        )
    assert digests() == before


def test_a_transcript_that_grows_during_the_read(tmp_path, monkeypatch):
    monkeypatch.setattr("openloops.adapters.transcripts.sessions.CHECKPOINT_EVERY", 1)
    path, more = write("s1", exchange(DONE)), lines(exchange(), first=10)
    pieces, feed = [more[:50], more[50:-30], more[-30:]], one_pass.Pass.feed

    def growing(self, run, aliases):
        if pieces:
            append(path, [pieces.pop(0)])
        feed(self, run, aliases)

    monkeypatch.setattr(one_pass.Pass, "feed", growing)
    openloops.sync()
    assert not pieces and openloops.ls()
    openloops.sync()
    assert digests() == from_scratch(tmp_path)


def test_a_clock_set_back(tmp_path):
    path = write("s1", exchange(DONE))
    openloops.sync()
    append(path, exchange(), first=-5000)
    os.utime(path, (1e9, 1e9))
    openloops.sync()
    assert digests() == from_scratch(tmp_path) and openloops.ls()
    shutil.rmtree(state_dir())
    assert openloops.sync()["written"] == 0


def test_an_unreadable_folder_in_the_store_costs_only_itself():
    write("s1", exchange())
    openloops.sync()
    (data_dir() / "digests" / "other").mkdir(0)
    run = run_as_a_user("ls")
    assert run.returncode == 1 and "fix the parser" in run.stdout
    assert "digests may be missing: Permission denied" in run.stderr


def two_sessions_and_a_mark():
    write("s1", exchange())
    write("s2", exchange(HANDOFF))
    openloops.sync()
    openloops.snooze("s2")


def link_to_a_missing_drive():
    data_dir().rename(data_dir().with_name("away"))
    data_dir().symlink_to(data_dir().with_name("drive") / "openloops")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (link_to_a_missing_drive, "Broken link"),
        (lambda: data_dir().chmod(0), "Permission denied"),
        (lambda: (data_dir() / "digests/laptop").chmod(0), "Permission denied"),
        (lambda: (data_dir() / "digests/laptop/open").chmod(0o300), "Permission denied"),
    ],
    ids=["link", "data folder", "source", "state"],
)
def test_a_store_that_cannot_be_read_is_never_zero_or_ok(damage, cause):
    two_sessions_and_a_mark()
    damage()

    def printed(*words):
        run = run_as_a_user(*words)
        assert run.returncode == 1 and cause in run.stderr and "Traceback" not in run.stderr, words
        return run.stdout

    assert printed() == "?  could not check what was left open\n"
    listing = json.loads(printed("--json"))
    assert (listing["counts"], listing["sync"]["written"]) == (None, 0)
    assert json.loads(printed("status", "--json"))["digests"] == {"open": None, "archive": None}
    for words in (["ls", "-p", "widget"], ["search", "merge"], ["show", "s1"], ["done", "s1"]):
        assert printed(*words, "--json") == ""
    checks = json.loads(printed("doctor", "--json"))["checks"]
    assert {one["status"] for one in checks if one["name"] == "store"} == {"problem"}
    assert not data_dir().with_name("drive").exists()


def test_no_second_store_is_started_where_a_drive_was_mounted(tmp_path):
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("cannot make a mount namespace here")
    write("s1", exchange())
    drive = tmp_path / "drive"
    drive.mkdir()
    env = {"OPENLOOPS_DATA_DIR": str(drive / "openloops")}
    script = f'mount -t tmpfs none "{drive}" && "$@" sync'
    command = ["unshare", "-rm", "sh", "-c", script, "-", *OL]
    subprocess.run(command, env={**os.environ, **env}, check=True, capture_output=True)
    run = ol(env=env)
    assert run.stdout.startswith("?") and f"Nothing is mounted at {drive}" in run.stderr
    assert list(drive.iterdir()) == []
    (state_dir() / "drive.json").unlink()
    assert ol(env=env).returncode == 0


def test_an_unreadable_digest_costs_only_itself():
    two_sessions_and_a_mark()
    before = digests()
    (data_dir() / "digests/laptop/open/s2.md").chmod(0)
    run = run_as_a_user()
    assert run.returncode == 1 and "s2: could not read its digest: Permission" in run.stderr
    assert "1 open, and ? more" in run.stdout
    assert run_as_a_user("show", "s1").returncode == 0
    assert "Permission denied" in run_as_a_user("show", "s2").stderr
    (data_dir() / "digests/laptop/open/s2.md").chmod(0o600)
    assert digests() == before


def test_an_unreadable_marks_file_costs_only_itself():
    two_sessions_and_a_mark()
    (data_dir() / "marks/desk.jsonl").touch(0)
    run = run_as_a_user("ls", "--json")
    assert [row["session"] for row in json.loads(run.stdout)] == ["s1"]
    assert run.returncode == 1 and "marks may be missing: Permission denied" in run.stderr
    assert "1 session marked done" in run_as_a_user("done", "s1").stdout
