"""A session as a row of steps, each a prompt, what the tools then did, and a reply."""

from collections.abc import Callable, Iterator
from functools import cached_property

from openloops.core.closing import ReplyLoop, loops_in
from openloops.core.loops import last_turn
from openloops.core.loops.carry.clauses import Clause, clauses_of, folded
from openloops.core.loops.carry.vocabulary import Vocabularies, language_of
from openloops.core.loops.loop import Loop
from openloops.core.transcript.markup import is_json
from openloops.core.transcript.session import Deed, Session, Turn

# Takes the credentials and home paths out of a text.
Clean = Callable[[str], str]


class TurnStep:
    """A turn is one step, and one more with no prompt for each time that a machine woke it."""

    def __init__(
        self, turn: Turn, prompt: str, deeds: list[Deed], reply: str, clean: Clean
    ) -> None:
        self.turn = turn
        self.prompt = prompt
        self.deeds = deeds
        self.reply = "" if is_json(reply) else reply
        self._clean = clean
        self._clauses: dict[tuple[str, Vocabularies], list[Clause]] = {}

    @cached_property
    def language(self) -> Vocabularies:
        return language_of(self.reply)

    @cached_property
    def said(self) -> list[ReplyLoop]:
        """The reply's loops. It is cleaned whole, since a quotation could cut a credential."""
        return loops_in(self._clean(self.reply), self.turn.prompt) if self.reply else []

    def loop(self, said: ReplyLoop) -> Loop:
        turn = self.turn
        return last_turn.from_reply(said, prompt_at=turn.prompt_at, at=turn.at, branch=turn.branch)

    def prompt_clauses(self, language: Vocabularies) -> list[Clause]:
        """A prompt may be too short to show its language, so that of the loop is given too."""
        return self._split(self._folded_prompt, language.joined(self._prompt_language))

    def reply_clauses(
        self, language: Vocabularies, is_wanted: Callable[[str], bool]
    ) -> list[Clause]:
        """The clauses of those lines whose folded text is wanted. Splitting all would be slow."""
        if not is_wanted(self._folded_reply):
            return []
        lines = filter(is_wanted, self._folded_reply.splitlines())
        return [one for line in lines for one in self._split(line, language.joined(self.language))]

    @cached_property
    def _prompt_language(self) -> Vocabularies:
        return language_of(self.prompt)

    @cached_property
    def _folded_prompt(self) -> str:
        return folded(self.prompt)

    @cached_property
    def _folded_reply(self) -> str:
        return folded(self.reply)

    def _split(self, text: str, language: Vocabularies) -> list[Clause]:
        if (text, language) not in self._clauses:
            self._clauses[text, language] = clauses_of(text, language)
        return self._clauses[text, language]


def steps_of(session: Session, clean: Clean) -> Iterator[TurnStep]:
    turns = [*session.earlier_turns, _last_turn(session)]
    waiting = list(reversed(session.deeds))
    for turn, following in zip(turns, [*turns[1:], None], strict=True):
        if following and not turn.at:  # Cursor records no time for a reply.
            turn = turn._replace(at=following.prompt_at or session.ended_at)
        deeds = []
        while waiting and (following is None or waiting[-1].at < following.prompt_at):
            deeds.append(waiting.pop())
        first, *later = turn.replies or ("",)
        yield TurnStep(turn, turn.prompt, deeds, first, clean)
        for reply in later:
            yield TurnStep(turn, "", [], reply, clean)


def _last_turn(session: Session) -> Turn:
    replies = session.earlier_words
    if last_turn.has_final_reply(session):
        replies += (session.last_assistant_text,)
    return Turn(session.last_user_prompt, session.last_prompt_at, replies, session.last_text_at)
