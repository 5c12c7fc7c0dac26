"""One pass over a session's turns, which follows each loop until something deals with it."""

from openloops.core.closing import ReplyLoop
from openloops.core.loops.carry.clauses import Clause, folded
from openloops.core.loops.carry.dealt_with import answers, how_dealt_with
from openloops.core.loops.carry.matters import matter_of, may_matter
from openloops.core.loops.carry.stated import Stated, are_alike, merged
from openloops.core.loops.carry.steps import Clean, TurnStep, steps_of
from openloops.core.loops.loop import ROUTINE, Loop
from openloops.core.transcript.session import Session

# Every step is held against every loop that is being followed, so this keeps the time linear.
MOST_FOLLOWED = 20
_PIECE = 6  # A loop is looked for in the reply before it by pieces of this many characters.


def with_carried(session: Session, latest: list[Loop], clean: Clean = str) -> list[Loop]:
    """The last turn's loops, followed by those that are carried from earlier turns."""
    if not session.earlier_turns:
        return latest
    steps = list(steps_of(session, clean))
    last = next(place for place, step in enumerate(steps) if step.turn is steps[-1].turn)
    followed: list[Stated] = []
    for place, step in enumerate(steps[:last]):
        followed = _after(followed, step, place)

    loops = []
    for loop in latest:
        if first := _take_restated(followed, loop):
            loops.append(_traced_back(merged(first.loop, loop), steps, first.first_step))
        else:
            loops.append(_traced_back(loop, steps, last))
    for step in steps[last:]:
        followed = _left_alone(followed, step)
    return loops + [_traced_back(_as_carried(one), steps, one.first_step) for one in followed]


def _after(followed: list[Stated], step: TurnStep, place: int) -> list[Stated]:
    """The loops that are open after one more step."""
    stated = []
    if step.reply and may_matter(step.reply, step.language):
        for said in step.said:
            if one := _stated(said, followed, step, place):
                stated.append(one)
    followed = _left_alone(followed, step) + stated
    # When there are too many, a definite act outlasts the rest, and then a newer loop an older.
    while len(followed) > MOST_FOLLOWED:
        followed.remove(min(followed, key=lambda one: bool(one.matter.verb)))
    return followed


def _stated(said: ReplyLoop, followed: list[Stated], step: TurnStep, place: int) -> Stated | None:
    loop = step.loop(said)
    if first := _take_restated(followed, loop):
        loop = merged(first.loop, loop)
        return Stated(loop, first.matter, said, step, first.first_step)
    matter = matter_of(said, step.language)
    return Stated(loop, matter, said, step, place) if matter else None


def _take_restated(followed: list[Stated], loop: Loop) -> Stated | None:
    """Remove and return the loop that this one says again, if there is one."""
    first = next((one for one in followed if one.is_restated_by(loop)), None)
    if first:
        followed.remove(first)
    return first


def _left_alone(followed: list[Stated], step: TurnStep) -> list[Stated]:
    left = [one for one in followed if not how_dealt_with(one, step)]
    if step.prompt and step.reply:
        for one in left:
            one.age += 1
    return left


def _as_carried(stated: Stated) -> Loop:
    loop, matter = stated.loop, stated.matter
    return loop._replace(
        rule=f"carried-{matter.name}",
        topic=loop.topic or matter.topic,
        reason=f"an earlier turn {matter.what}, and nothing after it dealt with that",
    )


def _traced_back(loop: Loop, steps: list[TurnStep], place: int) -> Loop:
    """Any loop keeps its id for as long as one reply after another repeats it unanswered."""
    if not loop.sure or loop.kind in ("cut-off", "unfinished", "failing", "waiting"):
        return loop
    while place and (first := _said_just_before(loop, steps[place - 1], steps[place])):
        loop, place = loop._replace(anchor=first.anchor, first_at=first.at), place - 1
    return loop


def _said_just_before(loop: Loop, before: TurnStep, step: TurnStep) -> Loop | None:
    if loop.weight == ROUTINE and step.deeds:
        return None  # After new work, "Shall I commit?" is a new question.
    text, reply = loop.text.lower(), before.reply.lower()
    pieces = [text[at : at + _PIECE] for at in range(0, len(text), _PIECE)]
    if 2 * sum(piece in reply for piece in pieces) < len(pieces):
        return None  # It is hardly ever there, and this spares reading the reply.
    language = before.language
    subject = Clause(folded(loop.text), language).subject()
    prompt = step.prompt_clauses(language)
    if answers(prompt) or (loop.weight == ROUTINE and not any(one.asks for one in prompt)):
        return None
    for said in before.said:
        if said.sure and are_alike(subject, Clause(folded(said.text), language).subject()):
            return before.loop(said)
    return None
