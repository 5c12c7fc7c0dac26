"""`ol add`, `ol note`, `ol mute` and `ol unmute`: what the user adds to the sessions' loops."""

import os
from time import time
from typing import Annotated, TypedDict

from openloops.adapters import marks as stored_marks
from openloops.adapters.label import default_source
from openloops.adapters.locks import locked
from openloops.adapters.store import Digests, store_of
from openloops.adapters.worktrees import repository_name_at
from openloops.core.digest.filters import choice, names_meant
from openloops.core.digest.rows import FIELD, SENTENCE
from openloops.core.errors import Mistyped, Problem, UsageError
from openloops.core.ids import KINDS
from openloops.core.loops.annotations import ADDED, MUTED, NOTE, UNMUTED, Annotation, added_id
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.loop import MUST, WEIGHTS
from openloops.core.loops.marks import BY_AGENT
from openloops.core.times import stamp
from openloops.tools import _actions
from openloops.tools._actions import OneLoopId
from openloops.tools._listing import SessionIndex
from openloops.tools._options import Option, for_agents
from openloops.tools._outgoing import loop_rows, scrubbed
from openloops.tools._records import load_records

LONGEST_NOTE = 1000


class Noted(TypedDict):
    action: str  # What `undo` takes.
    loops: list[LoopRow]  # The one loop, as it is now.
    errors: list[Problem]


class Muted(TypedDict):
    action: str  # This is "" if nothing changed.
    muted: list[str]  # Every project that is muted now.
    errors: list[Problem]


@for_agents
def add(
    text: Annotated[str, Option("what has to be done", metavar="TEXT")],
    *more_text: Annotated[
        str, Option("more of it, so it needs no quotes", metavar="WORD", person_only=True)
    ],
    project: Annotated[str | None, Option("its project, if not this repository", "-p")] = None,
    weight: Annotated[str, Option("how much it matters", "-w", choices=WEIGHTS)] = MUST,
    kind: Annotated[str, Option("what kind of loop it is", "-k", choices=KINDS)] = "deferred",
    by_agent: Annotated[bool, Option("record that an agent added it", for_models=True)] = False,
) -> Noted:
    """Add a loop by hand, in this repository. It stays on the list until it is marked."""
    words = _actions.words_to_store(" ".join([text, *more_text]), "the loop", SENTENCE)
    folder = os.getcwd()
    here = repository_name_at(folder)
    project = _project_meant(project, here) if project else here
    is_here = project == here
    added = Annotation(
        at=stamp(time()),
        type=ADDED,
        action=_actions.new_action(),
        by=BY_AGENT if by_agent else "",
        session=added_id(os.urandom(4).hex()),
        text=words,
        project=scrubbed(project),
        branch=scrubbed(_branch_at(folder)) if is_here else "",
        cwd=scrubbed(folder) if is_here else "",
        kind=choice("kind", kind, KINDS) or "",
        weight=choice("weight", weight, WEIGHTS) or "",
        source=default_source(),
    )
    _store([added])
    store = store_of(None)
    loop = _actions.one_loop(added.session, store)
    return Noted(action=added.action, loops=loop_rows([loop], store), errors=[])


def note(
    loop: OneLoopId,
    *text: Annotated[str, Option("what to remember about it", metavar="TEXT")],
    digests_store: Digests | None = None,
) -> Noted:
    """Write a note on a loop. Lists show it under the loop."""
    words = _actions.words_to_store(" ".join(text), "the note", LONGEST_NOTE)
    store = store_of(digests_store)
    one = _actions.one_loop(loop, store)
    action, session = _actions.new_action(), one.session["session"]
    _store([Annotation(stamp(time()), NOTE, action, "", session, one.loop.number, words)])
    noted = one._replace(notes=[*one.notes, words])
    return Noted(action=action, loops=loop_rows([noted], store), errors=[])


def mute(
    *projects: Annotated[str, Option("with none, list those that are muted", metavar="PROJECT")],
) -> Muted:
    """Keep a project's loops off the list. They are still counted, and `--project` shows them."""
    known = _known_projects() if projects else set()
    return _set_muting(MUTED, {_only_one(project, known) for project in projects})


def unmute(*projects: Annotated[str, Option("a muted project", metavar="PROJECT")]) -> Muted:
    """List a muted project's loops again."""
    muted = load_records().join.annotations.muted
    which = f"the muted ones are: {', '.join(sorted(muted))}" if muted else "none is muted"
    if not projects:
        raise UsageError(f"name the projects to unmute; {which}")
    try:
        return _set_muting(UNMUTED, {_only_one(project, muted) for project in projects})
    except Mistyped:
        raise UsageError(f"there is no such muted project; {which}") from None


def _set_muting(change: str, projects: set[str]) -> Muted:
    before = stored_marks.load().annotations.muted
    changing = sorted(projects - before if change == MUTED else projects)
    action = _actions.new_action() if changing else ""
    if changing:
        _store([Annotation(stamp(time()), change, action, project=one) for one in changing])
    after = stored_marks.load()
    return Muted(action=action, muted=sorted(after.annotations.muted), errors=after.errors)


def _store(annotations: list[Annotation]) -> None:
    with locked(stored_marks.lock_file()):
        stored_marks.add(default_source(), annotations)


def _known_projects() -> set[str]:
    listing = SessionIndex(store_of(None))
    return {entry.place["project"] for entry in listing.sessions + listing.added}


def _only_one(given: str, known: set[str]) -> str:
    """A part of a name will do, as in a filter, but it must not mute what the user never meant."""
    names = sorted(names_meant("project", given, known)) if given.strip() else []
    if len(names) != 1:
        raise UsageError(f"{given!r} is not one project; name one of: {', '.join(names or known)}")
    return names[0]


def _project_meant(given: str, here: str) -> str:
    """A known project in whatever case it was typed, or else a new one."""
    name = _actions.words_to_store(given, "the project's name", FIELD)
    known = {here, *_known_projects()}
    if name in known:
        return name
    return next((one for one in sorted(known) if one.casefold() == name.casefold()), name)


def _branch_at(folder: str) -> str:
    from openloops.adapters.git_files import head_of, work_tree_of

    tree = work_tree_of(folder)
    head = head_of(tree) if tree else ""
    return head.removeprefix("refs/heads/") if head.startswith("refs/heads/") else ""
