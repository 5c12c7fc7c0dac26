"""Repeated failures across sessions, and in those whose transcripts are gone."""

from collections.abc import Mapping
from contextlib import suppress

from openloops.adapters.cache import Cache
from openloops.adapters.files import explain
from openloops.adapters.label import default_source
from openloops.adapters.store import store_of
from openloops.adapters.transcripts import live
from openloops.adapters.transcripts.find import agent, find_transcripts
from openloops.core.digest.rows import MOST_CASES
from openloops.core.ids import is_safe
from openloops.core.repeats.case import DEFAULT_THRESHOLD, Case
from openloops.tools import _catalog
from openloops.tools.sync import OnDisk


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


def everywhere(threshold: int, errors: list[str]) -> dict[str, list[Case]]:
    """From a session's digest where that is up to date, else from its transcript."""
    store, found = store_of(None), find_transcripts()
    errors += found.problems
    rows = {row["session"]: row for row in _catalog.rows_of(store, store.keys())}
    cases = {session: stored_cases(row, threshold) for session, row in rows.items()}
    seen = Cache(None, default_source()).load()
    for session, version in OnDisk(found).versions.items():
        last = seen.get(session)
        current = last and last.transcript == version and (session in rows or not last.key)
        stored = stored_cases(rows.get(session, {}))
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
                errors.append(f"could not read {session}: {explain(error)}")
    return {one: cases[one] for one in cases if not rows.get(one, {}).get("continued_in")}
