"""A session's outcome, in the first words of the reply that reported its work."""

from collections.abc import Sequence

from openloops.core.closing.quoting import plain
from openloops.core.closing.sentences import HEADING, ITEM, PROSE, Sentence, split_sentences
from openloops.core.kept.message import REPLY, KeptMessage
from openloops.core.text import regex, shorten

# In characters.
_ENOUGH = 90
_LONGEST = 260
_READ = 3000  # An outcome that is stated later than this in a reply is no summary of it.
_SHORTEST_NEWS = 3  # In words. A shorter sentence is a cheer or a label.
_ENDS = ".!?。！？"
# A reply reports the day's work if it followed at least this share of the longest run of deeds.
_SHARE_OF_THE_WORK = 1 / 3
# These speak of the reply or of the reader, and not of the work.
_ABOUT_NOTHING = (
    r"(?i)(?:here(?:'s| is| are)|let me|now (?:i|let)|i now have"
    r"|i have (?:all|enough|a (?:clear|good))"
    r"|you(?:'re| are) (?:absolutely )?right|(?:good|great) (?:catch|question|point|call))\b"
)


def telling_reply(replies: Sequence[KeptMessage]) -> str:
    """Of one day's replies, the last that followed much work.

    The very last one is often only "Committed", or the answer to an aside.
    """
    finished = [reply for reply in replies if reply.role == REPLY and reply.text] or replies
    enough = max((reply.deeds for reply in finished), default=0) * _SHARE_OF_THE_WORK
    return next((reply.text for reply in reversed(finished) if reply.deeds >= enough), "")


def outcome_of(reply: str) -> str:
    """One line, without markdown. It is "" only for a reply that has no prose at all."""
    sentences = split_sentences(reply[:_READ])
    worded = [place for place, one in enumerate(sentences) if one.role in (PROSE, ITEM)]
    line = ""
    for place in [place for place in worded if _is_news(sentences[place])] or worded:
        sentence = sentences[place]
        text = plain(sentence)
        if line and (len(line) >= _ENOUGH or len(line) + len(text) > _LONGEST):
            break
        line = f"{line}{' ' if line[-1:] in _ENDS else '; '}{text}".lstrip()
        if sentence.leads:
            line = " ".join([line, _listed(sentences[place + 1 :])]).rstrip(":： ")
            break
    return shorten(line, _LONGEST)


def _listed(sentences: Sequence[Sentence]) -> str:
    """The head of each item of the list that these sentences begin with, if they do."""
    heads: dict[int, str] = {}  # By line.
    for sentence in sentences:
        if sentence.role not in (ITEM, HEADING) and sentence.line not in heads:
            break
        if (sentence.role, sentence.indent) == (sentences[0].role, sentences[0].indent):
            heads.setdefault(sentence.line, plain(sentence).rstrip(".:。："))
    return "; ".join(heads.values())


def _is_news(sentence: Sentence) -> bool:
    if sentence.asks or regex(_ABOUT_NOTHING).match(plain(sentence)):
        return False
    return sentence.size >= _SHORTEST_NEWS
