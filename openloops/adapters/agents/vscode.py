"""The adapter for Copilot chat in VS Code.

A chat is `<User>/workspaceStorage/<hash>/chatSessions/<id>.jsonl`, or `.json` before release 1.109.
Those of a window with no folder are in `<User>/globalStorage/emptyWindowChatSessions`.
"""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from openloops.adapters import paths
from openloops.adapters.agents import Agent, Launch, Transcript
from openloops.adapters.agents.editors import workspace_folder
from openloops.adapters.agents.homes import file_transcript, noting
from openloops.adapters.agents.listing import entries_or_note
from openloops.adapters.agents.registry import VSCODE_BUILDS, apps_home
from openloops.core.errors import Failure
from openloops.core.ids import without_copy_suffix
from openloops.core.text import checksum

if TYPE_CHECKING:
    from openloops.core.transcript.one_pass import Reader


class VSCode(Agent):
    resume_command = ("ol", "resume")  # It has none of its own, and ours says what to do instead.
    can_start = False
    erases_undone_turns = True

    def roots(self) -> list[Path]:
        if portable := paths.named("VSCODE_PORTABLE"):
            return [portable / "user-data" / "User"]
        return _roots_in(paths.named("VSCODE_APPDATA") or apps_home())

    def app_roots(self) -> list[Path]:
        return _roots_in(apps_home())

    def find(self, root: Path, unreadable: list[OSError], prefix: str) -> Iterator[Transcript]:
        workspaces = entries_or_note(str(root / "workspaceStorage"), unreadable)
        folders = [Path(workspace.path, "chatSessions") for workspace in workspaces]
        for folder in (*folders, root / "globalStorage" / "emptyWindowChatSessions"):
            yield from _chats_in(folder, root, unreadable, prefix)

    def reader(self) -> "type[Reader]":
        from openloops.core.agents.vscode.reader import VSCodeReader

        return VSCodeReader

    def open(self, transcript: Transcript, path: str) -> AbstractContextManager[IO[bytes]]:
        from openloops.core.agents.vscode.replay import chat_lines

        with open(path, "rb") as file:
            lines = chat_lines(file, is_log=path.endswith(".jsonl"), cwd=transcript.folder)
        return io.BytesIO(lines)

    def only_grows(self, path: str) -> bool:
        return False

    def why_not_resumable(self, transcript: Transcript) -> str:
        window = transcript.folder or "a window with no folder"
        return f"VS Code has no command for it, so open {window} there and pick it in the chat view"

    def resume(self, transcript: Transcript) -> Launch:
        return Launch([], {})

    def start(self, prompt: str) -> list[str]:
        what = "openloops cannot start a chat in VS Code"
        raise Failure(
            what, cure="name another agent with `--with`, or paste in what `ol show` prints"
        )


def _roots_in(folder: Path) -> list[Path]:
    return [folder / build / "User" for build in VSCODE_BUILDS]


def _chats_in(
    folder: Path, root: Path, unreadable: list[OSError], prefix: str
) -> Iterator[Transcript]:
    found = entries_or_note(str(folder), unreadable)
    chats = [one for one in found if one.name.startswith(prefix) and not one.name.startswith(".")]
    superseded = {one.name.removesuffix("l") for one in chats if one.name.endswith(".jsonl")}
    cwd = workspace_folder(str(folder.parent)) if chats else ""
    for entry in chats:
        name, _, extension = entry.name.rpartition(".")
        if extension not in ("json", "jsonl") or entry.name in superseded:
            continue
        with noting(unreadable):
            chat = file_transcript(without_copy_suffix(name), "vscode", root, entry.path)
            yield chat._replace(version=f"{chat.version}.{checksum(cwd)}", folder=cwd)


AGENT = VSCode()
