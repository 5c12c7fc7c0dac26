"""Credentials in URLs and HTTP headers."""

from collections.abc import Iterator

from openloops.core.scrub.base import Credential
from openloops.core.scrub.named_value_checks import is_password_of
from openloops.core.scrub.placeholders import is_placeholder
from openloops.core.scrub.randomness import is_random, is_scrambled, is_slug
from openloops.core.scrub.values import Value, read_value, whole_end
from openloops.core.text import regex

# The password runs to the last "@", since people do not escape the ones in it.
_USER_INFO = r"""://([^\s/:"'`<>]{0,100})(?::((?:(?!://)[^\s"`]){1,300}))?@(?=[\w\[$<{%/])"""
# Some connection strings have no scheme, such as Go's for MySQL and Oracle's.
_BEFORE_AT = r"""(?:^|[\s"'`=(]|thin:|sqlplus )([A-Za-z][\w.-]{0,40})([:/])([^\s"'`/:]{3,80})$"""
_AFTER_AT = r"@(?:(tcp\(|unix\()|(?://)?[\w-]{1,63}(?:\.[a-z\d]|:\d)|localhost)"
_SIGNATURES = r"=(?:(?<=[?&;]sig=)|(?<=[?&;-]signature=)|(?<=[?&]code=))([\w%+/=-]{28,})"
_URL = r"""://(?:(?<=rtmp://)|(?<=rtmps://)|(?<=s://)|(?<=p://))[^\s"'`<>)]{24,400}"""
# In each pattern, the group is the key.
_KEYS_IN_URLS = (
    r"(?:hooks?|webhook-test|/ping|hc-ping\.com|/trigger|reset[-_/]?password|password[-_/]reset|magic[-_]?link)/(?:[\w-]{1,40}/){0,3}?([\w-]{20,})/?(?:$|[?.,])",
    r"hooks\.zapier\.com/hooks/catch/\d+/(\w+)",
    r"/integrations/deploy/\w+/(\w+)",
    r"(?:quiknode\.pro|rpc\.ankr\.com/\w+|chainstack\.com|getblock\.io|api\.day\.app)/(\w{20,})",
    r"api[\w.-]{0,40}/v\d/(\w{24,})/[a-z]",
    r"(?:(?<=rtmp://)|rtmp\.|live)[\w.:-]{0,60}/(?:live2?|app)/([\w-]{20,})",
    r"(?i:[?&](?:appid|app_key|hapikey|ak))=(\w{32,})",
)
_NAMED_SESSION_COOKIE = (
    r"=(?:(?<=\.sid=)|(?<=sessid=)|(?<=_session=)|(?<=jsessionid=))([\w%.+/=-]{20,})"
)
_SCHEME = r"""orization\\{0,3}["'`\]*]{0,3} ?[:=,]?[ *]{0,4}\\{0,3}["'`]?(?:([a-z-]{3,12}) +)?"""
_COOKIE_HEADER = (
    r"""(?:cookie|-b(?<= -b))(?:\\?["'`*]{0,2} ?[:=]\*{0,2})? ?\\?["'`]?(?=[\w.-]{1,60}=)"""
)
_COOKIE = r"""([\w.-]{1,60})=([^\s;"'`\\]*)(?:; ?)?"""
_SESSION_COOKIES = ("sess", "sid", "auth", "token", "jwt", "login", "remember", "secure-")


def user_info(text: str, folded: str) -> Iterator[Credential]:
    """Passwords and tokens before the host of a URL or a connection string."""
    if "://" in folded:
        yield from _with_scheme(text)
    yield from _without_scheme(text)


def signed_urls(text: str, folded: str) -> Iterator[Credential]:
    """The signature or access code in a URL's query."""
    for match in regex(_SIGNATURES).finditer(folded):
        if _is_generated(text[match.start(1) : match.end(1)], 28):
            yield Credential("signed-url", *match.span(1))


def keys_in_urls(text: str, folded: str) -> Iterator[Credential]:
    """The part of a URL that lets anyone in, such as the last part of a webhook's path."""
    for url in regex(_URL).finditer(text):
        for pattern in _KEYS_IN_URLS:
            match = regex(pattern).search(text, *url.span())
            if match and _is_generated(match[1], 6):
                yield Credential("signed-url", *match.span(1))


def session_cookies(text: str, folded: str) -> Iterator[Credential]:
    """The cookies that well-known frameworks keep a session in, wherever they are written."""
    for match in regex(_NAMED_SESSION_COOKIE).finditer(folded):
        if _is_generated(text[match.start(1) : match.end(1)], 20):
            yield Credential("cookie", *match.span(1))


