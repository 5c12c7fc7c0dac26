import shutil

import pytest

import openloops
from tests.transcripts import digests, exchange, failing, state_dir, user, write


@pytest.fixture
def in_shell(monkeypatch):
    def run(operation, **variables):
        with monkeypatch.context() as shell:
            for name, value in variables.items():
                shell.setenv(name, str(value))
            return operation()

    return run


@pytest.fixture
def work(home):
    write("own", exchange(), cwd=str(home))
    records = [user("build it"), *failing()]
    write("work", records, root=home / ".claude-work" / "projects", cwd=str(home), first=50)
    return home / ".claude-work"


def test_profiles_are_read_together_once_each_has_been_synced(work, in_shell):
    assert in_shell(openloops.sync, CLAUDE_CONFIG_DIR=work)["scanned"] == 1
    assert openloops.sync()["scanned"] == 2
    again = in_shell(openloops.sync, CLAUDE_CONFIG_DIR=work)
    assert (again["unchanged"], again["written"]) == (2, 0)
    assert openloops.status()["retained"] == 0


def test_resume_sets_or_unsets_the_variable(work, in_shell, home):
    openloops.sync()
    in_shell(openloops.sync, CLAUDE_CONFIG_DIR=work)
    command = openloops.resume("work")["command"]
    assert command == f"cd {home} && CLAUDE_CONFIG_DIR={work} claude --resume work"
    command = in_shell(lambda: openloops.resume("own"), CLAUDE_CONFIG_DIR=work)["command"]
    assert command == f"cd {home} && env -u CLAUDE_CONFIG_DIR claude --resume own"
    assert openloops.resume("own")["env"] == {}


@pytest.mark.parametrize("variable", ["CLAUDE_CONFIG_DIR", "CLAUDE_PROJECTS_DIR"])
def test_one_shells_sync_keeps_the_others_cache_and_reset(variable, work, in_shell):
    other = {variable: work if variable == "CLAUDE_CONFIG_DIR" else work / "projects"}
    assert in_shell(lambda: openloops.loop_report(session="work"), **other)["cases"]
    in_shell(lambda: openloops.loop_reset(session="work"), **other)
    openloops.sync()
    in_shell(openloops.sync, **other)
    write("new", exchange(), first=99)
    assert openloops.sync()["unchanged"] == (2 if variable == "CLAUDE_CONFIG_DIR" else 1)
    assert in_shell(openloops.sync, **other)["written"] == 0
    assert not in_shell(lambda: openloops.loop_report(session="work"), **other)["cases"]


def test_a_folder_that_was_named_once_is_not_read_again(work, in_shell):
    openloops.sync()
    assert in_shell(openloops.sync, CLAUDE_PROJECTS_DIR=work / "projects")["scanned"] == 1
    assert openloops.sync()["scanned"] == 1


def test_profiles_with_their_own_data_folders_stay_apart(work, in_shell, home):
    in_shell(openloops.sync, CLAUDE_CONFIG_DIR=work, OPENLOOPS_DATA_DIR=home / "work-data")
    openloops.sync()
    assert list(digests()) == ["laptop/open/own.md"]


@pytest.mark.parametrize("damage", ["", "[1]", '{"a": 1}', '[["gone", "/", ""]]', "[[1, 2]]"])
def test_losing_the_list_loses_no_digest(damage, work, in_shell):
    in_shell(openloops.sync, CLAUDE_CONFIG_DIR=work)
    openloops.sync()
    before = digests()
    (state_dir() / "profiles.json").write_text(damage)
    assert (openloops.sync(force=True)["errors"], digests()) == ([], before)
    in_shell(openloops.sync, CLAUDE_CONFIG_DIR=work)
    assert openloops.resume("work")["resumable"]


def test_a_deleted_profile_is_no_error(work, in_shell):
    in_shell(openloops.sync, CLAUDE_CONFIG_DIR=work)
    shutil.rmtree(work)
    assert openloops.sync()["errors"] == []
