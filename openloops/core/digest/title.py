"""A title for a session that has none of its own."""

import re
from collections.abc import Callable

from openloops.core.text import one_line, regex, shorten, word_set
from openloops.core.transcript.markup import is_json
from openloops.core.transcript.session import Session

# Only this many characters at the start of a prompt are searched for a title.
SEARCHED = 2000
# A prompt that gives the agent a role, and is longer than this, is taken for a shared template.
LONGEST_TYPED_ROLE = 400
# The branch and the pull request may take up this many characters of a title.
LONGEST_PLACE = 40

PLAN_PREAMBLE = "Implement the following plan:"
# Spec Kit and similar templates put what the user typed in a code block under this heading.
_USER_INPUT = r"(?is)^#* *User Input\W*?```\w*\n(.*?)```"
_ROLE = (
    r"(?i)(?:you(?: are|'re) (?:an?|the|my|now|acting|working|running)"
    r"|you must (?:fully )?(?:embody|act|adopt)|act as|your (?:name|role) is)\b"
)
_SLASH_COMMAND = r"/[\w:.-]+"
_PLACEHOLDER = r"\[(?:Image|Pasted text) #?\d+[^\]\n]{0,30}\]|\[an attachment\]|\$ARGUMENTS"
_TAG = r"</?[A-Za-z][\w-]*(?: [^<>\n]{0,200})?>"
# The folders of a long path, which would crowd its file's name out of a title. URLs do not match.
_FOLDERS = r"(?<![^\s@`])(?=\S{30})(?:[\w.~-]*/){2,}(?=[\w.-])"
DEFAULT_BRANCHES = word_set("main master trunk develop dev HEAD")
# Headings that a template gives to a section, which say nothing about one session.
_SECTION_NAMES = word_set(
    """context task tasks instruction instructions goal objective overview background summary role
    prompt request plan description system user input your the error type message problem issue"""
)
# A prompt made only of these words could open any session.
_FILLER = word_set(
    """a again ahead all alright also and any anything are back can carry change changes claude
    codex commit continue cool could did do does doing done else everything fine finish fix for
    from go going good got great hello help here hey hi how i is it its just keep last left let lets
    lgtm look looks me merge more morning my next nice no nope now of off ok okay on one our pick
    ping please pls pr proceed push ready resume retry run s same ship so sounds start sure testing
    thank thanks that the them then there these this those to too try up us was we were what where
    with work y yeah yep yes you
    继续 好的 你好 提交 続けて はい 계속 продолжай да continuar continua sí sim oui weiter ja"""
)


def describe(session: Session, scrub: Callable[[str], str], limit: int) -> str:
    """A title of at most `limit` characters, or "" if the session gives nothing to go by.

    It is the first prompt that says something. Where the session did not open with such a prompt,
    its branch and pull request are added. Every text goes through `scrub` before it is cut,
    because a cut can hide the shape of a credential.
    """
    prompts = session.opening_prompts or (session.first_user_prompt or session.last_user_prompt,)
    vague = []
    for prompt in prompts:
        words = _gist(scrub(prompt))
        if says_something(words):
            break
        vague.append(words)
    else:
        words = _first_sentence(scrub(session.last_assistant_text))
        if not says_something(words):
            words = next(filter(None, vague), "")
    if len(words) > limit:
        words = regex(_FOLDERS).sub("", words)
    place = shorten(_place(session, scrub), LONGEST_PLACE) if vague else ""
    if not (words and place):
        return shorten(words or place, limit)
    suffix = f" ({place})"
    return shorten(words, limit - len(suffix)) + suffix


def _gist(prompt: str) -> str:
    """The start of a scrubbed prompt on one line, without a template's or a client's framing."""
    if is_json(prompt):
        return ""
    text = prompt[:SEARCHED].strip().removeprefix(PLAN_PREAMBLE).lstrip()
    if typed := regex(_USER_INPUT).match(text):
        text = typed[1]
    if regex(_TAG).match(text):
        text = regex(_TAG).sub(" ", text)
    text = _under_headings(regex(_PLACEHOLDER).sub("", text).strip())
    if regex(_ROLE).match(text):
        if len(prompt) > LONGEST_TYPED_ROLE or "embody" in text:
            return ""
        text = re.split(r"(?<=[.!])\s+|\n+", text, maxsplit=1)[-1]
    return one_line(text)


def _under_headings(text: str) -> str:
    """The first heading, unless it only names a section. Then it is the text that follows."""
    while text.startswith(("#", '"#')):
        heading, _, rest = text.lstrip('"# ').partition("\n")
        if not _SECTION_NAMES.issuperset(_words(heading)):
            return heading.removeprefix("Plan: ").removeprefix("Task: ")
        text = rest.strip()
    return text


def says_something(text: str) -> bool:
    if regex(_SLASH_COMMAND).fullmatch(text):
        return False
    if text.startswith("/"):
        return True
    telling = "".join(word for word in _words(text) if word not in _FILLER)
    # One or two Latin letters or digits pick from a menu. In bytes, two Chinese ones are enough.
    return len(telling.encode()) > 2


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _first_sentence(reply: str) -> str:
    """The first sentence of a reply that says something, which often names the work."""
    if is_json(reply):
        return ""
    prose = reply[:SEARCHED].partition("```")[0].replace("**", "")
    sentences = (one.strip("#>-: ") for one in re.split(r"(?<=[.!?])\s+|\n", prose))
    # One word, such as "Perfect!" or "Pushed.", names nothing.
    return next((one for one in sentences if " " in one and says_something(one)), "")


def _place(session: Session, scrub: Callable[[str], str]) -> str:
    """Its latest pull request and latest branch of its own, such as `PR #41, fix/refunds`."""
    parts = []
    for link in reversed(session.locators):
        if number := re.search(r"/(?:pull|merge_requests)/(\d+)", scrub(link.url or link.text)):
            parts.append(f"PR #{number[1]}")
            break
    branches = [branch for branch in session.git_branches if branch not in DEFAULT_BRANCHES]
    if branches:
        parts.append(scrub(branches[-1]))
    return ", ".join(parts)
