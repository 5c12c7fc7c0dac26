"""The plugin in the real Claude Code. See `tests/rigs/client`."""

import json
import shlex
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from openloops import __version__
from openloops.adapters.plugin import bundle, diagnosis
from tests import transcripts
from tests.rigs.client import sandboxed
from tests.rigs.client.api import blocks_of, say, use
from tests.rigs.sandbox import until
from tests.support import OL, REPO

FAILURE = "Error: **not bold** [no link](x) `y`"
FAILS = use("Bash", command=f"echo '{FAILURE}'; exit 1")
WORK = [use("Bash", command='echo "$PATH"'), FAILS, FAILS, FAILS, say("Still stuck.")]
MINE = {"statusLine": {"type": "command", "command": "echo my own line"}, "unheardOf": [1]}


@pytest.fixture
def client(home):
    with sandboxed(home) as client:
        # The usual 1.5 s would make this a test of how busy the machine is.
        client.env["CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS"] = "60000"
        transcripts.projects().mkdir(parents=True)
        settings_file().write_text(json.dumps(MINE))
        yield client


def settings_file():
    return Path.home() / ".claude" / "settings.json"


def install(client, *flags, ol=OL):
    return json.loads(client.run(*ol, "install-plugin", "--json", *flags).stdout)


def configure(**options):
    settings = json.loads(settings_file().read_text())
    settings["pluginConfigs"] = {"openloops@openloops": {"options": options}}
    settings_file().write_text(json.dumps(settings))


def ol_at(folder):
    """This Python, by another path."""
    folder.symlink_to(sys.prefix)
    return [str(folder / Path(sys.executable).relative_to(sys.prefix)), *OL[1:]]


def stand_in(script):
    """Have the installed plugin run a shell script, which gets `hook EVENT`."""
    program = {"argv": ["/bin/sh", "-c", script, "ol"], "env": {}}
    bundle.write(bundle.made_for(program, __version__))


def overhear(home):
    """Returns a function that lists the answers to the plugin so far."""
    log = home / "answers"
    log.touch()
    stand_in(f'{shlex.join(OL)} "$@" | tee -a {shlex.quote(str(log))}')
    return lambda: list(map(json.loads, log.read_text().split("\n")[:-1]))


def toasts(answers):
    return [toast for answer in answers() for toast in answer.get("toasts", [])]


def tool_results(client):
    """In the latest conversation, as the model was last sent it."""
    last = [request for request in client.requests() if request.get("tools")][-1]
    return [
        (block["content"], block.get("is_error"))
        for message in last["messages"]
        for block in blocks_of(message)
        if block["type"] == "tool_result"
    ]


def results_without_the_plugin(client):
    client.headless("Build it", WORK, "--no-session-persistence")
    results = tool_results(client)
    assert len(results) == 4
    return results


def test_a_whole_session(client, home):
    expected = results_without_the_plugin(client)
    transcripts.write("earlier", transcripts.exchange(), cwd=str(client.project))
    install(client, ol=ol_at(home / 'it\'s "my" $env `é` \\'))
    (client.project / "argh.py").write_text("raise SystemExit('the project was imported')")
    session = str(uuid4())

    client.open("--session-id", session)
    client.expect("1 loop open here · ? asks filed (ol owed checks them) · ? issues ready")
    client.expect("question: Which should it do with a tab")
    assert "repeats:" not in client.screen()
    client.type("Build it", WORK)
    client.expect("Case #1: 3 failures of")
    client.expect("repeats: 1 active · max 3 failures")
    client.expect("my own line")
    client.expect("Still stuck.")

    client.type("/loop-report --histroy")
    client.expect("Usage: /loop-report [--agents] [--history]")
    client.type("/loop-report --agents --history")
    client.expect(f"failure    {FAILURE}")
    client.type("/loop-pane")
    until(lambda: client.screen().count(f"failure    {FAILURE}") == 2, client.screen)
    client.type("/loop-reset")
    until(lambda: "repeats:" not in client.screen(), client.screen)
    client.expect(f"session {session[:8]}: no active cases")

    client.type("Leave it", [say("Want me to try another way?")])
    client.expect("try another way?")
    assert tool_results(client) == expected
    sent = json.dumps(client.requests())
    for ours in (
        "open here",
        "with a tab",
        "active case",
        "1 active",
        "Case #1",
        "afresh",
        "Usage: /loop",
    ):
        assert ours not in sent

    client.leave()
    digest = until(lambda: transcripts.digests().get(f"laptop/open/{session}.md"))
    assert b"try another way?" in digest


