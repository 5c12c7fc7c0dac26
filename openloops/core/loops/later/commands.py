"""The shell command that a loop asked for, run with success in a later session."""

from collections.abc import Iterator

from openloops.core.loops.evidence import SETTLED
from openloops.core.loops.later.activity import PASSED, RAN, Act
from openloops.core.loops.later.parts import (
    CUT_SHORT,
    IN_HAND,
    LeftLoop,
    Outcome,
    Rule,
    StoredSession,
)
from openloops.core.text import regex, word_set

_MOST_WORDS = 16  # Of a command in a loop.

# A command that is asked for starts the text, or follows one of these.
_LEADS = word_set(
    """run running rerun re-run execute with via using :
    ejecuta ejecutar executar rode rodar lance lancez exécute exécutez esegui führe
    запустите запусти выполните выполни"""
)
_UNSPACED_LEADS = ("运行", "执行", "：")
# With any other word after it, the loop's command has more arguments than the one that ran.
_FOLLOWERS = word_set(
    """to and then before when whenever so once first again now yourself locally manually
    if for from in on afterwards too para pour per aus чтобы
    , . ; : ? ! ( ) — – 。 ， ： 来 以"""
)
_JOINS = word_set("and then , ; && . :")
# The command is to run in another place, or not at all.
_NOT_HERE = (
    r"(?i)\b(?:prod|production|staging|remote|live|ci|vps|host|each|every|teammates?|other"
    r"|(?:on|against) (?:the|your) (?!machine|laptop|side|end)\w+"
    r"|never|avoid|instead|(?:dont|do not) run)\b|生产|服务器|本番"
)
# The loop asks for something else besides.
_OTHER_STEP = r"(?i)\b(?:and|then|also|afterwards|after|once|plus|or)\b|;|&&|然后|并"
# The command only dates something else, as in "back it up before you run it".
_ONLY_A_TIME = r"(?i)\b(?:before|when|while|if)\b"
_CLAUSE_END = r"(?:^| )[.,;!?()—–。，](?= |$)"
# A clause that begins like this gives a reason or reports something, and asks for nothing.
_ONLY_EXPLAINS = (
    r"(?i)(?:to|before|when|if|which|so|since|because|as|it|its|this|that|the|i|ive|otherwise"
    r"|next|finally|first|now|note|done|added|fixed|created|updated)\b"
    r"(?!.*\b(?:need|needs|must|should|have to|not|couldnt|didnt|havent)\b)"
)
_OF_A_CREDENTIAL = r"(?i)secret|key|token|login|auth|cred"
_TOKEN = r"[!-~]+|\w+|\S"


def _tokens(text: str) -> list[str]:
    """Words as a shell would see them, with a sentence's punctuation set apart."""
    tokens: list[str] = []
    for word in regex(_TOKEN).findall(regex("[`'\"]").sub("", text)):
        bare = word if word.endswith("...") or word == "." else word.rstrip(".,;:?!)")
        tokens += filter(None, ("(" if bare[:1] == "(" else "", bare.removeprefix("(")))
        tokens += word[len(bare) :]
    return tokens


def _starts(tokens: list[str]) -> list[int]:
    """Where a command that is asked for may begin."""
    leads = [token.lower() in _LEADS or token.endswith(_UNSPACED_LEADS) for token in tokens]
    places = [at for at in range(len(tokens)) if not at or leads[at - 1]]
    return [at for at in places if regex(r"[a-z./~]|[A-Z_]+=").match(tokens[at])]


def _keys_of_loop(left: LeftLoop) -> Iterator[str]:
    loop = left.loop
    if loop.rule in (*CUT_SHORT, *IN_HAND, "repeated-failure") or loop.topic == "decision":
        return
    tokens = _tokens(loop.text)
    for start in _starts(tokens):
        for end in range(start + 1, min(start + _MOST_WORDS, len(tokens)) + 1):
            if _ends_at(tokens, end):
                yield " ".join(tokens[start:end])
                if tokens[end : end + 1] not in (["."], ["&&"]):  # These may be part of it.
                    break


def _keys_of_session(later: StoredSession) -> Iterator[str]:
    return (" ".join(_tokens(act.text)) for act in later.acts(RAN, PASSED))


def _was_run(left: LeftLoop, later: StoredSession) -> Outcome | None:
    loop = left.loop
    runs = [act for act in left.acts_since(later, RAN, PASSED) if _counts_for(left, act)]
    tokens = _tokens(loop.text)
    for start in _starts(tokens):
        done, end = _run_from(tokens, start, runs)
        if not done:
            continue
        before, after = " ".join(tokens[:start]), " ".join(tokens[end:])
        if loop.topic in ("secret", "security") and not regex(_OF_A_CREDENTIAL).search(done[0]):
            return None
        if _asks_for_more(before, after):
            return None
        return Outcome(SETTLED, f"Session {later.name} ran `{' && '.join(done)}`.")
    return None


def _counts_for(left: LeftLoop, run: Act) -> bool:
    """`npm run migrate` does other work on another branch, and a script of its own does not."""
    names_a_script = bool(regex(r"\w\.(?:sh|py|js|ts|sql|rb)\b").search(run.text))
    return run.branch == left.branch or (run.verb == RAN and names_a_script)


def _run_from(tokens: list[str], start: int, runs: list[Act]) -> tuple[list[str], int]:
    """The commands that were run and that follow one another from `start`, and where they end."""
    done: list[str] = []
    at = end = start
    while command := next((run.text for run in runs if _stands_at(tokens, at, run.text)), ""):
        done.append(command)
        at = end = at + len(_tokens(command))
        while at < len(tokens) and tokens[at].lower() in _JOINS | _LEADS:
            at += 1
    return done, end


def _stands_at(tokens: list[str], at: int, command: str) -> bool:
    words = _tokens(command)
    end = at + len(words)
    return bool(words) and tokens[at:end] == words and _ends_at(tokens, end)


def _ends_at(tokens: list[str], end: int) -> bool:
    following = "".join(tokens[end : end + 1]).lower()
    return following in _FOLLOWERS or following in ("", "&&") or not following.isascii()


def _asks_for_more(before: str, after: str) -> bool:
    """Whether the words around a command may ask for anything but running it here."""
    if regex(_NOT_HERE).search(f"{before} {after}"):
        return True
    *earlier, lead = regex(_CLAUSE_END).split(before)
    tail, *following = regex(_CLAUSE_END).split(after)
    # What follows "to" is what the command is for, as in "to build and sign it".
    rest = lead if tail.startswith("to ") else f"{lead} {tail}"
    if regex(_OTHER_STEP).search(rest) or regex(_ONLY_A_TIME).search(lead):
        return True
    others = filter(None, map(str.strip, (*earlier, *following)))
    return not all(regex(_ONLY_EXPLAINS).match(clause) for clause in others)


COMMAND_RUN = Rule("command", _keys_of_loop, _keys_of_session, _was_run)
