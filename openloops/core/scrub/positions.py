"""Passwords that a program or a file takes by position, with no name beside them."""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.labels import Holds
from openloops.core.scrub.named_value_checks import is_password_of, is_secret
from openloops.core.scrub.randomness import is_slug
from openloops.core.scrub.values import Syntax, read_value, whole_end
from openloops.core.text import regex

# This matches more of the same command, even over continued lines.
_ARGUMENTS = r"(?:[^\n|;&`]|(?<=\\)\n){0,400}?"
_USER = r"""["']?([^\s:%"']{0,60})[:%]"""

# Each row has text that must be present, and the pattern of what comes just before the password.
# If the pattern has a group, that is the user's name.
Places = tuple[tuple[str, str], ...]

_COMMANDS: Places = (
    ("mysql", rf"mysql(?:dump|admin|sh|import|check)?(?= ){_ARGUMENTS} -p(?=\S)"),
    ("mariadb", rf"mariadb(?:-dump|-admin)?(?= ){_ARGUMENTS} -p(?=\S)"),
    ('"mysql', r'"mysql\w{0,9}",[^\]\n]{0,200}"-p(?=\S)'),
    ("networksetup", r"-setairportnetwork \w+ \S{1,40} "),
    ("net use", r"net use [^\n]{1,120}/user:(\S{1,60}) (?!/)"),
    ("isql", r"isql (?:-v )?\w\S{0,60} (\w\S{0,60}) "),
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
    ("keytool", rf"keytool{_ARGUMENTS} -new "),
    ("cqlsh", rf"cqlsh{_ARGUMENTS} -p "),
    ("cypher-shell", rf"cypher-shell{_ARGUMENTS} -p "),
    ("security ", rf"security (?:unlock|create)-keychain{_ARGUMENTS} -p "),
    ("security import", rf"security import{_ARGUMENTS} -P "),
    ("ssh-keygen", rf"ssh-keygen{_ARGUMENTS} -[NP] "),
    ("rar ", rf"rar [aex]{_ARGUMENTS} -h?p(?=\S)"),
    ("lftp", r"lftp -u ([\w.@-]{1,60}),"),
    ("mosquitto_passwd", r"mosquitto_passwd (?:-c )?-b (?:-c )?\S{1,80} (\S{1,60}) "),
    ("rabbitmqctl", r"rabbitmqctl (?:add_user|change_password) (\S{1,60}) "),
    ("mc alias set", r"mc alias set \S{1,60} http\S{1,200} (\S{1,60}) "),
    ("net user", r"net user (\S{1,60}) (?=\S{3,80} /add)"),
    ("wpa_passphrase", r"""wpa_passphrase (?:"[^"\n]{1,40}"|\S{1,40}) """),
    ("http-basic", r"config (?:-g |--global )?http-basic\.\S{1,80} (\S{1,80}) "),
    ("bundle config", r"bundle config (?:set )?(?:--\w+ )?[\w-]+\.\S{1,80} (?=\S+:)"),
    (" pass:", r"-pass(?:in|out|word)? pass:"),
    ("sudo -S", r"echo (?=\S{3,80} ?\| ?sudo -S)"),
    ("To-SecureString", r"ConvertTo-SecureString (?:-String )?(?=[\"'])"),
)
_FILES: Places = (
    ("chpasswd", rf"echo {_USER}(?=\S{{3,80}} ?\| ?(?:sudo )?chpasswd)"),
    ("pgpass", r":\d{4,5}:[\w*-]{1,60}:([\w-]{1,60}):"),
    ("passwd", r"""(?:echo(?: -e)?|printf) (?=\S{3,120} ?\| ?(?:sudo )?(?:smb|vnc)?passwd)["']?"""),
    ("sqlplus", r"sqlplus(?: -\w)? (\w{1,30})/(?=[^\s@]{3,60}(?:\s|$))"),
    ("encrypt_string", r"encrypt_string (?=[\"'])"),
    (":5432:", r":5432:[\w*-]{1,60}:([\w-]{1,60}):"),
    ("]:", r"\]:\d{2,4} +([\w.+@-]{1,80}):"),
    ("sudo -S", r"sudo -S[^\n<]{0,200}<<< ?"),
    ("send ", r"""assword[^\n]{0,20}\s{1,20}send (?:-- )?(?=")"""),
    ("@", r"(?:sqlplus|impdp|expdp|rman target|sqlldr)(?: -\w)? (\w{1,30})/(?=[^\s@]{3,60}@)"),
)
_DEVICES: Places = (
    ("enable ", r"enable (?:secret|password) (?:0 )?(?=\S+(?:\n|$))"),
    ("username ", r"username (\S{1,40}) (?:privilege \d+ )?(?:secret|password) 0 "),
    ("community ", r"(?:snmp-server |r[ow])community "),
    ("option key", r"option key (?=')"),
    ("isakmp ", r"isakmp key (?:0 )?"),
    ("-server ", r"(?:radius|tacacs)-server (?:host \S{1,60} )?key (?:0 )?"),
)
_SQL: Places = (
    ("IDENTIFIED ", r"IDENTIFIED (?:WITH \w{1,40} )?BY (?=[\"'])"),
    ("IDENTIFIED ", r"USER (\S{1,60}) IDENTIFIED BY "),
    ("SETUSER ", r"SETUSER [^\n>]{1,80}>"),
    ("identified ", r"user (\S{1,60}) identified by (?=[\"'])"),
    ("identified ", r"identified (?<=' identified )(?:with \w{1,40} )?by (?=')"),
)
_AS_USER = r"(?:[*:]{1,3}| with| as| are)[ *]{1,3}`?[\w@.+-]{1,60}`?(?: / |:(?![\d/]))"
_LOGINS: Places = (
    ("log", r"log ?in" + _AS_USER),
    ("cred", r"cred(?:ential)?s" + _AS_USER),
    ("@", r"@[\w.-]{1,60}`? / (?![\w.+-]+@)"),
    ("s the password", r"(?<!\S)(?=\S{5,80} [ai]s the password)"),
    ("s my password", r"(?<!\S)(?=\S{5,80} [ai]s my password)"),
)
_STRING = r"""["']([^"'\n]{1,80})["'], ?"""
_ONE_ARGUMENT = r"""[^,()\n]{1,80}, ?"""
_CALLS: Places = (
    ("uth", rf"""uth(?:=|: ?| = )?[(\[]{_STRING}(?=["'])"""),
    ("ogin", rf"""[lL]ogin(?:As)?\((?:page, )?{_STRING}(?=["'])"""),
    ("Credential", rf"""Credentials?\({_STRING}(?=["'])"""),
    ("AndPassword(", rf"""AndPassword\((?:auth, )?{_STRING}(?=["'])"""),
    ("password", r"""(?:set_password|make_password|password_hash|hash_password)\((?=["'])"""),
    ("ashPassword(", r"""ashPassword\((?=["'])"""),
    ("hash_pw(", r"""hash_pw\((?=["'])"""),
    ("hashpw(", r"""hashpw\((?=b?["'])"""),
    ("bcrypt.", r"""bcrypt\.(?:hash|compare)(?:Sync)?\((?=["'])"""),
    ("SMTP", r"""SMTP\w{0,4}\(["']([\w.+-]+@[\w.-]+)["'], ?(?=["'])"""),
    ("Hash::", r"""Hash::(?:make|check)\((?=["'])"""),
    ("argon2.", r"""argon2\.hash\((?=["'])"""),
    ("crypt(", r"""\b(?:b?crypt|Bcrypt)\((?=["'])"""),
    ("PlainAuth(", rf"""PlainAuth\("", {_ONE_ARGUMENT}(?=")"""),
    ("WiFi.begin(", rf"""WiFi\.begin\({_ONE_ARGUMENT}(?=")"""),
    ("getConnection(", rf"""getConnection\({_ONE_ARGUMENT}{_STRING}(?=")"""),
    ("mysqli", rf"""mysqli(?:_connect)?\({_ONE_ARGUMENT}{_STRING}(?=["'])"""),
    ("jwt.", r"""jwt\.(?:sign|verify|encode|decode)\((?:\{[^{}\n]{0,120}\}|\w{1,40}), ?(?=["'])"""),
)


