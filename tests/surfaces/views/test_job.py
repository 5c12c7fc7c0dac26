import plistlib

import pytest

from openloops.surfaces.cli import main
from tests.adapters.jobs.rig import AWKWARD, Scripted, posix_only, ticked

pytestmark = posix_only


@pytest.fixture
def ol(capsys):
    return lambda *words: (main(words), *capsys.readouterr())


def test_a_dry_run_prints_only_the_plist(ol, home, tmp_path, monkeypatch):
    Scripted("launchctl", tmp_path, monkeypatch)
    folder = str(home / "".join(AWKWARD))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", folder)
    status, out, err = ol("install-job", "-d", "-i", "60")
    agent = plistlib.loads(out.encode())
    assert (status, agent["StartInterval"]) == (0, 60)
    assert agent["EnvironmentVariables"]["CLAUDE_CONFIG_DIR"] == folder
    assert "no transcript folder" in err


def test_a_dry_run_names_each_unit(ol, tmp_path, monkeypatch):
    Scripted("systemctl", tmp_path, monkeypatch)
    _, out, _ = ol("install-job", "--dry-run")
    assert out.startswith("# openloops.sync.service\n[Unit]\n")
    assert "\n\n# openloops.sync.timer\n[Unit]\n" in out


def test_with_no_session_stdout_is_the_line_to_paste(ol, tmp_path, monkeypatch):
    Scripted("systemctl", tmp_path, monkeypatch).answer("show", 1)
    status, out, err = ol("install-job")
    assert (status, out.count("\n")) == (1, 1)
    assert out.endswith(" -m openloops sync\n")
    assert "crontab -e" in err


def test_what_the_user_sees(ol, home, tmp_path, monkeypatch):
    Scripted("launchctl", tmp_path, monkeypatch)
    plist = home / "Library/LaunchAgents/openloops.sync.plist"
    status, out, _ = ol("job-status")
    assert status == 0
    assert f"plist      {plist} (ABSENT)\nloaded     no\n" in out

    status, out, _ = ol("install-job", "-i", "5400")
    assert status == 0
    assert out.startswith("Installed the launchd job: a sync every 90m.\n")
    assert f"reads      {home}/.claude/projects (absent)\n" in out

    ticked(outcome="denied", error="Operation not permitted: \x1b[2J", error_at=1e9)
    _, out, _ = ol("job-status")
    assert f"plist      {plist} (present)\nloaded     yes\nworking    NO\n" in out
    assert "last write none on record\n" in out
    assert "Full Disk Access" in out and "\x1b" not in out

    assert ol("uninstall-job") == (0, f"Removed {plist}\n", "")
    assert ol("uninstall-job") == (0, "No job was installed.\n", "")
