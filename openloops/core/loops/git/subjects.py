"""Whether a commit's subject says that it makes a given change. The word lists are English."""

from functools import lru_cache

from openloops.core.text import regex, word_set

_FILLER = word_set(
    """a an the this that these those it its is are was were be been being to of in on at for from
    with by as and or but so if when then than into via i you we me my your our they them do does
    did done have has had will would shall should can could may might must not no yet still also
    now next too just want like let know need needs needed go ahead please ready left remaining
    remains missing step steps there here which what some any all new up out one thing well t s ll
    ve d m didn haven hasn isn aren doesn don currently"""
)
# Verbs that say no more than that a change was made, and the prefixes of conventional commits.
_MAKING = word_set(
    """add adds added adding implement implements implemented implementing fix fixes fixed fixing
    feat feature create created make build built write wrote written support introduce enable
    handle handled handling resolve finish complete update updated use wire chore perf apply"""
)
DOCUMENTING = r"docs?\b|document|readme|comment|changelog|describ|explain|clarif"
# Each kind of word changes what a commit is. It must be in both the loop and the subject, or in
# neither: "Remove the cache" is not "add the cache", and "Test the parser" is not the parser.
_KINDS_OF_WORK = (
    r"remov|delet|drop|disabl|deprecat|hid[ei]",
    r"tests?\b|testing|specs?\b|coverage",
    DOCUMENTING,
    r"log(?:s|ging)?\b|debug|diagnos|warn",
    r"refactor|renam|mov(?:e|ing)\b|clean|format|lint|typo|style",
)
# A subject with one of these only speaks of the work, or does a part of it.
_NOT_DOING = r"""(?ix) \b(?:
    revert\w* | reapply | undo | todos? | fixme | wip | stubs? | placeholders? | skeleton
  | scaffold\w* | draft | hand-?(?:off|over) | notes? | mention\w* | track(?:ing)?\ issue
  | backlog | roadmap
  | propos\w+ | research | investigat\w+ | prepar\w+ | groundwork | partial(?:ly)? | start(?:ed)?
  | begin | attempt | try | skip\w* | defer\w* | postpon\w+ | temporar\w+ | work-?around | repro\w*
  | (?:plan|design|spec)\ (?:for|to|doc\w*) | not | yet | later | (?:fixup|squash)(?=!)
  | needs? | should | must | lacks? | still | pending | remaining | follow-?ups? | future | known
)\b"""
# These may be what the product is about, if the loop has them too.
_ALSO_FEATURES = word_set("note notes draft mention mentions placeholder skeleton")
STAGE = r"(?i)\b(?:phase|step|part|stage|milestone) ?(\d+)"


@lru_cache(maxsize=2**16)
def words_of(text: str) -> frozenset[str]:
    """The stems of the words that carry a text's meaning."""
    text = regex(r" \(#\d+\)$").sub("", text)
    spaced = regex(r"(?<=[a-z])(?=[A-Z])").sub(" ", text).lower()
    words = set(regex(r"[^\W_]+").findall(spaced)) - _FILLER - _MAKING
    return frozenset(regex(r"(?<=\w{3})(?:ies|ing|ed|es|s|e|y)$").sub("", word) for word in words)


def _kinds(text: str) -> list[bool]:
    return [bool(regex(rf"(?i)\b(?:{kind})").search(text)) for kind in _KINDS_OF_WORK]


def echoes(title: str, subject: str) -> bool:
    """One has all the words of the other. A word in place of another makes it another change."""
    wanted, given = words_of(title), words_of(subject)
    if wanted <= given:
        is_enough = len(wanted) >= 2 and len(given) <= 3 * len(wanted) - 2
    else:
        is_enough = given <= wanted and len(given) >= max(3, 0.75 * len(wanted))
        parts = map(words_of, regex(r"[;,]| and ").split(title))
        is_enough = is_enough and all(part & given for part in parts if part)
    return is_enough and does_the_work(subject, title) and _kinds(title) == _kinds(subject)


def does_the_work(subject: str, title: str) -> bool:
    hedges = set(regex(_NOT_DOING).findall(subject.lower()))
    if hedges - _ALSO_FEATURES.intersection(regex(_NOT_DOING).findall(title.lower())):
        return False
    return set(regex(STAGE).findall(subject)) == set(regex(STAGE).findall(title))
