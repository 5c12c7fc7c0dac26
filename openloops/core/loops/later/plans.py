"""The plan file, the slash command or the phase that a loop named, taken up by a later prompt."""

from collections.abc import Iterable, Iterator

from openloops.core.digest.title import DEFAULT_BRANCHES
from openloops.core.loops.evidence import CONTINUED
from openloops.core.loops.later import documents
from openloops.core.loops.later.activity import APPROVED, ASKED, EDITED, NAMED, WROTE, Act
from openloops.core.loops.later.parts import (
    CUT_SHORT,
    IN_HAND,
    SIDE_TOPICS,
    LeftLoop,
    Outcome,
    Rule,
    StoredSession,
    periods_after,
)
from openloops.core.loops.later.subjects import is_stock, particulars
from openloops.core.loops.loop import MUST
from openloops.core.text import regex
from openloops.core.times import DAY

# A name such as `PLAN.md` or "phase 2" is soon used again for other work. In seconds.
NAME_LASTS = 7 * DAY

_ABOUT_THE_PLAN = (
    r"(?i)\b(?:plan(?:ning)?|outline|research|spec|proposal|design doc\w*|document"
    r"|implementing|implementation|questions|review(?:ing)?|inline comments)\b"
)
_APART = (
    r"(?i)\b(?:separate(?:ly)?|unrelated|aside|outside|besides|apart from|by the way|also|scope"
    r"|not (?:in|part of|covered)|does(?: not|n't) (?:cover|include|say))\b"
)
_ASKS_FOR_WORK = (
    r"(?i)^/|\b(?:implement|execut|continu|resum|proceed|carry|start|begin|build|follow|appl[yi]"
    r"|finish|complete|pick up|work on|phase|skill|(?:create|write|make) (?:\w+ ){0,3}plan)"
    r"|实现|执行|继续|実装|구현"
)
# `/plan`, `/kit:plan` and "the kit:plan skill", but not a path.
_SLASH_COMMAND = (
    r"(?<![^\s(`\"'])(?:/(?:[a-z][\w-]*:)?([a-z][\w.-]*\w)(?![\w/:.-]*[\w/])"
    r"|[a-z][\w-]*:([a-z][\w-]*) skill\b)"
)
# A number or a title straight after a command. Any other word may be the sentence going on.
_ARGUMENT = r"^ #?(\d[\w.-]*\b|\w+(?:-\w+)+)"
_NUMBER = r"\d+(?:\.\d+)?[a-z]?\b"
_NUMBERS = rf"{_NUMBER}(?:(?:[-–&+/]|,? | (?:and|to|through|[-–&+]) ){_NUMBER})*"
_PHASE = rf"(?i)\b(phase|milestone|stage|sprint|wave|story|fase|阶段)s? ?#?({_NUMBERS})"
_FINISHED = r"(?i)^\W*(?:\([^)]*\) ?)?(?:is |are |was )?(?:now )?(?:done|complete|finished|in\b)"


def _is_about_going_on(left: LeftLoop) -> bool:
    """Whether the loop is the work's next step, and no side matter that the work can leave open."""
    loop = left.loop
    if loop.rule in CUT_SHORT or loop.topic == "proceed":
        return True
    if loop.topic in SIDE_TOPICS or loop.kind == "failing" or loop.rule == "queued-prompt":
        return False
    if (
        loop.weight != MUST
        or _commands_of(left)
        or (loop.rule in IN_HAND and loop.kind != "question")
    ):
        return True
    if regex(_APART).search(loop.text):
        return False
    return bool(regex(_ABOUT_THE_PLAN).search(loop.text)) or is_stock(loop.text)


def _plans_of(left: LeftLoop) -> list[str]:
    if not _is_about_going_on(left):
        return []
    if named := documents.named_in(left.loop.text):
        return named
    # A session that wrote a plan from a piece of research is past that research.
    written = [act.text for act in left.own_acts(WROTE)]
    return written or left.own_plans


