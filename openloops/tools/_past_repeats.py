"""Repeated failures across sessions, and in those whose transcripts are gone."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from openloops.adapters.agents import agent
from openloops.adapters.cache import Cache
from openloops.adapters.files import cure_for, explain
from openloops.adapters.label import default_source
from openloops.adapters.store import store_of
from openloops.adapters.transcripts import live
from openloops.adapters.transcripts.find import Found, find_transcripts
from openloops.core.digest.rows import MOST_CASES, Row, row_of
from openloops.core.errors import Problem, problem
from openloops.core.ids import is_safe
from openloops.core.repeats.case import DEFAULT_THRESHOLD, Case
from openloops.tools import _catalog
from openloops.tools._origins import OnDisk


def stored_cases(row: Mapping[str, str], threshold: int = DEFAULT_THRESHOLD) -> list[Case]:
    """The cases that a digest lists, given its row from the catalog."""
    if "cases" in row:
        import msgspec

        with suppress(ValueError):
            cases = msgspec.json.decode(row["cases"], type=list[Case])
            return [case for case in cases if case["count"] >= threshold]
    return []


def retained(session: str, threshold: int) -> dict[str, list[Case]]:
    [row] = _catalog.rows_named(store_of(None), [session])
    return {row["session"]: stored_cases(row, threshold)}


def everywhere(threshold: int, errors: list[Problem]) -> dict[str, list[Case]]:
    """Every session's cases."""
    found, selected = find_transcripts(), _catalog.select(store_of(None))
    errors += found.errors + selected.errors
    return _cases_of(selected, found, threshold, errors)


def among(
    listed: Sequence[Row], found: Found, threshold: int, errors: list[Problem]
) -> dict[str, list[Case]]:
    """The cases of the sessions of a list. Its rows lack them, but few digests have any."""
    digests = store_of(None).read_many(row["key"] for row in listed)
    with_cases = [row_of(key, data) for key, data in digests.items() if b"\ncases: " in data]
    rows = [*listed, *with_cases]
    sessions = {row["session"] for row in rows} & found.sessions.keys()
    errors += found.errors
    theirs = found._replace(sessions={one: found.sessions[one] for one in sessions})
    return _cases_of(rows, theirs, threshold, errors)


def _cases_of(
    selected: Sequence[Row], found: Found, threshold: int, errors: list[Problem]
) -> dict[str, list[Case]]:
    """They come from a session's digest if that is up to date, and else from its transcript."""
    rows = {row["session"]: row for row in selected}
    cases = {session: stored_cases(row, threshold) for session, row in rows.items()}
    seen = Cache(None, default_source()).load()
    for session, version in OnDisk(found).versions.items():
        last = seen.get(session)
        current = last and last.transcript == version and (session in rows or not last.key)
        stored = stored_cases(rows.get(session, {}))
        # A digest holds only the latest cases, at the default threshold, and knows of no reset.
        whole = not stored or (
            threshold == DEFAULT_THRESHOLD and len(stored) < MOST_CASES and not live.resets(session)
        )
        if is_safe(session) and not (current and whole):
            transcript = found.largest(session)
            if agent(transcript.agent).is_subagent(transcript):
                continue
            try:
                cases[session] = live.cases_in(transcript, threshold, subagents=True, keep=False)
            except OSError as error:
                what = "could not read its transcript"
                errors.append(problem(what, explain(error), cure_for(error), session=session))
    return {one: cases[one] for one in cases if not rows.get(one, {}).get("continued_in")}
