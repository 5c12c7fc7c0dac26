"""A base for readers: it follows how far a turn has come, and pairs calls with their results.

Clients write records after a turn has ended, such as the result of a command that was interrupted,
or the error of a request for a title. None of those may change how the turn ended.
"""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from msgspec import field

from openloops.core.agents import wrappers
from openloops.core.agents.chain import Chain
from openloops.core.agents.faults import UnknownFormat
from openloops.core.agents.links import opens_pull_request, pull_requests_in
from openloops.core.agents.reader import RecordReader
from openloops.core.agents.tools import ToolNames
from openloops.core.transcript.events import (
    AgentText,
    CutOff,
    Event,
    Interrupted,
    Prompt,
    Setting,
    ToolResult,
    Woken,
)
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.folder import Folder
from openloops.core.transcript.records import text_at
from openloops.core.transcript.said import Scrub

# Calls that never get a result would otherwise pile up. No client runs this many at once.
MOST_AWAITED_CALLS = 512
# As a prompt's parent, this means that the prompt follows the turn in progress.
LATEST = ""

Stage = Literal["at rest", "prompted", "working", "interrupted", "cut off"]


class DialogueReader(RecordReader):
    tools: ClassVar[ToolNames]

    stage: Stage = "at rest"
    chain: Chain = field(default_factory=Chain)
    folder: Folder = Folder()  # Where the session began. Paths are given relative to it.
    # The tool of each call that has no result yet, by the call's id.
    awaited: dict[str, str] = field(default_factory=dict)
    opening_pull: str = ""  # The id of the last call that opens a pull request.
    # The agent's last words in this turn, while they are not known to be its reply.
    tentative: str = ""

    def scrub_state(self, scrub: Scrub) -> None:
        self.tentative = scrub(self.tentative)

    @property
    def is_busy(self) -> bool:
        return self.stage in ("prompted", "working")

    def working_in(self, at: str, cwd: str, branch: str = "") -> list[Event]:
        if cwd and not self.folder.length:
            self.folder = Folder.at(cwd)
        return [Setting(at, "cwd", cwd), Setting(at, "branch", branch)]

    def prompted(
        self,
        at: str,
        text: str,
        record: str,
        *,
        parent: object = LATEST,
        scripted: bool | None = None,
    ) -> list[Event]:
        """Take in words in the user's role, which may turn out to be a program's alone."""
        words = wrappers.persons_words(text.strip())
        if not words:
            return [Woken(at, needs_reply=False)]
        self.stage, self.tentative = "prompted", ""
        prompt = Prompt(at, words, record, scripted, wrappers.beside_pastes(text))
        return [*self.chain.start_turn(at, record, parent), prompt]

    def woken(self, at: str) -> list[Event]:
        """A machine has set the agent going."""
        self.stage = "working"
        return [Woken(at, needs_reply=True)]

    def said(self, at: str, text: str, message: str, *, final: bool) -> list[Event]:
        if not (text := text.strip()):
            return []
        self.stage = "at rest" if final else "working"
        self.tentative = "" if final else text
        return [AgentText(at, text, message, final)]

    def finished(self, at: str) -> list[Event]:
        """The turn ended as it should. A model may give its reply before a last call, such as one
        that ticks off its todos, and then add nothing."""
        if self.stage != "working":
            return []
        return self.said(at, self.tentative, "", final=True)

    def called(self, at: str, call: str, tool: str, given: Any) -> list[Event]:
        self.stage = "working"
        self.expect_result(call, tool)
        if tool in self.tools.shells and opens_pull_request(text_at(given, "command")):
            self.opening_pull = call
        return self.tools.events(at, call, tool, given, self.folder)

    def expect_result(self, call: str, tool: str) -> None:
        self.awaited[call] = tool
        drop_oldest(self.awaited, MOST_AWAITED_CALLS)

    def answered(self, result: ToolResult) -> list[Event]:
        is_awaited = self.awaited.pop(result.id, None) is not None
        if not (is_awaited and self.is_busy):
            return []
        is_pull = result.id == self.opening_pull
        return [result, *pull_requests_in(result.at, result.output)] if is_pull else [result]

    def is_command(self, call: str) -> bool:
        return self.awaited.get(call) in self.tools.shells

    def interrupted(self, at: str) -> list[Event]:
        if self.stage == "interrupted":
            return []
        self.stage = "interrupted"
        return [Interrupted(at)]

    def interrupted_if_busy(self, at: str) -> list[Event]:
        return self.interrupted(at) if self.is_busy else []

    def cut_off(self, at: str, notice: str) -> list[Event]:
        """A second error replaces the first, since a client may try several times."""
        if not (self.is_busy or self.stage == "cut off"):
            return []
        self.stage = "cut off"
        return [CutOff(at, notice.strip() or "The request failed.")]


def require_version(version: object, *, newest: int) -> None:
    """Refuse a format that may mean something else than we would take it to."""
    if version is not None and not (isinstance(version, int) and version <= newest):
        named = f"version {version}" if isinstance(version, int) else "an unknown version"
        raise UnknownFormat(f"it is in {named} of its agent's format, and we know up to {newest}")


def joined_text(blocks: Iterable[Any]) -> str:
    """The text of a message's decoded blocks, without the model's thoughts."""
    spoken = (block for block in blocks if isinstance(block, dict) and not block.get("thought"))
    return "\n".join(filter(None, (text_at(block, "text") for block in spoken)))
