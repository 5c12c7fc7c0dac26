"""What one session did on each day, from its kept conversation and its digest."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from openloops.core.digest import header, sections
from openloops.core.digest.commits import MadeCommit, commits_in
from openloops.core.digest.pulls import pull_requests_in
from openloops.core.kept.message import REPLY, KeptMessage
from openloops.core.kept.turns import KeptTurn
from openloops.core.log.outcome import outcome_of, telling_reply
from openloops.core.loops.git.changes import read_changes
from openloops.core.loops.later.activity import from_digest
from openloops.core.times import moment, stamp

# The day that a time falls on, such as `2026-08-27`, or "" if the log does not cover that time.
DayOf = Callable[[float], str]


class DayOfWork(NamedTuple):
    first: float
    last: float
    outcome: str  # It is "" if no reply of that day is known.
    commits: list[MadeCommit]
    pull_requests: list[str]


def work_by_day(
    digest: str, turns: Sequence[KeptTurn] | None, day_of: DayOf
) -> dict[str, DayOfWork]:
    """Without `turns`, only the last day has an outcome, since a digest has only the last reply."""
    fields, body = header.split(digest)
    ended = fields.get("last_turn") or fields.get("ended", "")
    times = [moment(act.at) for act in from_digest(digest, "").acts]
    if turns:
        times += [moment(turn.prompt_at) for turn in turns]
        replies = [reply for turn in turns if not turn.undone for reply in turn.replies]
    else:
        at, text = sections.dated_section(body, sections.LAST_WORD)
        times += [moment(fields.get("started", "")), moment(ended)]
        replies = [KeptMessage(REPLY, at, text)]
    # Some agents date nothing but the session.
    replies = [reply if moment(reply.at) else reply._replace(at=ended) for reply in replies]
    commits = commits_in(digest) or _commits_of_an_older_digest(digest)
    pulls = [(url, at or moment(ended)) for url, at in pull_requests_in(digest)]
    times += [moment(reply.at) for reply in replies] + [moment(one.at) for one in commits]

    times_on: dict[str, list[float]] = defaultdict(list)
    replies_on: dict[str, list[KeptMessage]] = defaultdict(list)
    for time in filter(None, times):
        times_on[day_of(time)].append(time)
    for reply in replies:
        replies_on[day_of(moment(reply.at))].append(reply)
    return {
        day: DayOfWork(
            first=min(of_day),
            last=max(of_day),
            outcome=outcome_of(telling_reply(replies_on[day])),
            commits=[commit for commit in commits if day_of(moment(commit.at)) == day],
            pull_requests=list(dict.fromkeys(url for url, at in pulls if day_of(at) == day)),
        )
        for day, of_day in times_on.items()
        if day
    }


def _commits_of_an_older_digest(digest: str) -> list[MadeCommit]:
    """It names a few commits, and only if a loop was to be checked against them."""
    commits = read_changes(digest).commits
    return [MadeCommit(one.hash, one.subject, stamp(one.at)) for one in commits]