def command_passwords(text: str, folded: str) -> Iterator[Credential]:
    """The passwords in commands such as `mysql` and `curl`."""
    return _in_places(_COMMANDS, text)


def password_files(text: str, folded: str) -> Iterator[Credential]:
    """The passwords that are piped to a command, or that stand in a file such as `.pgpass`."""
    return _in_places(_FILES, text)


def device_settings(text: str, folded: str) -> Iterator[Credential]:
    """The passwords in the configuration of a router or a switch."""
    return _in_places(_DEVICES, text)


def sql_passwords(text: str, folded: str) -> Iterator[Credential]:
    """The passwords of new database users."""
    return _in_places(_SQL, text)


def call_arguments(text: str, folded: str) -> Iterator[Credential]:
    """The passwords that code gives to a function such as `login` or `bcrypt.hash`."""
    return _in_places(_CALLS, text)


def logins(text: str, folded: str) -> Iterator[Credential]:
    """Passwords in sentences that say how to log in: "Login: admin / X"."""
    for sign, lead in _LOGINS:
        if sign not in folded:
            continue
        for match in regex(lead).finditer(folded):
            value = read_value(text, match.end())
            if value is None or is_slug(value.text):
                continue
            # After an e-mail address even a plain word is a password.
            syntax = Syntax.TOLD if "@" in match[0] else Syntax.BESIDE
            if is_secret(text, value, Holds.PASSWORD, syntax):
                yield Credential("password", value.start, whole_end(text, value))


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
