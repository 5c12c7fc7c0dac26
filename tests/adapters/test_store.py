import os

import pytest
from dol.base import Store

import openloops
from openloops.adapters.store import FolderStore
from openloops.core.ids import split_key
from tests.support import ol
from tests.transcripts import DONE, HANDOFF, append, data_dir, digests, exchange, write

CONFLICT_COPIES = [
    " 2",
    " (Ada's conflicted copy 2026-08-27)",
    " (conflicted copy 2026-08-27 101500)",
    " (1)",
    " copy",
    " - Copy (2)",
    ".sync-conflict-20260827-101500-ABCDEFG",
    "_conflict-20260827-101500",
    ".orphaned-1787000000000-1a2b3c4d",
]


@pytest.mark.parametrize(
    ("key", "parts"),
    [
        ("desk/open/s1.md", ("desk", "open", "s1", False)),
        ("desk/archive/v1.2_b-3.md", ("desk", "archive", "v1.2_b-3", False)),
        ("desk/open/my notes.md", ("desk", "open", "my notes", False)),
        ("desk/earlier/s.1.0a1b2c3d.txt", ("desk", "earlier", "s.1", False)),
        ("desk/earlier/s1.0a1b2c3d 2.txt", ("desk", "earlier", "s1", True)),
    ],
)
def test_a_key_is_taken_apart(key, parts):
    assert split_key(key) == parts


@pytest.mark.parametrize("suffix", CONFLICT_COPIES)
def test_a_conflict_copy_is_the_same_session_and_is_never_deleted(suffix):
    transcript = write("015dcf33-0", exchange())
    openloops.sync()
    original = data_dir() / "digests/laptop/open/015dcf33-0.md"
    copy = original.with_name(f"015dcf33-0{suffix}.md")
    copy.write_bytes(original.read_bytes())
    [row] = openloops.brief()["rows"]
    assert (row["key"], row["short_id"]) == ("laptop/open/015dcf33-0.md", "015dcf33")
    assert len(openloops.search("convert")) == openloops.status()["digests"]["open"] == 1
    assert openloops.show("015d")["session"] == "015dcf33-0"
    append(transcript, exchange(DONE))
    assert openloops.brief()["rows"] == [] and copy.exists()


def test_a_conflict_copy_that_is_fuller_than_the_original_is_the_one_shown():
    transcript = write("s1", exchange(DONE))
    openloops.sync()
    older = digests()["laptop/archive/s1.md"]
    append(transcript, exchange(HANDOFF))
    openloops.sync()
    folder = data_dir() / "digests/laptop"
    (folder / "open/s1.md").rename(folder / "open/s1 2.md")
    (folder / "archive/s1.md").write_bytes(older)
    assert [(row["session"], row["left_open"]) for row in openloops.ls()] == [("s1", HANDOFF)]


@pytest.mark.parametrize("suffix", CONFLICT_COPIES[:-1])
def test_the_marks_in_a_conflict_copy_hold(suffix):
    for session in ("s1", "s2"):
        write(session, exchange())
    openloops.done("s1")
    (data_dir() / "marks/laptop.jsonl").rename(data_dir() / f"marks/laptop{suffix}.jsonl")
    openloops.done("s2")
    assert openloops.ls() == []
    openloops.reopen("s1")
    assert [row["session"] for row in openloops.ls()] == ["s1"]


def test_the_default_store_is_written_and_deleted_through_dol(monkeypatch):
    calls = []

    def spy_on(method):
        real = getattr(Store, method)

        def spy(self, key, *text):
            calls.append((method, key))
            real(self, key, *text)

        monkeypatch.setattr(Store, method, spy)

    spy_on("__setitem__")
    spy_on("__delitem__")
    transcript = write("s1", exchange())
    openloops.sync()
    append(transcript, exchange(DONE))
    openloops.sync()
    assert calls == [
        ("__setitem__", "laptop/open/s1.md"),
        ("__setitem__", "laptop/archive/s1.md"),
        ("__delitem__", "laptop/open/s1.md"),
    ]


@pytest.mark.skipif(os.name != "posix", reason="only POSIX can flush a folder")
def test_a_digest_set_aside_is_on_the_disk_before_another_takes_its_place(monkeypatch):
    write("s1", exchange(HANDOFF))
    openloops.sync()
    original = digests()["laptop/open/s1.md"]
    flushed_in_time = set()

    def fsync(descriptor):
        if digests().get("laptop/open/s1.md") == original:
            flushed_in_time.add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "fsync", fsync)
    write("s1", exchange(), first=50)
    openloops.sync()
    [aside] = (data_dir() / "digests/laptop/earlier").iterdir()
    assert {aside.stat().st_ino, aside.parent.stat().st_ino} <= flushed_in_time


def test_a_digest_that_a_sync_moves_during_a_listing_is_still_found():
    transcript = write("s1", exchange(DONE))
    openloops.sync()
    store = FolderStore()
    keys = store.keys()
    append(transcript, exchange())
    openloops.sync()
    assert list(store.read_many(keys)) == ["laptop/open/s1.md"] and store.errors == []


def test_a_digest_that_a_callers_store_cannot_give_costs_only_itself():
    class Flaky(dict):
        def __getitem__(self, key):
            if "s2" in key:
                raise OSError(5, "Input/output error")
            return super().__getitem__(key)

    for session in ("s1", "s2"):
        write(session, exchange())
    store = Flaky()
    openloops.sync(digests_store=store)
    with pytest.warns(UserWarning, match="s2: could not read its digest: Input/output error"):
        rows = openloops.ls(digests_store=store)
    assert [row["session"] for row in rows] == ["s1"] and rows.errors[0]["session"] == "s2"


@pytest.mark.parametrize("file", ["digests/laptop/open/s1.md", "marks/laptop.jsonl"])
def test_a_file_that_icloud_has_evicted_is_named_and_not_replaced(file):
    write("s1", exchange())
    write("s2", exchange())
    openloops.sync()
    openloops.snooze("s1")
    path = data_dir() / file
    path.rename(path.with_name(f".{path.name}.icloud"))
    listing = openloops.brief()
    assert not listing["complete"] and "iCloud" in listing["errors"][0]["cause"]
    with pytest.raises((OSError, openloops.Failure), match="iCloud"):
        openloops.done("s1")
    assert not path.exists()


@pytest.mark.parametrize(
    "command", ["resume s1 --from-digest", "forget s1", "redact", "dismiss", "search x", "show s1"]
)
def test_a_data_folder_on_an_absent_drive_is_named_with_its_cure(command, home):
    write("s1", exchange())
    data_dir().parent.mkdir(parents=True)
    data_dir().symlink_to(home / "drive")
    run = ol(*command.split(), input="some value")
    assert run.returncode == 1 and "mount the drive" in run.stderr
    assert run.stdout == "" or run.stdout.startswith("?")
