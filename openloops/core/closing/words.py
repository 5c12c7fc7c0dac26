"""A sentence as the plain lower-case words that cues are matched against."""

import re
from functools import lru_cache

from openloops.core.text import regex, word_set

START, END = "^", "$"
CODE, QUOTE = "CODE", "QUOTE"

# Each span stops at the next opener of its own sort, so an unclosed one costs a single scan.
CODE_SPAN = r"``[^`]*(?:`[^`]+){0,4}``|`[^`]+`"
QUOTED_SPAN = r'"[^"]*"|“[^“”]*”|«[^«»]*»|「[^「」]*」|„[^„“]*“'

_TOKEN = re.compile(
    rf"\w+(?:[-'./@=]\w+)*|[,;:()—→✅❌⚠⏳]|{CODE_SPAN}|{QUOTED_SPAN}|(?<!\w)'\w[^']{{0,80}}'(?!\w)"
)
_CODE_SPAN = re.compile(CODE_SPAN)
_NOT_WORDS = re.compile(r"https?://[^\s)>]*|~~[^~]*~~")
_UNDERLINE = re.compile(r"\b__?|__?\b")
_SIGNS = (
    ("’", "'"),
    ("‘", "'"),
    ("ʼ", "'"),
    ("–", "—"),
    *((hyphen, "-") for hyphen in "\u2010\u2011"),  # Some models write ones that do not break.
    *((sign, "✅") for sign in "✔✓☑🟢🎉"),
    *((sign, "❌") for sign in "✗✘✖🔴⛔🚫🛑🟥"),
    *((sign, "⚠") for sign in "🚨❗🟡🟠❓👉"),
    *((sign, "⏳") for sign in "⌛🚧🔜⬜☐🔲⏸⏭"),
)


MARKS = word_set("^ $ , ; : ( ) — →")

# Words that change no verdict. Dropping them spares every cue an optional slot.
_FILLERS = word_set("""
    also just actually really simply probably likely definitely successfully fully properly
    correctly currently quickly basically completely certainly explicitly perhaps maybe very
    additionally finally obviously honestly gladly even possibly
""")
_PRONOUNS = word_set("i you we they it that there here what he she who everything nothing this")
_AUXILIARIES = word_set("is are was were do does did has have had could would should must need")
_ENDINGS = {"ll": "will", "ve": "have", "re": "are", "d": "would", "m": "am", "s": "is"}
_REWRITES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_FILLERS, ()),
    **{f"{who}'{end}": (who, verb) for who in _PRONOUNS for end, verb in _ENDINGS.items()},
    **{f"{verb}n{mark}t": (verb, "not") for verb in _AUXILIARIES for mark in ("'", "")},
    **dict.fromkeys(("can't", "cant", "cannot"), ("can", "not")),
    **dict.fromkeys(("won't", "wont"), ("will", "not")),
    "let's": ("let", "us"),
    "lmk": ("let", "me", "know"),
    "pls": ("please",),
    "re-run": ("rerun",),
    "followup": ("follow-up",),
    "followups": ("follow-ups",),
    "preexisting": ("pre-existing",),
    "to-do": ("todo",),
    "0": ("zero",),
}
_SPANS = {"`": CODE, '"': QUOTE, "“": QUOTE, "'": QUOTE, "«": QUOTE, "「": QUOTE, "„": QUOTE}


def words_of(sentence: str) -> list[str]:
    """Words and punctuation between START and END, with code and quotations masked."""
    text = sentence.lower().replace(" - ", "—").replace(" -- ", "—")
    if not text.isascii():
        for sign, usual in _SIGNS:
            if sign in text:
                text = text.replace(sign, usual)
    if "://" in text or "~~" in text:
        text = _NOT_WORDS.sub(lambda found: "url" + "`" * (found[0].count("`") % 2), text)
    if text.startswith("_") or " _" in text:
        text = _UNDERLINE.sub("", text)
    quotes = "'" in text or '"' in text or not text.isascii()
    if "`" in text and not quotes:
        text = _CODE_SPAN.sub(f" {CODE} ", text)
    tokens = _TOKEN.findall(text)
    if not quotes and _REWRITES.keys().isdisjoint(tokens):
        return [START, *tokens, END]  # as most sentences are, which spares them the loop
    words = [START]
    for token in tokens:
        if token in _REWRITES:
            words += _REWRITES[token]
        elif token[0] in _SPANS:
            words.append(_SPANS[token[0]])
        else:
            words.append(token)
    words.append(END)
    return words


@lru_cache(maxsize=256)
def folded(sentence: str) -> str:
    """The text that a table's regular expressions are matched against.

    It is in lower case and has no emphasis. Code is CODE, a quotation is QUOTE and a link is
    "url". Full-width letters and punctuation are ASCII, but for "。" and "、". Apostrophes are
    straight, and no space stands before ":", ";", "?" or "!".
    """
    from unicodedata import normalize  # Only other languages than English need it.

    text = normalize("NFKC", sentence).lower().replace("\ufe0f", "")
    for sign, usual in _SIGNS:
        text = text.replace(sign, usual)
    text = _NOT_WORDS.sub("url", _CODE_SPAN.sub(CODE, text))
    text = " ".join(regex(QUOTED_SPAN).sub(QUOTE, text).replace("*", "").split())
    return regex(" (?=[:;?!])").sub("", text)
