"""Gathering the facts that the git rules need, for each repository in a few calls of git."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from openloops.adapters import git_files, git_history, label
from openloops.adapters.git import GitFailed
from openloops.adapters.git_places import Located, RepositoryFinder, Workplace
from openloops.adapters.processes import side_by_side
from openloops.adapters.store import DigestStore
from openloops.core.digest.rows import Row, later_cwds
from openloops.core.ids import OPEN
from openloops.core.loops.evidence import Evidence
from openloops.core.loops.git import request, rules
from openloops.core.loops.git.changes import read_changes
from openloops.core.loops.git.facts import Checkout, FileOnDisk, LoopFacts
from openloops.core.loops.git.history import LOCAL, History
from openloops.core.loops.join import JoinedLoop
from openloops.core.times import DAY, moment

AT_ONCE = 8  # Repositories that are read side by side.
# A branch's commits from before the session belong to its work too, so reading starts earlier.
_LOOK_BACK = 30 * DAY


class Checked(NamedTuple):
    evidence: list[Evidence]
    # By a session's folder: the fingerprint of each path on which its loops' evidence depends.
    watched: dict[str, dict[str, str]]
    failed: set[str]  # The sessions' folders for which git gave no answer.


class _Question(NamedTuple):
    """One loop, and where to look for its answer."""

    row: Row
    facts: LoopFacts
    place: Workplace
    ran_here: bool  # Otherwise this clone's work tree and reflogs say nothing about the session.


def check_in_git(loops: Sequence[JoinedLoop], rows: Iterable[Row], store: DigestStore) -> Checked:
    checked = Checked([], {}, set())
    by_repository: dict[str, list[_Question]] = {}
    fingerprints: dict[str, str] = {}
    own_sources = set(filter(label.is_ours, {one.session["source"] for one in loops}))
    for row, facts, located in _located(loops, rows, store):
        place, ran_here = located.place, row["source"] in own_sources
        # Fingerprints are taken first, so that a commit made meanwhile counts as a change.
        for path in (*located.looked_at, *_files_on_disk(facts, place).values()):
            if path not in fingerprints:
                fingerprints[path] = git_files.fingerprint(path)
            checked.watched.setdefault(row["cwd"], {})[path] = fingerprints[path]
        if place:
            question = _Question(row, facts, place, ran_here)
            by_repository.setdefault(place.tree.repository, []).append(question)
        elif ran_here:
            checked.evidence.append(_no_repository(row, facts))
    with side_by_side(AT_ONCE) as pool:
        asked = [(some, pool.submit(_answers, some)) for some in by_repository.values()]
        for questions, answers in asked:
            try:
                checked.evidence.extend(answers.result())
            except GitFailed as failure:
                checked.failed.update(one.row["cwd"] for one in questions)
                checked.evidence.extend(
                    rules.note_on(one.row["session"], one.facts, f"Not checked: {failure}.")
                    for one in questions
                    if one.ran_here
                )
    return checked


def _located(
    loops: Sequence[JoinedLoop], rows: Iterable[Row], store: DigestStore
) -> Iterator[tuple[Row, LoopFacts, Located]]:
    """Each loop that git may settle, with what its digest says and the place where it worked."""
    by_key: dict[str, list[JoinedLoop]] = {}
    for one in loops:
        if one.session["cwd"] and moment(one.loop.at) and request.may_bear_on(one.loop):
            by_key.setdefault(one.session["key"], []).append(one)
    finder = RepositoryFinder(_folders_by_project(rows))
    for key, digest in store.read_many(by_key, whole=True).items():
        if key not in by_key:  # A sync has moved it meanwhile.
            continue
        row = by_key[key][0].session
        changes = read_changes(digest.decode(errors="replace").replace("\r\n", "\n"))
        located = finder.locate(row["project"], [row["cwd"], *later_cwds(row)], changes.edits)
        last_branch = (row["later_branches"] or row["branches"]).rpartition(", ")[2]
        for _, loop, *_ in by_key[key]:
            if asked_for := request.request_of(loop, changes.last_prompt):
                facts = LoopFacts(
                    loop=loop,
                    request=asked_for,
                    started=moment(row["started"]) or moment(loop.at),
                    branch=loop.branch or last_branch,
                    changes=changes,
                    edits=located.edits,
                    edited_elsewhere=located.edited_elsewhere,
                )
                yield row, facts, located


def _folders_by_project(rows: Iterable[Row]) -> dict[str, list[str]]:
    folders: dict[str, dict[str, None]] = {}
    for row in rows:
        folders.setdefault(row["project"], {})[row["cwd"]] = None
    return {project: list(some) for project, some in folders.items()}


def _no_repository(row: Row, facts: LoopFacts) -> Evidence:
    note = f"Not checked: no git repository was found for {row['cwd']}."
    return rules.note_on(row["session"], facts, note)


def _files_on_disk(facts: LoopFacts, place: Workplace | None) -> dict[str, str]:
    """The full path of each edited file that the loop's rule compares with its commit."""
    if place is None or place.is_gone or not rules.follows_edits(facts):
        return {}
    return {edit.path: os.path.join(place.top, edit.path) for edit in facts.edits}


