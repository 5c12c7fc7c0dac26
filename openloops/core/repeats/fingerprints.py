"""Telling whether two failures are the same one, and quoting it."""

import re
from collections.abc import Mapping
from operator import itemgetter
from typing import TypeVar
from zlib import adler32

from openloops.core.scrub import mask
from openloops.core.text import checksum, plain, regex, shorten

# This many characters are enough to know a command or an error by, and fit a narrow pane.
LONGEST_TEXT = 160
# These keep what is remembered to a few hundred kilobytes.
LONGEST_REMEMBERED = 1_000
MOST_REMEMBERED = 256

T = TypeVar("T")

# How long something took, how fast it went or when it happened, as any tool prints it.
_UNIT = (
    r"(?:[hm][\d.m]{1,16}s|[nµμum]?s|m|h|(?:milli)?sec(?:ond)?s?|min\w*"
    r"|user|system|%CPU|(?:[kKMG]i?B|it|ops)/s)\b"
)
_SPAN = r"\d{1,9}(?:[.,]\d{1,9})? ?" + _UNIT
_CLOCK = r"(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?|\.\d+)(?![:\d])"
_LABELLED = r"\b(?:[Tt]ime(?!out)|[Ee]lapsed|[Dd]uration|[Tt]ook)[\w ()\"]{0,9}[:=] *\d[\d.:]*"
_TIMING = rf"(?=\d)(?<![\w.])(?:{_SPAN}|(?<!:){_CLOCK})|{_LABELLED}(?: ?{_UNIT})?"
# Every timing has this, which starts with a digit and so is found several times faster.
_MAY_BE_TIMED = r"\d(?: ?[hmnµμus%kKMGio]|:\d|(?<=[:= ]\d))"
# A line that starts with a tick or a cross is only a test's name, whatever words it has.
_ASSERTION = (
    r"(?i)^(?!\s*[✓✔✘✗✕×])(?:E  |[-+] |\s*\w*(?:error|exception):(?!.* in \d)"
    r"|.*?(?:assert|\bexpect|\b(?:actual|received|got|want|wanted|should|must|exceed\w*)\b"
    r"|\w\s(?:[!=]=|[<>]=?)\s\w))"
)

# What else differs between two runs that fail alike, and timings on lines that name a test, which
# may read like an assertion. Each row has a substring that the pattern needs, and the pattern.
# A pattern's group is kept.
_NOISE = (
    ("s (", r"(s) \([\d:]+\)(?= =|$)"),  # pytest, after a minute
    ("==\n", r"=====+"),  # pytest pads its summary to the width of the screen
    ("/pytest-", r"/pytest-\d+"),
    (" at 0x", r" at 0x[0-9a-f]+"),
    ("\nRan ", r"\nRan \d+ tests? (?:in|across) .*"),  # unittest, bun
    ("ms)\n", r"(\n *[✓✔√×✕✖✗▶﹣] .*) \(\d[\d.]* ?ms\)$"),  # jest, node, mocha
    (" s)\n", r"(\n *(?:FAIL|PASS) .*) \(\d[\d.]* s\)$"),  # jest
    (" passing (", r"(\n *\d+ passing) \(\d+m?s\)$"),  # mocha
    ("s]", r" \[\d[\d.]*m?s\]$"),  # bun
    ("\nTime:", r"\nTime: +\d.*"),  # jest
    ("Start at ", r"\n +Start at .*"),  # vitest
    ("Duration ", r"\n *Duration +\d.*"),
    ("ms\n", r"(\n *[✓×❯] .*) \d+ms$"),
    ("duration_ms", r"duration_ms:? [\d.]+"),  # node
    ("--- ", r" \(\d[\d.]*s\)$"),  # go
    ("\t", r"\t(?:\d[\d.]*s|\(cached\))(?=\s)"),
    ("\nFAIL ", r"\nFAIL +\S+ +\d[\d.]*s$"),
    ("\ngoroutine ", r"goroutine \d+|0x[0-9a-f]+"),  # a panic's stack
    ("FAIL [", r"(\n *(?:PASS|FAIL|Summary)) \[ *[\d.]+s\]"),  # nextest
    ("Compiling ", r"\n +Compiling .*"),  # cargo
    ("Checking ", r"\n +Checking .*"),
    ("Finished ", r"\n *Finished (?:in \d|.*target\(s\)).*"),  # cargo, rspec
    (") panicked", r"\(\d+\) panicked"),
    ("Randomized", r"Randomized with seed \d+"),  # rspec
    (" actionable task", r"\n\d+ actionable tasks?: .*"),  # Gradle
    ("> Task ", r"\n> Task \S+(?: UP-TO-DATE| FROM-CACHE| NO-SOURCE)?$"),
    ("Gradle Daemon", r"\nStarting a Gradle Daemon.*"),
    (" runs/s", r", [\d.]+ runs/s.*"),  # minitest
    ("eed", r"(?:--seed|[Ss]eed:) ?\d+"),  # minitest, ExUnit
    (", Memory: ", r", Memory: .*"),  # PHPUnit
    ("-debug", r"_logs/[\dTZ_-]+debug"),  # npm
    (":", r"\n\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:[\d.,]+"),  # a log's own clock
    # A time that is a digit longer moves the client's cut, so the lines beside it go too.
    (" truncated] ...", r"\n.*\n\n?\.\.\. \[\d+ \w+ truncated\] \.\.\.\n\n?.*"),
)

