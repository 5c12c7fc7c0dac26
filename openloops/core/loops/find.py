"""All the loops that a session left, from its structure, its last turn and its earlier turns."""

from collections.abc import Iterable
from typing import NamedTuple

from openloops.core.loops import ending, last_turn
from openloops.core.loops.carry import Clean, with_carried
from openloops.core.loops.loop import OPTIONAL, ROUTINE, Loop, heaviest_first, numbered
from openloops.core.transcript.session import Session

# A digest lists this many loops, the heaviest ones. Only a pasted backlog has more.
MOST_LOOPS = 50


class Structure(NamedTuple):
    """The loops that lie in how a transcript ends, whatever its words say."""

    unanswered: list[Loop]
    failures: list[Loop]
    stopped: list[Loop]
    work: list[Loop]
    unreadable: list[Loop]


def _structure_of(session: Session) -> Structure:
    return Structure(
        unanswered=list(ending.unanswered(session)),
        failures=list(ending.repeated_failures(session)),
        stopped=list(ending.stopped_mid_turn(session)),
        work=list(ending.unfinished_work(session)),
        unreadable=list(ending.unreadable_end(session)),
    )


def loops_of_session(
    session: Session, clean: Clean = str, structure: Structure | None = None
) -> list[Loop]:
    """The session's loops, heaviest first, each with its number. With none, it is finished.

    An earlier reply passes through `clean` before it is quoted. `structure` is given for a session
    that was put together from its words alone.
    """
    if session.imported or session.teammate:
        return []  # Whatever these left open is listed under another session.
    if session.put_away:
        return []
    structure = structure or _structure_of(session)
    loops = [*structure.unanswered] if session.has_no_turns else _at_the_end(session, structure)
    if all(loop.weight == OPTIONAL for loop in loops):
        loops += structure.unreadable
    loops = with_carried(session, loops, clean)
    return heaviest_first(numbered(loops))[:MOST_LOOPS]


def _at_the_end(session: Session, structure: Structure) -> list[Loop]:
    """Between loops of one weight, the one that comes first here says best what to do next."""
    said = last_turn.in_final_reply(session)
    questions = [loop for loop in said if loop.sure and loop.kind == "question"]
    requests = [loop for loop in said if loop.sure and loop.kind not in ("question", "waiting")]
    if structure.failures:
        # A reply that owns up to a failure means the same one, and the command says more.
        requests = [loop for loop in requests if loop.kind != "failing"]
    waits = [loop for loop in said if loop.sure and loop.kind == "waiting"]
    loops = _each_once(
        [
            *structure.unanswered,
            *questions,
            *structure.failures,
            *structure.stopped,
            *requests,
            *last_turn.before_wake_ups(session),
            *structure.work,
            *waits,
        ]
    )
    if session.pending_question or any(loop.topic == "proceed" for loop in questions):
        loops = list(map(_lighter_if_tasks, loops))
    # Doubt about the ending adds nothing once something is known to be open.
    return loops or said


def _lighter_if_tasks(loop: Loop) -> Loop:
    """The tasks only wait for the answer to a question, which is listed in their place."""
    return loop._replace(weight=ROUTINE) if loop.rule == "unfinished-tasks" else loop


def _each_once(loops: Iterable[Loop]) -> list[Loop]:
    """A session that is woken again and again often repeats its question word for word."""
    by_text: dict[str, Loop] = {}
    for loop in loops:
        by_text.setdefault(loop.text, loop)
    return list(by_text.values())