def test_one_toast_for_each_new_case(client, home):
    install(client)
    answers, session = overhear(home), str(uuid4())
    client.headless("Build it", WORK, "--session-id", session)
    assert answers() == [{}]  # with nobody watching, only the end is told

    client.open("--resume", session)
    client.expect("max 3 failures")
    client.type("Again", [FAILS, say("Fourth.")])
    client.expect("max 4 failures")
    client.expect("Fourth.")
    assert toasts(answers) == []

    client.type("/loop-reset")
    until(lambda: "repeats:" not in client.screen(), client.screen)
    client.type("Afresh", [FAILS, FAILS, FAILS, say("Seventh.")])
    client.expect("max 3 failures")
    client.expect("Seventh.")
    client.type("/reload-plugins")
    client.expect("Reloaded")
    client.type("Once more", [FAILS, say("Eighth.")])
    client.expect("max 4 failures")
    client.expect("Eighth.")
    assert len(toasts(answers)) == 1

    client.type("/clear")
    until(lambda: "repeats:" not in client.screen(), client.screen)
    client.script("Look into it", [FAILS, FAILS, FAILS, say("No luck.")])
    client.type("Delegate", [use("Agent", description="look", prompt="Look into it"), say("Sent.")])
    client.expect("Subagent case #1")
    assert len(toasts(answers)) == 2


def test_commands_typed_during_a_turn(client):
    install(client)
    client.open()
    gate = use("Bash", command="until [ -e go ]; do sleep 0.1; done")
    client.type("Build it", [FAILS, FAILS, FAILS, gate, say("Still stuck.")])
    client.expect("max 3 failures")
    client.type("/loop-pane")
    client.expect("Case #1 [retry; active]")
    client.type("/loop-report")
    (client.project / "go").touch()
    client.expect("openloops: Repeated failures")
    client.type("Leave it", [say("Left.")])
    client.expect("Left.")
    assert "Case #1" not in json.dumps(client.requests())


def test_the_settings(client, home):
    install(client)
    answers = overhear(home)
    configure(threshold=4, toastAlerts=False)
    client.open()
    client.type("/loop-report")
    client.expect("(threshold 4)")
    client.type("Build it", [FAILS] * 4 + [say("Still stuck.")])
    client.expect("max 4 failures")
    assert toasts(answers) == []

    for wrong in (99, 3.5):
        configure(threshold=wrong)
        assert "(threshold 3)" in client.headless("/loop-report").stdout


@pytest.mark.parametrize("trouble", ["missing", "hanging", "failing"])
def test_the_session_goes_on_without_ol(client, home, trouble):
    expected = results_without_the_plugin(client)
    install(client, ol=ol_at(home / "env"))
    (home / "env").unlink()
    if trouble != "missing":
        stand_in("exec sleep 600" if trouble == "hanging" else "echo null; echo Broke >&2; exit 1")
    del client.env["CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS"]

    client.open()
    client.type("Build it", WORK)
    screen = client.expect("Still stuck.")
    assert tool_results(client) == expected
    assert "openloops" not in screen
    assert "Broke" not in screen
    if trouble != "hanging":
        client.type("/loop-report")
        client.expect("openloops did not answer")
    client.leave()


def test_the_model_can_load_the_skills(client):
    install(client)
    steps = [use("Skill", skill=f"openloops:{name}") for name in ("file-a-loop", "read-loops")]
    client.headless("What is open?", [*steps, say("Read them.")])
    sent = json.dumps(client.requests()[-1])
    assert "The Verify line" in sent
    assert "Unknown is not zero" in sent
    assert "CLAUDE_PLUGIN_ROOT" not in sent


def test_install_update_and_remove(client, home, monkeypatch):
    folder = home / "other config"
    (home / ".claude").rename(folder)
    client.env["CLAUDE_CONFIG_DIR"] = str(folder)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(folder))

    def listed():
        found = json.loads(client.run("claude", "plugin", "list", "--json").stdout)
        return [(one["version"], one["enabled"]) for one in found if "openloops" in one["id"]]

    def others():
        settings = json.loads((folder / "settings.json").read_text())
        return {name: settings[name] for name in MINE}

    first = install(client)
    assert (first["change"], listed(), others()) == ("install", [(first["version"], True)], MINE)
    assert install(client)["change"] == "none"
    for root in (bundle.SHIPPED, bundle.folder()):
        for manifest in (root, root / ".claude-plugin" / "plugin.json"):
            client.run("claude", "plugin", "validate", "--strict", manifest)

    client.run("claude", "plugin", "disable", "openloops@openloops")
    assert diagnosis.health(__version__).faults
    upgraded = (
        "import openloops, openloops.surfaces.cli as cli; openloops.__version__ = '9.0'; cli.main()"
    )
    client.env["PYTHONPATH"] = str(REPO)
    second = install(client, ol=[sys.executable, "-c", upgraded])
    assert (second["change"], listed()) == ("update", [(second["version"], True)])
    assert second["version"].startswith("9.0+")
    assert diagnosis.health("9.0") == (True, True, second["version"], [])

    assert install(client, "--remove")["change"] == "remove"
    assert (listed(), others()) == ([], MINE)
    assert "openloops" not in (folder / "settings.json").read_text()
    assert not bundle.folder().exists()
    assert install(client, "--remove")["change"] == "none"
    assert not (home / ".claude").exists()
