"""Whether a session's commits were pushed, and whether they were merged."""

from collections.abc import Iterator, Sequence

from openloops.core.loops.git import request
from openloops.core.loops.git.committed import MOST_SEARCHED, commits_holding
from openloops.core.loops.git.facts import LoopFacts, StaysOpen
from openloops.core.loops.git.history import (
    LOCAL,
    REMOTE,
    Commit,
    FileChange,
    History,
    branch_of,
    short_name,
)
from openloops.core.loops.git.request import PullRequest
from openloops.core.text import regex

# What a forge or `git merge` writes as the subject.
_NUMBER = r"^Merge pull request #(\d+) |^Merged PR (\d+):| \(#(\d+)\)$"
_BRANCH = r"^Merge pull request #\d+ from [^/ ]+/(\S+)|^Merge (?:remote-tracking )?branch '([^']+)'"
_HOOKS_TAKE = 900  # Seconds from the start of `git commit` to the commit, at the most.


def pushed(facts: LoopFacts, history: History) -> str:
    work = _work(facts, history, with_later_edits=True)
    if not history.remote_refs:
        raise StaysOpen("Not checked: the clone knows of no remote branch.")
    for ref in _push_destinations(facts, history, work):
        # If the remote had the commits already, the push that it asked about is another one.
        if facts.moved_at.get(ref, facts.said) < facts.asked:
            continue
        if _has_unpushed(facts, history, ref):
            continue
        if arrived := _arrived(work, [ref], history):
            return f"Its commit {arrived.short} is on {short_name(ref)}."
    remote_default = [ref for ref in _merge_destination(facts, history) if ref.startswith(REMOTE)]
    if squash := _squash(work, remote_default, facts, history):
        return f"Its work is on {short_name(remote_default[0])}, squashed into {squash.short}."
    raise StaysOpen


def _push_destinations(facts: LoopFacts, history: History, work: Sequence[Commit]) -> list[str]:
    named = set(request.destinations_in(facts.loop.text))
    by_name = [ref for ref in history.remote_refs if named & {short_name(ref), branch_of(ref)}]
    if by_name:
        return by_name
    on_named_remote = [ref for ref in history.remote_refs if ref.split("/")[2] in named]
    remote_refs = on_named_remote or history.remote_refs
    if work[-1].hash not in history.on(history.refs_of(facts.branch)):
        return remote_refs  # The work went to a branch that was made afterwards.
    local = history.refs.get(LOCAL + facts.branch)
    upstream = local.upstream if local else ""
    if branch_of(upstream) == facts.branch and not on_named_remote:
        remote_refs = [ref for ref in remote_refs if ref.split("/")[:3] == upstream.split("/")[:3]]
    branches = (facts.branch, branch_of(upstream), history.default_branch)
    return [ref for branch in branches for ref in remote_refs if branch_of(ref) == branch]


def _has_unpushed(facts: LoopFacts, history: History, ref: str) -> bool:
    """Whether the branch still has a commit from before the loop that the remote lacks."""
    if branch_of(ref) != facts.branch:
        return False
    ahead = history.on([LOCAL + facts.branch]) - history.on([ref])
    return any(history.commits[one].committed <= facts.said for one in ahead)


def merged(facts: LoopFacts, history: History) -> str:
    refs = _merge_destination(facts, history)
    if not refs:
        raise StaysOpen("Not checked: the repository's default branch is not known.")
    target = branch_of(refs[0])
    named = request.pull_requests_in(facts.loop.text)
    if not all(_is_of_this_repository(one, history) for one in named):
        raise StaysOpen
    own = [one for one in facts.changes.pull_requests if _is_of_this_repository(one, history)]
    later = _commits_after(facts, refs, history)
    # A pull request that is still to be opened is not one that the session has opened.
    meant = named or (own if facts.request != request.PULL_REQUEST else [])
    if sentence := _merged_by_number(meant, later, target):
        return sentence
    if len(named) > 1 or (named and own and named[0].number != own[-1].number):
        raise StaysOpen  # The loop is not about the session's branch alone.
    if named and not own and not facts.changes.commits:
        raise StaysOpen  # It may have looked at somebody else's pull request.
    if facts.branch == target:
        if facts.request != request.PULL_REQUEST:
            raise StaysOpen
        # The work still needs a branch of its own, so only the remote can show that it landed.
        refs = [ref for ref in refs if ref.startswith(REMOTE)]
    # A merge that names the branch may be all that is left of it. While it exists, it decides.
    for commit in later if facts.branch and not history.refs_of(facts.branch) else ():
        if branch_merged_by(commit) == facts.branch:
            return f"`{facts.branch}` was merged into {target} by {commit.short}."
    return _merged_by_content(facts, history, refs, target)


