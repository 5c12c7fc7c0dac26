"""Git is only read, only after a change, and never runs a program that a repository names."""

import json
import os
import shutil

import pytest

import openloops
from tests.repositories import Clone, delete_transcripts, loop, ran, state
from tests.support import module, ol
from tests.surfaces.dashboard.rig import made_up_token
from tests.transcripts import data_dir, everything_written, state_dir, write

ASKS = "The discounts work now. Shall I commit?"
EDITS = {"cart.py": "discounts\n", "debug.log": "x\n"}


def program(path, script):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def git_calls(tmp_path, monkeypatch):
    """A function that returns the calls of git since it was last called."""
    log = tmp_path / "calls"
    program(tmp_path / "bin/git", f'echo "$*" >> {log}; exec {shutil.which("git")} "$@"')
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")

    def since_last():
        log.touch()
        lines = log.read_text().splitlines()
        log.unlink()
        return lines

    return since_last


def snapshot(folder):
    stats = {path: path.stat() for path in (folder, *folder.rglob("*"))}
    return {path: (one.st_mtime_ns, one.st_size) for path, one in stats.items()}


def test_git_runs_only_for_a_repository_that_changed(shop, git_calls):
    other = Clone.new("billing")
    shop.session(EDITS, ASKS)
    other.session(EDITS, ASKS, name="s2")
    openloops.sync()
    git_calls()
    assert ol().returncode == ol("loops").returncode == 0
    write("unrelated", [*ran("ls")])
    openloops.sync()
    assert git_calls() == []
    other.commit("Fix the tax", {"tax.py": "more\n"})
    git_calls()
    openloops.sync()
    calls = git_calls()
    assert 0 < len(calls) <= 6 and all("billing" in call for call in calls)
    openloops.sync()
    assert git_calls() == []


def test_with_nothing_changed_no_digest_is_read(shop, monkeypatch):
    shop.session(EDITS, ASKS)
    openloops.sync()
    monkeypatch.setattr(module("adapters.store").FolderStore, "_read_bytes", None)
    assert openloops.sync()["errors"] == []


def test_deleting_the_cache_changes_nothing(shop):
    shop.session({**EDITS, "sale.py": "x"}, ASKS)
    shop.commit("Half of it", ["cart.py"])
    before = loop()
    cache = state_dir() / "git-checks.json"
    assert os.environ["HOME"] not in cache.read_text()
    for damage in ("", json.dumps({**json.loads(cache.read_text()), "looks": {"a": [1]}})):
        cache.write_text(damage)
        assert loop() == before


def test_no_program_of_the_repository_runs_and_nothing_is_written(shop, tmp_path):
    shop.git("checkout", "-b", "sale")
    shop.committing_session("Shall I merge it?", {"sale.py": "sale\n"}, name="s2")
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts", {".gitattributes": "* filter=x diff=x\n", "cart.py": "new\n"})
    commit = shop.git("cat-file", "commit", "HEAD")
    signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n"
    (tmp_path / "signed").write_text(commit.replace("\n\n", signature, 1))
    signed = shop.git("hash-object", "-w", "-t", "commit", tmp_path / "signed").strip()
    shop.git("branch", "signed", signed)
    shop.git("update-index", "--split-index")
    trap = program(tmp_path / "trap", f"touch {tmp_path / 'ran'}")
    for hook in ("post-index-change", "reference-transaction", "pre-auto-gc"):
        shutil.copy(trap, shop.folder / ".git/hooks" / hook)
    shop.git("config", "log.showSignature", "true")
    shop.git("config", "format.pretty", "%G?")
    for key in (
        *("filter.x.clean", "filter.x.smudge", "filter.x.process", "diff.x.textconv"),
        *("diff.x.command", "diff.external", "core.pager", "pager.log", "gpg.program"),
        *("core.sshCommand", "core.alternateRefsCommand", "core.fsmonitor"),
    ):
        shop.git("config", key, trap)
    before = snapshot(shop.folder)
    assert (state(), state("s2")) == ("settled", "open")
    assert ol("loops", "--here", cwd=shop.folder).returncode == 0
    assert not (tmp_path / "ran").exists()
    assert snapshot(shop.folder) == before


@pytest.mark.parametrize("without", [(), ("GIT_NO_LAZY_FETCH",)], ids=["new git", "old git"])
def test_a_partial_clone_fetches_nothing(shop, tmp_path, monkeypatch, without):
    for name in without:
        monkeypatch.delitem(module("adapters.git")._ENVIRONMENT, name)
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    tree = shop.git("rev-parse", "HEAD^{tree}").strip()
    (shop.folder / ".git/objects" / tree[:2] / tree[2:]).unlink()
    trap = program(tmp_path / "trap", f"touch {tmp_path / 'ran'}")
    for key, value in {
        "core.repositoryFormatVersion": "1",
        "extensions.partialClone": "origin",
        "remote.origin.promisor": "true",
        "remote.origin.partialCloneFilter": "tree:0",
        "remote.origin.uploadPack": trap,
        "protocol.file.allow": "always",
    }.items():
        shop.git("config", key, value)
    before = snapshot(shop.folder)
    assert loop()["evidence"] == "Not checked: git could not read the repository."
    assert not (tmp_path / "ran").exists()
    assert snapshot(shop.folder) == before


def test_the_variables_of_a_hook_do_not_lead_to_another_repository(shop, monkeypatch):
    other = Clone.new("billing")
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    monkeypatch.setenv("GIT_DIR", str(other.folder / ".git"))
    assert state() == "settled"


def test_without_git_the_loop_stays_open_until_git_is_there(shop, monkeypatch):
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    listed = ol("--json", env={"PATH": ""})
    assert listed.returncode == 0
    assert loop()["state"] == "settled"
    assert b"Not checked" not in everything_written()


def test_a_git_that_hangs_is_a_note_and_is_tried_again_later(shop, tmp_path, monkeypatch):
    shop.session(EDITS, ASKS)
    shop.commit("Add discounts")
    with monkeypatch.context() as patched:
        program(tmp_path / "bin/git", "sleep 60")
        patched.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
        patched.setattr(module("adapters.git"), "TIMEOUT", 0.2)
        assert "git gave no answer" in loop()["evidence"]
    assert state() == "open"
    monkeypatch.setattr(module("adapters.git_watch"), "time", lambda: 2**40)
    assert state() == "settled"


def test_a_credential_in_a_subject_is_not_stored(shop):
    shop.session(EDITS, ASKS)
    shop.commit(f"{'word ' * 45}{made_up_token()}")
    assert state() == "settled"
    assert made_up_token()[:12].encode() not in everything_written()


def test_another_machines_session_is_settled_only_by_plain_evidence(shop):
    shop.session({"cart.py": "one\n"}, ASKS)
    shop.session({"tax.py": "two\n", "sale.py": "three\n"}, ASKS, name="s2")
    openloops.sync()
    delete_transcripts()
    (data_dir() / "digests/laptop").rename(data_dir() / "digests/desktop")
    shop.commit("Add discounts")
    assert (state(), loop()["evidence"], state("s2")) == ("open", "", "settled")
