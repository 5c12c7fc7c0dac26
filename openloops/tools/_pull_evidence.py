"""Gathering the questions for GitHub from the digests, and making evidence of its answers."""

from collections.abc import Iterator, Sequence
from functools import partial

from openloops.adapters import git, label
from openloops.adapters.git_files import with_home, work_tree_of
from openloops.adapters.github.pulls import known_hosts
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import Row, later_cwds
from openloops.core.errors import Problem, problem
from openloops.core.github import pulls, reason
from openloops.core.github.pulls import Lookup, PullName, Repo
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import CONTINUED, GITHUB_RULE, SETTLED, Evidence
from openloops.core.loops.lists import branch_of
from openloops.core.loops.marks import DONE, SNOOZED, mark_on_session
from openloops.core.loops.pulls import settle, trouble
from openloops.core.loops.pulls.meant import LinkedPull, Meant, links_of, meant_by
from openloops.core.loops.pulls.request import FAILS_CHECKS
from openloops.core.loops.pulls.sentences import not_checked, withheld
from openloops.core.loops.pulls.settle import Answers
from openloops.core.loops.seen import is_seen, seen_loops
from openloops.core.projects import repository_of
from openloops.core.times import moment
from openloops.tools._records import Records

_WHAT = "could not check a pull request"
_DIGESTS_AT_ONCE = 500  # Digests are read whole here, so not all of them are held at one time.