def _merged_by_content(facts: LoopFacts, history: History, refs: list[str], target: str) -> str:
    work = _work(facts, history, with_later_edits=facts.request == request.PULL_REQUEST)
    if all(facts.moved_at.get(ref, facts.said) < facts.asked for ref in refs):
        refs = []  # Whatever they hold was there before, so the loop is about something else.
    if arrived := _arrived(work, refs, history):
        if facts.branch == target and arrived.committed < facts.said:
            raise StaysOpen
        return f"Its commit {arrived.short} is on {target}."
    if squash := _squash(work, refs, facts, history):
        return f"Its work was squashed into {target}, as {squash.short}."
    if not history.refs_of(facts.branch):
        raise StaysOpen(_branch_is_gone(facts))
    raise StaysOpen


def _branch_is_gone(facts: LoopFacts) -> str:
    if facts.branch in ("", "HEAD"):
        return "Not checked: the session was on no branch."
    return f"Not known: the branch `{facts.branch}` is gone, and nothing shows where its work went."


def _merge_destination(facts: LoopFacts, history: History) -> list[str]:
    for word in request.destinations_in(facts.loop.text):
        if refs := history.refs_of(word.removeprefix("origin/")):
            return refs
    return history.refs_of(history.default_branch)


def _commits_after(facts: LoopFacts, refs: Sequence[str], history: History) -> list[Commit]:
    there = history.on(refs)
    return [commit for commit in history.since(facts.asked) if commit.hash in there]


def _is_of_this_repository(pull: PullRequest, history: History) -> bool:
    urls = [url.lower().rstrip("/").removesuffix(".git") for url in history.remote_urls]
    name = pull.repository.lower().partition("/")[2]
    # The owner is not compared, since a fork has another. A remote on disk tells nothing.
    on_forges = [url for url in urls if "://" in url or "@" in url]
    return not name or not on_forges or any(url.endswith(f"/{name}") for url in on_forges)


def _merged_by_number(pulls: Sequence[PullRequest], commits: Sequence[Commit], target: str) -> str:
    by_number = {}
    for commit in commits if pulls else ():
        if found := regex(_NUMBER).search(commit.subject):
            by_number["".join(found.groups(""))] = commit
    if not pulls or any(pull.number not in by_number for pull in pulls):
        return ""
    number = pulls[-1].number
    return f"Pull request #{number} was merged into {target}, as {by_number[number].short}."


def branch_merged_by(commit: Commit) -> str:
    """The branch that a merge names in its subject, or ""."""
    found = regex(_BRANCH).match(commit.subject) if len(commit.parents) > 1 else None
    return (found[1] or found[2]).removeprefix("origin/") if found else ""


def _work(facts: LoopFacts, history: History, *, with_later_edits: bool) -> list[Commit]:
    """The commits that hold the session's work, oldest first. There is at least one."""
    last = _last_commit(facts, history)
    if last is None:
        if not facts.edits and not history.refs_of(facts.branch):
            raise StaysOpen(_branch_is_gone(facts))
        return commits_holding(facts.edits, facts, history)
    is_from_session = last.committed >= int(facts.started)
    later = [edit for edit in facts.edits if int(edit.at or facts.started) > last.committed]
    if later and (with_later_edits or not is_from_session):
        return [last, *commits_holding(later, facts, history)]
    return [last]


def _last_commit(facts: LoopFacts, history: History) -> Commit | None:
    """The last commit of the session's work at the time when the loop was said."""
    made = [one for one in facts.changes.commits if one.at <= facts.said + 1]
    if made and made[-1].branch in (facts.branch, "detached HEAD"):
        own = made[-1]
        if commit := history.find(own.hash):
            return commit
        for commit in history.since(own.at - 1):  # It was rebased, and the original is not here.
            is_its_time = -1 <= commit.authored - own.at <= _HOOKS_TAKE
            if commit.subject == own.subject and is_its_time:
                return commit
        for commit in _commits_after(facts, history.refs_of(history.default_branch), history):
            is_squash = commit.subject.startswith(f"{own.subject} (#")
            if is_squash and history.is_users(commit):
                return commit
        raise StaysOpen(f"Not known: its commit {own.hash[:7]} is not in this clone.")
    if in_reflog := [one for one, at in facts.commits_on_branch.items() if at <= facts.said]:
        return history.commits.get(in_reflog[-1])
    return next(_tips_when_said(facts, history), None)


