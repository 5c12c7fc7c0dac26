"""What a loop asks of a pull request. One that asks for anything more is never settled by it."""

import re

from openloops.core.github.pulls import URL
from openloops.core.loops.git import request as git_request
from openloops.core.loops.loop import MUST, Loop
from openloops.core.text import regex, word_set

TO_OPEN = "open"
TO_MERGE = "merge"  # Also to review, approve or close it, and to wait for any of those.
AWAITS_CHECKS = "checks"
FAILS_CHECKS = "failing"

_BY_GIT_REQUEST = {
    git_request.PULL_REQUEST: TO_OPEN,
    git_request.MERGE: TO_MERGE,
    git_request.CHECKS: AWAITS_CHECKS,
}
_LINK = rf"{URL}(?:[/#?][\w/#=-]+)?|\S{{0,140}}#\d+"
_MERGING = word_set(
    "merge merges merged merging squash land lands landed review reviews reviewed reviewer "
    "reviewers approve approves approved approval close draft"
)
_CHECKING = word_set("ci check checks pipeline actions")
_FAILING = word_set("fail fails failed failing failure red")
_WAITING = word_set("running pending queued waiting wait awaiting progress started finish")
_PULL = word_set("pr prs pull request requests")
# With the words above, these make up the sentences that speak of a pull request and nothing else.
_SMALL_WORDS = word_set(
    "a an the this that it its is are be been being has have needs need must to for on of in into "
    "and or i me my we you your please can could should shall will ll d s want would like still "
    "now yet not before once when until first just only up open ready go ahead get gets human "
    "someone maintainer github main master green pass passes passing currently next step steps "
    "outstanding remaining mark no all push copilot"
)
_ONLY_OF_A_PULL = _MERGING | _CHECKING | _PULL | _FAILING | _WAITING | _SMALL_WORDS
# A clause with one of these is a step on the way to a merge, or says how far that has come.
_ON_THE_WAY = _PULL | word_set("merge merged mergeable commit committed pushed draft ready ci")

_CLAUSE_END = (
    r"(?i)[;!?，、。；]|[.,]\s|\s[—–-]\s|然后|并且|そして|その後|그리고"
    r"|\b(?:and|then|but|also|plus|so|afterwards|et|puis|y|luego|e|depois|und|dann|и|затем)\b"
)
# Such as the end of "Ready for your review, Ada."
_NAME_OF_THE_USER = r", [A-Z][a-z]+[.!?]?$"
_AFTER_THE_MERGE = (
    r"(?i)\b(?:once|after|when|until|if|as soon as)\b[^.;,]{0,80}\b(?:merge[ds]?|merging|lands?)\b"
    r"|\b(?:post|after)[- ]merge"
)
_AFTER_THE_CHECKS = r"(?i)\b(?:once|after|when|until|if|as soon as)\b"
# A review of one of these is no review of a pull request.
_A_DOCUMENT = (
    r"(?i)\b(?:plans?|phases?|doc(?:ument)?s?|spec|proposal|design|research|report|summary|e-?mail"
    r"|post|article|comments?|feedback|findings|threads?|description)\b"
)
_OTHER_CHECKS = (
    r"(?i)\b(?:on|for|in) (?:the )?`?(?:main|master|trunk|develop)\b|\b(?:release|nightly|local)"
)


def request_of(loop: Loop) -> str:
    """One of the constants above, or "" if no state of a pull request settles this loop."""
    if git_request.is_cut_short(loop):
        return ""
    words = _words(loop.text)
    request = _BY_GIT_REQUEST.get(git_request.request_of(loop, ""), "")
    if words <= _ONLY_OF_A_PULL:
        request = request or _by_words(words)
    elif loop.weight == MUST or _asks_for_more(loop.text, request):
        return ""
    if request in (AWAITS_CHECKS, FAILS_CHECKS) and regex(_OTHER_CHECKS).search(loop.text):
        return ""
    return request


def speaks_of_a_pull(text: str) -> bool:
    """Whether the text names a pull request or a merge, and not just "it"."""
    return bool(_words(text) & {*_PULL, "merge", "merged", "merging"})


def _words(text: str) -> frozenset[str]:
    """The words of a text without its numbers, with any name of a pull request as "pr"."""
    return frozenset(re.findall(r"[^\W\d]+", regex(_LINK).sub(" PR ", text).lower()))


def _by_words(words: frozenset[str]) -> str:
    """For a text that speaks of nothing but a pull request, whatever its topic."""
    if words & _MERGING:
        return TO_MERGE if words & _PULL else ""
    if words & _CHECKING and words & _FAILING:
        return FAILS_CHECKS
    return AWAITS_CHECKS if words & _CHECKING and words & _WAITING else ""


def _asks_for_more(text: str, request: str) -> bool:
    text = regex(_NAME_OF_THE_USER).sub("", regex(_LINK).sub(" PR ", text))
    if regex(_AFTER_THE_CHECKS if request == AWAITS_CHECKS else _AFTER_THE_MERGE).search(text):
        return True
    if request == TO_MERGE and regex(_A_DOCUMENT).search(text):
        return True
    clauses = [words for words in map(_words, regex(_CLAUSE_END).split(text)) if words]
    others = [words for words in clauses if not (words & _ON_THE_WAY or words <= _ONLY_OF_A_PULL)]
    return len(clauses) > 1 and bool(others)