class PullQuestions:
    """What there is to ask GitHub about some sessions."""

    def __init__(self, rows: Sequence[Row], store: DigestStore, records: Records) -> None:
        self._records = records
        self._remotes: dict[str, set[Repo] | None] = {}
        links = _links_by_session(rows, store)
        # The session under which each pull request's own loops stand.
        self._opened_by = self._openers(rows, links)
        self._stated: list[tuple[str, Meant]] = []
        self._listed: set[tuple[str, str]] = set()  # The stated loops that no other has replaced.
        for joined in records.loops_of(row for row in rows if not row["continued_in"]):
            row, loop = joined.session, joined.loop
            if joined.state in (OPEN, SNOOZED, CONTINUED) and moment(loop.at) and not is_seen(loop):
                own_links = links.get(row["session"], ())
                meant = meant_by(loop, branch_of(joined), own_links, partial(self._repos_of, row))
                if meant.request or joined.state != CONTINUED:
                    self._stated.append((row["session"], meant))
                if joined.state != CONTINUED:
                    self._listed.add((row["session"], loop.number))

    def lookups(self) -> list[Lookup]:
        of_loops = (lookup for _, meant in self._stated for lookup in meant.lookups)
        return list(dict.fromkeys([*self._opened_by, *of_loops]))

    def evidence(self, answers: Answers, now: float) -> Iterator[Evidence]:
        said_to_fail: set[PullName] = set()
        for session, meant in self._stated:
            found = settle.evidence_on(session, meant, answers)
            yield found
            is_open = found.state != SETTLED and (session, meant.loop.number) in self._listed
            if is_open and meant.request == FAILS_CHECKS:
                said_to_fail.update(pull.name for pull in settle.pulls_of(meant, answers))
        for name, row in self._opened_by.items():
            session, stored = row["session"], self._stored(row)
            if name in answers.failed:
                note = not_checked(reason(answers.failed[name]))
                for loop in trouble.unsettled(name, stored):
                    yield Evidence(session, loop.number, loop.at, OPEN, note, GITHUB_RULE)
            for pull in answers.found.get(name, ()):
                is_stated = name in said_to_fail
                yield from trouble.evidence_of(session, pull, stored, now, is_stated=is_stated)

    def problems(self, answers: Answers) -> list[Problem]:
        """What could not be checked, unless the user has marked all that depends on it as done."""
        found = []
        wanted: list[Lookup] = [
            name for name, row in self._opened_by.items() if not self._is_done(row)
        ]
        for session, meant in self._stated:
            if (session, meant.loop.number) in self._listed:
                wanted += meant.lookups
                if meant.doubt:
                    cure = "look for yourself, and mark the loop with `ol done`"
                    found.append(problem(_WHAT, meant.doubt, cure, session=session))
        for lookup in wanted:
            if failure := answers.failed.get(lookup):
                found.append(self._problem(lookup, failure))
            for pull in answers.found.get(lookup, ()):
                if pull.unread and not pull.ended:
                    cure = "give gh's token the right to read checks and commit statuses"
                    found.append(problem(_WHAT, f"{pull.name}: {withheld(pull)}", cure))
        # A failure of the whole request is the same problem for every lookup.
        return list({(one["session"], one["problem"]): one for one in found}.values())

    def _problem(self, lookup: Lookup, failure: Problem) -> Problem:
        if not failure["cause"].startswith(str(lookup)):
            return problem("could not check pull requests", failure["cause"], failure["cure"])
        sessions = [session for session, meant in self._stated if lookup in meant.lookups]
        if isinstance(lookup, PullName) and lookup in self._opened_by:
            sessions.append(self._opened_by[lookup]["session"])
        cure = "see `gh auth status`; if it is gone for good, mark the session with `ol done`"
        cause = failure["cause"].rstrip(".")
        return problem(_WHAT, cause, failure["cure"] or cure, session=sessions[0])

    def _is_done(self, row: Row) -> bool:
        join = self._records.join
        mark = mark_on_session(join.marks.on(row), row)
        is_waiting = any(one.state in (OPEN, SNOOZED) for one in join.loops_of(row))
        return mark is not None and mark.mark == DONE and not is_waiting

    def _stored(self, row: Row) -> Sequence[Evidence]:
        return self._records.join.evidence.get(row["session"], ())

    def _openers(
        self, rows: Sequence[Row], links: dict[str, list[LinkedPull]]
    ) -> dict[PullName, Row]:
        """The session that linked each pull request first, unless another has its loops already."""
        linked = [(link, row) for row in rows for link in links.get(row["session"], ())]
        linked.sort(key=lambda pair: (bool(pair[1]["continued_in"]), pair[0].at, pair[1]["key"]))
        openers: dict[PullName, Row] = {}
        for link, row in linked:
            openers.setdefault(link.name, row)
        for row in rows:
            for loop in seen_loops(self._stored(row)):
                openers |= dict.fromkeys(pulls.pulls_linked_in(loop.text)[:1], row)
        return openers

    def _repos_of(self, row: Row) -> set[Repo] | None:
        """The GitHub repositories of the clones that a session worked in, if all are still here."""
        if not label.is_ours(row["source"]):
            return None
        repos: set[Repo] = set()
        for folder in map(with_home, (row["cwd"], *later_cwds(row))):
            if folder not in self._remotes:
                self._remotes[folder] = _remotes_of(folder)
            if (of_folder := self._remotes[folder]) is None:
                return None
            repos |= of_folder
        return repos


def _links_by_session(rows: Sequence[Row], store: DigestStore) -> dict[str, list[LinkedPull]]:
    sessions = {row["key"]: row["session"] for row in rows}
    keys, links = list(sessions), {}
    for start in range(0, len(keys), _DIGESTS_AT_ONCE):
        for key, data in store.read_many(
            keys[start : start + _DIGESTS_AT_ONCE], whole=True
        ).items():
            if b"/pull/" in data and key in sessions:
                links[sessions[key]] = links_of(data.decode(errors="replace").replace("\r\n", "\n"))
    return links


def _remotes_of(folder: str) -> set[Repo] | None:
    """None where no clone can be read. A worktree that is gone may still name its repository."""
    tree = work_tree_of(folder) or work_tree_of(repository_of(folder) or "")
    if tree is None:
        return None
    try:
        listed = git.ask(tree.top, "remote", "--verbose").split()
    except git.GitFailed:
        return None
    repos = filter(None, map(pulls.repo_of_remote, listed))
    return {repo for repo in repos if repo.host in known_hosts()}
