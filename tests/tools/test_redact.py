"""`ol redact` and `ol forget`: what they remove is gone everywhere, and stays gone."""

import json
import os
import shutil
import sys

import pytest

import openloops
from openloops.adapters.jobs import places
from openloops.adapters.transcripts import live, sessions
from openloops.tools._options import is_read_only
from tests.support import ol
from tests.terminal import on_a_terminal, read_until, terminal
from tests.tools.test_sync import everywhere
from tests.tools.test_withholding import failures
from tests.transcripts import (
    DONE,
    QUESTION,
    append,
    data_dir,
    digests,
    everything_written,
    exchange,
    says,
    state_dir,
    user,
    write,
)

MISSED = "velvet" + "Otter41x"  # Nothing near it says that it is a credential.
ASKS = f"Shall I try {MISSED} again?"


@pytest.fixture(autouse=True)
def checkpointing(monkeypatch):
    monkeypatch.setattr(sessions, "CHECKPOINT_EVERY", 1)
    monkeypatch.setattr(live, "CHECKPOINT_EVERY", 1)


def spread_copies():
    """Copy the digest of s1 to every kind of place where one can end up."""
    [text] = [text for key, text in digests().items() if key.endswith("/s1.md")]
    for name in (
        "desktop/archive/s1.md",
        "desktop/earlier/s1.0badcafe.txt",
        "laptop/open/s1 2.md",
        "laptop/open/s1-DESKTOP-1.md",
        "laptop/open/s1.sync-conflict-20260820-101010-ABCDEFG.md",
        "desktop/open/.s1.md.0badcafe.part",
        "laptop/open/s1.md~",
    ):
        path = data_dir() / "digests" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)
    openloops.loop_report(session="s1")


def test_a_redacted_value_is_gone_everywhere_and_no_sync_brings_it_back():
    path = write("s1", everywhere(MISSED))
    write("s2", exchange(ASKS, "word " * 14 + f"x{MISSED}{'y' * 40}"))
    openloops.sync()
    spread_copies()
    log = places.log_file(os.environ)
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text(f"ok\n  could not read {MISSED}\n")

    run = ol("redact", input=f"{MISSED}\n")
    assert (run.returncode, run.stderr) == (0, "") and MISSED not in run.stdout
    assert "transcript" in run.stdout and "Git history" in run.stdout
    assert MISSED[:6].encode() not in everything_written() + log.read_bytes()

    append(path, exchange(ASKS))
    for prepare in (lambda: None, lambda: shutil.rmtree(state_dir())):
        prepare()
        assert openloops.sync()["errors"] == openloops.sync(force=True)["errors"] == []
        report = json.dumps(openloops.loop_report(session="s1"))
        assert MISSED[:6] not in everything_written().decode(errors="replace") + report
    assert openloops.show("s2")["left_open"] == "Shall I try [withheld: redacted] again?"


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("four plain words here", "It is four plain\nwords  here, then."),
        ('q"uo\\te-é', 'It is q"uo\\te-é, then.'),
        ("7391", "It is pin7391, then."),
        ("one line\r\nand another", "It is one line\nand another, then."),
    ],
)
@pytest.mark.parametrize("synced_before", [True, False])
def test_a_value_of_any_shape_can_be_redacted(value, said, synced_before):
    write("s1", [user(said), *failures("make", f"error: {' '.join(said.split())}"), says(said)])
    if synced_before:
        openloops.sync()
    openloops.redact(value)
    for _ in range(2 if synced_before else 0):
        assert b"[withheld: redacted], then." in digests()["laptop/open/s1.md"]
        openloops.sync(force=True)
    openloops.sync()
    text = openloops.show("s1")["text"]
    assert text.count(", then.") == text.count("[withheld: redacted], then.") > 3


def test_a_path_in_the_home_folder_is_found_as_the_digest_spells_it(home):
    path = write("s1", exchange(f"Shall I open {home}/merger/offer.pdf now?"))
    openloops.sync()
    path.unlink()
    openloops.redact(f"{home}/merger/offer.pdf")
    assert b"merger" not in everything_written()


def test_the_machine_that_redacted_does_not_go_through_its_store_again(monkeypatch):
    write("s1", exchange(ASKS))
    openloops.redact(MISSED)
    monkeypatch.setattr("openloops.adapters.removal.PLACES", [lambda sweep: pytest.fail("again")])
    assert openloops.sync()["written"] == 1


@pytest.mark.parametrize("padding", [175, 180, 185, 190])
def test_the_start_of_a_redacted_value_is_not_written_back(padding):
    write("s1", [user("go"), *failures("make", f"error:{'x' * padding}/{MISSED}{'/more' * 30}")])
    openloops.redact(MISSED)
    openloops.sync()
    assert MISSED[:4].encode() not in everything_written()


@pytest.mark.parametrize("value", ["open", "2026", "redacted", "withheld"])
def test_redacting_one_of_our_own_words_leaves_the_digest_readable(value):
    write("s1", exchange(f"Is {value} right?"))
    openloops.sync()
    openloops.redact(value)
    once = digests()
    assert openloops.redact(value)["changed"] == [] and digests() == once
    [row] = openloops.ls()
    assert (row["state"], row["ended"][:4]) == ("open", "2026")
    assert row["left_open"] == "Is [withheld: redacted] right?"
    assert len((data_dir() / "privacy" / "laptop.jsonl").read_text().splitlines()) == 1