def _with_scheme(text: str) -> Iterator[Credential]:
    for match in regex(_USER_INFO).finditer(text):
        user, password = match.groups()
        if password and regex(r"\d{2,5}[/?#,)]|[^@/]*\][:/]").match(password):
            continue  # That was a port, and the "@" is further on.
        if password:
            # An "@" in the path or the query is not the one before the host.
            host = regex(r"@[\w.-]+(?::\d+)?[/?]").search(password)
            password = password[: host.start()] if host else password
            span = match.start(2), match.start(2) + len(password)
            if is_password_of(user, Value(password, *span, '"'), text):
                yield Credential("url-password", *span)
                continue
        if _is_generated(user, 20) and "." not in user and "%" not in user:
            yield Credential("url-password", *match.span(1))


def _without_scheme(text: str) -> Iterator[Credential]:
    for host in regex(_AFTER_AT).finditer(text):
        at = host.start()
        lead = text[max(0, at - 130) : at]
        if ":" not in lead[-81:] and "sqlplus" not in lead:
            continue
        match = regex(_BEFORE_AT).search(lead)
        if not match or match[1].lower() in ("mailto", "npm", "sip", "email", "author", "from"):
            continue
        password = Value(match[3], at - len(match[3]), at, '"')
        sure = bool(host[1]) or match[0].startswith(("thin:", "sqlplus "))
        likely = match[2] == ":" and match[1].islower() and host[0][1].isalnum()
        likely = (
            likely
            and text[at - 1] != "@"
            and is_scrambled(password.text)
            and not is_slug(password.text)
        )
        if (sure or likely) and is_password_of(match[1], password, text):
            yield Credential("url-password", password.start, at)


def bearer_tokens(text: str, folded: str) -> Iterator[Credential]:
    """What follows "Bearer", in a header or not."""
    return _after(r"bearer:?[ *]{1,4}", text, folded, 16)


def basic_pairs(text: str, folded: str) -> Iterator[Credential]:
    """An encoded `user:password` after "Basic", in a header or not."""
    for match in regex(r"Basic ([A-Za-z0-9+/]{12,}=*)").finditer(text):
        if _decoded_pair(match[1]) and _is_header_value(match[1]):
            yield Credential("authorization-header", *match.span(1))


def authorization_headers(text: str, folded: str) -> Iterator[Credential]:
    """The value of an Authorization header, whatever its scheme."""
    return _after(_SCHEME, text, folded, 8) if "orization" in folded else iter(())


def _after(lead: str, text: str, folded: str, shortest: int) -> Iterator[Credential]:
    at = 0
    while match := regex(lead).search(folded, at):
        at = match.end()
        value = read_value(text, at)
        if value and len(value.text) >= shortest and _is_header_value(value.text):
            at = whole_end(text, value)
            yield Credential("authorization-header", value.start, at)


def _is_header_value(value: str) -> bool:
    if not regex(r"[\w+/.~:|%-]+=*").fullmatch(value) or is_slug(value):
        return False
    if pair := _decoded_pair(value):
        user, _, password = pair.partition(":")
        return password != user and not is_placeholder(password or user)
    mixed = is_scrambled(value) and not regex(r"[A-Za-z.]*\d[A-Za-z.]*").fullmatch(value)
    return (is_random(value, 12) or mixed) and not is_placeholder(value)


def _decoded_pair(value: str) -> str:
    """The `user:password` that a Basic header encodes, if it does."""
    from binascii import a2b_base64

    try:
        pair = a2b_base64(value + "==").decode("ascii")
    except ValueError:
        return ""
    return pair if ":" in pair[1:] and pair.isprintable() else ""


def cookies(text: str, folded: str) -> Iterator[Credential]:
    """The cookies in a header that could hold a session."""
    if "cookie" not in folded and " -b " not in folded:
        return
    at = 0
    while header := regex(_COOKIE_HEADER).search(folded, at):
        at = header.end()
        while cookie := regex(_COOKIE).match(text, at):
            at = cookie.end()
            is_session = any(part in cookie[1].lower() for part in _SESSION_COOKIES)
            if _is_generated(cookie[2], 10 if is_session else 32):
                yield Credential("cookie", *cookie.span(2))


def _is_generated(value: str, shortest: int) -> bool:
    return is_random(value, shortest) and not is_slug(value) and not is_placeholder(value[:200])
