"""`ol check`: ask GitHub about the pull requests that sessions opened, or that loops name."""

from time import time
from typing import TYPE_CHECKING, Annotated, TypedDict

from openloops.adapters import files
from openloops.adapters.github import last_check
from openloops.adapters.store import DigestStore, store_of
from openloops.core.errors import Problem, problem
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import SETTLED, Evidence
from openloops.core.loops.join import JoinedLoop
from openloops.core.loops.lists import LoopRow, in_order
from openloops.tools import _catalog
from openloops.tools._options import Option
from openloops.tools._outgoing import loop_rows, scrubbed
from openloops.tools._recheck import record_news
from openloops.tools._records import load_records
from openloops.tools.owed import Timeout
from openloops.tools.sync import sync as sync_now

if TYPE_CHECKING:
    from openloops.core.github.pulls import Lookup, Pull
    from openloops.core.loops.pulls.settle import Answers


class CheckCounts(TypedDict):
    asked: int  # The pull requests and branches that GitHub was asked about.
    unanswered: int  # Those of them for which it gave no answer.
    settled: int  # The loops that this check settled.
    open: int  # The open loops that are about a pull request.


class PullsChecked(TypedDict):
    rows: list[LoopRow]  # The open loops that are about a pull request.
    settled: list[LoopRow]
    counts: CheckCounts
    checked_at: str  # When GitHub last answered, or "" if it never has.
    errors: list[Problem]  # With any, there may be more loops, and some may be settled already.


def check(
    *,
    sync: Annotated[bool, Option("use the digests as they are", "-n")] = True,
    timeout: Timeout = 30.0,
) -> PullsChecked:
    """Ask GitHub about your sessions' pull requests, and settle the loops that waited on them.

    A pull request of yours with failed checks or requested changes becomes a loop.
    """
    from openloops.tools._fleet import check_limits
    from openloops.tools._pull_evidence import PullQuestions

    check_limits(0, timeout)
    errors = sync_now()["errors"] if sync else []
    store, records, now = store_of(None), load_records(), time()
    rows = _catalog.rows_of(store, store.keys(), records)
    questions = PullQuestions(rows, store, records)
    answers, asked = _answers(questions.lookups(), timeout, now)
    found = list(questions.evidence(answers, now))
    errors += [error for error in (*rows.errors, *store.errors) if error not in errors]
    errors += scrubbed(questions.problems(answers))
    try:
        record_news(found, records, None)
    except OSError as error:
        what = "could not record what GitHub showed, so the lists do not have it"
        errors.append(problem(what, files.explain(error), files.cure_for(error)))
    else:
        if len(answers.failed) < asked or (answers.found and not asked):
            last_check.note_check(now)
    loops = _loops_concerned(found, store)
    still_open = loop_rows((one for one in loops if one.state == OPEN), store)
    settled = loop_rows((one for one in loops if one.state == SETTLED), store)
    return PullsChecked(
        rows=still_open,
        settled=settled,
        counts=CheckCounts(
            asked=asked, unanswered=len(answers.failed), settled=len(settled), open=len(still_open)
        ),
        checked_at=last_check.checked_at(),
        errors=errors,
    )


def _answers(lookups: "list[Lookup]", timeout: float, now: float) -> "tuple[Answers, int]":
    """The answer to each lookup, and the number of those that had to be put to GitHub."""
    from openloops.adapters.github import ended_pulls, pulls

    ended = ended_pulls.load()
    to_ask = [lookup for lookup in lookups if lookup not in ended]
    answers = pulls.ask(to_ask, timeout)
    seen = [pull for found in answers.found.values() for pull in found]
    if newly_ended := {one.name: one for one in seen if ended_pulls.has_ended_for_good(one, now)}:
        ended_pulls.save((ended | newly_ended).values(), scrubbed)
    wanted = set(lookups)
    remembered: dict[Lookup, list[Pull]] = {
        name: [pull] for name, pull in ended.items() if name in wanted
    }
    return answers._replace(found={**remembered, **answers.found}), len(to_ask)


def _loops_concerned(found: list[Evidence], store: DigestStore) -> list[JoinedLoop]:
    """The loops of which the check had something to say, as they stand after it."""
    concerned = {(one.session, one.loop) for one in found if one.sentence}
    sessions = {session for session, _ in concerned}
    records, keys = load_records(), store.keys()
    rows = _catalog.rows_of(store, (key for key in keys if _catalog.session_of(key) in sessions))
    _catalog.set_short_ids(rows, set(map(_catalog.session_of, keys)))
    loops = records.loops_of(rows)
    return in_order(one for one in loops if (one.session["session"], one.loop.number) in concerned)
