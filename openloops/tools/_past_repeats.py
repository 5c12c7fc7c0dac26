"""Repeated failures across sessions, and in those whose transcripts are gone."""

from collections.abc import Mapping
from contextlib import suppress

from openloops.adapters.agents import agent
from openloops.adapters.cache import Cache
from openloops.adapters.files import cure_for, explain
from openloops.adapters.label import default_source
from openloops.adapters.store import store_of
from openloops.adapters.transcripts import live
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.digest.rows import MOST_CASES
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
    """Every session's cases, from its digest if that is up to date, else from its transcript."""
    store, found = store_of(None), find_transcripts()
    errors += found.errors
    selected = _catalog.select(store)
    errors += selected.errors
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
