"""A read-only stand-in for GitHub, which the real `gh` talks to over a unix socket.

Its types and fields are those of GitHub's published schema. Its error wording is approximate, and
it does not model index lag or real rate budgets. How a blocker that the viewer cannot see is
returned is a guess, so there are two: `partial` and `hidden-blocker`.
"""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import yaml

FAULTS = {
    "logged-out": "gh has no token",
    "401": "bad credentials",
    "rate-limit": "primary limit: REST answers 403, GraphQL 200 with an error",
    "rest-limit": "only the REST search, which has a limit of its own, answers 403",
    "secondary-limit": "403 with Retry-After",
    "502": "an HTML gateway error",
    "hang": "accept the request and never answer",
    "partial": "issues of `restricted` repos are null nodes with SAML errors (REST omits them)",
    "hidden-blocker": "issues of `restricted` repos vanish silently; summaries still count them",
    "incomplete": "search loses half its hits; only REST says so",
    "open-only": "is:blocked skips issues whose blockers are all closed",
    "old-server": "no issue dependencies and no advanced search",
}


class Rig(NamedTuple):
    env: dict[str, str]  # all of it: a scratch home, and a gh that knows only the socket
    requests: list[dict]
    timeouts: list[int]  # the status of each request that was too heavy

    def run(self, *argv, env=None):
        return subprocess.run(
            [*_jail(), *map(str, argv)],
            env={**self.env, **(env or {})},
            cwd=self.env["HOME"],
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )


def sample_fleet():
    return json.loads(Path(__file__).with_name("fleet.json").read_text(encoding="utf-8"))


def gh_programs():
    """The gh on PATH, and the one that OL_TEST_GH names."""
    found = (shutil.which(name) for name in ("gh", os.environ.get("OL_TEST_GH")) if name)
    return list(dict.fromkeys(os.path.realpath(path) for path in found if path))


def what_is_missing():
    needs = {
        "gh": gh_programs(),
        "graphql-core": find_spec("graphql"),
        "unix sockets": hasattr(socket, "AF_UNIX"),
    }
    return ", ".join(name for name, present in needs.items() if not present)


@contextmanager
def serving(fleet, gh, *, faults=(), latency=0.0, after=0):
    """Serve `fleet` to the program `gh`. The first `after` requests are spared the HTTP faults."""
    from tests.rigs.github.fleet import Fleet
    from tests.rigs.github.server import Server

    # Not under pytest's own folder: a socket's path holds only about a hundred bytes.
    with tempfile.TemporaryDirectory(prefix="gh-") as scratch:
        home = Path(scratch)
        (home / "bin").mkdir()
        (home / "bin" / "gh").symlink_to(gh)
        config = {
            "version": "1",
            "http_unix_socket": str(home / "socket"),
            "aliases": fleet.get("aliases", {}),
        }
        (home / "config.yml").write_text(yaml.safe_dump(config), encoding="utf-8")
        env = {
            "PATH": f"{home}/bin:/usr/bin:/bin",
            "HOME": scratch,
            "TMPDIR": scratch,
            "LANG": "C.UTF-8",
            "GH_CONFIG_DIR": scratch,
            "GH_NO_UPDATE_NOTIFIER": "1",
            "GH_TELEMETRY": "false",
            **({} if "logged-out" in faults else {"GH_TOKEN": "dummy"}),
        }
        with Server(home / "socket", Fleet(fleet, set(faults)), latency, after) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                yield Rig(env, server.requests, server.timeouts)
            finally:
                server.closing.set()
                server.shutdown()
        assert not any(request["write"] for request in server.requests), "something tried to write"


@cache
def _jail():
    """A network namespace with no route out, where one can be had. gh is confined either way."""
    jail = [shutil.which("unshare"), "-n" if os.geteuid() == 0 else "-rn", "--"]
    works = jail[0] and subprocess.run([*jail, "true"], capture_output=True).returncode == 0
    return jail if works else []
