"""From a loop and the facts of its repository to a piece of evidence."""

from openloops.core.ids import OPEN
from openloops.core.loops.evidence import SETTLED, Evidence
from openloops.core.loops.git import request
from openloops.core.loops.git.committed import commits_holding, users_commits
from openloops.core.loops.git.delivered import branch_merged_by, commits_to_compare, merged, pushed
from openloops.core.loops.git.echo import echoed, echoing_commits
from openloops.core.loops.git.facts import LoopFacts, StaysOpen
from openloops.core.loops.git.history import USUAL_DEFAULTS, History
from openloops.core.text import counted, regex

RULE = "git"
# These loops ask for something in git itself, so the user is told when it could not be checked.
_ABOUT_GIT = (request.COMMIT, request.PUSH, request.PULL_REQUEST, request.MERGE)


def _committed(facts: LoopFacts, history: History) -> str:
    last = commits_holding(facts.edits, facts, history)[-1]
    # If all was in git before it asked, then it asked about changes that it made some other way.
    # A user who says "commit this" may not know that another session has just done so.
    is_own = any(last.hash.startswith(commit.hash) for commit in facts.changes.commits)
    if last.committed < facts.asked and (is_own or not request.is_cut_short(facts.loop)):
        raise StaysOpen("Not known: the files that it edited were in git before it said this.")
    files = "file that it edited was" if len(facts.edits) == 1 else ""
    files = files or f"{counted(len(facts.edits), 'file')} that it edited were"
    return f"The {files} committed, by {last.short}: {last.subject}"


def _committed_after_interruption(facts: LoopFacts, history: History) -> str:
    """The user stopped the turn, and kept what it had written as finished work."""
    if not any(edit.at >= facts.changes.last_prompt_at > 0 for edit in facts.edits):
        raise StaysOpen
    last = commits_holding(facts.edits, facts, history)[-1]
    if regex(r"(?i)\b(?:wip|todo|partial|checkpoint|unfinished|in progress)\b").search(
        last.subject
    ):
        raise StaysOpen
    return _committed(facts, history)


_RULES = {
    request.COMMIT: _committed,
    request.INTERRUPTED: _committed_after_interruption,
    request.PUSH: pushed,
    request.PULL_REQUEST: merged,
    request.MERGE: merged,
    request.CHECKS: merged,
    request.GO_AHEAD: echoed,
    request.CHANGE: echoed,
}


def follows_edits(facts: LoopFacts) -> bool:
    """Whether the loop is about where the session's own work went, and not about new work."""
    return facts.request not in (request.CHANGE, request.GO_AHEAD)


def shows_session(facts: LoopFacts, history: History) -> bool:
    """Whether a repository that only has a likely name is the one in which the session worked."""
    if any(history.find(commit.hash) for commit in facts.changes.commits):
        return True
    if facts.branch == history.default_branch or facts.branch in USUAL_DEFAULTS:
        return False
    merges = (branch_merged_by(commit) for commit in history.since(facts.started))
    return bool(history.refs_of(facts.branch)) or facts.branch in filter(None, merges)


def branch_meant(facts: LoopFacts, history: History) -> str:
    """The branch that the loop is about: one that it names, or else the session's."""
    text = facts.loop.text
    if facts.request in _ABOUT_GIT:
        sources = set(request.names_in(text)) - {*request.destinations_in(text)}
        named = [name for name in sources - {history.default_branch} if history.refs_of(name)]
        if named and facts.branch not in named:
            return min(named)
    return facts.branch


def commits_wanted(facts: LoopFacts, history: History) -> set[str]:
    """The commits whose files must be in `history` before `evidence_on` is called."""
    if not follows_edits(facts):
        commits = echoing_commits(facts, history)
        if facts.changes.named or (commits and facts.edits):
            commits += users_commits(facts, history)
    else:
        commits = users_commits(facts, history) if facts.edits else []
        if facts.request not in (request.COMMIT, request.INTERRUPTED):
            commits += commits_to_compare(facts, history)
    return {commit.hash for commit in commits if len(commit.parents) < 2}


def evidence_on(session: str, facts: LoopFacts, history: History) -> Evidence:
    """If the loop stays open and there is nothing to say, the sentence is empty."""
    loop = facts.loop
    try:
        sentence = _RULES[facts.request](facts, history)
    except StaysOpen as unproven:
        return note_on(session, facts, unproven.note)
    return Evidence(session, loop.number, loop.at, SETTLED, sentence, RULE)


def note_on(session: str, facts: LoopFacts, note: str) -> Evidence:
    sentence = note if facts.request in _ABOUT_GIT else ""
    return Evidence(session, facts.loop.number, facts.loop.at, OPEN, sentence, RULE)
