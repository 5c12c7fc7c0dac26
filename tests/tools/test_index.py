"""The index from which lists choose is never stale, and spares them from reading digests."""

import os
import shutil
import time

import pytest

import openloops
from openloops.adapters.store import FolderStore
from tests.support import module
from tests.surfaces.dashboard.rig import made_up_token
from tests.transcripts import DONE, HANDOFF, append, data_dir, exchange, state_dir, write


@pytest.fixture(autouse=True)
def transcripts():
    paths = [write(f"s{n:02}", exchange(), cwd=f"/srv/p{n}", first=n * 60) for n in range(30)]
    openloops.brief()
    return paths


def lists():
    return openloops.loops(state="all", limit=0), openloops.ls(state="all", limit=0)


def digest(session):
    return data_dir() / f"digests/laptop/open/{session}.md"


def edit_keeping_size_and_time(_):
    before = digest("s03").stat()
    digest("s03").write_bytes(digest("s03").read_bytes().replace(b'"must"', b'"optional"')[:-4])
    os.utime(digest("s03"), ns=(before.st_atime_ns, before.st_mtime_ns))


def arrive_from_another_machine(_):
    other = data_dir() / "digests/desk/open"
    other.mkdir(parents=True)
    shutil.copy(digest("s04"), other / "s04000000.md")
    shutil.copy(digest("s04"), other / "s04000001.md")


def go_on(transcripts):
    append(transcripts[5], exchange(DONE, "Reject it."), first=9000)
    append(transcripts[6], exchange(HANDOFF, "Reject it."), first=9000)
    openloops.sync()


CHANGES = [
    edit_keeping_size_and_time,
    arrive_from_another_machine,
    go_on,
    lambda _: digest("s07").unlink(),
    lambda _: openloops.done("s08"),
    lambda _: openloops.forget("s09"),
]


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_shows_as_it_would_with_no_index(change, transcripts):
    before = lists()
    change(transcripts)
    after = lists()
    (state_dir() / "list-index").unlink()
    assert before != after == lists()


def test_a_snooze_ends_without_any_change_on_disk(monkeypatch):
    openloops.snooze("s01", "1h")
    assert openloops.loops()["counts"]["snoozed"] == 1
    monkeypatch.setattr(module("tools._records"), "time", lambda: time.time() + 7200)
    assert openloops.loops()["counts"]["snoozed"] == 0


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], bytes.swapcase])
def test_a_damaged_index_changes_no_result(damage):
    before, index = lists(), state_dir() / "list-index"
    index.write_bytes(damage(index.read_bytes()))
    assert lists() == before


def test_a_list_reads_only_what_it_shows_and_what_has_changed(monkeypatch):
    openloops.done("s00")
    read, original = set(), FolderStore._read_bytes

    def noting(self, key, whole):
        read.add(key.rpartition("/")[2])
        return original(self, key, whole)

    monkeypatch.setattr(FolderStore, "_read_bytes", noting)
    assert openloops.loops(limit=2)["counts"]["must"] == 29
    assert openloops.ls(limit=2).over_limit == 27
    assert read == {"s00.md", "s28.md", "s29.md"}


def test_a_credential_in_an_edited_digest_stays_out_of_the_index():
    token = made_up_token()
    digest("s01").write_text(digest("s01").read_text().replace("branches: ", f"branches: {token} "))
    assert len(lists()[1]) == 30
    assert token.encode() not in (state_dir() / "list-index").read_bytes()
