"""Recorded sessions and a store written by openloops 0.1.6, kept outside the repository."""

import csv
import json
import shutil

import openloops
from tests.support import SHARED, needs_shared

pytestmark = needs_shared

DATA = SHARED / "data"


def test_every_session_recorded_from_the_client_reads_as_its_index_says(monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECTS_DIR", str(DATA / "client" / "projects"))
    assert openloops.sync()["errors"] == []
    rows = {row["session"]: row for row in openloops.ls(state="all", limit=0)}
    with (DATA / "client" / "index.tsv").open(encoding="utf-8") as file:
        index = [one for one in csv.DictReader(file, delimiter="\t") if one["file"] != "-"]
    expected = {one["scenario"] + one["session_id"]: one["state"] == "finished" for one in index}
    # The key has the session's own verdict. Its state also owes something to the later sessions.
    read = {
        one["scenario"] + one["session_id"]: "/archive/" in rows[one["session_id"]]["key"]
        for one in index
    }
    assert read == expected and len(rows) == len(index)


def test_every_real_session_gets_a_title_and_every_open_one_says_why(monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECTS_DIR", str(DATA / "real" / "projects"))
    assert openloops.sync()["errors"] == []
    rows = openloops.ls(state="all", limit=0)
    assert len(rows) == 65
    for row in rows:
        assert row["last_turn"] and row["rule"] and not row["title"].startswith(("<", "session "))
        assert bool(row["kind"]) == bool(row["left_open"]) == ("/open/" in row["key"])


def test_the_first_releases_store_opens_whole_and_syncs(tmp_path, monkeypatch):
    copy = shutil.copytree(DATA / "original-store", tmp_path / "old", copy_function=shutil.copyfile)
    for folder in (copy, *copy.rglob("*")):
        folder.chmod(0o700)
    monkeypatch.delenv("OPENLOOPS_SOURCE")
    monkeypatch.setenv("OPENLOOPS_DATA_DIR", str(copy / "data"))
    monkeypatch.setenv("OPENLOOPS_STATE_DIR", str(copy / "state"))
    monkeypatch.setenv("CLAUDE_PROJECTS_DIR", str(copy / "projects"))
    expected = {
        row["key"]: row for row in json.loads((copy / "expected" / "ls-all.json").read_bytes())
    }
    rows = {row["key"]: row for row in openloops.ls(state="all")}
    assert rows.keys() == expected.keys()
    for key, old in expected.items():
        assert rows[key].items() >= (old | {"title": old["title"] or rows[key]["title"]}).items()
        assert (
            openloops.show(old["session"])["text"].encode()
            == (copy / "data/digests" / key).read_bytes()
        )
    synced = openloops.sync()
    assert (synced["source"], synced["written"], synced["errors"]) == ("acme-laptop", 9, [])
    assert (synced["digests"], openloops.status()["retained"]) == (11, 2)