@pytest.mark.parametrize("given", ["", " \n", "abc", "x" * 30_000], ids=range(4))
def test_a_value_that_cannot_be_meant_is_refused(given):
    run = ol("redact", input=given)
    assert run.returncode == 2 and "value" in run.stderr and not data_dir().exists()


def test_the_value_is_never_an_argument_and_no_model_may_remove_anything():
    assert ol("redact", MISSED, input="").returncode == 2 and not data_dir().exists()
    assert not any(map(is_read_only, (openloops.redact, openloops.forget, openloops.dismiss)))


def test_a_terminal_asks_for_the_value_and_does_not_show_it():
    write("s1", exchange(ASKS))
    openloops.sync()
    # In a session of its own, the prompt cannot go to the terminal that runs the tests.
    program = "import os; os.setsid(); from openloops.surfaces.cli import main; main(['redact'])"
    with terminal([sys.executable, "-c", program]) as (_, screen):
        shown = read_until(screen, "not shown): ")
        os.write(screen, f"{MISSED}\n".encode())
        shown += read_until(screen)
    assert "removed from 2 files" in shown and MISSED not in shown
    assert MISSED.encode() not in everything_written()


def test_a_terminal_asks_before_forgetting():
    write("s1", exchange())
    openloops.sync()
    assert "nothing was forgotten" in on_a_terminal("forget", "s", typed="\n") and digests()
    assert "Forgot s1." in on_a_terminal("forget", "s", typed="y\n") and not digests()


def test_another_machine_cleans_up_when_it_gets_the_records(tmp_path, monkeypatch):
    gone = write("gone", exchange(ASKS))
    write("s1", exchange(ASKS))
    write("private", exchange(prompt="my diagnosis"))
    openloops.sync()
    openloops.done("private")
    gone.unlink()
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("OPENLOOPS_SOURCE", "desktop")
        elsewhere.setenv("OPENLOOPS_DATA_DIR", str(tmp_path / "data"))
        elsewhere.setenv("OPENLOOPS_STATE_DIR", str(tmp_path / "state"))
        openloops.redact(MISSED)
        openloops.forget("private")
    shutil.copytree(tmp_path / "data", data_dir(), dirs_exist_ok=True)
    assert MISSED not in openloops.show("gone")["text"]
    assert openloops.sync()["errors"] == []
    assert sorted(digests()) == ["laptop/open/gone.md", "laptop/open/s1.md"]
    assert MISSED.encode() not in everything_written() and b"diagnosis" not in everything_written()


def test_nothing_is_written_while_the_records_cannot_be_read():
    write("s1", exchange(ASKS))
    (data_dir() / "privacy" / "desktop.jsonl").mkdir(parents=True)
    run = ol("sync")
    assert run.returncode == 1 and "redacted or forgotten" in run.stderr and not digests()


def test_a_callers_store_is_reached_too():
    write("s1", exchange(ASKS))
    store = {"desktop/earlier/s1.0badcafe.txt": ASKS, "desktop/open/s10.md": "another"}
    openloops.sync(digests_store=store)
    assert len(openloops.redact(MISSED, digests_store=store)["changed"]) == 2
    assert MISSED not in str(store)
    openloops.forget("s1", digests_store=store)
    assert list(store) == ["desktop/open/s10.md"]


def test_a_forgotten_session_is_gone_everywhere_and_for_good():
    path = write("s1", everywhere("my diagnosis"))
    write("s1.b", exchange())
    write("s10", exchange())
    openloops.sync()
    openloops.snooze("s1")
    openloops.done("s10")
    spread_copies()

    run = ol("forget", "s1", input="")
    assert (run.returncode, run.stderr) == (0, "") and "Forgot s1." in run.stdout
    assert b'"s1"' not in (data_dir() / "marks" / "laptop.jsonl").read_bytes()
    append(path, exchange(QUESTION))
    for prepare in (lambda: None, lambda: shutil.rmtree(state_dir())):
        assert b"diagnosis" not in everything_written()
        prepare()
        assert openloops.sync(force=True)["errors"] == []
        openloops.loop_report(session="s1")
        assert sorted(digests()) == ["laptop/open/s1.b.md", "laptop/open/s10.md"]
    assert b"diagnosis" not in everything_written()
    assert [row["session"] for row in openloops.ls(state="done")] == ["s10"]


def test_forgetting_needs_one_session():
    for session in ("ab1", "ab2"):
        write(session, exchange(DONE))
    openloops.sync()
    assert [ol("forget", given, input="").returncode for given in ("ab", "", "zz")] == [2, 2, 2]
    assert len(digests()) == 2 and not (data_dir() / "privacy").exists()


@pytest.mark.parametrize("name", ["git-checks.json", "dashboard.html"])
@pytest.mark.parametrize(("command", "what"), [("redact", "acquisition"), ("forget", "deal")])
def test_the_cache_of_git_checks_and_the_last_dashboard_go_too(command, what, name):
    write("deal", exchange(DONE))
    openloops.sync()
    (state_dir() / name).write_text('{"paths": ["~/acquisition"]}')
    assert getattr(openloops, command)(what)["errors"] == []
    assert b"acquisition" not in everything_written()
