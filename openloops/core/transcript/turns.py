"""A session's earlier turns and what its tools did, from which loops are carried and settled."""

from msgspec import Struct

from openloops.core.repeats.verdicts import skipped_in, verdict_on
from openloops.core.transcript import events as e
from openloops.core.transcript.conversation import Conversation
from openloops.core.transcript.facts import drop_oldest
from openloops.core.transcript.said import Scrub
from openloops.core.transcript.session import Deed, Turn

# These keep the memory and the checkpoint of a very long session to a few megabytes.
MOST_TURNS = 300
MOST_DEEDS = 1000
MOST_AWAITED = 200
# In characters. Of a longer text, only the two ends are kept.
LONGEST_REPLY = 12_000
LONGEST_PROMPT = 2000
LONGEST_COMMAND = 600
LONGEST_OUTPUT = 600


class TurnLog(Struct):
    # Each finished turn, after the number of the turn whose prompt ended it.
    turns: list[tuple[int, Turn]] = []
    deeds: list[Deed] = []
    awaited: dict[str, list[Deed]] = {}  # By the id of a call that has no result yet.
    branch: str = ""

    def end_turn(self, now: Conversation, next_turn: int) -> None:
        """A new prompt has come, and `now` is how the conversation stood before it."""
        if not now.ending:
            return
        replies = [closing.text for closing in now.earlier_words]
        if now.spoke and (now.word_stands or now.ending == "reply"):
            replies.append(now.word.text)
        at = now.word.at if replies else now.prompt.at
        turn = Turn(now.prompt.text, now.prompt.at, tuple(replies), at, self.branch)
        self.turns.append((next_turn, shortened(turn)))
        del self.turns[:-MOST_TURNS]

    def prompt_time(self, number: int) -> str:
        """When a finished turn began, or "" if it is no longer remembered."""
        times = (turn.prompt_at for ended_by, turn in self.turns if ended_by == number + 1)
        return next(times, "") if number else ""

    def rewind(self, to_turn: int) -> None:
        """The deeds stay, because undoing a conversation does not undo them."""
        self.turns = [(ended_by, turn) for ended_by, turn in self.turns if ended_by <= to_turn]

    def ran(self, call: e.ShellCall) -> None:
        command = _ends(call.command, LONGEST_COMMAND)
        self._await(call, [Deed("command", command, call.at, cwd=_ends(call.cwd, LONGEST_COMMAND))])

    def edited(self, call: e.EditCall) -> None:
        paths = [_ends(path, LONGEST_COMMAND) for path in call.paths if path]
        self._await(call, [Deed("edit", path, call.at) for path in paths])

    def _await(self, call: e.ToolCall, deeds: list[Deed]) -> None:
        self.awaited[call.id] = deeds
        drop_oldest(self.awaited, MOST_AWAITED)

    def got_result(self, result: e.ToolResult) -> None:
        """A call that was refused or never ended did nothing that is known, and is not kept."""
        for deed in self.awaited.pop(result.id):
            if result.outcome == "unknown" or (deed.kind == "edit" and result.outcome != "ok"):
                continue
            # What git and gh print names the commits and pull requests that they made.
            names_things = deed.kind == "command" and ("git " in deed.text or "gh " in deed.text)
            output = _ends(result.output, LONGEST_OUTPUT) if names_things else ""
            if self.deeds and deed.kind == "edit" and self.deeds[-1].text == deed.text:
                self.deeds.pop()
            verdict = verdict_on(deed.text, result) if deed.kind == "command" else ""
            skipped = skipped_in(result.output) if verdict else 0
            ok = result.outcome == "ok"
            self.deeds.append(deed._replace(ok=ok, output=output, verdict=verdict, skipped=skipped))
        if len(self.deeds) > MOST_DEEDS:
            del self.deeds[:-MOST_DEEDS]

    def scrub_state(self, scrub: Scrub) -> None:
        self.branch = scrub(self.branch)
        self.turns = [(ended_by, _scrubbed_turn(turn, scrub)) for ended_by, turn in self.turns]
        for deeds in (self.deeds, *self.awaited.values()):
            deeds[:] = [
                deed._replace(text=scrub(deed.text), output=scrub(deed.output), cwd=scrub(deed.cwd))
                for deed in deeds
            ]


def shortened(turn: Turn) -> Turn:
    replies = tuple(_ends(reply, LONGEST_REPLY) for reply in turn.replies)
    return turn._replace(prompt=_ends(turn.prompt, LONGEST_PROMPT), replies=replies)


def _scrubbed_turn(turn: Turn, scrub: Scrub) -> Turn:
    replies = tuple(map(scrub, turn.replies))
    return turn._replace(prompt=scrub(turn.prompt), replies=replies, branch=scrub(turn.branch))


def _ends(text: str, limit: int) -> str:
    """The start and the end of a long text.

    It is not scrubbed yet, so it is cut between words: half of a credential would go unrecognised.
    """
    if len(text) <= limit:
        return text
    head, tail = text[: limit // 2], text[-limit // 2 :]
    whole_words_of_head = head.rsplit(None, 1)[:-1]
    whole_words_of_tail = tail.split(None, 1)[1:]
    return "\n\n".join([*whole_words_of_head, "…", *whole_words_of_tail])
