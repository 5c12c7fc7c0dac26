"""Which commits hold the files that a session edited."""

from collections.abc import Sequence
from itertools import islice

from openloops.core.loops.git.changes import Edit
from openloops.core.loops.git.facts import LoopFacts, StaysOpen
from openloops.core.loops.git.history import Commit, History
from openloops.core.text import counted
from openloops.core.times import DAY

# So many of the user's commits after a session's start are searched for its files.
MOST_SEARCHED = 500


def users_commits(facts: LoopFacts, history: History) -> list[Commit]:
    """The commits that may hold the session's work, oldest first."""
    made_here = facts.checkout.commits_made if facts.checkout else {}
    commits = (
        commit
        for commit in history.since(facts.started)
        if len(commit.parents) < 2 and (commit.hash in made_here or history.is_users(commit))
    )
    return list(islice(commits, MOST_SEARCHED))


def commits_holding(edits: Sequence[Edit], facts: LoopFacts, history: History) -> list[Commit]:
    """The commits that took these edits in, oldest first. It raises unless they hold every one."""
    if facts.edited_elsewhere:
        raise StaysOpen("Not checked: the session edited files in more than one work tree.")
    if not edits:
        raise StaysOpen("Not checked: the session recorded no edit to a file that git tracks.")
    if not facts.changes.lists_every_edit:
        raise StaysOpen("Not checked: the session edited more files than its digest lists.")
    commits = users_commits(facts, history)
    own_line = _own_line(facts, history)
    in_line = [commit for commit in commits if commit.hash in own_line]
    holders = {edit.path: _holder(edit, in_line, facts, history) for edit in edits}
    missing = [path for path, holder in holders.items() if holder is None]
    if not missing:
        return [commit for commit in in_line if commit in holders.values()]
    if not facts.checkout and (whole := _all_in_one(edits, commits, facts, history)):
        return [whole]
    if any(holder and holder.committed >= facts.said for holder in holders.values()):
        amount = f"{len(edits) - len(missing)} of the {counted(len(edits), 'file')}"
        raise StaysOpen(f"Git has {amount} that it edited, but not all of `{missing[0]}`.")
    if not facts.checkout and not history.refs_of(facts.branch):
        raise StaysOpen("Not known: its work tree and its branch are gone.")
    raise StaysOpen


def _own_line(facts: LoopFacts, history: History) -> set[str]:
    """The commits that can have come from the session's work tree.

    Another worktree's commit to the same file says nothing about this one's edits.
    """
    if not facts.checkout:
        # Every work tree of every machine feeds the default branch, so that tells nothing.
        is_shared = facts.branch == history.default_branch
        refs = [] if is_shared else history.refs_of(facts.branch)
        return history.on(refs) - _merged_into(refs, history)
    head = facts.checkout.head
    on_head = history.on([head]) or history.reached_from([head])
    if facts.checkout.logged_since > facts.said + 1:  # The reflog cannot say where each was made.
        made_here = facts.checkout.commits_made.keys() & history.on_any_branch
        return history.on(history.refs_of(facts.branch)) | on_head | made_here
    made = filter(None, map(history.commits.get, facts.checkout.commits_made))
    versions = {version.hash for commit in made for version in history.versions_of(commit)}
    # A commit whose branch was squashed and deleted is on no branch, but it was not undone.
    is_branch_gone = facts.branch not in ("", "HEAD") and not history.refs_of(facts.branch)
    if is_branch_gone:
        return versions
    return {one for one in versions if one in history.on_any_branch or one in on_head}


def _merged_into(refs: Sequence[str], history: History) -> set[str]:
    """What these branches only took in from others, by a merge."""
    own = {one.hash for ref in refs for one in history.first_parents(history.refs[ref].tip)}
    return history.on(refs) - own


def _holder(
    edit: Edit, commits: Sequence[Commit], facts: LoopFacts, history: History
) -> Commit | None:
    """The commit with which the whole of this edit was in git."""
    on_disk = facts.checkout.files.get(edit.path) if facts.checkout else None
    for commit in commits:
        change = history.files.get(commit.hash, {}).get(edit.path)
        if change is None:
            continue
        is_as_on_disk = on_disk is not None and change.after in on_disk.ids
        # An older digest has no time for an edit, so only the content vouches for an early commit.
        edited_at = edit.at or (facts.started if is_as_on_disk else facts.said)
        if _written_at(commit, facts) < int(edited_at):
            continue
        stashes = facts.checkout.stashed_at if facts.checkout else ()
        if any(int(edited_at) <= at <= commit.authored for at in stashes):
            return None  # The edit may lie in that stash, and the commit be other work.
        if is_as_on_disk or not _left_a_part_out(commit, edit, facts):
            return commit
    return None


def _left_a_part_out(commit: Commit, edit: Edit, facts: LoopFacts) -> bool:
    """The file differs from the commit's, and did so already then, as after `git add -p`."""
    if not facts.checkout or edit.path not in facts.checkout.files:
        return False
    last_hash, moved_at = facts.checkout.last_moved
    made_at = moved_at if commit.hash == last_hash else commit.committed
    return facts.checkout.files[edit.path].written_at <= made_at


def _written_at(commit: Commit, facts: LoopFacts) -> float:
    """A rebase renews an old commit's time without adding to it. An amend is in the reflog."""
    made_here = facts.checkout.commits_made if facts.checkout else {}
    return max(commit.authored, made_here.get(commit.hash, 0))


def _all_in_one(
    edits: Sequence[Edit], commits: Sequence[Commit], facts: LoopFacts, history: History
) -> Commit | None:
    """Without the work tree, only a commit that looks like the session's whole work will do.

    It comes soon, changes every file and little else, and the files are many or one is new.
    """
    if facts.branch != history.default_branch and history.refs_of(facts.branch):
        return None  # The branch would have the commit.
    last_edit = int(max(edit.at or facts.said for edit in edits))
    for commit in commits:
        files = history.files.get(commit.hash, {})
        is_soon = last_edit <= commit.authored <= facts.said + 7 * DAY
        if not is_soon or any(edit.path not in files for edit in edits):
            continue
        is_distinctive = len(edits) >= 3 or any(not files[edit.path].before for edit in edits)
        if is_distinctive and len(files) <= 3 * len(edits) and commit.hash in history.on_any_branch:
            return commit
    return None