def _tips_when_said(facts: LoopFacts, history: History) -> Iterator[Commit]:
    """A branch with no commit of its own stands on an older one of the default branch."""
    default = history.refs_of(history.default_branch)
    trunk = {one.hash for ref in default for one in history.first_parents(history.refs[ref].tip)}
    for ref in history.refs_of(facts.branch):
        line = history.first_parents(history.refs[ref].tip)
        tip = next((commit for commit in line if commit.authored <= facts.said), None)
        if tip is None:
            continue
        is_sessions = tip.authored >= int(facts.started) and history.is_users(tip)
        if is_sessions or tip.hash not in trunk:
            yield tip


def _arrived(work: Sequence[Commit], refs: Sequence[str], history: History) -> Commit | None:
    """The last of the commits as these refs have it, if they have them all."""
    there, version = history.on(refs), None
    for commit in work:
        version = next((one for one in history.versions_of(commit) if one.hash in there), None)
        if version is None:
            return None
        if version is not commit and not _came_with_its_branch(commit, there, history):
            return None
    return version


def _came_with_its_branch(commit: Commit, there: set[str], history: History) -> bool:
    """A rebase copies the commits before this one too, which a cherry-pick of it does not."""
    left_behind = (history.commits[one] for one in history.reached_from([commit.hash]) - there)
    return all(
        len(one.parents) > 1 or any(copy.hash in there for copy in history.versions_of(one))
        for one in left_behind
    )


def commits_to_compare(facts: LoopFacts, history: History) -> list[Commit]:
    """The commits whose files tell whether the branch was squashed."""
    refs = _merge_destination(facts, history)
    tips = [history.refs[ref].tip for ref in history.refs_of(facts.branch)]
    tips += [found.hash for own in facts.changes.commits if (found := history.find(own.hash))]
    only_on_branch = history.reached_from([*tips, *facts.commits_on_branch]) - history.on(refs)
    on_branch = [history.commits[one] for one in sorted(only_on_branch)[:MOST_SEARCHED]]
    return on_branch + _commits_after(facts, refs, history)[:MOST_SEARCHED]


def _squash(
    work: Sequence[Commit], refs: Sequence[str], facts: LoopFacts, history: History
) -> Commit | None:
    """The commit on `refs` that makes the same change as the branch did, up to or past the work."""
    there = history.on(refs)
    candidates = _commits_after(facts, refs, history)[:MOST_SEARCHED]
    tips = [history.refs[ref].tip for ref in history.refs_of(facts.branch)]
    for tip in dict.fromkeys([*tips, work[-1].hash]) if candidates else ():
        own = history.reached_from([tip]) - there
        missing = [{one.hash for one in history.versions_of(commit)} for commit in work]
        missing = [versions for versions in missing if not versions & there]
        change: dict[str, FileChange] = {}
        subjects = set()
        for commit in history.in_order(own):
            if len(commit.parents) > 1:
                continue
            if commit.hash not in history.files:
                break
            for path, step in history.files[commit.hash].items():
                change[path] = FileChange(change.get(path, step).before, step.after)
            subjects.add(commit.subject)
            missing = [versions for versions in missing if commit.hash not in versions]
            if not missing and (found := _same_change(change, subjects, candidates, history)):
                return found
    return None


def _same_change(
    change: dict[str, FileChange], subjects: set[str], commits: Sequence[Commit], history: History
) -> Commit | None:
    net = {path: step for path, step in change.items() if step.before != step.after}
    for commit in commits if net else ():
        files = history.files.get(commit.hash, {})
        if not net.keys() <= files.keys():
            continue
        same = sum(files[path].after == step.after for path, step in net.items())
        # A file that the default branch changed meanwhile ends up with other content.
        rest_moved_on = all(
            files[path].after == step.after or files[path].before != step.before
            for path, step in net.items()
        )
        is_alike = 2 * same >= len(net) or _title(commit) in subjects
        if same == len(net) or (rest_moved_on and is_alike and len(files) == len(net)):
            return commit
    return None


def _title(commit: Commit) -> str:
    """The subject without the number that a forge adds when it squashes."""
    return regex(r" \(#\d+\)$").sub("", commit.subject)
