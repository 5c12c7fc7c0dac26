"""What VS Code and the editors that are made from it have in common."""

import os
from pathlib import Path

from openloops.adapters.agents.peeking import read_object
from openloops.core.agents.uris import path_of
from openloops.core.nested import dig


def workspace_folder(storage: str) -> str:
    """The folder of the workspace whose state lies in `storage`, or "" if that is not known."""
    workspace = read_object(Path(storage, "workspace.json"))
    if definition := path_of(workspace.get("workspace")):
        return _first_folder_of(definition)
    return path_of(workspace.get("folder"))


def _first_folder_of(definition: str) -> str:
    """A workspace of several folders is defined by a file, in which paths may be relative."""
    beside = os.path.dirname(definition)
    first = dig(read_object(Path(definition)), "folders", 0, "path")
    # The file may be gone or remote, or hold comments. Most lie in their project's folder.
    return os.path.normpath(os.path.join(beside, first)) if isinstance(first, str) else beside
