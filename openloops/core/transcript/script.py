"""Picking out the messages that are kept of a conversation, as the fold comes to them."""

from typing import NamedTuple

from msgspec import Struct

from openloops.core.kept.message import CUT_SHORT, PROMPT, REPLY, REWOUND, KeptMessage
from openloops.core.text import checksum
from openloops.core.transcript.conversation import Conversation

# Only this much of a text's checksum goes into a `ScriptPlace`. That is enough to notice an edit,
# and too little to help anyone guess a credential in the text.
_TEXT_BITS = 0xFF


class ScriptPlace(NamedTuple):
    """How many messages a transcript has given, with a checksum of them all."""

    messages: int = 0
    checksum: int = 0


class Script(Struct):
    """It holds a message only until that is taken, so its size does not follow the session's."""

    place: ScriptPlace = ScriptPlace()
    new: list[
        tuple[ScriptPlace, KeptMessage]
    ] = []  # Each message, after the place that it leads to.
    has_word: bool = False  # The agent's last word has not been given out.
    deeds: int = 0  # Since the last message.

    def prompted(self, now: Conversation) -> None:
        self._add(KeptMessage(PROMPT, now.prompt.at, now.prompt.text), checksum(now.prompt.text))

    def keep_final_reply(self, now: Conversation, branch: str) -> None:
        """Give out the agent's last word, if it had finished with that."""
        if now.word_stands:
            self._keep_word(REPLY, now, branch)

    def end_turn(self, now: Conversation, branch: str) -> None:
        self._keep_word(REPLY if now.word_stands else CUT_SHORT, now, branch)

    def rewound(self, at: str, back_to: str) -> None:
        self._add(KeptMessage(REWOUND, at, back_to=back_to), 0)

    def _keep_word(self, role: str, now: Conversation, branch: str) -> None:
        if self.has_word:
            self.has_word = False
            word = KeptMessage(role, now.word.at, now.word.text, self.deeds, branch=branch)
            self._add(word, now.word_checksum)

    def _add(self, message: KeptMessage, text_checksum: int) -> None:
        name = f"{self.place.checksum} {message.role} {message.at} {text_checksum & _TEXT_BITS}"
        self.place = ScriptPlace(self.place.messages + 1, checksum(name))
        self.new.append((self.place, message))
        self.deeds = 0
