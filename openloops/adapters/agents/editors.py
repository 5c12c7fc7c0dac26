"""What VS Code and the editors that are made from it have in common."""

import json
import os
from contextlib import suppress
from pathlib import Path

from openloops.core.nested import dig


def workspace_folder(storage: str) -> str:
    """The folder of the workspace whose state lies in `storage`, or "" if that is not known."""
    from openloops.core.agents.uris import path_of

    with suppress(OSError, ValueError, RecursionError):
        workspace = json.loads(Path(storage, "workspace.json").read_bytes())
        if folder := path_of(dig(workspace, "folder")):
            return folder
        if definition := path_of(dig(workspace, "workspace")):
            return _first_folder_of(definition)
    return ""


def _first_folder_of(definition: str) -> str:
    """A workspace of several folders is defined by a file, in which paths may be relative."""
    beside = os.path.dirname(definition)
    # The file may be gone or remote, or hold comments. Most lie in their project's folder.
    with suppress(OSError, ValueError, RecursionError):
        first = dig(json.loads(Path(definition).read_bytes()), "folders", 0, "path")
        if isinstance(first, str):
            return os.path.normpath(os.path.join(beside, first))
    return beside
