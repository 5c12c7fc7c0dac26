import os
import plistlib
import sys

import pytest

from openloops.adapters.jobs import launchd
from openloops.adapters.jobs.job import from_this_shell
from openloops.core.errors import Failure
from tests.adapters.jobs.rig import AWKWARD, Scripted, posix_only

pytestmark = posix_only


@pytest.fixture(autouse=True)
def launchctl(tmp_path, monkeypatch):
    return Scripted("launchctl", tmp_path, monkeypatch)


@pytest.fixture
def plist(home):
    return home / "Library/LaunchAgents/openloops.sync.plist"


def install():
    job = from_this_shell("launchd", 900)
    launchd.install(job)
    return job


def test_a_first_install(launchctl, plist, home):
    job = install()
    log = home / "Library/Logs/openloops.sync.log"
    assert plistlib.loads(plist.read_bytes()) == {
        "Label": "openloops.sync",
        "ProgramArguments": [sys.executable, "-m", "openloops", "sync"],
        "EnvironmentVariables": job.environment,
        "StartInterval": 900,
        "RunAtLoad": True,
        "StandardOutPath": str(log),
        "StandardErrorPath": str(log),
        "WorkingDirectory": "/",
    }
    assert log.parent.is_dir()
    assert not plist.stat().st_mode & 0o022
    domain = f"gui/{os.getuid()}"
    assert launchctl.calls == [
        f"bootout {domain}/openloops.sync",
        f"enable {domain}/openloops.sync",
        f"bootstrap {domain} {plist}",
    ]


@pytest.mark.parametrize("name", AWKWARD)
def test_paths_stay_text(name, home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(home / name / "python"))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / name))
    assert install() == launchd.read()


def test_the_old_job_is_waited_out(launchctl):
    launchctl.loaded.touch()
    launchctl.answer("print", 0, 0, "usual")
    install()
    assert launchctl.verbs == ["bootout", "print", "print", "print", "enable", "bootstrap"]


def test_a_bootstrap_that_loses_the_race_is_tried_again(launchctl):
    launchctl.answer("bootstrap", 5, "usual")
    install()
    assert launchd.loaded()


@pytest.mark.parametrize(
    ("status", "cure", "attempts"),
    [
        (5, "SSH.*Login Items", 5),
        (112, "SSH", 1),
        (125, "SSH", 1),
        (119, "Login Items", 1),
        (122, "own", 1),
    ],
)
def test_a_refusal_names_the_likely_cause(status, cure, attempts, launchctl, plist):
    launchctl.answer("bootstrap", status)
    with pytest.raises(Failure, match=f"bootstrap failed: {status}\n.*{cure}"):
        install()
    assert launchctl.verbs.count("bootstrap") == attempts
    assert plist.exists()


def test_installing_enables_a_disabled_job(launchctl):
    launchctl.disabled.touch()
    assert launchd.enabled() is False
    install()
    assert launchd.enabled() and launchd.loaded()


def test_without_launchctl(launchctl):
    launchctl.program.unlink()
    assert (launchd.loaded(), launchd.enabled()) == (None, None)
    with pytest.raises(Failure, match="No such file or directory: launchctl"):
        install()


def test_uninstalling_twice(plist):
    install()
    launchd.uninstall()
    launchd.uninstall()
    assert not plist.exists()
    assert launchd.loaded() is False


def test_a_job_that_will_not_stop_is_reported(launchctl, plist):
    install()
    launchctl.answer("bootout", 1)
    with pytest.raises(Failure, match="launchctl bootout"):
        launchd.uninstall()
    assert not plist.exists()


@pytest.mark.parametrize(
    "content",
    [b"", b"<plist><dict>", *map(plistlib.dumps, ([], {}, {"ProgramArguments": []}))],
)
def test_a_damaged_plist(content, plist):
    plist.parent.mkdir(parents=True)
    plist.write_bytes(content)
    with pytest.raises(ValueError):
        launchd.read()
