"""The plugin's own files: as they are shipped, and as Claude Code is given them."""

import json
import os
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypedDict

from openloops.adapters.agents.claude.files import current_profile
from openloops.adapters.files import write_whole
from openloops.core.errors import Failure

Files = dict[str, bytes]  # By POSIX path within the plugin.

_PACKAGE = Path(__file__).parents[2]
SHIPPED = _PACKAGE / "surfaces" / "plugin"
# The client may leave files of its own among these, such as type declarations.
_OURS = (".claude-plugin/*.json", "hooks/*.js*", "skills/*/*.md")
_MANIFEST, _PROGRAM = ".claude-plugin/plugin.json", "hooks/program.js"
_EXPORT = b"export default "


class Program(TypedDict):
    """How the plugin starts `ol`, with no shell and no search of PATH."""

    argv: list[str]
    env: dict[str, str]


def folder() -> Path:
    """It is beside the client's settings, as it names this machine's Python and is no cache."""
    return current_profile() / "openloops-plugin"


def this_program() -> Program:
    if not sys.executable:
        raise Failure("this Python does not know its own path; run `ol` from an ordinary one")
    home = str(_PACKAGE.parent)
    searched = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    needs_path = home in map(os.path.abspath, searched)
    # Links are not resolved, since a virtual environment's leads to a Python without openloops.
    argv = [os.path.abspath(sys.executable), "-m", "openloops"]
    return Program(argv=argv, env={"PYTHONPATH": home} if needs_path else {})


def program_in(files: Files) -> Program | None:
    with suppress(KeyError, ValueError, TypeError):
        given = json.loads(files[_PROGRAM].removeprefix(_EXPORT))
        if argv := list(map(str, given["argv"])):
            return Program(argv=argv, env=dict(given["env"]))
    return None


def made_for(program: Program, release: str) -> Files:
    """The client copies a plugin once for each version, so any change must change the version."""
    files = read(SHIPPED)
    files[_PROGRAM] = _EXPORT + json.dumps(program).encode() + b"\n"
    content = sha256(repr(sorted(files.items())).encode()).hexdigest()[:8]
    manifest = {**json.loads(files[_MANIFEST]), "version": f"{release}+{content}"}
    return {**files, _MANIFEST: json.dumps(manifest, indent=2).encode() + b"\n"}


def version_of(files: Files) -> str:
    return str(json.loads(files[_MANIFEST])["version"])


def read(root: Path) -> Files:
    found = sorted(path for pattern in _OURS for path in root.glob(pattern))
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


def write(files: Files) -> None:
    """Replace one file at a time, so that a session that starts meanwhile finds a plugin."""
    old = read(folder())
    for name, data in files.items():
        if old.get(name) != data:
            write_whole(folder() / name, data)
    for name in old.keys() - files.keys():
        (folder() / name).unlink()