# Lines that say what went wrong, the most telling first. The rows are like those of `_NOISE`.
_EVIDENCE = (
    ("\nE  ", r"^E  +\S.*"),
    ("FAILED ", r"^FAILED \S+ - .+"),
    (".go:", r"^\S+\.go:\d+:\d+: .+|^panic: .+"),
    ("Test suite failed", r"^  ● Test suite failed to run\n+.*"),
    # Go prints a test's log and its complaint alike.
    ("_test.go:", r"^ +\w+_test\.go:\d+: (?=.*(?i:fail|error|expect|want|got |should)).*"),
    ("--- FAIL", r"^ *--- FAIL.*(?:\n +\w+_test\.go:\d+: .*)?"),
    (" panicked at ", r"^thread .*\n.*"),
    ("Expected", r"^ *Expected: .*\n *Received: .*"),
    ("expected: ", r"^ *expected: .*\n *(?:got|actual): .*"),
    ("E", r"^[ \t]*[\w.]*(?:Error|Exception)(?: \[\w+\])?: .+"),
    ("", r"(?i)^(?=.*(?:\berror\b|\bfatal\b))(?![=_-]{3}).*"),
    ("", r"(?i)^(?=.*(?:error|fail|expected|not ok))(?![=_]{3}).*"),
)


def pattern(source: str) -> re.Pattern[str]:
    """The detector's patterns all work line by line."""
    return regex(source, re.MULTILINE)


def fingerprint(text: str) -> int:
    """A checksum of 63 bits, since a collision would make two failures one. It is 0 for no text."""
    return checksum(text) << 31 ^ adler32(text.encode(errors="replace"), 0)


def signature(output: str) -> int:
    """A number that is the same for outputs that differ only in timings and the like."""
    text = f"\n{output.strip()}\n"
    for needed, noise in _NOISE:
        if needed in text:
            found = pattern(noise)
            text = found.sub(itemgetter(1) if found.groups else "", text)
    return fingerprint("\n".join(map(_without_timings, text.split("\n"))))


def _without_timings(line: str) -> str:
    """In an assertion a time may be the failure itself, so there it stays."""
    if not pattern(_MAY_BE_TIMED).search(line):
        return line
    bare, timings = pattern(_TIMING).subn("", line)
    if not timings or pattern(_ASSERTION).match(line):
        return line
    # Tools pad a timing to a fixed width, and leave out the units that are zero.
    return "".join(bare.split())


def remember(known: dict[str, T], text: str, made: T) -> T:
    """Cache what was made of a short text, since a session repeats the same few many times."""
    if len(text) <= LONGEST_REMEMBERED:
        if len(known) >= MOST_REMEMBERED:
            known.clear()
        known[text] = made
    return made


class Masker:
    """Masks credentials and home paths. All text that the detector keeps passes through it."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self.aliases = dict(aliases)
        self._short = {"": ""}

    def whole(self, text: str) -> str:
        """Mask a text before it is taken apart, since one word may not look like a credential."""
        return mask(plain(text), self.aliases)

    def short(self, text: str) -> str:
        known = self._short.get(text)
        if known is None:
            return remember(self._short, text, shorten(self.whole(text), LONGEST_TEXT))
        return known

    def excerpt(self, output: str) -> str:
        text = self.whole(output)
        for needed, line in _EVIDENCE:
            if needed in text and (found := pattern(line).search(text)):
                return shorten(found[0], LONGEST_TEXT)
        return shorten(text, LONGEST_TEXT)


class NoMasker(Masker):
    """For text that is scrubbed already, or of which nothing is kept."""

    def whole(self, text: str) -> str:
        return text
