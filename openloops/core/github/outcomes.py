"""What a predicate's run proves. A check that never reached the world proves nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openloops.core.github import predicate_text
from openloops.core.github.results import Owing
from openloops.core.text import plain

_SIGPIPE = 141  # the next step of a pipeline had read enough

# What tools say when they did not get as far as looking. A 404 is not here: it is an answer.
_NEVER_LOOKED = {
    "a command could not be run": (
        r"command not found|sh: (?:line )?\d+: (?!type: |hash: ).{1,200}: not found"
        r"|^(?:env|xargs|nice|nohup): .{1,200}no such file"
        r"|cannot execute|exec format error|bad interpreter|failed to run command|can't open file"
        r"|^\S{0,200}python[\d.]*: no module named|is not recognized as|can't cd to|: cd: "
    ),
    "the command is malformed": (
        r"syntax ?error|bad substitution|unexpected operator|parameter (?:null or )?not set"
        r"|unbound variable|(?:unknown|unrecognized|invalid|illegal) (?:flag|option|command)"
        r"|^usage: |^jq: .{0,200}(?:compile|parse) error|^parse error"
        r"|\b[ef]?grep: (?:unmatched|invalid|trailing backslash|.{0,40}not balanced)|\bsed: -e "
    ),
    "access was refused": (
        r"bad credentials|(?<!_)(?:unauthori[sz]ed|forbidden)(?!_)|permission denied|access ?denied"
        r"|(?:http|status|code|error|returned)\W{1,3}(?:[\d.]{1,3} )?40[137]\b|not logged in"
        r"|auth login|set the gh_token|authentication (?:failed|required)|requires authentication"
        r"|(?:unable to locate|no valid|invalid|missing) credentials|could not read username"
        r"|(?:token|session|credentials?) (?:has |have |is )?expired|expiredtoken|\beneedauth\b"
        r"|saml enforcement|resource not accessible|needs the .{1,40} scope|must be logged in"
        r"|operation not permitted|host key verification failed|password is required"
        r"|could not read from remote repository|dubious ownership"
    ),
    "the server gave no answer": (
        r"rate limit|too many requests|bad gateway|service unavailable|internal server error"
        r"|(?:http|status|code|error|returned)\W{1,3}(?:[\d.]{1,3} )?(?:408|429|5\d\d)\b"
    ),
    "the network failed": (
        r"(?:could not|cannot|n't|unable to|failed to) (?:resolve host|connect|establish)"
        r"|error connecting to|no such host|name resolution|name or service not known|dial tcp"
        r"|nodename nor servname|connection (?:refused|reset|closed|aborted|error)|timed out"
        r"|connection to .{1,200} refused|network is (?:unreachable|down)|no route to host"
        r"|i/o timeout|deadline exceeded|\be(?:notfound|connrefused|connreset|timedout|ai_again)\b"
        r"|tls handshake (?:timeout|error|fail)|\bx509: |certificate.verify.failed"
        r"|ssl certificate problem|urlopen error"
        r"|no servers could be reached|unable to access '"
    ),
}
# Failures that say "not yet" well enough, but that `!` or a pipe must not turn into "done".
_READ_NOTHING = re.compile(
    r"(?:^|/)(?:[ef]?grep|rg|cat|sed|awk|head|tail|jq|yq|diff|cmp): .{0,300}no such file"
    r"|sh: .{0,200}(?:cannot open|no such file)|not a git repository|^jq: error"
    r"|^(?:name|type|attribute)error:|segmentation fault",
    re.I | re.M,
)
_NO_NUMBER = re.compile(r"illegal number|integer (?:expression )?expected|operator expected", re.I)
_NOT_THERE = re.compile(
    r"\b(?:404|410)\b|not found|could not resolve to|\bno \w.{0,60}(?:found|match|reported)"
    r"|repository is empty|does not exist",
    re.I,
)
_NO_CONTACT = {"gh": {2, 4}, "wget": {2, 3, 4, 5, 6, 7}, "dig": {1, 9, 10}, "timeout": {124, 125}}
_CURL_HTTP_ERROR, _CURL_CLOSED_PIPE = 22, 23


class PredicateOutcome(NamedTuple):
    """What a `run_predicate` may return. With no status, `output` says why there is none."""

    status: int | None
    output: str = ""


class Stumble(NamedTuple):
    """A program that failed inside a predicate, whatever became of its status and stderr."""

    program: str
    status: int
    stderr: str


class PredicateRun(NamedTuple):
    status: int | None
    stderr: str = ""  # with no status, why there is none
    stdout: str = ""
    stumbles: Sequence[Stumble] = ()
    blind: bool = False  # this machine cannot watch for stumbles


def as_run(returned: object) -> PredicateRun:
    """Whatever a caller's `run_predicate` returned."""
    match returned:
        case None | (None, "" | None):
            return PredicateRun(None, "the predicate gave no exit status")
        case bool() | (bool(), _):
            pass  # True would read as status 1: the opposite of what was meant
        case int(status):
            return PredicateRun(status)
        case (int() | None as status, output):
            text = output.decode(errors="replace") if isinstance(output, bytes) else output
            return PredicateRun(status, str(text or ""))
    return PredicateRun(
        None, f"run_predicate returned a {type(returned).__name__}, not an exit status"
    )


