"""Checking each loop against the later sessions of its project."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from openloops.adapters import later_cache
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import NO_SESSION, Row
from openloops.core.ids import OPEN, SHORT_ID, alias
from openloops.core.loops.evidence import LATER_SESSION, Evidence
from openloops.core.loops.later.memo import Memo, SessionMemo, version_of
from openloops.core.loops.later.parts import LeftLoop, Outcome, StoredSession
from openloops.core.loops.loop import Loop
from openloops.core.loops.stored import loops_of_row
from openloops.tools._records import Records


def check_in_later_sessions(
    rows: list[Row], known: Container[str], store: DigestStore, records: Records, state_dir: Path
) -> list[Evidence]:
    """The evidence that is new or has changed. One with no sentence takes earlier evidence back.

    `rows` are those of whole projects, and `known` has the id of every session in the store.
    It owes nothing to marks, so marking the newest statement of a loop leaves the older ones be.
    """

    def read_loops(row: Row) -> list[Loop]:
        return loops_of_row(row, records.join.weigh) if row["state"] == OPEN else []

    def read_digest(row: Row) -> str:
        data = b"".join(store.read_many([row["key"]], whole=True).values())
        return data.decode(errors="replace").replace("\r\n", "\n")

    before = later_cache.load(state_dir)
    asked_about = {row["session"] for row in rows}
    memo = {session: before[session] for session in asked_about if session in before}
    memo = _as_far_as_recorded(memo, records.join.evidence)
    found: list[Evidence] = []
    after = {one: before[one] for one in before if one in known and one not in asked_about}
    for project in _by_project(rows):
        if _is_unchanged(project, memo):
            after.update((row["session"], memo[row["session"]]) for row in project)
            continue
        from openloops.core.loops.later.revision import revise

        revision = revise([StoredSession(row, read_loops, read_digest) for row in project], memo)
        after.update(revision.memo)
        found += [_as_evidence(*pair) for pair in revision.outcomes]
    if after != before and not store.errors:
        later_cache.save(state_dir, after)
    return sorted(found)


def _by_project(rows: list[Row]) -> list[list[Row]]:
    projects = defaultdict(list)
    for row in rows:
        if row["rule"] != NO_SESSION:
            # A session with no folder belongs with no other.
            projects[row["project"] or row["key"]].append(row)
    return list(projects.values())


def _as_far_as_recorded(memo: Memo, evidence: Mapping[str, Sequence[Evidence]]) -> Memo:
    """The memo without the sessions whose evidence has been deleted, or was never written."""
    return {
        session: entry
        for session, entry in memo.items()
        if not entry.loops or _agrees(entry, evidence.get(session, ()))
    }


def _names(sentence: str, session: str) -> bool:
    return any(name[:SHORT_ID] in sentence for name in (session, alias(session)) if name)


def _agrees(entry: SessionMemo, evidence: Sequence[Evidence]) -> bool:
    return all(
        any(
            (one.loop, one.rule) == (number, LATER_SESSION) and _names(one.sentence, loop.witness)
            for one in evidence
        )
        for number, loop in entry.loops.items()
        if loop.witness
    )


def _is_unchanged(project: list[Row], memo: Memo) -> bool:
    sessions = {row["session"] for row in project} | {""}
    for row in project:
        entry = memo.get(row["session"])
        if entry is None or entry.version != version_of(row):
            return False
        if any(loop.witness not in sessions for loop in entry.loops.values()):
            return False
    return True


def _as_evidence(left: LeftLoop, outcome: Outcome | None) -> Evidence:
    state, sentence = outcome or (OPEN, "")
    return Evidence(left.session.id, left.loop.number, left.loop.at, state, sentence, LATER_SESSION)
