"""Runs the rules over a text."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial

from openloops.core.scrub import positions, web
from openloops.core.scrub.assignments import named_values
from openloops.core.scrub.base import Credential
from openloops.core.scrub.private_keys import private_keys
from openloops.core.scrub.tables import secret_columns
from openloops.core.scrub.vendors import vendor_tokens
from openloops.core.text import regex

# A rule is given the text, and a lower-case copy of it with the same offsets.
Rule = Callable[[str, str], Iterable[Credential]]

# These passes over all text are most of the scrubber's time. `re` finds one literal letter ten
# times faster than a choice, so keywords that share a rare letter share a pass.
_SCANS = tuple(
    re.compile(scan).findall
    for scan in (
        r"k(?:ey|en(?<=token)|ie(?<=cookie))",
        r"p(?:ass(?:word|wd|(?!e[ds]|ing|[.,;]\s|\.$))|w|sk|at(?<=_pat)\b|rivate-l)",
        r"g(?<=log) ?in(?=[:*(]| with| as)",
        r"cre(?:d|t(?<=secret))",
        r"uth(?<=auth)(?!ors?\b|entic)",
        r"b(?:earer|asic(?= \S{16})|y(?= ['\"]))",
        r"-(?:secures|(?<= -)(?=[pauwkbs]|[a-z]{1,4}[ub]|-(?:u|pro|au|b)))",
    )
)
_NOTICE = r"(?<=\[)withheld: [a-z-]{1,32}(?=\])"
_PASS = partial(named_values, "pass")
# What a scan can find, and the rules that are then worth running.
# The signs are the scans' matches, so some are the ends of words: "ken" is "token".
_RULES: dict[str, tuple[Rule, ...]] = {
    "@": (web.user_info,),
    "=": (web.signed_urls,),
    "bearer": (web.bearer_tokens,),
    "kie": (web.cookies,),
    "uth": (web.authorization_headers, partial(named_values, "auth"), positions.auth_pairs),
    "key": (private_keys, partial(named_values, "key"), secret_columns, positions.named_afterwards),
    "private-l": (private_keys,),
    "password": (_PASS, positions.password_files, positions.logins, secret_columns),
    "passwd": (_PASS, positions.password_files),
    "pass": (_PASS, positions.password_files),
    "pw": (partial(named_values, "pw"),),
    "psk": (partial(named_values, "psk"),),
    "pat": (partial(named_values, "pat"),),
    "basic": (web.basic_pairs,),
    "gin": (positions.logins, positions.auth_pairs),
    "g in": (positions.logins,),
    "ken": (partial(named_values, "token"), secret_columns, positions.named_afterwards),
    "cret": (partial(named_values, "secret"), secret_columns),
    "cred": (partial(named_values, "cred"), positions.logins),
    "by": (positions.sql_passwords,),
    "-secures": (positions.command_passwords,),
    "-": (positions.command_passwords, web.cookies),
}


def find_credential(text: str) -> Credential | None:
    """The earliest credential in `text`."""
    findings = find_credentials(text)
    return findings[0] if findings else None


def withhold_credentials(text: str) -> str:
    """Replace each credential by a notice that names its kind."""
    if not (findings := find_credentials(text)):
        return text
    pieces = []
    done = 0
    for pattern_name, start, end in findings:
        if start >= done:
            pieces += [text[done:start], f"[withheld: {pattern_name}]"]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


@cache
def _rules_for(signs: frozenset[str]) -> list[Rule]:
    return list(dict.fromkeys(rule for sign in _RULES if sign in signs for rule in _RULES[sign]))


def find_credentials(text: str) -> list[Credential]:
    """Every finding in order of position, and at one position the most exact rule's first."""
    findings = _run_rules(text)
    if not findings:
        return findings
    if "[withheld: " in text:
        # A notice has words such as "token" in it, which must not count as names.
        findings = _run_rules(regex(_NOTICE).sub(lambda notice: "*" * len(notice[0]), text))
    return sorted(findings, key=lambda finding: finding.start)


def _run_rules(text: str) -> list[Credential]:
    # One byte a character keeps the offsets, and is far quicker to fold and search.
    narrow = text.encode("ascii", "replace")
    folded = narrow.lower().decode()
    findings = vendor_tokens(text, narrow)
    signs = ["@"] if "@" in folded else []
    if "=" in folded:
        signs.append("=")
    for scan in _SCANS:
        signs += scan(folded)
    if signs:
        for rule in _rules_for(frozenset(signs)):
            findings += rule(text, folded)
    return findings
