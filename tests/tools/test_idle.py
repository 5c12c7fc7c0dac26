"""A sync that finds nothing changed skips its plan, and that never hides a change."""

import os

import pytest

import openloops
from openloops.tools.sync import _SyncRun
from tests.transcripts import DONE, append, data_dir, digests, exchange, projects, state_dir, write


@pytest.fixture
def idle():
    """Two sessions, synced until a sync no longer plans."""
    write("s1", exchange())
    write("s2", exchange(DONE))
    return [openloops.sync() for _ in range(3)][-1]


def digest():
    return data_dir() / "digests/laptop/open/s1.md"


def conversation():
    return data_dir() / "conversations/laptop/s1.md"


def test_it_gives_the_counts_of_a_sync_that_planned(idle, monkeypatch):
    assert (idle["scanned"], idle["unchanged"], idle["digests"]) == (2, 2, 2)
    monkeypatch.setattr(_SyncRun, "_plan", None)
    assert openloops.sync() == idle


def overwrite_keeping_size_and_date(path):
    status = path.stat()
    path.write_bytes(b"x" * status.st_size)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize(
    "damage",
    [
        lambda: digest().unlink(),
        lambda: digest().rename(data_dir() / "digests/laptop/archive/s1.md"),
        lambda: overwrite_keeping_size_and_date(digest()),
        lambda: conversation().unlink(),
    ],
)
def test_a_record_that_changes_is_made_again(idle, damage):
    before = digests(), conversation().read_bytes()
    damage()
    assert openloops.sync()["errors"] == []
    assert (digests(), conversation().read_bytes()) == before


def test_a_turn_a_new_session_and_force_are_all_noticed(idle):
    assert openloops.sync(force=True)["unchanged"] == 0
    transcript = next(projects().glob("*/s1.jsonl"))
    for change in (lambda: append(transcript, exchange(DONE)), lambda: write("s3", exchange())):
        openloops.sync(), openloops.sync()
        change()
        assert openloops.sync()["written"] == 1


def test_a_deleted_cache_is_made_again(idle):
    (state_dir() / "cache/laptop.json").unlink()
    openloops.sync()
    assert openloops.status()["cached_sessions"] == 2


def test_turning_keeping_on_is_noticed(monkeypatch):
    monkeypatch.setenv("OPENLOOPS_KEEP_CONVERSATIONS", "off")
    write("s1", exchange())
    for _ in range(3):
        openloops.sync()
    monkeypatch.delenv("OPENLOOPS_KEEP_CONVERSATIONS")
    openloops.sync()
    assert conversation().exists()


def test_a_digest_out_of_reach_is_reported_by_every_sync(idle):
    digest().rename(digest().with_name(".s1.md.icloud"))
    assert all(openloops.sync()["errors"] for _ in range(4))


@pytest.mark.parametrize("text", ["", "[]", "7", '{"inputs": 1}', "[" * 5000])
def test_a_damaged_note_costs_nothing(idle, text):
    (state_dir() / "cache/laptop.idle").write_text(text)
    assert openloops.sync() == idle
