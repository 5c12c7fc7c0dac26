"""Splits a shell command into its simple commands. It is a good guess, and no shell."""

from functools import lru_cache

from msgspec import Struct

from openloops.core.shell_tokens import substitutions, tokens, unquoted
from openloops.core.text import regex, word_set

SHELLS = word_set("bash sh zsh")
# Commands inside a command are followed this deep. People nest two or three.
DEEPEST = 4
# One session's commands are read for repeated failures, for their verdicts and for its digest. What
# was made of this many is kept, so that each is parsed once.
COMMANDS_REMEMBERED = 128

_HEREDOC = r"""(?<!<)<<-? ?['"\\]?([A-Za-z_]\w*)"""
_REDIRECTION = r"[\d&]?(?:>>?|<+)(&[\d-]?)?"
_SEPARATORS = frozenset(("&&", "||", "|", "|&", ";", "&", "\n", "(", ")"))
# These may stand before `bash -c '...'`, and only start it.
_SHELL_STARTERS = word_set("xargs parallel timeout env sudo time nice nohup exec")


class Simple(Struct):
    """One program with its arguments."""

    words: list[str] = []
    then: str = ""  # The operator after it.
    redirected: bool = False  # Its standard output goes to a file.


@lru_cache(COMMANDS_REMEMBERED)
def split(command: str) -> list[Simple]:
    """The result is shared between callers, so it must not be changed."""
    return _split(command, 0)


def _split(command: str, depth: int) -> list[Simple]:
    simples = [Simple()]
    names_a_file = False  # The token before this one was a redirection.
    for token in tokens(_without_heredocs(command) if "<<" in command else command):
        simple = simples[-1]
        if token in _SEPARATORS:
            names_a_file = False
            if simple.words:
                simple.then = token
                simples.append(Simple())
            elif len(simples) > 1 and simples[-2].then == ")":
                simples[-2].then = token
        elif token[-1] in "<>&-0123456789" and (found := regex(_REDIRECTION).fullmatch(token)):
            names_a_file = not found[1]  # `2>&1` names none.
            simple.redirected |= names_a_file and token[0] in ">1&"
        elif names_a_file:
            names_a_file = False
        elif "=" in token and depth < DEEPEST and (inner := _assigned_from(token, depth)):
            # In `out=$(pytest)`, the exit status is that of the inner command.
            inner[-1].then = ")"
            simples[-1:] = [*inner, Simple()]
        elif "(" in token and depth < DEEPEST and (inner := _shown_by(simple, token, depth)):
            inner[-1].then = "|"
            simples[-1:-1] = inner
        else:
            simple.words.append(unquoted(token))
    return [inner for simple in simples if simple.words for inner in _opened(simple, depth)]


def _assigned_from(token: str, depth: int) -> list[Simple]:
    """The commands whose output a token such as `out=$(pytest)` assigns."""
    return _inside(token, depth) if regex(r'\w+="?\$\(').match(token) else []


def _shown_by(simple: Simple, token: str, depth: int) -> list[Simple]:
    """The commands whose output is passed on, as in `echo "$(pytest)"` or `tail <(pytest)`."""
    if not (token.startswith("<(") or simple.words[:1] in (["echo"], ["printf"])):
        return []
    return _inside(token, depth)


def _inside(token: str, depth: int) -> list[Simple]:
    return [simple for inner in substitutions(token) for simple in _split(inner, depth + 1)]


def _opened(simple: Simple, depth: int) -> list[Simple]:
    """The commands inside `bash -c '...'`, or else the command itself."""
    words = simple.words
    if len(words) < 3 or words[-2] not in ("-c", "-lc") or depth >= DEEPEST:
        return [simple]
    *starter, shell = words[:-2]
    if shell.rpartition("/")[2] not in SHELLS or (starter and starter[0] not in _SHELL_STARTERS):
        return [simple]
    inner = _split(words[-1], depth + 1)
    if not inner:
        return [simple]
    inner[0].words[:0] = starter
    inner[-1].then = simple.then
    inner[-1].redirected |= simple.redirected
    return inner


def _without_heredocs(text: str) -> str:
    kept, end = [], ""
    for line in text.split("\n"):
        if end:
            end = "" if line.strip() == end else end
            continue
        kept.append(line)
        if opening := regex(_HEREDOC).search(line):
            end = opening[1]
    return "\n".join(kept)