def _answers(questions: list[_Question]) -> list[Evidence]:
    """The evidence on the loops of one repository."""
    top = questions[0].place.tree.top
    questions = _without_ignored_files([_with_checkout(one) for one in questions])
    since = min(one.facts.started for one in questions) - _LOOK_BACK
    history = git_history.read_history(top, since, _hashes_to_look_up(questions))
    evidence, known = [], []
    for question in questions:
        if not question.place.is_guess or rules.shows_session(question.facts, history):
            known.append(_with_branch(question, history))
        elif question.ran_here:
            evidence.append(_no_repository(question.row, question.facts))
    wanted = {commit for one in known for commit in rules.commits_wanted(one.facts, history)}
    history.files.update(git_history.read_files(top, wanted))
    for row, facts, _, ran_here in known:
        found = rules.evidence_on(row["session"], facts, history)
        # Notes are left to the machine that ran the session, which knows more.
        if ran_here or found.state != OPEN:
            evidence.append(found)
    return evidence


def _with_checkout(question: _Question) -> _Question:
    _, facts, place, ran_here = question
    if place.is_gone or not ran_here:
        return question
    reflog = git_files.reflog_of(place.tree.own_folder, "HEAD")
    paths = _files_on_disk(facts, place)
    contents = {name: git_files.content_ids(path) for name, path in paths.items()}
    checkout = Checkout(
        head=git_files.head_of(place.tree),
        commits_made=reflog.commits,
        logged_since=min(reflog.times, default=float("inf")),
        stashed_at=git_files.reflog_of(place.tree.repository, "refs/stash").times,
        last_moved=(reflog.last_hash, reflog.written_at),
        files={name: FileOnDisk(*content) for name, content in contents.items() if content},
    )
    return question._replace(facts=facts._replace(checkout=checkout))


def _without_ignored_files(questions: list[_Question]) -> list[_Question]:
    paths: dict[str, set[str]] = {}
    for one in questions:
        if rules.follows_edits(one.facts):
            paths.setdefault(one.place.tree.top, set()).update(path for path, _ in one.facts.edits)
    ignored = {top: git_history.ignored(top, some) for top, some in paths.items()}
    result = []
    for one in questions:
        left_out = ignored.get(one.place.tree.top, ())
        edits = tuple(edit for edit in one.facts.edits if edit.path not in left_out)
        result.append(one._replace(facts=one.facts._replace(edits=edits)))
    return result


def _hashes_to_look_up(questions: Sequence[_Question]) -> Iterator[str]:
    """Commits that no branch may reach any more, as after a squash, or on a detached HEAD."""
    about_git = [one.facts for one in questions if rules.follows_edits(one.facts)]
    for facts in about_git:
        yield from (commit.hash for commit in facts.changes.commits)
    for facts in about_git:
        if facts.checkout:
            yield facts.checkout.head
            made = facts.checkout.commits_made.items()
            yield from [commit for commit, at in made if at >= int(facts.started)][:50]


def _with_branch(question: _Question, history: History) -> _Question:
    """Add the branch that the loop is about, and what this clone's reflogs say of it."""
    facts = question.facts._replace(branch=rules.branch_meant(question.facts, history))
    if question.ran_here and rules.follows_edits(facts):
        repository = question.place.tree.repository
        refs = {*history.refs_of(facts.branch), *history.refs_of(history.default_branch)}
        logs = {ref: git_files.reflog_of(repository, ref) for ref in refs}
        own = logs.get(LOCAL + facts.branch)
        facts = facts._replace(
            commits_on_branch=own.commits if own else {},
            moved_at={ref: log.written_at for ref, log in logs.items() if log.written_at},
        )
    return question._replace(facts=facts)
