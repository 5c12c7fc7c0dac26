"""Installs the committed package as users do, outside the checkout, and tries it.

python -m tests.installs PYTHON...

It needs the package index, so it is no part of the test suite. `uv` and `pipx` must be installed
beside the Python that runs it.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.terminal import read_until, terminal

REPO = Path(__file__).resolve().parent.parent
UV = [sys.executable, "-m", "uv"]


def run(*argv, **options):
    done = subprocess.run(list(map(str, argv)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{argv}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def with_pip(python, source, folder):
    run(python, "-m", "venv", folder)
    run(folder / "bin" / "pip", "install", source)


def with_pipx(python, source, folder):
    env = {**os.environ, "PIPX_HOME": str(folder / "pipx"), "PIPX_BIN_DIR": str(folder / "bin")}
    env["PIPX_MAN_DIR"] = str(folder / "man")
    run(sys.executable, "-m", "pipx", "install", "--python", python, source, env=env)


def with_uv_tool(python, source, folder):
    env = {
        **os.environ,
        "UV_TOOL_DIR": str(folder / "tools"),
        "UV_TOOL_BIN_DIR": str(folder / "bin"),
    }
    run(*UV, "tool", "install", "--python", python, source, env=env)


def try_it(program, home):
    home.mkdir()
    env = {
        "HOME": str(home),
        "PATH": os.defpath,
        "CLAUDE_PROJECTS_DIR": str(REPO / "openloops/tools/demo/sessions"),
    }
    client = os.environ.get("OL_TEST_CLAUDE")

    def ol(*words):
        return run(program, *words, env=env, cwd=home)

    assert "question: Should guests" in ol("demo")
    assert "question: Should guests" in ol()
    assert "Let guests check out" in ol("dashboard", "--demo")
    assert "turn 2" in ol("search", "logo")
    assert "Guest checkout is in" in ol("log", "--since", "2020-01-01")
    inbox = ["env", "-i", "TERM=xterm", *map("=".join, env.items()), program, "inbox"]
    with terminal(inbox) as (_, screen):
        assert "Should guests" in read_until(screen, "Should guests")
    if client:  # in a network of its own, where it reaches nothing
        env["PATH"] = os.pathsep.join([str(Path(client).parent), os.environ["PATH"]])
        run("unshare", "-rn", program, "install-plugin", env=env, cwd=home)
        assert json.loads((home / ".claude" / "settings.json").read_text())["enabledPlugins"]
    return "demo, list, dashboard, search, log, inbox" + (", plugin" if client else "")


def main(pythons):
    with tempfile.TemporaryDirectory() as scratch:
        run("git", "clone", REPO, Path(scratch, "clone"))
        run(*UV, "build", "--out-dir", scratch, Path(scratch, "clone"))
        sources = {"wheel": next(Path(scratch).glob("*.whl")), "git": f"git+{REPO.as_uri()}"}
        for number, python in enumerate(pythons):
            for install in (with_pip, with_pipx, with_uv_tool):
                for name, source in sources.items():
                    folder = Path(scratch, f"{number}-{install.__name__}-{name}")
                    install(python, source, folder)
                    tried = try_it(folder / "bin" / "ol", folder / "me")
                    print(f"{run(python, '-V').strip()}, {name}, {install.__name__}: {tried}")


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
