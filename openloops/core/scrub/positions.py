"""Passwords that a program or a file takes by position, with no name beside them."""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.judge import is_password_of, is_secret
from openloops.core.scrub.labels import Holds
from openloops.core.scrub.randomness import is_slug
from openloops.core.scrub.values import Syntax, read_value, whole_end
from openloops.core.text import regex

# More of the same command, over continued lines.
_ARGUMENTS = r"(?:[^\n|;&`]|(?<=\\)\n){0,400}?"
_USER = r"""["']?([^\s:%"']{0,60})[:%]"""

# A word that the text must hold, and what comes just before the password. A group is the user.
Places = tuple[tuple[str, str], ...]

_COMMANDS: Places = (
    ("mysql", rf"mysql(?:dump|admin|sh|import|check)?(?= ){_ARGUMENTS} -p(?=\S)"),
    ("mariadb", rf"mariadb(?:-dump|-admin)?(?= ){_ARGUMENTS} -p(?=\S)"),
    ("sshpass", r"sshpass -p ?"),
    ("redis-cli", rf"redis-cli{_ARGUMENTS} -a "),
    ("mongo", rf"mongo(?:sh|dump|restore|export|import)?(?= -| mongodb| \S+/){_ARGUMENTS} -p ?"),
    (" login -", rf" login(?= -){_ARGUMENTS} -p "),
    (" login ", rf" login(?<=(?:docker|podman|gistry) login){_ARGUMENTS} -p "),
    ("twine", rf"twine upload{_ARGUMENTS} -p "),
    ("sqlcmd", rf"sqlcmd{_ARGUMENTS} -P ?"),
    ("mosquitto", rf"mosquitto_[ps]ub{_ARGUMENTS} -P "),
    ("ipmitool", rf"ipmitool{_ARGUMENTS} -P "),
    ("ldap", rf"ldap(?:search|add|modify|delete|whoami){_ARGUMENTS} -w "),
    ("zip ", rf"zip(?= ){_ARGUMENTS} -P "),
    ("7z", rf"7za? [aex]{_ARGUMENTS} -p(?=\S)"),
    ("openssl", rf"openssl {_ARGUMENTS} (?:-k |-pass(?:in|out|word)? pass:)"),
    ("htpasswd", r"htpasswd -[a-zA-Z]{0,3}b[a-zA-Z]{0,3} (?:(?=\S{0,80}[./])\S{1,80} )?\S{1,60} "),
    ("curl", rf"curl{_ARGUMENTS} (?:-[a-zA-Z]{{0,4}}u ?|-U |--(?:proxy-)?user[ =]){_USER}"),
    ("curl", rf"curl{_ARGUMENTS} -u [\"']?(?=[\w-]{{20,160}}:(?!\w))"),
    ("http", rf"https? (?:-a|--auth)[ =]{_USER}"),
    ("smbclient", rf"smbclient{_ARGUMENTS} -U ?{_USER}"),
    ("secret set", r"secret set \w{1,60} (?:--body|-b)[ =]"),
    ("sudo -S", r"echo (?=\S{3,80} ?\| ?sudo -S)"),
    ("To-SecureString", r"ConvertTo-SecureString (?:-String )?(?=[\"'])"),
)
_FILES: Places = (
    ("-stdin", r"echo (?:-n )?(?=\S{3,200} ?\|[^\n|]{1,120}--password-stdin)"),
    ("chpasswd", rf"echo {_USER}(?=\S{{3,80}} ?\| ?(?:sudo )?chpasswd)"),
    ("pgpass", r":\d{4,5}:[\w*-]{1,60}:([\w-]{1,60}):"),
)
_SQL: Places = (
    ("IDENTIFIED ", r"IDENTIFIED (?:WITH \w{1,40} )?BY (?=[\"'])"),
    ("identified ", r"identified (?<=' identified )(?:with \w{1,40} )?by (?=')"),
)
_AS_USER = r"(?:[*:]{1,3}| with| as| are)[ *]{1,3}`?[\w@.+-]{1,60}`?(?: / |:(?![\d/]))"
_LOGINS: Places = (
    ("log", r"log ?in" + _AS_USER),
    ("cred", r"cred(?:ential)?s" + _AS_USER),
    ("s the password", r"(?<!\S)(?=\S{5,80} [ai]s the password)"),
    ("s my password", r"(?<!\S)(?=\S{5,80} [ai]s my password)"),
)
_LONGEST_KEY = 400
_NAMED_AFTER = r" [ai]s (?:the|my|your|our) (?:\w{1,12} )?(?:api key|access key|token)\b"
_PAIR = r"""[(\[]["']([\w@.-]{1,60})["'], ?(?=["'])"""
_PAIRS: Places = (("uth", r"uth(?:=|: ?| = )?" + _PAIR), ("login(", "login" + _PAIR))


def command_passwords(text: str, folded: str) -> Iterator[Credential]:
    """The passwords in commands such as `mysql` and `curl`."""
    return _in_places(_COMMANDS, text)


def password_files(text: str, folded: str) -> Iterator[Credential]:
    """Passwords piped to a command, and lines of a `.pgpass`."""
    return _in_places(_FILES, text)


def sql_passwords(text: str, folded: str) -> Iterator[Credential]:
    """The passwords of new database users."""
    return _in_places(_SQL, text)


def auth_pairs(text: str, folded: str) -> Iterator[Credential]:
    """The user and password that an HTTP client is given in code."""
    return _in_places(_PAIRS, text)


def logins(text: str, folded: str) -> Iterator[Credential]:
    """Passwords in sentences that say how to log in. Only one that is no word is taken."""
    for sign, lead in _LOGINS:
        for match in regex(lead).finditer(folded) if sign in folded else ():
            value = read_value(text, match.end())
            if (
                value
                and not is_slug(value.text)
                and is_secret(text, value, Holds.PASSWORD, Syntax.BESIDE)
            ):
                yield Credential("password", value.start, value.end)


def named_afterwards(text: str, folded: str) -> Iterator[Credential]:
    """Values that come before their name: "use ... as the API key"."""
    for match in regex(_NAMED_AFTER).finditer(folded):
        words = text[max(0, match.start() - _LONGEST_KEY) : match.start()].rsplit(None, 1)
        value = read_value(text, match.start() - len(words[-1])) if words else None
        if value and is_secret(text, value, Holds.KEY, Syntax.BESIDE):
            yield Credential("named-secret", value.start, whole_end(text, value))


def _in_places(places: Places, text: str) -> Iterator[Credential]:
    for sign, lead in places:
        if sign in text:
            yield from _after(lead, text)


def _after(lead: str, text: str) -> Iterator[Credential]:
    at = 0
    while match := regex(lead).search(text, at):
        at = match.end()
        value = read_value(text, at)
        if value is None:
            continue
        if (
            is_password_of(match[1], value, text)
            if match.lastindex
            else is_secret(text, value, Holds.PASSWORD, Syntax.SETTING)
        ):
            at = whole_end(text, value)
            yield Credential("password", value.start, at)
