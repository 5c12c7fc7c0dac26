"""`ol mcp`, through the SDK's own client."""

import json
import os
import signal
import subprocess
import sys

import pytest

import openloops
from openloops.tools.mcp import call
from tests.rigs import github
from tests.rigs.github.fixtures import GH, by_ref, fleet_of, needs_rig, task
from tests.support import OL, module
from tests.surfaces.dashboard.rig import made_up_token, store

mcp = pytest.importorskip("mcp", reason="needs the mcp extra")
anyio = pytest.importorskip("anyio")

HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}


def talk(conversation, env=None):
    env = dict(env or os.environ)
    server = mcp.StdioServerParameters(
        command=OL[0], args=[*OL[1:], "mcp"], env=env, cwd=env["HOME"]
    )

    async def main():
        with anyio.fail_after(120):
            async with mcp.Client(server) as client:
                await conversation(client)

    anyio.run(main)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_client_lists_the_tools_and_reads_the_digests():
    store("aaaa", title="Café ☕", body=f"The parser takes {made_up_token()}")
    store("bbbb", days=3)
    records = files_in(openloops.data_dir())

    async def conversation(client):
        listed = (await client.list_tools()).tools
        assert [
            {
                "name": one.name,
                "description": one.description,
                "input_schema": one.input_schema,
                "read_only": one.annotations.read_only_hint,
            }
            for one in listed
        ] == openloops.mcp()["tools"]
        writers = {one.name for one in listed if not one.annotations.read_only_hint}
        assert writers == {"add", "resolve"}

        for name, arguments in [
            ("ls", {"limit": 1}),
            ("show", {"session": "aa"}),
            ("search", {"words": ["parser"]}),
            ("status", {}),
            ("loop_report", {"all": True}),
            ("loop_status", {}),
        ]:
            answer = await client.call_tool(name, arguments)
            assert not answer.is_error
            assert answer.structured_content == call(name, arguments)
            assert json.loads(answer.content[0].text) == answer.structured_content
            assert made_up_token() not in answer.content[0].text

    talk(conversation)
    assert files_in(openloops.data_dir()) == records


def test_expected_failures_are_tool_errors_and_the_server_goes_on():
    store("aaaa")

    async def conversation(client):
        for name, arguments, message in [
            ("show", {"session": "zz"}, "no session's id starts with 'zz'"),
            ("show", {"session": made_up_token()}, "starts with '[withheld: "),
            ("ls", {"project": "wdiget"}, "the nearest are: widget"),
            ("ls", {"project": "wdiget"}, "the nearest are: widget"),  # a warning comes only once
            ("ls", {"state": "ajar"}, "is not a state"),
            ("ls", {"digests_store": {}}, "does not take digests_store"),
            ("loop_report", {}, "no session"),
            ("done", {"sessions": ["aaaa"]}, "there is no tool 'done'"),
        ]:
            answer = await client.call_tool(name, arguments)
            assert answer.is_error and message in answer.content[0].text
        assert len((await client.call_tool("ls")).structured_content["result"]) == 1

    talk(conversation)


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (PermissionError(13, "Permission denied", "digests"), "Permission denied: digests"),
        (KeyError("private"), "ls failed (KeyError); the server's stderr says more"),
    ],
)
def test_other_failures(monkeypatch, error, message):
    from openloops.surfaces.mcp_server import answer

    def fail(name, arguments):
        raise error

    monkeypatch.setattr(module("surfaces.mcp_server"), "call", fail)
    result = answer("ls", {})
    assert (result.is_error, result.content[0].text) == (True, message)


@needs_rig
def test_no_predicate_runs(tmp_path):
    marker = tmp_path / "ran"
    issues = {"ada/notes#1": task(f"touch {marker}"), "ada/notes#2": {"blockedBy": ["ada/notes#1"]}}

    async def conversation(client):
        owed = (await client.call_tool("owed", {"owners": ["ada"]})).structured_content
        assert not owed["checked"]
        assert by_ref(owed)["ada/notes#1"]["state"] == "unknown"
        for name, value in [
            ("verify", True),
            ("trusted_authors", ["ada"]),
            ("trusted_owners", ["ada"]),
            ("run_predicate", "true"),
            ("issues_source", []),
        ]:
            assert (await client.call_tool("owed", {name: value})).is_error
        blocked = (await client.call_tool("blocked")).structured_content
        assert by_ref(blocked)["ada/notes#2"]["state"] == "blocked"

    with github.serving(fleet_of(issues), GH) as rig:
        talk(conversation, rig.env)
        assert not marker.exists()
        rig.run(*OL, "owed")
        assert marker.exists()  # so it would have shown


@needs_rig
def test_a_slow_call_holds_up_no_other():
    async def conversation(client):
        answered = []

        async def ask(name, arguments):
            answered.append((name, await client.call_tool(name, arguments)))

        async with anyio.create_task_group() as calls:
            calls.start_soon(ask, "owed", {"owners": ["ada"], "timeout": 100})
            while not rig.requests:
                await anyio.sleep(0.02)
            await ask("ls", {})
            assert [name for name, _ in answered] == ["ls"]
            calls.cancel_scope.cancel()
        assert not (await client.call_tool("status")).is_error

    with github.serving(fleet_of({}), GH, faults=["hang"]) as rig:
        talk(conversation, rig.env)


def started():
    server = subprocess.Popen(
        [*OL, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    send(server, id=1, method="initialize", params=HELLO)
    assert json.loads(server.stdout.readline())["result"]["serverInfo"]["name"] == "openloops"
    return server


def send(server, **message):
    server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    server.stdin.flush()


def test_stdout_holds_only_the_protocol_and_the_end_of_stdin_ends_the_server(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    store("aaaa", title="Café ☕")
    with started() as server:
        send(server, method="notifications/initialized")
        send(server, id=2, method="tools/call", params={"name": "ls"})
        reply = json.loads(server.stdout.readline())
        assert reply["result"]["structuredContent"]["result"][0]["title"] == "Café ☕"
        assert server.communicate(timeout=60) == (b"", b"")
        assert server.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_the_server():
    with started() as server:
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == -signal.SIGINT
        assert server.stderr.read() == b""
