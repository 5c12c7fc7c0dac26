import re
import shutil

import pytest

import openloops
from tests.support import ol
from tests.transcripts import DONE, append, data_dir, digests, exchange, state_dir, write


@pytest.fixture
def unlabelled(monkeypatch):
    monkeypatch.delenv("OPENLOOPS_SOURCE")
    monkeypatch.setattr("socket.gethostname", lambda: "My Mac.local")


def test_the_label_outlives_a_new_host_name_and_the_state_folder(unlabelled, monkeypatch):
    label = openloops.default_source()
    assert re.fullmatch("my-mac-[0-9a-f]{6}", label)
    shutil.rmtree(state_dir())
    assert openloops.default_source() == label == (state_dir() / "source").read_text()
    monkeypatch.setattr("socket.gethostname", lambda: "renamed")
    assert openloops.default_source() == label


def test_two_machines_with_one_host_name_get_two_labels(unlabelled, tmp_path, monkeypatch):
    first = openloops.default_source()
    (tmp_path / "other").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "other"))
    assert openloops.default_source() != first


@pytest.mark.parametrize("ours", [True, False])
def test_a_bare_host_name_in_the_store_is_kept_only_by_the_machine_that_wrote_it(unlabelled, ours):
    transcript = write("s1", exchange())
    openloops.sync(source="my-mac")
    shutil.rmtree(data_dir() / "machines")  # Release 1.0.0 did not make it.
    shutil.rmtree(state_dir())
    if not ours:
        transcript.unlink()
    assert (openloops.default_source() == "my-mac") == ours


def test_a_label_has_one_spelling(monkeypatch):
    write("s1", exchange())
    openloops.sync(source="Work")
    monkeypatch.setenv("OPENLOOPS_SOURCE", "Work")
    assert openloops.sync()["unchanged"] == 1
    assert list(digests()) == ["work/open/s1.md"]
    assert openloops.status(source="WORK")["digests"]["open"] == 1
    assert len(openloops.ls(source="WORK")) == 1
    monkeypatch.setenv("OPENLOOPS_SOURCE", "My Mac.Local")
    assert openloops.default_source() == "my-mac.local"
    assert ol("sync", "--source", "../up").returncode == 2


def test_a_folder_with_capitals_from_an_earlier_release_stays_the_only_one():
    transcript = write("s1", exchange())
    openloops.sync()
    (data_dir() / "digests/laptop").rename(data_dir() / "digests/Laptop")
    append(transcript, exchange(DONE))
    assert openloops.sync()["moved"] == 1
    assert list(digests()) == ["Laptop/archive/s1.md"]
    assert openloops.sync()["unchanged"] == openloops.status()["digests"]["archive"] == 1


@pytest.mark.parametrize(("old", "new"), [("a", "z"), ("z", "a")])
def test_after_a_change_of_label_the_newest_digest_is_shown(old, new, monkeypatch):
    transcript = write("s1", [*exchange(), {"type": "custom-title", "customTitle": "before"}])
    openloops.sync(source=old)
    append(transcript, [{"type": "custom-title", "customTitle": "after"}])
    monkeypatch.setenv("OPENLOOPS_SOURCE", new)
    assert [(row["source"], row["title"]) for row in openloops.brief()["rows"]] == [(new, "after")]
