"""A later commit that plainly makes the change which a loop left to do."""

from collections import Counter
from collections.abc import Iterator
from posixpath import basename, splitext

from openloops.core.loops.git import request
from openloops.core.loops.git.committed import users_commits
from openloops.core.loops.git.facts import LoopFacts, StaysOpen
from openloops.core.loops.git.history import Commit, History
from openloops.core.loops.git.subjects import DOCUMENTING, STAGE, does_the_work, echoes, words_of
from openloops.core.text import counted, regex
from openloops.core.times import DAY

# After these spans, a commit with the same words or to the same files is likely to be other work.
_ECHO_WITHIN = 60 * DAY
_FILES_WITHIN = 3 * DAY
_SHORT_PROMPT = 300  # In characters. A longer one shares a word with nearly any subject.

_CHOICE = r"(?i)\b(?:or|which|whether|either|versus|vs)\b"
_BY_HAND = r"(?i)\b(?:verif|check|confirm|review|run|ran|try|manual|tested|untested|decid|ask)"
_PROSE = (".md", ".mdx", ".txt", ".rst", ".adoc", ".org", "")


def _titles(facts: LoopFacts) -> Iterator[str]:
    """The texts that name the change: the loop's own, and the name of the plan that it wrote."""
    text = request.without_plan_question(facts.loop.text)
    # What stands in brackets at the end is the loop's heading, or the sentence before it.
    text = regex(r" \(.*\)$").sub("", text)
    if not regex(_CHOICE).search(text) and not regex(_BY_HAND).search(text):
        yield text
    if facts.request == request.GO_AHEAD and not regex(STAGE).search(facts.loop.text):
        paths = [edit.path for edit in facts.changes.edits]
        # Only a session that wrote nothing but documents was planning.
        if (
            paths
            and all(map(_is_prose, paths))
            and regex(r"(?i)plan|spec|design").search(paths[-1])
        ):
            yield regex(r"[\d_-]+").sub(" ", splitext(basename(paths[-1]))[0])


def echoing_commits(facts: LoopFacts, history: History) -> list[Commit]:
    """The later commits whose subject names the loop's change."""
    found = set()
    for title in _titles(facts):
        shared = Counter(
            commit for word in words_of(title) for commit in history.by_subject_word.get(word, ())
        )
        likely = (history.commits[commit] for commit, count in shared.items() if count >= 2)
        found |= {commit.hash for commit in likely if echoes(title, commit.subject)}
    return [
        commit
        for commit in history.in_order(found & history.on_any_branch)
        if facts.said <= commit.authored <= facts.said + _ECHO_WITHIN
        if not _was_reverted(commit, history)
    ]


def _was_reverted(commit: Commit, history: History) -> bool:
    revert = f'Revert "{commit.subject}'
    return any(one.subject.startswith(revert) for one in history.commits.values())


def _is_prose(path: str) -> bool:
    name, ending = splitext(basename(path))
    return ending.lower() in _PROSE and (bool(ending) or name.isupper())


def echoed(facts: LoopFacts, history: History) -> str:
    is_about_prose = regex(rf"(?i)\b(?:{DOCUMENTING})").search(facts.loop.text)
    for commit in echoing_commits(facts, history):
        files = history.files.get(commit.hash, {})
        if not files or (all(map(_is_prose, files)) and not is_about_prose):
            continue
        if facts.loop.kind == "question" or not _holds_sessions_work(commit, facts, history):
            return f"Commit {commit.short} did it: {commit.subject}"
    if facts.request == request.GO_AHEAD:
        return _named_files_changed(facts, history)
    raise StaysOpen


def _holds_sessions_work(commit: Commit, facts: LoopFacts, history: History) -> bool:
    """The commit of a stub, or of a change with a known gap, is named like the finished thing."""
    earlier = [one for one in users_commits(facts, history) if one.committed < commit.committed]
    for edit in facts.edits:
        if edit.path in history.files[commit.hash] and not _is_prose(edit.path):
            since = [one for one in earlier if one.authored >= int(edit.at or facts.said)]
            if not any(edit.path in history.files.get(one.hash, ()) for one in since):
                return True
    return False


def _named_files_changed(facts: LoopFacts, history: History) -> str:
    """Soon after a go-ahead was asked for, a commit on its subject changed the files it named."""
    named = {name for name in facts.changes.named if not _is_prose(name)}
    named -= {name for name in named if any(one.endswith(f"/{name}") for one in named)}
    about = words_of(request.without_plan_question(facts.loop.text))
    if len(facts.changes.last_prompt) <= _SHORT_PROMPT:  # "Shall I proceed?" names no subject.
        about |= words_of(facts.changes.last_prompt)
    for commit in users_commits(facts, history) if named else ():
        is_soon = facts.said <= commit.authored <= facts.said + _FILES_WITHIN
        if not is_soon or commit.hash not in history.on_any_branch:
            continue
        paths = [f"/{path}" for path in history.files.get(commit.hash, ())]
        changed = [name for name in named if any(path.endswith(f"/{name}") for path in paths)]
        # A busy file is changed for many reasons, so the fewer files, the more words must agree.
        shared = len((about - words_of(" ".join(named))) & words_of(commit.subject))
        is_plain = len(changed) + min(shared, 2) >= 3 and 2 * len(changed) >= len(named)
        if not changed or not is_plain or len(paths) > 4 * len(changed):
            continue
        if does_the_work(commit.subject, facts.loop.text) and not _was_reverted(commit, history):
            amount = counted(len(changed), "file")
            return f"Commit {commit.short} changed {amount} that it named: {commit.subject}"
    raise StaysOpen
