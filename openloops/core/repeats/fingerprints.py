"""Telling whether two failures are the same one, and quoting it."""

import re
from collections.abc import Mapping
from functools import cache
from operator import itemgetter
from typing import TypeVar
from zlib import adler32, crc32

from openloops.core.scrub import mask
from openloops.core.text import plain, shorten

# Enough to know a command or an error by, and about two lines of a narrow pane.
LONGEST_TEXT = 160
# These keep what is remembered to a few hundred kilobytes.
LONGEST_REMEMBERED = 1_000
MOST_REMEMBERED = 256

T = TypeVar("T")

# What differs between two runs that fail alike: (a substring that it needs, its pattern).
# Each is tied to a tool's own wording, as a time inside an assertion may be the failure itself.
# A pattern's group is kept.
_NOISE = (
    ("ed in ", r"ed in \d[\d.]*(?:s| seconds)(?: \([\d:]+\))?(?= =|$)"),  # pytest, cargo
    (" error", r" in \d[\d.]*s(?: \([\d:]+\))?(?= =|$)"),
    (" warning", r" in \d[\d.]*s(?: \([\d:]+\))?(?= =|$)"),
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
    ("-debug", r"_logs/[\dTZ_-]+debug"),  # npm
    (":", r"\n\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:[\d.,]+"),  # a log's own clock
    # A time that is a digit longer moves the client's cut, so the lines beside it go too.
    (" truncated] ...", r"\n.*\n\n?\.\.\. \[\d+ \w+ truncated\] \.\.\.\n\n?.*"),
)

# The line that best says what went wrong, best first: (a substring that it needs, its pattern).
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


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use: most runs of `ol` need none."""
    return re.compile(source, re.MULTILINE)


def checksum(text: str) -> int:
    """The same in every process, and 0 for no text. Importing `hashlib` would cost 3 ms."""
    data = text.encode("utf-8", "replace")
    return crc32(data) << 31 ^ adler32(data, 0)


def signature(output: str) -> int:
    """Equal for outputs that differ only in timings and the like."""
    text = f"\n{output.strip()}\n"
    for needed, noise in _NOISE:
        if needed in text:
            found = pattern(noise)
            text = found.sub(itemgetter(1) if found.groups else "", text)
    return checksum(text)


def remember(known: dict[str, T], text: str, made: T) -> T:
    """Keep what was made of a short text: a session comes back to the same few again and again."""
    if len(text) <= LONGEST_REMEMBERED:
        if len(known) >= MOST_REMEMBERED:
            known.clear()
        known[text] = made
    return made


class Masker:
    """The only way by which a transcript's text reaches the detector's state."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self.aliases = dict(aliases)
        self._short = {"": ""}

    def whole(self, text: str) -> str:
        """For taking apart: a word alone may not show that it is a credential."""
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
