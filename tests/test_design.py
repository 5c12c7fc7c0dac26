"""The promises that hold for the package as a whole."""

import ast
import re
import subprocess
import sys
from collections import Counter

import pytest

import openloops
from openloops.core.scrub import find_credential, rewrite_homes
from openloops.tools import TOOLS
from tests.support import REPO
from tests.transcripts import exchange, write

PACKAGE = REPO / "openloops"
SOURCES = sorted(PACKAGE.rglob("*.py"))
LAYERS = ("core", "adapters", "tools", "surfaces")
WORLDLY = {
    *("os", "sys", "time", "pathlib", "subprocess", "socket"),
    *("shutil", "tempfile", "random", "warnings"),
}
WRITES = re.compile(
    r"\bmutation\b|^(POST|PUT|PATCH|DELETE|-X|--method|--input)$"
    r"|\b(issue|pr|label|repo|secret|release) (create|close|reopen|edit|comment|delete|merge|set)\b"
)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_only_run_downward(layer):
    above = tuple(f"openloops.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    found = [
        (path.name, name) for path in (PACKAGE / layer).rglob("*.py") for name in imported_by(path)
    ]
    assert found and [pair for pair in found if pair[1].startswith(above)] == []


def test_the_core_touches_no_file_clock_environment_or_process():
    for path in (PACKAGE / "core").rglob("*.py"):
        assert not {name.partition(".")[0] for name in imported_by(path)} & WORLDLY, path
        calls = {
            ast.unparse(n.func)
            for n in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(n, ast.Call)
        }
        assert not calls & {"open", "print", "datetime.now", "date.today"}, path


def test_no_two_public_classes_share_a_name():
    names = Counter(
        node.name
        for path in SOURCES
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_importing_the_package_loads_no_library_and_opens_no_socket():
    loaded = python("import sys, openloops; print(*sys.modules)").split()
    assert not {"argh", "dol", "msgspec", "rich", "socket", "_socket"} & set(loaded)


def test_a_sync_with_nothing_new_loads_nothing_heavy():
    write("s1", exchange())
    openloops.sync()
    loaded = python(
        "import sys; from openloops.surfaces.cli import main; main([]); print(*sys.modules)"
    )
    assert not {"dol", "msgspec", "rich", "jinja2", "mcp", "markdown_it"} & set(loaded.split())


def test_every_module_loads_without_what_only_posix_has():
    python(
        """
import importlib, os, pkgutil, signal, sys
import asyncio, subprocess, getpass, mcp.server, platformdirs  # these choose by platform themselves
for name in ("fcntl", "pwd", "grp", "termios", "resource", "pty", "tty"):
    sys.modules[name] = None
for name in ("getuid", "geteuid", "killpg", "setsid", "fork", "uname"):
    vars(os).pop(name, None)
for name in ("SIGKILL", "SIGHUP", "SIGALRM", "SIGPIPE"):
    vars(signal).pop(name, None)
import openloops
for module in pkgutil.walk_packages(openloops.__path__, "openloops."):
    importlib.import_module(module.name)
"""
    )


def test_the_public_names_are_the_ones_that_type_checkers_see():
    declared = {
        name.rpartition(".")[2]
        for name in imported_by(PACKAGE / "__init__.py")
        if name.count(".") > 1 and not name.endswith(".TOOLS")
    }
    assert declared == set(openloops.__all__)
    assert all(getattr(openloops, tool.__name__) is tool for tool in TOOLS)
    assert all(getattr(openloops, name) for name in openloops.__all__)


def writes_in(source):
    """Strings, and runs of strings in a list or call, that would change something on GitHub."""
    for node in ast.walk(ast.parse(source)):
        parts = getattr(node, "elts", None) or (node.args if isinstance(node, ast.Call) else [node])
        words = [p.value for p in parts if isinstance(p, ast.Constant) and isinstance(p.value, str)]
        yield from (text for text in (*words, " ".join(words)) if WRITES.search(text))


def test_nothing_can_write_to_github():
    for sample in (
        'run(["gh", "issue", "close"])',
        'gh("api", "-X", "POST")',
        'q = "mutation { x }"',
    ):
        assert list(writes_in(sample))
    # These only recognise commands in a transcript, and being in the core, can run none.
    readers = [PACKAGE / "core" / name for name in ("scrub", "agents", "closing/cues")]
    sources = [path for path in SOURCES if not any(map(path.is_relative_to, readers))]
    assert {
        path.name: found for path in sources if (found := list(writes_in(path.read_text("utf-8"))))
    } == {}
    assert not {tool.__name__ for tool in TOOLS} & {"close", "comment", "label", "create", "edit"}


def test_the_repository_holds_no_home_path_and_no_credential():
    ignored = re.compile(r"(^|/)(\.(?!ci/|gitignore)|__pycache__|dist/)|\.png$")
    files = [
        p
        for p in REPO.rglob("*")
        if not ignored.search(p.relative_to(REPO).as_posix()) and p.is_file()
    ]
    assert len(files) > len(SOURCES)
    texts = {path.relative_to(REPO).as_posix(): path.read_text("utf-8") for path in files}
    assert {name: found for name, text in texts.items() if (found := find_credential(text))} == {}
    assert [name for name, text in texts.items() if rewrite_homes(text, {}) != text] == []
