"""Recognises what programs print when they could not look, or looked and found nothing."""

import re

from openloops.core.text import plain

# What programs say when they did not get as far as looking. A 404 is absent, since it is an answer.
_NEVER_LOOKED = {
    "a command could not be run": (
        r"command not found|sh: (?:line )?\d+: (?!type: |hash: ).{1,200}: not found"
        r"|^(?:env|xargs|nice|nohup): .{1,200}no such file"
        r"|cannot execute|exec format error|bad interpreter|failed to run command|can't open file"
        r"|^\S{0,200}python[\d.]*: no module named|is not recognized as|can't cd to|: cd: "
        # Apple's stubs for git and python3, and the shims of version managers, exit with 1 or 69.
        r"|\bxcrun: error|\bxcode-select: (?:error|note)|agree(?:d|ing)? to the xcode"
        r"|xcodebuild -license|unable to locate a java runtime"
        r"|no (?:preset )?version (?:is set|inst)"
        r"|^\w+env: version .{1,80} not installed|library not loaded|loading shared libraries"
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
# These are fair reasons for "not yet", but `!` or a pipe must not turn them into "done".
_READ_NOTHING = (
    r"(?:^|/)(?:[ef]?grep|rg|cat|sed|awk|head|tail|jq|yq|diff|cmp): .{0,300}no such file"
    r"|sh: .{0,200}(?:cannot open|no such file)|not a git repository|^jq: error"
    r"|^fatal: cannot change to|^(?:name|type|attribute)error:|segmentation fault"
)
_NO_NUMBER = r"illegal number|integer (?:expression )?expected|operator expected"
# How gh and curl say that a thing is not there.
_NOT_FOUND = (
    r"\b(?:404|410)\b|not found|could not resolve to|\bno \w.{0,60}(?:found|match|reported)"
    r"|repository is empty|does not exist|branch not protected"
)
# How other programs say so.
_NOT_THERE = (
    rf"{_NOT_FOUND}|notfound|no ?such|no module named|cannot import name|not installed|nxdomain"
    r"|(?:could ?n.?t|can ?n.?t|unable to) (?:be )?(?:find|found)|doesn't exist|did not match"
    r"|unknown revision|needed a single revision|not a valid (?:object|ref)|invalid object name"
    r"|no crontab|manifest unknown|assertionerror|: no \S+ in \(|not (?:running|loaded)"
)
_WARNING = r"^\W*(?:\w+ )?(?:warn(?:ing)?|note|notice|hint)\b.*"
# A last line of output that is a no, whatever the exit status says.
_A_NO = (
    r"""\W*(?:false|null|none|nil|no|0|off|disabled|absent|pending|missing|inactive)["'.!]*$"""
    r"""|(?:\[\s*\]|\{\s*\}|"")$|\{\s*"total_count":\s*0\b|[45]\d\d$"""
    r"|\W*(?:fail(?:ed|ure)?|error|missing)(?:$|:(?! *0\b)| -)"
    r"|(?:\W*|\S+ (?:is )?)(?:still )?"
    r"not (?:found|set|configured|enabled|yet|installed|done|ready|ok)\b"
    r"|(?!0 |no |none |nothing )\S+ (?:is )?(?:still )?missing\W*$"
)


def never_looked(output: str) -> str:
    """The cause and the line that shows it, if a program did not get as far as looking; or ""."""
    for cause, pattern in _NEVER_LOOKED.items():
        if line := _line_with(pattern, output):
            return f"{cause}: {line}"
    return ""


def read_nothing(errors: str) -> str:
    """The line that says that a step had no input, or ""."""
    return _line_with(_READ_NOTHING, errors)


def no_number(errors: str) -> str:
    """The line that says that a test was given something other than a number, or ""."""
    return _line_with(_NO_NUMBER, errors)


def says_not_found(errors: str) -> bool:
    return bool(_line_with(_NOT_FOUND, errors))


def is_unexplained(errors: str) -> bool:
    """Whether a program complained of something other than that the thing is not there."""
    complaint = re.sub(_WARNING, "", plain(errors), flags=re.I | re.M)
    return bool(complaint.strip()) and not _line_with(_NOT_THERE, errors)


def printed_no(output: str) -> str:
    """The last line of the output, if it is an answer such as `false` or `missing`; or ""."""
    last_line = plain(output).strip().rpartition("\n")[2].strip()[:200]
    return last_line if re.match(_A_NO, last_line, re.I) else ""


def _line_with(pattern: str, output: str) -> str:
    if not output.strip():
        return ""  # Most predicates print nothing, and then the patterns need not be compiled.
    output = plain(output)
    found = re.search(pattern, output, re.I | re.M)
    if not found:
        return ""
    start = output.rfind("\n", 0, found.start()) + 1
    return output[start:].partition("\n")[0]
