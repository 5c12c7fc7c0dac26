"""Reads the sentences around a value for the word that says what the value is."""

from typing import NamedTuple

from openloops.core.scrub.labels import ACCOUNTS, PROPERTIES, PUBLIC_QUALIFIERS, SECRET_KEYS
from openloops.core.scrub.languages import Topic, topic_of, words_in
from openloops.core.text import regex, word_set

# Two sentences seldom take more. The limits also keep the cost of one value constant.
_REACH_BEFORE = 240
_REACH_AFTER = 70

CREDENTIAL_TOPICS = (Topic.PASSWORD, Topic.SECRET, Topic.KEY)

_SENTENCE_END = r"(?<!e\.g)(?<!i\.e)[.!?][*)]{0,2}\s+|[。！？]|\n|\\n"
# GnuPG names keys by their fingerprints, and an ARN only says where a secret is kept.
_NAMES_A_SECRET = r"\bgpg: |\barn:\S*$"
_HANDS_OVER = (
    r"(?:[:：=→>—–,(-]|\b(?:is|was|be|it's|its|now|to|with|use[ds]?|using|try|enter|type|actually"
    r"|es|era|sea|con|usa|é|com"
    r"|para|pra|est|avec|ist|lautet|mit|auf|это|на)|[是为為成用はを는은를을]|\n)[\s\"'`*“«„「]*$"
)
_ASSIGNS = r"""(?:\w=|["']: ?|[a-z][A-Z_]\w+: |\s--(?!plaintext|value)[\w-]+ )["']?$"""
_FENCE = r"(?:```|~~~)\w{0,12}"
# After one of these, the credential's word only qualifies it: "token refresh", "password page".
_SUBJECTS = (PROPERTIES - {"type"}) | word_set("""
    refresh rotation handling validation check checks logic flow fix bug test tests reset policy
    page form input screen button modal dialog component endpoint route manager store storage
    hashing strength support feature change changes parsing parser scanning scanner detection leak
    cache bucket budget counts counting limits migration column table middleware service helper
    module exchange generation management recovery requirements rules error errors provider
    verification lookup points point findings finding files features differences decisions
    insight takeaways pair binding bindings press event events
""")
# One of these right before a value names it, whatever else the sentence is about.
_NAMED_THINGS = word_set("""
    request session trace span job run build branch file folder version release tag container pod
    image order ticket issue record row document message event transaction migration deployment
    tenant model class function method component test table column module package
""")
# A value is typed into a "password field", and "the token expires" still speaks of the token.
_STILL_THE_CREDENTIAL = word_set("at time expires field type label")
_MADE_UP = word_set("fake dummy mock bogus")
_DETERMINERS = word_set("the my your our new")
_PAIRS = {
    "p w": Topic.PASSWORD,
    "access code": Topic.PASSWORD,
    "backup code": Topic.PASSWORD,
    "backup codes": Topic.PASSWORD,
    "recovery code": Topic.PASSWORD,
    "recovery codes": Topic.PASSWORD,
    "basic auth": Topic.ACCOUNT,
    "fa seed": Topic.SECRET,  # "2FA" loses its digit.
    "mfa seed": Topic.SECRET,
    "otp seed": Topic.SECRET,
    "signing salt": Topic.SECRET,
    "x key": Topic.SECRET,
    "session cookie": Topic.SECRET,
    "auth cookie": Topic.SECRET,
    "e tag": Topic.PUBLIC,
    "first pass": Topic.PUBLIC,
    "second pass": Topic.PUBLIC,
    "tests pass": Topic.PUBLIC,
}
_OF = word_set("of de del do da du des der")


class Label(NamedTuple):
    """The word that says what a value is."""

    topic: Topic
    # This is true in "the token for X", and false in "the token refresh".
    is_subject: bool
    # This is true in "this key", and false for a bare `key:` in data.
    is_in_prose: bool
    in_same_sentence: bool


_PUBLIC_LABEL = Label(Topic.PUBLIC, is_subject=True, is_in_prose=True, in_same_sentence=True)


class Surroundings(NamedTuple):
    """The text around a value."""

    previous_sentence: str
    before: str
    after: str


def surroundings_of(text: str, start: int, end: int) -> Surroundings:
    """The value's sentence and the one before. A line that introduces the value counts as its."""
    lead = regex(_FENCE).sub("", text[max(0, start - _REACH_BEFORE) : start])
    *earlier, before = regex(_SENTENCE_END).split(lead)
    earlier = [sentence for sentence in earlier if any(map(str.isalpha, sentence))]
    starts_its_line = not any(map(str.isalpha, before))
    # A form is pasted with one field to a line, so a line of one word belongs to the next.
    if len(earlier) > 1 and starts_its_line and " " not in earlier[-1].strip():
        earlier[-2:] = ["\n".join(earlier[-2:])]
    if earlier and (starts_its_line or earlier[-1].rstrip("* \r").endswith((":", "：", "\\"))):
        before = f"{earlier.pop()}\n{before}"
    after = regex(_SENTENCE_END).split(text[end : end + _REACH_AFTER], maxsplit=1)[0]
    return Surroundings(earlier[-1] if earlier else "", before, after)


