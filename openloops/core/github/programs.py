"""What the exit status of some well-known commands means.

A command that is not known here is taken to exit 0 for yes, and otherwise for no.
"""

import re

from openloops.core.github.script import Command
from openloops.core.text import word_set

GREPS = word_set("grep egrep fgrep rg")
_COMPARISONS = word_set("test [ [[")
_TESTS = GREPS | _COMPARISONS | word_set("cmp diff command which type hash false")
# These print or prepare, and look at nothing.
_LOOK_AT_NOTHING = word_set("echo printf true : cd pushd export set unset local trap")
# These pass on or reshape what they are given, and exit 0 whatever that is.
_FILTERS = word_set("cat head tail wc sort uniq cut tr tee column base64 paste rev tac less more")

_ADD_A_TEST = "end it in a test, such as `| grep -q TEXT`"
_COMPARE = 'compare what it prints, as in `[ "$(...)" = true ]`'
# The last part of a REST path that names a list, which is there even when it is empty.
_REST_LISTS = (
    "secrets|variables|keys|gpg_keys|hooks|collaborators|invitations|members|teams|repos|releases"
    "|tags|branches|commits|issues|pulls|reviews|comments|labels|runs|check-runs|workflows|runners"
    "|environments|deployments|rulesets|installations|alerts|packages|topics|assets|artifacts"
)
# Commands that list or report, and exit 0 whether or not the wanted thing is among what they
# print. Each pattern is matched against the program's name and its arguments, joined by spaces.
_LISTINGS = re.compile(
    r"gh (?:\S+ ){1,2}(?:list|ls|\w+-list)\b|gh (?:search|status|pr status|issue status)\b"
    rf"|gh api (?:.* )?/?(?:\S+/(?:{_REST_LISTS})|search/\w+|graphql)/?(?:[? ]|$)"
    r"|git (?:-[Cc] \S+ )*"
    r"(?:status|log|diff|ls-remote|ls-files|tag|branch|stash list|remote(?: -v)?$)"
    r"|(?:docker|podman)(?: compose)? (?:ps|images)\b|kubectl get \w+(?: -.*)?$"
    r"|(?:pip3?|brew|npm|gem|conda) (?:list|ls|freeze)(?: -\S+)*$"
    r"|(?:docker|podman|gcloud|az|helm|heroku|fly|flyctl|vercel|wrangler|doctl|(?:npx|pnpm) \S+)"
    r" (?:\S+ )*(?:list|ls)(?: |$)|aws (?:\S+ )+list-|aws s3 ls$|crontab -l"
    r"|(?:dig|find|ps|date|pwd|whoami|hostname|uname)\b(?![.-])|(?:ls(?: -\S+)*|printenv)$"
)
# Commands that show a pull request, an issue or a run, and exit 0 whatever its state.
_SHOWS_STATE = re.compile(
    r"gh (?:pr|issue|run) view (?:.* )?(?:#?\d+|https:\S+)(?: |$)"
    r"|gh api (?:.* )?\S+/(?:pulls|issues|runs)/\d+(?: |$)|gh api (?:.* )?\S+/status(?: |$)"
)
# Options with which one of the commands above does put its answer in its exit status.
_ANSWERS_BY_STATUS = re.compile(
    r" --(?:exit-code|exit-status|error-unmatch|verify)\b|^git .*diff.* --(?:quiet|check)\b"
    r"|^git .*tag -v |\bhalt_error\b|\berror ?\("
)
# A field that every answer has. Printing it asks only whether the thing exists.
_IDENTITY = re.compile(r"\.?(?:id|name|login|number|sha|url|html_url|full_name|tag_name|tagName)")
# The end of a substitution that prints a count or a truth value.
_NEVER_EMPTY = re.compile(r"""(?:\blength|\.has_\w+|enabled|\bwc -l)['"]? ?\)$""")
_GH_PICKS = ("--jq", "-q", "--template", "-t", "--json")


def is_test(command: Command) -> bool:
    """Whether the command exists only to answer yes or no by its exit status."""
    return command.name in _TESTS or (command.name in ("jq", "yq") and not is_filter(command))


def looks_at_nothing(command: Command) -> bool:
    return command.name in _LOOK_AT_NOTHING


def is_filter(command: Command) -> bool:
    text = " ".join(command.arguments)
    if command.name in ("jq", "yq"):
        return not (has_flag(command, "e", "--exit-status") or _ANSWERS_BY_STATUS.search(text))
    if command.name in ("awk", "gawk"):
        return "exit" not in text and not has_flag(command, "f", "--file")
    if command.name == "sed":
        return not re.search(r"[qQ] ?[1-9]", text)
    return command.name in _FILTERS or text.startswith("-m json.tool")


def is_listing(command: Command) -> bool:
    text = " ".join([command.name, *command.arguments])
    return bool(_LISTINGS.match(text)) and not _ANSWERS_BY_STATUS.search(text)


def has_flag(command: Command, letter: str, long: str) -> bool:
    """Whether an option is given, alone, among other letters, or by a name that starts so."""
    return any(
        argument.startswith(long) or re.fullmatch(rf"-[a-zA-Z0-9]*{letter}[a-zA-Z0-9]*", argument)
        for argument in command.arguments
    )


def why_it_always_passes(command: Command) -> str:
    """If the command exits 0 whatever it finds, say so, and how to mend that. Otherwise ""."""
    name = command.name
    if name in ("jq", "yq") and is_filter(command):
        return f"{name} exits 0 whatever it finds; give it -e and a condition"
    if name == "curl" and not has_flag(command, "f", "--fail"):
        return "curl exits 0 for an error page too; give it -f"
    if name == "gh" and _prints_a_value(command):
        return f"gh exits 0 whatever the value is; {_COMPARE}"
    if is_filter(command) or is_listing(command):
        return f"{name} exits 0 whatever it finds; {_ADD_A_TEST}"
    if name in _COMPARISONS:
        return _why_a_comparison_always_holds(command)
    return ""


def _prints_a_value(command: Command) -> bool:
    text = " ".join(["gh", *command.arguments])
    if _ANSWERS_BY_STATUS.search(text):
        return False
    picks = re.findall(rf" (?:{'|'.join(_GH_PICKS)})[ =](\S+(?: [^-\s]\S*)?)", text)
    return bool(_SHOWS_STATE.match(text)) or not all(map(_IDENTITY.fullmatch, picks))


def _why_a_comparison_always_holds(command: Command) -> str:
    operands = [word for word in command.arguments if word not in ("]", "]]")]
    if operands[-2:] == ["-ge", "0"]:
        return "a count is never below 0; use -gt 0"
    if len(operands) == 1 and re.search(r"""[)"'\w]!?==?["'$\w][^()]*$""", command.typed):
        return "the test compares nothing; put spaces around its ="
    asks_for_any_text = len(operands) == 1 or (len(operands) == 2 and operands[0] == "-n")
    if asks_for_any_text and _NEVER_EMPTY.search(operands[-1]):
        return "the test takes 0 and false for yes, since they are not empty; compare the value"
    if command.name == "[[":
        return ""
    if len(operands) == 1 and re.search(r"\s[<>] \d+(?: \])?$", command.typed):
        return "in a test, > and < redirect and compare nothing; use -gt or -lt"
    if operands[:1] == ["-n"] and re.match(r"\S+ -n [$`]", command.typed):
        return "-n holds even for an empty value that is not quoted; put it in double quotes"
    return ""
