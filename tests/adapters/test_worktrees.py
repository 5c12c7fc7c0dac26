import shutil
import subprocess
from unicodedata import normalize

import pytest

import openloops
from tests.transcripts import DONE, append, digests, exchange, state_dir, write


def git(folder, *words):
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run(
        ["git", *identity, *map(str, words)], cwd=folder, check=True, capture_output=True
    )


@pytest.fixture
def shop(home):
    folder = home / "shop"
    folder.mkdir()
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", "Begin")
    return folder


def projects(**filters):
    return [row["project"] for row in openloops.ls(state="all", **filters)]


@pytest.mark.parametrize("place", ["shop.worktrees/feat/refunds", "refunds", "shop/tmp/refunds"])
def test_a_worktrees_session_stays_with_its_repository(place, shop, home, monkeypatch):
    git(shop, "worktree", "add", home / place)
    path = write("s1", exchange(), cwd=str(home / place))
    openloops.sync()
    before = digests()
    monkeypatch.chdir(shop)
    assert projects(here=True) == ["shop"]

    git(shop, "worktree", "remove", home / place)
    shutil.rmtree(state_dir())
    openloops.sync()
    assert digests() == before
    assert openloops.resume("s1")["cwd"] == str(shop)
    append(path, exchange(DONE), cwd=str(home / place))
    openloops.sync()
    assert projects(here=True) == ["shop"]


def test_a_worktree_of_a_bare_repository(shop, home):
    git(home, "clone", "--bare", shop, "till.git")
    git(home / "till.git", "worktree", "add", home / "refunds")
    (home / "refunds" / "src").mkdir()
    write("s1", exchange(), cwd=str(home / "refunds" / "src"))
    openloops.sync()
    assert projects() == ["till"]


@pytest.mark.parametrize("pointer", [b"gitdir: ../.git/modules/lib\n", b"", b"gitdir: \0\xff"])
def test_a_submodule_or_a_damaged_pointer_keeps_the_folders_name(pointer, shop):
    (shop / "lib").mkdir()
    (shop / "lib" / ".git").write_bytes(pointer)
    write("s1", exchange(), cwd=str(shop / "lib"))
    openloops.sync()
    assert projects() == ["lib"]


def test_a_namesakes_worktree_is_not_here(shop, home, monkeypatch):
    write("s1", exchange(), cwd=str(home / "other" / "shop.worktrees" / "refunds"))
    openloops.sync()
    monkeypatch.chdir(shop)
    assert projects(here=True) == []


@pytest.mark.parametrize("name", ["café", "가게"])
@pytest.mark.parametrize(("on_disk", "recorded"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_both_unicode_forms_name_one_folder(name, on_disk, recorded, home, monkeypatch):
    folder = home / normalize(on_disk, name)
    folder.mkdir()
    write("s1", exchange(), cwd=str(home / normalize(recorded, name)))
    openloops.sync()
    monkeypatch.chdir(folder)
    assert projects(here=True) == projects(project=folder.name) == [name]
    assert openloops.loop_report()["session"] == "s1"
    assert folder.samefile(openloops.resume("s1")["cwd"])


def test_another_session_shows_the_way_from_a_removed_worktree_far_away(shop, home):
    far = home / "scratch" / "fix"
    git(shop, "worktree", "add", far)
    write("s1", exchange(), cwd=str(far))
    write("s2", exchange(), cwd=str(shop))
    openloops.sync()
    git(shop, "worktree", "remove", far)
    assert openloops.resume("s1")["cwd"] == str(shop)

    namesake = home / "other" / "shop"
    (namesake / ".git").mkdir(parents=True)
    write("s3", exchange(), cwd=str(namesake))
    openloops.sync()
    assert openloops.resume("s1")["cwd"] == ""
