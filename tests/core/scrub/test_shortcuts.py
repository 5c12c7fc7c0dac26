"""The quick passes that let the scrubber skip work must not change what it finds."""

import random
import re
from pathlib import Path

import pytest

from openloops.core.scrub import shortcuts, vendors
from openloops.core.scrub.credentials import RULES, credentials_holding, find_credentials

from .made_up import CREDENTIALS, SAMPLE_FILES, fill, sample


def texts():
    """Every sample secret, every look-alike, and one token for each vendor."""
    rng = random.Random(0)
    lines = [line for path in SAMPLE_FILES for line in path.read_text("utf-8").splitlines()]
    ordinary = Path(__file__).with_name("ordinary.txt").read_text("utf-8").splitlines()
    short = [
        *(sample(line, rng)[0] for line in lines),
        *(fill(line, rng).replace("⏎", "\n") for line in ordinary),
        *CREDENTIALS.values(),
    ]
    # Keywords are searched for in one way in a short text, and in another in a long one.
    return short + [text + "\n" * 100 for text in short]


def every_keyword(folded):
    return shortcuts.KEYWORDS


def every_word(narrow):
    return [word.start() for word in re.finditer(rb"[A-Za-z0-9]+", narrow)]


def every_vendor_format(text, runs):
    found = []
    for name, prefixes, body in vendors.FORMATS:
        for prefix in prefixes.split():
            if prefix in text:
                found += vendors.matches(name, vendors.prefixed_pattern(prefix, body), text)
    for name, _, pattern in vendors.INFIX_FORMATS:
        found += vendors.matches(name, pattern, text)
    return found


@pytest.mark.parametrize(
    ("shortcut", "long_way"),
    [
        ("openloops.core.scrub.shortcuts.keywords_in", every_keyword),
        ("openloops.core.scrub.shortcuts.mixed_words", every_word),
        ("openloops.core.scrub.vendors.vendor_tokens", every_vendor_format),
    ],
)
def test_a_shortcut_changes_no_result(monkeypatch, shortcut, long_way):
    quickly = {text: find_credentials(text) for text in texts()}
    monkeypatch.setattr(shortcut, long_way)
    monkeypatch.setattr("openloops.core.scrub.credentials._LONGEST_REMEMBERED", -1)
    assert [text for text, found in quickly.items() if find_credentials(text) != found] == []


def test_every_keyword_that_a_rule_waits_for_is_searched_for():
    assert {keyword for _, keywords in RULES for keyword in keywords} == shortcuts.KEYWORDS


@pytest.mark.parametrize("keyword", sorted(shortcuts.KEYWORDS))
def test_a_keyword_is_noticed(keyword):
    assert keyword in shortcuts.keywords_in(f"x{keyword}1")
    assert keyword in shortcuts.keywords_in(f"x{keyword}1".center(500))


def test_looking_up_one_word_finds_all_that_a_whole_search_does():
    items = "".join(f"- k{number}Xq9f" + "Tz27" + "mPw4\n" for number in range(10, 40))
    codes = f"Recovery codes:\n{items}"
    checked = 0
    for text in (*texts(), codes):
        found = find_credentials(text)
        for credential in found:
            word = text[credential.start : credential.end].split()[0]
            holding = [one for one in found if word in text[one.start : one.end]]
            assert credentials_holding(word, text) == holding, text
            checked += 1
    assert checked > 1000