def _plan_keys_of_loop(left: LeftLoop) -> Iterator[str]:
    for path in _plans_of(left):
        for name in documents.identities(path):
            yield from [name] if documents.is_distinctive(name) else _near_keys(left, [name])


def _mentions(later: StoredSession) -> Iterator[Act]:
    """Each document that a session named or changed."""
    for act in later.acts(NAMED, WROTE, ASKED):
        if act.verb != ASKED:
            yield act
        elif act.text.startswith("/"):
            titles = documents.titles_in(act.text)
            yield from (act._replace(verb=NAMED, text=title) for title in titles)


def _plan_keys_of_session(later: StoredSession) -> Iterator[str]:
    for act in _mentions(later):
        for name in documents.identities(act.text):
            yield name if documents.is_distinctive(name) else _near_key(act, name)


def _plan_taken_up(left: LeftLoop, later: StoredSession) -> Outcome | None:
    plans, phases = _plans_of(left), _phases_ahead(left.loop.text)
    # A change to the plan may only note that something is still to do, so it shows less.
    only_awaits_work = left.loop.topic == "proceed" or left.loop.rule in CUT_SHORT
    for act in _mentions(later):
        if act.time <= left.time or not any(documents.are_same(act.text, plan) for plan in plans):
            continue
        is_distinctive = any(map(documents.is_distinctive, documents.identities(act.text)))
        asked = _phases(_prompt_of(act, later))
        is_other_phase = phases and asked and asked.isdisjoint(phases)
        if is_other_phase or not (is_distinctive or _is_near(left, act)):
            continue
        if _sets_to_work(act, later) if act.verb == NAMED else only_awaits_work and is_distinctive:
            name = act.text.rpartition("/")[2]
            return Outcome(CONTINUED, f"Session {later.name} went on with {name}.")
    return None


def _is_near(left: LeftLoop, act: Act) -> bool:
    return act.branch == left.branch and act.time - left.time < NAME_LASTS


def _near_keys(left: LeftLoop, names: Iterable[str]) -> Iterator[str]:
    periods = periods_after(left.time, NAME_LASTS)
    return (f"{left.branch} {period} {name}" for name in names for period in periods)


def _near_key(act: Act, name: str) -> str:
    return f"{act.branch} {int(act.time // NAME_LASTS)} {name}"


def _prompt_of(named: Act, later: StoredSession) -> str:
    return next((act.text for act in later.acts(ASKED) if act.at == named.at), "")


def _sets_to_work(named: Act, later: StoredSession) -> bool:
    """Merely reading a plan, or copying it into a note, is not going on with it."""
    prompt = _prompt_of(named, later)
    if regex(r"(?i)\b(?:don'?t|do not) (?:yet )?(?:implement|start)|summari[sz]e").search(prompt):
        return False
    words = regex(r"\S*[/.]\w\S*").sub(lambda path: path[0] if not path.start() else "", prompt)
    if regex(_ASKS_FOR_WORK).search(words):
        return True
    changes = [act for act in later.acts(EDITED, WROTE) if act.time > named.time]
    return any(act.verb == EDITED or documents.are_same(act.text, named.text) for act in changes)


def _has_other_plan(left: LeftLoop, prompt: Act, later: StoredSession) -> bool:
    """Whether the loop and the prompt each go with some document, and not with the same one."""
    mine = documents.named_in(left.loop.text) or left.own_plans
    theirs = [act.text for act in later.acts(NAMED) if act.at == prompt.at]
    shared = any(documents.are_same(one, other) for one in mine for other in theirs)
    return bool(mine and theirs) and not shared


def _slash_commands(text: str) -> set[str]:
    return {slash or skill for slash, skill in regex(_SLASH_COMMAND).findall(text)}


def _commands_of(left: LeftLoop) -> set[str]:
    loop = left.loop
    is_side_matter = loop.topic in ("secret", "security", "not-built", "decision")
    return set() if is_side_matter or loop.kind == "failing" else _slash_commands(loop.text)


