"""Installing and examining the plugin, with a stand-in for `claude`.

What the real one makes of it is in `tests/surfaces/plugin/test_client.py`.
"""

import json
import shutil
import sys

import pytest

from openloops import __version__
from openloops.adapters.agents.claude.files import current_profile
from openloops.adapters.plugin import bundle, client, diagnosis
from openloops.adapters.plugin.client import PLUGIN
from openloops.core.errors import Failure
from openloops.tools.plugin import install_plugin
from tests.support import REPO

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")


@pytest.fixture(autouse=True)
def no_claude(monkeypatch):
    monkeypatch.setenv("PATH", "")


@pytest.fixture
def claude(home):
    """Puts a program where Claude Code's installer would."""

    def put(version="2.1.326 (Claude Code)", otherwise="true"):
        path = home / ".local" / "bin" / "claude"
        path.parent.mkdir(parents=True)
        path.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo "{version}" && exit\n{otherwise}')
        path.chmod(0o755)

    return put


def record(name, content):
    path = current_profile() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def as_installed(program=None, **settings):
    files = bundle.made_for(program or bundle.this_program(), __version__)
    bundle.write(files)
    copy = {"scope": "user", "version": bundle.version_of(files)}
    market = {"openloops": {"installLocation": str(bundle.folder())}}
    record("plugins/installed_plugins.json", {"plugins": {PLUGIN: [copy]}})
    record("plugins/known_marketplaces.json", market)
    usual = {"enabledPlugins": {PLUGIN: True}, "extraKnownMarketplaces": market}
    record("settings.json", {**usual, **settings})


def problems(release=__version__):
    return " ".join(fault["what"] for fault in diagnosis.health(release).faults)


def verbs(**options):
    return [command[2] for command in install_plugin(dry_run=True, **options)["commands"]]


def test_a_dry_run_changes_nothing_and_needs_no_client(home):
    result = install_plugin(dry_run=True)
    assert (result["change"], result["done"]) == ("install", False)
    assert "skills/file-a-loop/SKILL.md" in result["files"]
    assert "found no `claude`" in result["warnings"][0]
    assert verbs() == ["marketplace", "install"]
    assert list(home.iterdir()) == []


def test_every_shipped_file_is_installed():
    shipped = {path for path in bundle.SHIPPED.rglob("*") if path.is_file()}
    read = {bundle.SHIPPED / name for name in bundle.read(bundle.SHIPPED)}
    assert read == shipped


def test_without_a_client(home):
    with pytest.raises(Failure, match="install Claude Code"):
        install_plugin()
    assert install_plugin(remove=True)["change"] == "none"
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("version", ["2.1.325 (Claude Code)", "1.9.999", "who knows"])
def test_a_client_that_is_too_old(claude, version):
    claude(version)
    with pytest.raises(Failure, match=r"2\.1\.326 or later.*claude update"):
        install_plugin()
    assert not current_profile().exists()


def test_a_client_that_refuses_is_quoted(claude):
    claude(otherwise="echo 'blocked by policy' >&2; exit 1")
    with pytest.raises(Failure, match=r"marketplace add .* failed \(blocked by policy\)"):
        install_plugin()


def test_a_client_that_only_says_that_it_did_it(claude):
    claude()
    with pytest.raises(Failure, match="did not enable the plugin"):
        install_plugin()


@pytest.mark.parametrize("content", ['{"model": "x",}', "[]", "// mine\n{}"])
@pytest.mark.parametrize("options", [{}, {"dry_run": True}, {"remove": True}])
def test_settings_that_cannot_be_read_are_left_alone(claude, content, options):
    claude()
    record("settings.json", content)
    with pytest.raises(Failure, match=r"cannot read .*settings\.json .*; mend"):
        install_plugin(**options)
    assert [path.read_text() for path in current_profile().iterdir()] == [content]


def test_only_what_is_amiss_is_done():
    as_installed()
    assert install_plugin()["change"] == "none"
    assert verbs(remove=True) == ["uninstall", "marketplace"]
    as_installed(enabledPlugins={PLUGIN: False})
    assert verbs() == ["enable"]
    as_installed({"argv": ["/old/python"], "env": {}})
    assert verbs() == ["update"]


def test_damaged_and_stale_files_are_put_right():
    as_installed()
    (bundle.folder() / "hooks" / "register.js").write_text("")
    (bundle.folder() / "hooks" / "retired.js").write_text("")
    assert "not that of openloops" in problems()
    assert install_plugin()["files"] == ["hooks/register.js", "hooks/retired.js"]
    assert problems() == ""


def test_removal_says_what_the_client_cannot_take_out():
    """As when the settings came from another machine."""
    as_installed()
    shutil.rmtree(current_profile() / "plugins")
    with pytest.raises(Failure, match="still names it"):
        install_plugin(remove=True)
    assert not bundle.folder().exists()


def test_the_path_that_openloops_is_found_by_is_kept(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "/srv/other")
    assert bundle.this_program()["env"] == {}
    monkeypatch.setenv("PYTHONPATH", f"/srv/other:{REPO}")
    assert bundle.this_program()["env"] == {"PYTHONPATH": str(REPO)}


def test_health():
    assert diagnosis.health(__version__) == (False, False, "", [])
    as_installed()
    installed, enabled, version, faults = diagnosis.health(__version__)
    assert (installed, enabled, version.partition("+")[0], faults) == (True, True, __version__, [])
    assert "not that of openloops 9.0" in problems("9.0")
    as_installed({"argv": ["/gone/python"], "env": {}})
    assert "/gone/python, which is gone" in problems()
    shutil.rmtree(bundle.folder())
    assert "not loaded from" in problems()


@pytest.mark.parametrize("name", ["allowManagedModsOnly", "disableAllHooks"])
def test_a_managed_setting_that_keeps_the_plugin_from_showing(name):
    as_installed()
    (current_profile() / "remote-settings.json").write_text(json.dumps({name: True}))
    [fault] = diagnosis.health(__version__).faults
    assert fault["what"].startswith(name) and "administrator" in fault["cure"]


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"enabledPlugins": {PLUGIN: False}}, "disabled"),
        ({"enabledPlugins": [1]}, "disabled"),
        ({"disableAllHooks": True}, "disableAllHooks"),
        ({"pluginConfigs": {PLUGIN: {"options": {"threshold": "5"}}}}, "threshold"),
        ({"pluginConfigs": {PLUGIN: {"options": {"toastAlerts": 0}}}}, "toastAlerts"),
    ],
)
def test_settings_that_keep_the_plugin_from_showing(settings, problem):
    as_installed(**settings)
    assert problem in problems()


def test_a_relative_config_folder_means_the_same_to_the_client(claude, home, monkeypatch):
    claude(otherwise='printf %s "$CLAUDE_CONFIG_DIR"')
    monkeypatch.chdir(home)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "config")
    assert client.run(client.find(), ["plugin"]) == str(home / "config")
