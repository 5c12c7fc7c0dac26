"""What the text of a predicate gives away. These guesses serve only to cast doubt."""

import re

# Programs whose failure to connect matters however deep in a script they are called.
NETWORK_TOOLS = ("gh", "curl", "wget", "git", "ssh", "dig")
# Programs that only start another. It is the other that is worth watching.
_LAUNCHERS = ("sh", "bash", "zsh", "env", "timeout", "xargs", "nice", "time", "exec", "command")

_KEYWORDS = ("if", "then", "elif", "else", "while", "until", "do")
_STEP = re.compile(r"[|&;(){`!\n]|\s-c\s+['\"]")
_PRELUDE = re.compile(rf"-.*|\d.*|\w+=.*|{'|'.join(_KEYWORDS + _LAUNCHERS)}")
_LOOK_UP = re.compile(r"\b(?:command\s+-[vV]|which|type|hash)\s+([^|&;)]*)")
_EXPECTS_FAILURE = re.compile(
    r"(?<!\S)(?:-z|if|until|-eq|-ne|!?=)\s|(?<![\w$])!\s|\|\|(?!\s*(?:true\b|:))"
    r"|\$\?|404|not found",
    re.I,
)
# What dash refuses or misreads. A false match costs nothing, since bash reads POSIX shell too.
_BASHISM = re.compile(
    r"\[\[\s|\s==\s|<<<|[<>]\(|\|&|\$'|(?<!\$)\(\(|\w=\(|\bpipefail\b|\becho -[eE]"
    r"|\$\{\w+(?:[/^,\[]|:\d)|\{[\w./-]*(?:,|\.\.)[\w./,-]*\}"
    r"|(?:^|[;&|(!])\s*(?:source|type|command -v)\s"  # dash says "not installed" with a 127
)
_QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|\s#.*""")


def programs(command: str) -> set[str]:
    """The words that stand where a program's name would."""
    return {*re.findall(r"\btimeout(?=\s+[-\d])", command)} | {
        next((word for word in step.split() if not _PRELUDE.fullmatch(word)), "").strip("'\"")
        for step in _STEP.split(command)
    } - {""}


def to_watch(command: str) -> set[str]:
    """The programs whose complaints might never reach the predicate's own stderr."""
    named = programs(command) if hides_errors(command) else programs(command) & {"timeout"}
    return {*NETWORK_TOOLS, *(name for name in named if re.fullmatch(r"\w[\w.+-]{0,99}", name))}


def looked_up(command: str) -> set[str]:
    """The programs that the command asks for by name, to learn whether they are installed."""
    return {word.strip("'\"") for words in _LOOK_UP.findall(command) for word in words.split()}


def hides_errors(command: str) -> bool:
    return "2>" in command or "|&" in command or needs_bash(command)


def needs_bash(command: str) -> bool:
    """A POSIX shell reads `check &>/dev/null` as a background job, which always exits 0."""
    return "&>" in command


def prefers_bash(command: str) -> bool:
    """Agents write for bash, and on macOS `sh` is bash, so such a command worked for its author."""
    return bool(_BASHISM.search(command))


def placeholder(command: str) -> str:
    """A blank such as `<owner>`, which the shell would take for two redirections; or ""."""
    found = re.search(r"(?<!')<[A-Za-z][\w-]*>(?!')", _QUOTED.sub("'", command))
    return found[0] if found else ""


def leaves_before_the_end(command: str) -> bool:
    return bool(re.search(r"(?<![&\\])&\s*$", command))


def expects_failure(command: str) -> bool:
    """Whether a failing step can be what the author means by done, as in `! gh api ...`."""
    return bool(_EXPECTS_FAILURE.search(command))