def _commands_given(prompt: str) -> set[str]:
    """A command that a prompt only mentions is not run."""
    found = regex(_SLASH_COMMAND).finditer(prompt)
    return {one[1] or one[2] for one in found if one[2] or not one.start()}


def _command_keys_of_loop(left: LeftLoop) -> Iterator[str]:
    return _near_keys(left, _commands_of(left))


def _command_keys_of_session(later: StoredSession) -> Iterator[str]:
    for act in later.acts(ASKED):
        yield from (_near_key(act, command) for command in _commands_given(act.text))


def _command_given(left: LeftLoop, later: StoredSession) -> Outcome | None:
    for act in left.acts_since(later, ASKED):
        for command in sorted(_commands_given(act.text) & _commands_of(left)):
            if _is_near(left, act) and _has_same_arguments(left, act, command):
                return Outcome(CONTINUED, f"Session {later.name} ran /{command}.")
    return None


def _has_same_arguments(left: LeftLoop, prompt: Act, command: str) -> bool:
    if documents.named_in(prompt.text):
        return False  # Whether that is the loop's own plan is for the rule above to say.
    wanted, given = (text.partition(command)[2] for text in (left.loop.text, prompt.text))
    if not set(regex(_ARGUMENT).findall(wanted)) <= set(regex(_ARGUMENT).findall(given)):
        return False
    return _is_same_work(left, given)


def _is_same_work(left: LeftLoop, prompt: str) -> bool:
    """A branch of its own has one piece of work. On a shared one, no other may be named."""
    if left.branch and left.branch not in DEFAULT_BRANCHES:
        return True
    mine = particulars(f"{left.loop.text} {left.session.row['title']}")
    theirs = particulars(regex(_PHASE).sub("", prompt))
    return not theirs or 2 * len(theirs & mine) >= len(theirs)


def _phases(text: str) -> set[str]:
    """Of a range, only the two ends are named."""
    found = regex(_PHASE).findall(text.lower())
    return {f"{noun} {one}" for noun, numbers in found for one in regex(_NUMBER).findall(numbers)}


def _phases_ahead(text: str) -> set[str]:
    """The phases that a loop names, without any that it reports as finished."""
    found = regex(_PHASE).finditer(text)
    ahead = [one[0] for one in found if not regex(_FINISHED).match(text[one.end() :])]
    return _phases(" ".join(ahead))


def _phase_keys_of_loop(left: LeftLoop) -> Iterator[str]:
    loop = left.loop
    if loop.topic in ("", "proceed", "not-built") and loop.kind != "failing":
        yield from _near_keys(left, _phases_ahead(loop.text))


def _phase_keys_of_session(later: StoredSession) -> Iterator[str]:
    for act in later.acts(ASKED, APPROVED):
        yield from (_near_key(act, phase) for phase in _phases(act.text))


def _phase_begun(left: LeftLoop, later: StoredSession) -> Outcome | None:
    """A loop that names several phases goes on when all of them have been asked for."""
    asked: set[str] = set()
    for act in left.acts_since(later, ASKED, APPROVED):
        is_request = act.verb == APPROVED or not regex(r"(?i)\?|\b(?:skip|not)\b").search(act.text)
        if not is_request or not _is_near(left, act) or _has_other_plan(left, act, later):
            continue
        if _is_same_work(left, regex(r"\S*[/.]\w\S*").sub("", act.text)):
            asked |= _phases(act.text)
    phases = _phases_ahead(left.loop.text)
    if phases and phases <= asked:
        return Outcome(CONTINUED, f"Session {later.name} went on with {min(phases)}.")
    return None


PLAN_FILE = Rule("plan-file", _plan_keys_of_loop, _plan_keys_of_session, _plan_taken_up)
SLASH_COMMAND = Rule("slash", _command_keys_of_loop, _command_keys_of_session, _command_given)
PHASE = Rule("phase", _phase_keys_of_loop, _phase_keys_of_session, _phase_begun)
