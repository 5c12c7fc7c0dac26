"""Reading a session's loops again, by today's rules, from its kept conversation.

The conversation has the words. What only the transcript showed, such as unfinished tasks or a
command that kept failing, is taken from the digest as it stands.
"""

from collections.abc import Iterator, Mapping, Sequence

from openloops.core.digest import header, sections
from openloops.core.digest.cleaning import DigestCleaner
from openloops.core.digest.render import with_loops
from openloops.core.kept.message import REPLY
from openloops.core.kept.turns import KeptTurn
from openloops.core.loops import stored
from openloops.core.loops.carry import matters
from openloops.core.loops.find import Structure, loops_of_session
from openloops.core.loops.loop import Loop
from openloops.core.scrub.withholding import SessionSecrets
from openloops.core.transcript.conversation import MOST_EARLIER_WORDS
from openloops.core.transcript.session import Deed, Session, Turn
from openloops.core.transcript.turns import MOST_TURNS, shortened

# The rules that read the transcript's structure, by the field of `Structure` that has their loops.
_STRUCTURAL = {
    "unanswered": ("api-error", "unanswered-ask", "queued-prompt", "unanswered-prompt"),
    "failures": ("repeated-failure",),
    "stopped": ("interrupted", "mid-turn"),
    "work": ("background-agent", "background-task", "unfinished-tasks"),
    "unreadable": ("damaged-end",),
}
_NO_FINAL_REPLY = {"api-error", "unanswered-prompt", "interrupted", "mid-turn"}
# A session that was archived by one of these rules has no loop, whatever its words say.
_NOT_BY_WORDS = ("imported", "teammate", "put-away", "no-turns")
_ACTS = (matters.ROTATION, matters.SECRET, matters.MIGRATION, matters.DEPLOYMENT)
_CARRIED = "carried-"
_KEPT = "as stored "  # This and its number are the anchor of a loop that the digest had.


def reread(digest: str, turns: Sequence[KeptTurn], secrets: SessionSecrets) -> str:
    """The digest with its loops as today's rules find them. It is unchanged if they are the same.

    It is also unchanged unless the conversation ends just where the digest does.
    """
    fields, body = header.split(digest)
    old = stored.from_field(fields.get(stored.FIELD, ""))
    if fields.get("format") != str(header.FORMAT) or fields.get("rule") in _NOT_BY_WORDS:
        return digest
    if fields.get("state") == "open" and not old:
        return digest  # It does not say which of its loops came from the transcript's structure.
    # Turns from before the digest's start were lost by the transcript, and have a digest set aside.
    started = fields.get("started", "")
    turns = [one for one in turns if not one.undone and (one.prompt_at or started) >= started]
    session = _session_of(fields, body, turns, old)
    if session is None:
        return digest

    structure = Structure(**{name: _stored_by(rules, old) for name, rules in _STRUCTURAL.items()})
    found = loops_of_session(session, secrets.clean, structure)
    was_by_recap = "recap" in (fields.get("rule"), *(loop.rule for loop in old))
    if was_by_recap and any(not loop.sure for loop in found):
        return digest  # The words still leave a doubt, which the client's recap had settled.
    loops = list(_with_old_numbers(found, old, session))
    return with_loops(digest, session, loops, DigestCleaner(secrets))


def _stored_by(rules: Sequence[str], old: Sequence[Loop]) -> list[Loop]:
    reason = "its transcript showed this"
    loops = (loop for loop in old if loop.rule in rules)
    return [loop._replace(anchor=_KEPT + loop.number, reason=reason) for loop in loops]


def _session_of(
    fields: Mapping[str, str], body: str, turns: Sequence[KeptTurn], old: Sequence[Loop]
) -> Session | None:
    if not turns:
        return None
    *earlier, last = turns
    prompt_at = sections.dated_section(body, sections.LAST_PROMPT)[0].replace("undated", "")
    word_at, word = sections.dated_section(body, sections.LAST_WORD)
    prompts = sum(1 for turn in turns if turn.prompt)
    if last.prompt_at != prompt_at or (not prompt_at and prompts != header.number(fields, "turns")):
        return None
    rules = {loop.rule for loop in old}
    has_final_reply = last.finished and last.reply_at in (word_at, "")
    has_final_reply = has_final_reply and rules.isdisjoint(_NO_FINAL_REPLY)
    if not has_final_reply and rules.isdisjoint({*_NO_FINAL_REPLY, "unanswered-ask"}):
        return None  # It went on while keeping was turned off.

    replies = [reply.text for reply in last.replies if reply.role == REPLY]
    if replies and last.reply_at in (word_at, ""):
        word = replies.pop()
    branches = [reply.branch for turn in turns for reply in turn.replies]
    return Session(
        key=fields.get("session", ""),
        ended_at=fields.get("ended", ""),
        last_turn_at=fields.get("last_turn", ""),
        turn_count=header.number(fields, "turns"),
        last_user_prompt=last.prompt,
        last_prompt_at=last.prompt_at,
        last_assistant_text=word,
        last_text_at=word_at.replace("undated", ""),
        earlier_words=tuple(dict.fromkeys(replies))[-MOST_EARLIER_WORDS:],
        ended_mid_turn=not has_final_reply,
        pending_question=next((one.text for one in old if one.rule == "unanswered-ask"), ""),
        earlier_turns=tuple(map(_as_turn, earlier[-MOST_TURNS:])),
        deeds=tuple(_deeds_in(turns)),
        last_branch=branches[-1] if branches else "",
    )


def _as_turn(turn: KeptTurn) -> Turn:
    final = [reply for reply in turn.replies if reply.role == REPLY]
    texts = tuple(dict.fromkeys(reply.text for reply in final))
    at = final[-1].at if final else turn.prompt_at
    branch = turn.replies[-1].branch if turn.replies else ""
    return shortened(Turn(turn.prompt, turn.prompt_at, texts, at, branch))


def _deeds_in(turns: Sequence[KeptTurn]) -> Iterator[Deed]:
    """Only that the tools did something in a turn is known, and not what, nor how it went."""
    for turn in turns:
        if not turn.finished or any(reply.deeds for reply in turn.replies):
            yield Deed("command", "", turn.prompt_at, ok=False)


def _with_old_numbers(found: list[Loop], old: Sequence[Loop], session: Session) -> Iterator[Loop]:
    """A loop that the digest had keeps its number, on which marks and evidence rest."""
    by_number = {loop.number: loop for loop in old}
    by_words = {(loop.at, loop.text): loop for loop in old}
    taken = set()
    for loop in found:
        before = by_number.get(loop.anchor.removeprefix(_KEPT)) or by_words.get(
            (loop.at, loop.text)
        )
        if before := before or by_number.get(loop.number):
            loop = loop._replace(
                number=before.number, first_at=before.first_at, branch=before.branch
            )
        elif _may_have_been_done(loop, session):
            continue
        if loop.number not in taken:
            taken.add(loop.number)
            yield loop


def _may_have_been_done(loop: Loop, session: Session) -> bool:
    """Whether a command, which is not kept, may be why the digest did not carry this loop."""
    is_an_act = loop.rule.removeprefix(_CARRIED) in (matter.name for matter in _ACTS)
    if not loop.rule.startswith(_CARRIED) or not (is_an_act or "`" in loop.text):
        return False
    return any(deed.at >= loop.at for deed in session.deeds)
