"""Bringing one project's evidence up to date, without reading the sessions that have not changed.

The result is always that of searching all the sessions again. A `Memo` of the last search only
shows which pairs of a loop and a session cannot have a new answer.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from openloops.core.loops.later import search
from openloops.core.loops.later.activity import FAILED, NAMED, WROTE
from openloops.core.loops.later.memo import LoopMemo, Memo, SessionMemo, version_of
from openloops.core.loops.later.parts import LeftLoop, Outcome, StoredSession
from openloops.core.text import checksum


class Revision(NamedTuple):
    memo: Memo  # Of every session that was given.
    outcomes: list[tuple[LeftLoop, Outcome | None]]  # Only those that may have changed.


def revise(sessions: Sequence[StoredSession], memo: Memo) -> Revision:
    by_id = {session.id: session for session in sessions}
    edited = {
        one.id
        for one in sessions
        if one.id not in memo or memo[one.id].version != version_of(one.row)
    }
    changed = _with_those_affected(edited, by_id, memo)
    new_memo = {one.id: memo[one.id] for one in sessions if one.id not in edited}
    known = dict(_loops_to_judge(sessions, edited, changed, by_id, memo))

    found = search.first_evidence(known, map(by_id.__getitem__, changed))
    unsure = [
        left
        for left, old in known.items()
        if _needs_full_search(old, found.get(left), changed, by_id)
    ]
    unchanged = [one for one in sessions if one.id not in changed]
    for left, other in search.first_evidence(unsure, unchanged).items():
        if left not in found or other.session.order < found[left].session.order:
            found[left] = other

    for session in edited | {left.session.id for left in known}:
        kept = {} if session in edited else dict(memo[session].loops)
        new_memo[session] = SessionMemo(version_of(by_id[session].row), kept)
    outcomes = []
    for left, old in known.items():
        now = found.get(left)
        keys = " ".join(sorted(search.keys_of_loop(left)))
        witness = by_id.get(old.witness) if old and old.witness not in changed else None
        if old and witness and (now is None or witness.order < now.session.order):
            new_memo[left.session.id].loops[left.loop.number] = old._replace(keys=keys)
            continue
        entry = LoopMemo(_version_of_loop(left), left.time, now.session.id if now else "", keys)
        new_memo[left.session.id].loops[left.loop.number] = entry
        outcomes.append((left, now.outcome if now else None))
    return Revision(new_memo, outcomes)


def _with_those_affected(
    edited: set[str], by_id: Mapping[str, StoredSession], memo: Memo
) -> set[str]:
    """A new turn changes how its session ended, and so what other sessions are to it.

    That can only concern those that end later, those that bore on it before, and its parent.
    """
    grown = [session for session in edited if session in memo and memo[session].loops]
    since = min((by_id[session].ended for session in grown), default=float("inf"))
    later = {one.id for one in by_id.values() if one.ended >= since} if grown else set()
    witnesses = {loop.witness for session in grown for loop in memo[session].loops.values()}
    parents = {by_id[session].row.get("branched_from", "") for session in grown}
    return edited | later | ((witnesses | parents) & by_id.keys())


def _loops_to_judge(
    sessions: Iterable[StoredSession],
    edited: set[str],
    changed: set[str],
    by_id: Mapping[str, StoredSession],
    memo: Memo,
) -> Iterator[tuple[LeftLoop, LoopMemo | None]]:
    """Each loop that the changed sessions could bear on, with its memo unless the loop is new."""
    keys: set[str] = set()
    if any(one.id not in edited and memo[one.id].loops for one in sessions):
        keys = keys.union(*(search.keys_of_session(by_id[session]) for session in changed))
    first = min((by_id[session].order for session in changed), default=(float("inf"), ""))
    last = max((by_id[session].ended for session in changed), default=0)

    def may_change(old: LoopMemo) -> bool:
        if old.witness and (old.witness in changed or old.witness not in by_id):
            return True
        if old.witness and by_id[old.witness].order < first:
            return False
        return old.time <= last and not keys.isdisjoint(old.keys.split())

    for session in sessions:
        olds = memo[session.id].loops if session.id in memo else {}
        is_edited = session.id in edited
        if not is_edited and not any(map(may_change, olds.values())):
            continue
        for loop in session.loops:
            left, old = LeftLoop(session, loop), olds.get(loop.number)
            if old is None or (is_edited and old.version != _version_of_loop(left)):
                yield left, None
            elif is_edited or may_change(old):
                yield left, old


def _needs_full_search(
    old: LoopMemo | None,
    now: search.EvidenceFound | None,
    changed: set[str],
    by_id: Mapping[str, StoredSession],
) -> bool:
    """The sessions that did not change are known to show nothing before the old witness."""
    if old is None or (old.witness and old.witness not in by_id):
        return True
    if old.witness not in changed:
        return False
    return now is None or now.session.order > by_id[old.witness].order


def _version_of_loop(left: LeftLoop) -> int:
    """It covers all that the rules know of a loop, except how its session ended."""
    row = left.session.row
    place = [row[name] for name in ("project", "cwd", "source", "scripted", "title")]
    return checksum(repr((left.loop, place, left.own_acts(WROTE, NAMED, FAILED))))
