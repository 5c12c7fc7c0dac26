"""A kept conversation as numbered turns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from openloops.core.kept.message import PROMPT, REPLY, REWOUND, KeptMessage
from openloops.core.times import moment


class KeptTurn(NamedTuple):
    number: int  # From 1. Turns that were undone count too, so a rewind changes no number.
    prompt: str  # It is "" if the agent spoke before any prompt, as a teammate does.
    prompt_at: str
    # There is usually one. There are more if a timer or a background task woke the agent again.
    replies: tuple[KeptMessage, ...] = ()
    undone: bool = False  # The user rewound the session to before this turn.

    @property
    def reply(self) -> str:
        """All that the agent said when it had finished, or else the last that it had said."""
        return "\n\n".join(reply.text for reply in self.replies)

    @property
    def reply_at(self) -> str:
        return self.replies[-1].at if self.replies else ""

    @property
    def finished(self) -> bool:
        return bool(self.replies) and self.replies[-1].role == REPLY


def numbered(messages: Iterable[KeptMessage], turn: int = 0) -> Iterator[tuple[int, KeptMessage]]:
    """Each message after the number of its turn. `turn` is that of the message before them."""
    for message in messages:
        if message.role == PROMPT or (turn == 0 and message.role != REWOUND):
            turn += 1
        yield turn, message


def turns_of(messages: Iterable[KeptMessage]) -> list[KeptTurn]:
    prompts: dict[int, KeptMessage] = {}
    replies: dict[int, list[KeptMessage]] = {}
    follows: dict[int, int] = {}  # For each turn, the one that it went on from.
    by_time = {"": 0}
    current = 0
    for number, message in numbered(messages):
        if message.role == REWOUND:
            current = by_time.get(message.back_to, current)
            continue
        if number not in prompts:
            prompts[number] = message if message.role == PROMPT else KeptMessage(PROMPT)
            follows[number], current, replies[number] = current, number, []
            if prompts[number].at:
                by_time[message.at] = number
        if message.role != PROMPT:
            replies[number].append(message)
    standing = set()
    while current:
        standing.add(current)
        current = follows[current]
    return [
        KeptTurn(number, prompt.text, prompt.at, tuple(replies[number]), number not in standing)
        for number, prompt in prompts.items()
    ]


def turn_at(turns: Sequence[KeptTurn], at: str) -> KeptTurn | None:
    """The turn that was going on at a time, such as a loop's `at`."""
    for turn in turns:
        if at and any(message.at == at for message in turn.replies):
            return turn
    when = moment(at)
    begun = [turn for turn in turns if moment(turn.prompt_at) <= when]
    standing = [turn for turn in begun if not turn.undone] or begun
    return standing[-1] if standing else None
