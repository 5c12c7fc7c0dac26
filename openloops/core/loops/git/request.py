"""What a loop asks for, as far as git can show it done.

A loop's topic says what it is about. The checks here only narrow that: a loop that asks for
anything more, or that uses git's words in another sense, is never settled by git.
"""

import re
from typing import NamedTuple

from openloops.core.loops.loop import Loop
from openloops.core.text import regex, word_set

COMMIT, PUSH, PULL_REQUEST, MERGE, CHECKS = "commit", "push", "pull-request", "merge", "ci"
GO_AHEAD = "proceed"
INTERRUPTED = "interrupted"  # The user stopped a turn, and may have committed what it had written.
CHANGE = "change"  # Any other change to the code, which a commit's subject may echo.

# The turn was cut short by one of these rules, so what is open is the last prompt.
_CUT_SHORT = word_set("mid-turn interrupted api-error unanswered-prompt")
_PLAN = "Approve this plan?"

# No commit shows that any of this was done.
_OUTSIDE_GIT = r"""(?ix) \b(?:
    (?:re-?)?deploy(?:ed|ing|ment)? | roll(?:ing)?\ ?out | rotat(?:e|ed|ing|ion) | revok\w+
  | publish(?:ed|ing)? | (?:cut|make|create|tag|and|then)\ (?:a\ |the\ )?release | tags?
  | (?:run|ran|apply|applied|execute)\b.{0,40}\b(?:migrations?|backfill|seed)
  | migrat\w+\b.{0,40}\b(?:run|applied|pending) | migrate | backfill
  | restart | reboot | secrets? | credentials? | passwords?
  | (?:api|access|private)[\ _](?:key|token)s?
  | env(?:ironment)?\ var\w* | production | prod | staging
)\b"""
_SECOND_TASK = r"""(?ix)
(?:\b(?:and|or|then|also|before|after)|[,;])\ (?:then\ |also\ |I\ |you\ )?(?:
    proceed | continue | start | begin | move\ on | go\ on | implement | fix | add | write | update
  | remove | delete | run | re-?run | test | verify | close | tell | notify | decide | set | bump
)(?:ing)?\b"""
_ANOTHER_SENSE = r"""(?ix) \b(?:
    (?:split|squash|amend|reword|revert|drop|undo|reorder|cherry-pick)\b.{0,40}\bcommits?
  | commit\ (?:to\ (?:an?|one|this|that|it)|messages?|hooks?) | pre-commit\ install
  | (?:db|docker|dolt|prisma|supabase|drizzle-kit|npm|helm)[\ :]push
  | push\ (?:on|back|ahead|through|further|notifications?)
  | push\ (?:\w+\ ){0,3}(?:images?|schema|registry)
  | merge\ conflicts? | merge\ (?:origin/)?(?:main|master)\b
  | merge\ (?:the|these|those|both)\ (?!(?:\S+\ ){0,3}(?:pr|mr|pull|branch|changes?|fix|work)\b)\w+
  | (?:both|all|two|three|other)\ (?:\w+\ )?(?:branches|repos|repositories|prs|pull\ requests)
)\b"""
_ACT_IN_GIT = r"(?i)\b(?:commit(?:ted)?|push(?:ed)?(?! notif)|rebased?|PR|pull request)\b"
_PUSHING = r"(?i)push|プッシュ|推送|푸시|пуш|\b(?:pouss|subir|subo|envi[ae])"
_ONLY_A_GIT_REQUEST = r"""(?ix)
    (?:(?:ok(?:ay)?|yes|now|please|good|great|perfect|thanks|go\ ahead\ and|let'?s|can\ you)
       [\ ,.!]+)*
    /?(?:git\ )?(?:commit|push)
    (?:[\ ,&+/-]+(?:and|then|commit|push|this|these|that|it|all|the|my|our|your|everything
        |changes?|work|files|fix|now|please))*
    [\ .!?]*
"""
_PULL_NUMBER = (
    r"(?i)(?:([\w.-]+/[\w.-]+)/pull/|\b(?:PRs?|pull requests?) ?#?|(?:,|and) #)(\d{1,7})\b"
)
_DESTINATION = r"(?i)\b(?:into|onto|to|against) (?:the )?[`'\"]?([\w./-]*\w)"


class PullRequest(NamedTuple):
    repository: str  # `owner/name`, or "" if only its number was given.
    number: str


def request_of(loop: Loop, last_prompt: str) -> str:
    """One of the constants above, or "" if git has nothing to say about this loop."""
    if loop.rule in _CUT_SHORT:
        return _git_request(last_prompt) or (INTERRUPTED if loop.rule == "interrupted" else "")
    if request := _git_request(loop.text):
        return request
    if regex(_OUTSIDE_GIT).search(loop.text):
        return ""
    if loop.text.startswith(_PLAN):
        return GO_AHEAD
    if loop.topic in (COMMIT, PUSH, PULL_REQUEST, MERGE):
        if regex(_SECOND_TASK).search(loop.text) or regex(_ANOTHER_SENSE).search(loop.text):
            return ""
        return PUSH if loop.topic == COMMIT and regex(_PUSHING).search(loop.text) else loop.topic
    if loop.topic == CHECKS:
        return CHECKS if loop.kind == "waiting" else ""
    if loop.kind == "waiting" or regex(_ACT_IN_GIT).search(loop.text):
        return ""
    if loop.topic == GO_AHEAD:
        return GO_AHEAD
    return CHANGE if loop.topic in ("", "not-built") else ""


def may_bear_on(loop: Loop) -> bool:
    """Whether git could settle this loop, as far as can be told without its digest's body."""
    return loop.rule in _CUT_SHORT or bool(request_of(loop, ""))


def _git_request(text: str) -> str:
    """What a text asks for, if it says no more than "commit this" or "commit and push"."""
    if len(text) > 100 or not regex(_ONLY_A_GIT_REQUEST).fullmatch(text.strip()):
        return ""
    return PUSH if "push" in text.lower() else COMMIT


def is_cut_short(loop: Loop) -> bool:
    return loop.rule in _CUT_SHORT


def without_plan_question(text: str) -> str:
    return text.removeprefix(_PLAN)


def pull_requests_in(text: str) -> list[PullRequest]:
    return list(dict.fromkeys(PullRequest(*found) for found in regex(_PULL_NUMBER).findall(text)))


def destinations_in(text: str) -> list[str]:
    """The words that may name where something is to be pushed or merged."""
    return regex(_DESTINATION).findall(text)


def names_in(text: str) -> list[str]:
    """The words that may be the name of a branch. A plain word counts only if it is quoted."""
    words = re.findall(r"`?[\w./-]*\w", text)
    return [word.lstrip("`") for word in words if not word.isalnum()]
