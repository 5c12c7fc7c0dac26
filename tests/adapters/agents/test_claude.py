import json
import os
import plistlib
import time

import pytest

import openloops
from openloops.adapters.agents.claude import settings
from openloops.adapters.transcripts.expiry import expiring
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.times import DAY
from tests.transcripts import DONE, digests, exchange, projects, write

COWORK = "local-agent-mode-sessions/org/account/local_1/.claude/projects"


@pytest.mark.parametrize(
    ("folder", "is_read"),
    [
        ("-private-tmp", True),
        ("-private-tmp-shop", True),
        ("-private-tmp-claude-experiments", True),
        ("-private-tmp-claude-3d-viewer", True),
        ("-private-tmp-claude-501", False),
        ("-private-tmp-claude-501--srv-shop-scratchpad", False),
    ],
)
def test_only_the_clients_own_scratch_folder_is_skipped(folder, is_read):
    write("s1", exchange(), folder=folder)
    assert ("s1" in find_transcripts().sessions) == is_read


@pytest.mark.parametrize(
    "root",
    [
        f"Library/Application Support/Claude/{COWORK}",
        f".config/Claude/{COWORK}",
        "Library/Developer/Xcode/CodingAssistant/ClaudeAgentConfig/projects",
    ],
)
def test_the_sessions_of_apps_are_read_and_resumed_by_their_path(root, home, monkeypatch):
    path = write("s1", exchange(), root=home / root)
    assert [row["session"] for row in openloops.brief()["rows"]] == ["s1"]
    assert openloops.resume("s1")["argv"] == ["claude", "--resume", str(path)]
    monkeypatch.setenv("CLAUDE_PROJECTS_DIR", str(home / "elsewhere"))
    assert find_transcripts().sessions == {}


def test_an_orphaned_file_is_a_copy_of_its_session():
    write("abc1.orphaned-1790000000000-x7f2", exchange(DONE * 9))
    current = write("abc1", exchange(DONE) + exchange())
    assert openloops.sync()["errors"] == []
    assert list(digests()) == ["laptop/open/abc1.md"]
    assert openloops.resume("abc")["argv"] == ["claude", "--resume", "abc1"]
    current.unlink()
    assert openloops.resume("abc")["argv"][-1].endswith("-x7f2.jsonl")


@pytest.mark.parametrize(
    "suffix", [" 2", ".sync-conflict-20260101-101010-ABCDEFG", "-DESKTOP-AB12"]
)
def test_a_conflict_copy_of_a_transcript_is_the_same_session(suffix):
    session = "e1407479-3136-46c0-9908-bb02fb0339e2"
    write(session + suffix, exchange(DONE))
    write(session, exchange(DONE) + exchange())
    assert openloops.sync()["errors"] == []
    assert list(digests()) == [f"laptop/open/{session}.md"]
    assert openloops.sync()["unchanged"] == 1


@pytest.fixture
def managed(home, monkeypatch):
    monkeypatch.setattr(settings, "MANAGED_FOLDER", home / "managed")
    (home / "managed" / "managed-settings.d").mkdir(parents=True)
    return home / "managed"


def days_kept(path):
    """How long after its last write the transcript goes; None if it is kept for years."""
    os.utime(path, (10**9, 10**9))
    when = expiring(find_transcripts(), [path.stem], before=10**9 + 999 * DAY).get(path.stem)
    return when and (when - 10**9) / DAY


@pytest.mark.parametrize(
    ("entrypoint", "user", "imposed", "days"),
    [
        ("cli", {}, {}, 30),
        ("cli", {"cleanupPeriodDays": 90}, {}, 90),
        ("cli", {"cleanupPeriodDays": True}, {}, 30),
        ("cli", {"cleanupPeriodDays": 10**400}, {}, None),
        ("cli", {"cleanupPeriodDays": 90}, {"cleanupPeriodDays": 7}, 7),
        ("claude-desktop", {}, {}, None),
        ("local-agent", {"cleanupPeriodDays": 5}, {}, None),
        ("claude-desktop", {"desktopSessionCleanupPeriodDays": 0}, {}, None),
        ("claude-desktop", {"desktopSessionCleanupPeriodDays": 35}, {}, 35),
        ("claude-desktop", {"desktopSessionCleanupPeriodDays": 10}, {}, 30),
        ("claude-desktop", {}, {"cleanupPeriodDays": 7}, 7),
    ],
)
def test_the_period_that_applies(entrypoint, user, imposed, days, managed):
    path = write("s1", exchange(), entrypoint=entrypoint)
    (projects().parent / "settings.json").write_text(json.dumps(user))
    (managed / "managed-settings.d" / "10-company.json").write_text(json.dumps(imposed))
    assert days_kept(path) == days


@pytest.mark.parametrize(
    ("data", "days"), [(plistlib.dumps({"cleanupPeriodDays": 7}), 7), (b"<plist><di", 30)]
)
def test_a_macos_configuration_profile_can_impose_the_period(data, days, managed, monkeypatch):
    monkeypatch.setattr(settings, "MANAGED_PREFERENCES", managed / "claude.plist")
    (managed / "claude.plist").write_bytes(data)
    assert days_kept(write("s1", exchange())) == days


def test_each_profile_has_its_own_period(home, managed, monkeypatch):
    work = write("work", exchange(), root=home / "work" / "projects")
    (home / "work" / "settings.json").write_text('{"cleanupPeriodDays": 3}')
    with monkeypatch.context() as shell:
        shell.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
        openloops.sync()
    assert (days_kept(work), days_kept(write("own", exchange()))) == (3, 30)


def test_an_old_desktop_session_gets_no_warning(home, managed):
    long_ago = time.time() - 60 * DAY
    for path in (
        write("typed", exchange()),
        write("desktop", exchange("Keep the cart?", "cart"), entrypoint="claude-desktop", first=50),
        write(
            "cowork",
            exchange("Drop it?", "fix it"),
            root=home / ".config/Claude" / COWORK,
            first=99,
        ),
    ):
        os.utime(path, (long_ago, long_ago))
    brief = openloops.brief()
    assert len(brief["rows"]) == 3
    assert [one["session"] for one in brief["expiring"]] == ["typed"]