def judge(command: str, run: PredicateRun) -> tuple[Owing, str]:
    """The state that a run earns, and the evidence, which is neither masked nor cut."""
    if run.status is None:
        return "unknown", run.stderr
    for doubt in _doubts(command, run.status, run):
        return "unknown", f"exit {run.status}, but {doubt}"
    output = f"{run.stdout}\n{run.stderr}".strip()
    return "open" if run.status else "discharged", f"exit {run.status} {output}"


def _doubts(command: str, status: int, run: PredicateRun) -> Iterator[str]:
    # What a passing check prints on stdout is the data that it read, which may say anything.
    yield from _complaints(f"{run.stderr}\n{run.stdout if status else ''}")
    for stumble in run.stumbles:
        yield from _complaints(stumble.stderr)
        if _got_no_answer(stumble, passed=status == 0):
            yield f"{stumble.program} got no answer (exit {stumble.status}) {stumble.stderr}"
    # dash's `command -v` says "not installed" with a silent 127, where other shells say 1.
    looked_up = status == 127 and command.startswith("command -v ") and not run.stderr
    if status in (126, 127) and not looked_up:
        yield f"a command could not be run {run.stderr}"
    if status < 0 or status > 128:
        yield f"it was killed or crashed {run.stderr}"
    said = plain("\n".join([run.stderr, *(stumble.stderr for stumble in run.stumbles)]))
    if (found := _NO_NUMBER.search(said)) and not (status and _NOT_THERE.search(said)):
        yield f"the command is malformed: {_line_of(found)}"
    if predicate_text.hides_errors(command):
        yield from _unwatched(command, status, blind=run.blind)
    if status == 0:
        if found := _READ_NOTHING.search(said):
            yield f"a step had nothing to read: {_line_of(found)}"
        yield from _swallowed(command, run.stumbles)


def _complaints(output: str) -> Iterator[str]:
    output = plain(output)
    for cause, pattern in _NEVER_LOOKED.items() if output.strip() else ():
        if found := re.search(pattern, output, re.I | re.M):
            yield f"{cause}: {_line_of(found)}"


def _line_of(found: re.Match[str]) -> str:
    start = found.string.rfind("\n", 0, found.start()) + 1
    return found.string[start:].partition("\n")[0]


def _got_no_answer(stumble: Stumble, *, passed: bool) -> bool:
    """Of gh and curl, only "not there" is an answer: their ways to fail are too many to list."""
    program, status, said = stumble
    if status == _SIGPIPE or (program, status) == ("curl", _CURL_CLOSED_PIPE):
        return False
    if status in (126, 127) or status > 128 or status in _NO_CONTACT.get(program, ()):
        return True
    if program == "curl":
        return status != _CURL_HTTP_ERROR or not _NOT_THERE.search(said)
    # `gh pr checks` and its like say "not yet" in silence, which is too little to earn "done".
    return program == "gh" and (passed or bool(said.strip())) and not _NOT_THERE.search(said)


def _unwatched(command: str, status: int, *, blind: bool) -> Iterator[str]:
    """A program that is named by its path cannot be watched, so hidden errors stay hidden."""
    inverted = status == 0 and (predicate_text.expects_failure(command) or "|" in command)
    for program in sorted(predicate_text.programs(command)):
        folder, _, name = program.rpartition("/")
        by_path = folder and re.match(r"[/~.$]", program)
        if (blind or by_path) and (inverted or name in predicate_text.NETWORK_TOOLS):
            yield f"the errors of {program} are hidden, so it may have seen nothing; drop the 2>"


def _swallowed(command: str, stumbles: Sequence[Stumble]) -> Iterator[str]:
    """`gh api missing | head -1` exits 0, though nobody meant a 404 to pass."""
    if not predicate_text.expects_failure(command):
        for program, status, said in stumbles:
            asked = program in ("gh", "curl", "wget") and program in predicate_text.programs(
                command
            )
            if asked and status not in (_SIGPIPE, _CURL_CLOSED_PIPE):
                yield f"{program} failed and a later step hid that: {said or f'exit {status}'}"