def is_handed_over(before: str) -> bool:
    """Whether the text before a value presents it, as "use", "is" and a colon do."""
    return bool(regex(_HANDS_OVER).search(before[-40:]))


def is_assigned(before: str) -> bool:
    """Whether the value has a name of its own, as in `name=value` or after an option."""
    return bool(regex(_ASSIGNS).search(before[-60:]))


def is_named_last(before: str) -> bool:
    """Whether the name right before a value is one for a credential."""
    name = before.rstrip("\"' :=").rpartition(" ")[2]
    labels = labels_of(Surroundings("", name, ""))
    is_credential = any(label.topic in CREDENTIAL_TOPICS and label.is_subject for label in labels)
    return is_credential or name in ("--value", "--plaintext")


def labels_of(around: Surroundings) -> list[Label]:
    """The labels of a value, nearest first. The list ends at a word such as "commit"."""
    # In a call, an id among the earlier arguments says nothing about this one.
    words = words_in(regex(r"""(?<=\()\w*(?i:id), (?=["']$)""").sub("", around.before))
    is_named = words and words[-1] in _NAMED_THINGS and regex(r"\w [`*]*$").search(around.before)
    if is_named and not {"for", "the", "my", "our"} & set(words[-3:]):
        return [_PUBLIC_LABEL]
    if regex(_NAMES_A_SECRET).search(around.before):
        return [_PUBLIC_LABEL]
    labels = _labels_in(words, in_same_sentence=True)[::-1]
    labels += _label_afterwards(around.after)
    labels += _labels_in(words_in(around.previous_sentence), in_same_sentence=False)[::-1]
    for index, label in enumerate(labels):
        if label.topic is Topic.PUBLIC:
            return labels[: index + 1]
    return labels


def _label_afterwards(after: str) -> list[Label]:
    """The label in "X is the new token". One that has a value of its own is not this value's."""
    after = after.partition(",")[0] if after.startswith(" (") else after
    if regex(r"[:=：]|\w\d|\d\w|^[\"'`]?[,;，、]").search(after):
        return []
    labels = _labels_in(["is", *words_in(after)[:8]], in_same_sentence=True)
    # In "(auth token)" the second word is the label.
    return [label for label in labels[:2] if label.topic is not Topic.HANDLING][:1] or labels[:1]


def _labels_in(words: list[str], *, in_same_sentence: bool) -> list[Label]:
    labels = []
    for index, word in enumerate(words):
        previous = words[index - 1] if index else ""
        topic = _pair_topic(previous, word) or topic_of(word)
        if topic is None:
            continue
        earlier = words[max(0, index - 3) : index]
        following = words[index + 1] if index + 1 < len(words) else ""
        if topic in CREDENTIAL_TOPICS:
            topic = _qualified(topic, earlier, following)
        elif topic is Topic.PUBLIC and earlier[-1:] in (["t"], ["not"], ["never"]):
            topic = Topic.HANDLING  # "Don't commit this" is said of secrets.
        is_in_prose = bool(earlier) or word != "key"
        is_subject = following not in _SUBJECTS
        labels.append(Label(topic, is_subject, is_in_prose, in_same_sentence))
    return labels


def _pair_topic(first: str, second: str) -> Topic | None:
    """The topic of two words that say together what neither says alone."""
    if second == "pass" and (first in ACCOUNTS or first in _DETERMINERS):
        return Topic.PASSWORD
    return _PAIRS.get(f"{first} {second}")


def _qualified(topic: Topic, earlier: list[str], following: str) -> Topic:
    """The topic of a credential's word, given its neighbours: "API key", "cache key"."""
    qualifier = earlier[-1] if earlier else ""
    if topic is not Topic.PASSWORD and qualifier in PUBLIC_QUALIFIERS:
        return Topic.PUBLIC
    if qualifier in _MADE_UP or earlier[-2:] == ["made", "up"]:
        return Topic.PUBLIC
    if following in PROPERTIES and following not in _STILL_THE_CREDENTIAL:
        return Topic.PUBLIC
    # In "the hash of the password", the value is the hash.
    if not _OF.isdisjoint(earlier) and Topic.PUBLIC in map(topic_of, earlier):
        return Topic.PUBLIC
    if topic is Topic.KEY and (qualifier in SECRET_KEYS or "api" in (*earlier, following)):
        return Topic.SECRET
    return topic
