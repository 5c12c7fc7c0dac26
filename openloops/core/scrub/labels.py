"""What a name such as `DB_PASS` or `nextPageToken` says about the value given to it."""

from enum import Enum
from functools import lru_cache

from openloops.core.scrub.randomness import split_words
from openloops.core.text import word_set


class Holds(Enum):
    """What a name holds. The less sure the name, the more random its value must look."""

    PASSWORD = "chosen by a person, so it can be any word"
    SECRET = "generated, and surely secret"
    TOKEN = "secret if it looks generated"
    KEY = "secret if it is long and looks generated, but is no hash or uuid"

    @property
    def pattern_name(self) -> str:
        """What a finding of this kind is called."""
        return "password" if self is Holds.PASSWORD else "named-secret"


_PASSWORD_ENDINGS = ("password", "passwd", "passphrase", "passcode", "passwort")
_SHORT_FOR_PASSWORD = word_set("pass pwd pw psk")
_GLUED_PASSWORDS = word_set("""
    sshpass dbpass dbpwd dbpw pgpass storepass keypass srcstorepass deststorepass requirepass
    masterauth rootpw bindpw userpass adminpass smtppass ftppass rootpass mysqlpass
""")
# "pass" is a password after one of these. Elsewhere it is a test result or a compiler's.
ACCOUNTS = word_set("""
    db database sql mysql pg postgres mongo redis rabbit rabbitmq smtp mail email imap ftp sftp
    ssh vpn wifi proxy admin root user login auth basic bind ldap key store keystore cert app
    api account sudo become master server
""")
# Even in capitals, "PASS" is no password after one of these.
_RESULTS = word_set("test tests all first second last single multi two num total render must")
# A key or a token is surely secret after one of these.
SECRET_KEYS = word_set("""
    api access secret private priv signing sign encryption encrypt enc master account auth app
    application client license licence subscription service shared session hmac jwt aes admin
    crypto cipher webhook consumer deploy wallet role functions recovery integration preshared
""")
_SECRET_TOKENS = word_set(
    "api access auth refresh bearer secret private bot personal oauth session"
)
# After one of these, as in `cache_key`, the value is public or only points at something.
PUBLIC_QUALIFIERS = word_set("""
    public pub publishable site cache idempotency dedup dedupe partition sort object row routing
    host gpg pgp foreign map hash lookup translation page next continuation pagination
    cursor sync cancel cancellation resume lock change design csrf xsrf socket hashed
    recv receive send unique kms index
""")
# After one of these, as in `showPassword`, the value is a flag, a message or a route.
_ABOUT_PASSWORDS = word_set("""
    show hide has is use need needs require requires ask prompt forgot reset change update
    invalid wrong incorrect missing empty no enter allow enable with without weak label err
    error msg check verify validate toggle remember save generate
""")
# Before one of these, as in `TOKEN_PROD`, the value is still the credential.
_SAME_THING = word_set("""
    value val data base b hex str string raw plain plaintext text prod production dev staging
    stage live test local old new default confirmation confirm admin root primary secondary
""")
# Before one of these, as in `token_id`, the value only describes the credential.
PROPERTIES = word_set("""
    name names id ids file filename path dir url uri endpoint ref arn type kind hash digest sha
    checksum fingerprint thumbprint count len length size limit usage prefix suffix version
    field header label pattern regex format algorithm alg at time ttl expiry expires address
    mint contract index uuid guid commit rev etag chars alphabet charset nonce
""")


@lru_cache(maxsize=1024)
def holds(name: str) -> Holds | None:
    """What the name holds, or None if its value is no credential."""
    if name == "signingkey":  # Git's setting holds the id of a key.
        return None
    parts = split_words(name)
    for index in range(len(parts) - 1, -1, -1):
        before = parts[index - 1] if index else ""
        kind = _by_keyword(parts[index], before, in_capitals=name.isupper())
        if kind is None:
            continue
        after = parts[index + 1 :]
        if before in PUBLIC_QUALIFIERS and (kind is not Holds.PASSWORD or before == "hashed"):
            return None
        if kind in (Holds.KEY, Holds.TOKEN) and "public" in parts:
            return None
        if _SAME_THING.issuperset(after):
            return kind
        return Holds.KEY if PROPERTIES.isdisjoint(after) else None
    return None


def _by_keyword(word: str, before: str, *, in_capitals: bool) -> Holds | None:
    if word.endswith(_PASSWORD_ENDINGS) or word in _GLUED_PASSWORDS:
        return Holds.TOKEN if before in _ABOUT_PASSWORDS else Holds.PASSWORD
    if word in _SHORT_FOR_PASSWORD:
        if in_capitals and before and before not in _RESULTS:
            return Holds.PASSWORD
        if before in ACCOUNTS or (word != "pass" and before not in _ABOUT_PASSWORDS):
            return Holds.PASSWORD
        return Holds.SECRET if in_capitals or not before else Holds.KEY
    if word.endswith("secret"):
        return Holds.TOKEN if before in ("has", "is", "needs", "show") else Holds.SECRET
    if word.endswith("token"):
        sure = (word.removesuffix("token") or before) in _SECRET_TOKENS
        return Holds.SECRET if sure else Holds.TOKEN
    if word.endswith("key"):
        qualifier = word.removesuffix("key") or before
        if qualifier in PUBLIC_QUALIFIERS:
            return None
        return Holds.SECRET if qualifier in SECRET_KEYS else Holds.KEY
    if word in ("credential", "credentials", "cred", "creds") or (word == "auth" and before):
        return Holds.TOKEN
    return Holds.KEY if word in ("auth", "pat", "keys", "tokens", "secrets", "passwords") else None
