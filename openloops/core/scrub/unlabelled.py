"""Secrets that no word names, and that are known by their look and by how they are used.

People paste a token with nothing but "try this one", and programs take a password by position.
Ids look the same as tokens, but the text nearly always says what an id is.
"""

from openloops.core.scrub.code import is_technical_name
from openloops.core.scrub.languages import Topic, words_in
from openloops.core.scrub.looks import (
    Look,
    is_generated_password,
    is_numbered_thing,
    is_word_and_number,
)
from openloops.core.scrub.randomness import is_random
from openloops.core.scrub.surroundings import Label, Surroundings, is_handed_over
from openloops.core.text import regex, word_set

# Most ids are shorter than this, so a token that nothing points at must have this length.
_SHORTEST_ALONE = 30
_SHORTEST_OFFERED = 20
# Longer text is mostly encoded data.
_LONGEST_ALONE = 130

# These are the ids of Google's documents, of IPFS's files, and of accounts on blockchains.
_PUBLIC_FORMAT = (
    r"1[\w-]{32}|1[\w-]{43}|Qm\w{44}|baf\w{50,}|(?:bc1|cosmos1|addr1|npub1)\w+|PL[\w-]{32}"
    r"|[13T][^\W_0OIl]{33}|[^\W_0OIl]{43,44}|[^\W_0OIl]{87,88}|\w{2,12}_[A-Za-z0-9]{20,27}"
)
# A value soon after one of these words is an id or data.
_PUBLIC_THINGS = word_set("""
    doc document sheet spreadsheet folder file drive playlist channel video voice page database
    user customer account project zone workspace team org tenant bucket container pod image build
    deployment run job task request trace span session order invoice record row item message
    signature sig tx transaction mint contract program block encoded encodes decode decodes base
    data payload blob bytes output returns returned prints got expected actual chunk bundle slug
    verification site dkim cert certificate version name named called ray state code
""")
# These mark a range of commits, a file, an attribute and a name that a compiler made.
_PART_OF_A_NAME = r"\.\.|\.[a-z_]+$|^_Z|[a-z]{5}[A-Z][a-z]{5}"
# People label a key with nothing but the name of the service that it is for.
_SERVICES = word_set("""
    openai anthropic gemini mistral cohere deepgram elevenlabs assemblyai datadog algolia twilio
    mailgun postmark serpapi serper tavily openweather tmdb hetzner linode vultr wandb together
    deepseek pinecone weaviate qdrant alchemy infura etherscan polygon finnhub newsapi unsplash
""")
_HOLDS_A_WALLET_KEY = r"""(?i)private|wallet\(|accounts: ?\[|ToAccount\(|from_key\("""
_IN_ENCODED_DATA = r"(?:[A-Za-z0-9+/]{40}|-----|base64,|ssh-\w+ )\s*$"
_FIELD_OF_DATA = r"""(?:\w\\?["'] ?: ?|\b[a-z][\w-]*=|\b[a-z]+[A-Z_]\w*: )\\?["']?$"""
_PRIVATE_PART_OF_A_JWK = r"""(?:"kty".*"[kd]"|"username".*"key"): ?"$"""
_ENVIRONMENT_VARIABLE = r"""\b[A-Z][A-Z0-9_]{2,}(?:=|: | = )["']?$"""
_CUSTOM_HEADER = r"""(?i)(?:-H |HEADERS=)["']?x-[\w-]+[:=] ?$"""
_PRINTED_BY_A_GENERATOR = r"openssl rand|token_(?:hex|urlsafe)|randomBytes|pwgen|genkey"
_OFFERED = (
    r"(?i:\b(?:use|using|try|here|you go|this one|new one|usa|prueba|aquí|aqui|segue|voici|voilà"
    r"|utilise|essaie|hier|nimm|вот|держи|используй|попробуй)\b|用这个|试试|これ|이거)[^\d]{0,24}$"
)
_SIGN_IN_COMMAND = (
    r"""(?:(?:^|[\n$`;&])\s*(?!fix|add|the|for)[a-z-]+ (?:login|auth(?: init)?(?: -t)?) """
    r"""|[.-]login=|(?i:appid|cookie)[=:] ?)["']?$"""
)
_TOKEN_OPTION = r"""(?:\s-[tkp]|register -r) ["']?$"""
_PASSWORD_OPTION = r"""(?:\s(?:-[pPwaAX] ?|/[pP][: ]|--(?:new|encrypt) )["']?|"-[pPa]", ?")$"""
_USER_OPTION = r"\s(?:-[uUlD]|--user(?:name)?|/u(?:ser)?)[ :=]|(?:redis|valkey|keydb)-cli"
# The value is a string among the arguments of a call that connects, signs in or encrypts.
_ARGUMENT_OF_A_CLIENT = (
    r"(?i:client|api|sdk|connect|conn\b|open|auth|login|sign_?in|sign_?up|register|user|pdo|sql"
    r"|search|hmac|hash\b|hash::|crypt|cipher|cookie|smtp|ftp|ssh|redis|bind|driver|begin"
    r"|certificate|load|twilio|signWith|bot\.run)"
    r"""[\w.:]{0,30}\((?:[^()\n]{0,120}[, \[(])?[bu]?["']$"""
)
_AFTER_A_HOST = r"""\(["'][\w.:/-]+[.:]\w+["'], ?["'][\w.@-]+["'], ?["']$"""
_FIELD_OF_AN_ACCOUNT = r"""\b(?:p|admin|root)["']?: ?["']?$"""
_KEY_OF_AN_HMAC = r"""(?i:hmac)\(["']\w+["'], ?["']$"""
# In `connect(host, name)` the second argument is no password, but in `login(name, word)` it is.
_PLACE_OF_A_PASSWORD = r"(?i:auth|login|sign_?in|crypt)|\([^()]*,[^()]*,|(?i:oracle)"
_LATER_ARGUMENT = r""", ?(?:\w+\()?[bu]?["']$"""
# A password policy asks for a capital, small letters, digits and a symbol.
_MEETS_A_POLICY = (
    r"(?=.*[A-Z])(?=.*[a-z])(?=.*\d.*\d|.*\d[a-z])(?=\w.*[!@#$%&*])[\w!@#$%^&*-]{8,32}"
)
# These are a package with its version, a user at a host, a variable, arithmetic, a format
# and the number of an issue.
_NOT_CHOSEN = (
    r"[A-Za-z-]+@\d\d?!?|[a-z]+@[A-Za-z][\w-]{5,}|\w+\$\d+|\$[A-Za-z_]+\d*"
    r"|.*\*\*.*|.*%[A-Za-z]+|[a-z]+[A-Z][a-z]+#\d+|[\w-]+#\d{3}"
)


def is_unlabelled_secret(value: str, look: Look, labels: list[Label], around: Surroundings) -> bool:
    """Whether a value is a secret although no word for a credential names it."""
    if look is Look.GENERATED and regex(_KEY_OF_AN_HMAC).search(around.before):
        return True
    is_said_to_be_public = bool(labels) and labels[0].topic is Topic.PUBLIC
    if is_said_to_be_public and labels[0].in_same_sentence and not _is_for_a_user(around):
        return False
    if look is Look.GENERATED:
        return _is_token(value, around)
    if look is Look.HASH:
        return _is_hex_key(value, around)
    return _is_password(value, look, around)


def _is_for_a_user(around: Surroundings) -> bool:
    """Whether the value follows an option for a password, which outweighs any earlier word."""
    return bool(regex(_PASSWORD_OPTION).search(around.before))


def _is_token(value: str, around: Surroundings) -> bool:
    before = around.before
    if regex(_PRIVATE_PART_OF_A_JWK).search(before) or _is_used_as_a_key(value, around):
        return True
    if value.startswith("eyJhdXRocy"):  # Docker's file of logins, in base64.
        return True
    if _is_for_a_user(around) and value.isalnum() and not value.islower():
        return True
    if _follows_a_service(before) or regex(_CUSTOM_HEADER).search(before):
        return len(value) >= _SHORTEST_OFFERED
    if regex(_IN_ENCODED_DATA).search(before[-48:]) or _is_said_to_be_public(around):
        return False
    if not regex(r"\d").search(value) or regex(_PART_OF_A_NAME).search(value):
        return False
    has_both_cases = not value.islower() and not value.isupper()
    if regex(_ENVIRONMENT_VARIABLE).search(before):
        return len(value) >= (_SHORTEST_OFFERED if has_both_cases else _SHORTEST_ALONE)
    if regex(_FIELD_OF_DATA).search(before) or regex(_PUBLIC_FORMAT).fullmatch(value):
        return False
    if regex(_OFFERED).search(before) or regex(_TOKEN_OPTION).search(before):
        return len(value) >= (_SHORTEST_OFFERED if has_both_cases else _SHORTEST_ALONE)
    is_unbroken = bool(regex(r"[A-Za-z0-9]{30}").search(value))
    is_short_enough = len(value) <= _LONGEST_ALONE or value.startswith("eyJ")
    return len(value) >= _SHORTEST_ALONE and is_short_enough and (has_both_cases or is_unbroken)


def _is_hex_key(value: str, around: Surroundings) -> bool:
    before = around.before
    if _is_used_as_a_key(value, around) or regex(_PRIVATE_PART_OF_A_JWK).search(before):
        return True
    if value.startswith("0x") and len(value) == 66:
        return bool(regex(_HOLDS_A_WALLET_KEY).search(before + around.after))
    if len(value) == 64 and regex(r"(?:_PK|_SK|SEED|SIGNING|SALT)\W{1,4}$").search(before):
        return True
    if regex(r"(?:codecov|doctl|vercel|snyk).* -t $").search(before):
        return True
    if len(value) != 36 and _follows_a_service(before):
        return True
    if len(value) == 32 and regex(r"(?:^|\s)key ?[:=] ?$").search(before):
        return True
    # The other lengths are those of commits, checksums, uuids and the ids of databases.
    if len(value) not in (32, 48) or _is_said_to_be_public(around):
        return False
    if regex(_ENVIRONMENT_VARIABLE).search(before) or regex(_OFFERED).search(before):
        return True
    is_whole_message = not "".join(around).strip("` \n")
    return is_whole_message or "api" in words_in(f"{before[-30:]} {around.after[:30]}")


def _is_used_as_a_key(value: str, around: Surroundings) -> bool:
    before = around.before
    if regex(_PRINTED_BY_A_GENERATOR).search(before) or regex(_SIGN_IN_COMMAND).search(before):
        return True
    if "-" in value and len(value) == 36:  # Calls are given uuids all the time.
        return False
    call = regex(_ARGUMENT_OF_A_CLIENT).search(before) or regex(_AFTER_A_HOST).search(before)
    is_lookup = regex(r"(?i:get|find|fetch|delete|update|load|retrieve)\w*\([^(]*$").search(before)
    call = call or regex(r"""require\(["'][\w-]+["']\)\([^()]*["']$""").search(before)
    return bool(call) and not is_lookup and len(value) >= _SHORTEST_OFFERED


def _follows_a_service(before: str) -> bool:
    words = words_in(before[-40:].lower())
    return bool(words) and words[-1] in _SERVICES and not before.endswith(("/", "@", "-", ":"))


def _is_said_to_be_public(around: Surroundings) -> bool:
    neighbours = words_in(around.before)[-3:] + words_in(around.after)[:1]
    return not _PUBLIC_THINGS.isdisjoint(neighbours) or around.before.endswith(("\\", "#"))


def _is_password(value: str, look: Look, around: Surroundings) -> bool:
    before = around.before
    is_strong = look is Look.PASSWORD and "." not in value
    if regex(_PASSWORD_OPTION).search(before):
        has_user = bool(regex(_USER_OPTION).search(before + around.after))
        if has_user and (is_strong or is_word_and_number(value) or is_random(value, 8)):
            return True
        if is_strong and not regex(r"\b(?:mkdir|git|cp|ls|grep|tsc|cargo) ").search(before):
            return True
    if regex(_ARGUMENT_OF_A_CLIENT).search(before) and regex(_LATER_ARGUMENT).search(before):
        is_last = bool(regex(r"""["'](?:\)|, ?[{\["'])""").match(around.after))
        is_in_place = is_last and bool(regex(_PLACE_OF_A_PASSWORD).search(before))
        if is_strong or (is_in_place and is_word_and_number(value)):
            return True
    if is_strong and is_word_and_number(value) and regex(_FIELD_OF_AN_ACCOUNT).search(before):
        return True
    if is_word_and_number(value) and _is_only_good_as_a_password(around):
        return True
    if before.endswith("\\") or not _meets_a_policy(value):
        return False
    is_set_apart = before.endswith(('"', "'", "`")) or not before.strip()
    if is_set_apart or is_handed_over(before) or is_generated_password(value):
        return True
    # In the middle of a sentence, "#" and "@" mostly number an issue or a version.
    return not regex(r"[#@]\d{1,4}$|\$\w*$").search(value)


def _is_only_good_as_a_password(around: Surroundings) -> bool:
    """Whether code does with the string what is done with nothing but passwords."""
    if regex(r"""["'](?:\.toCharArray|\)\.toString\(.base64)|["']? \| base64\b""").match(
        around.after
    ):
        return True
    return bool(regex(r"""(?i:auth|authenticate|unlock|decrypt)\(["']$""").search(around.before))


def _meets_a_policy(value: str) -> bool:
    if not regex(_MEETS_A_POLICY).fullmatch(value) or regex(_NOT_CHOSEN).fullmatch(value):
        return False
    is_exclaimed = regex(r"[A-Za-z]+\d\d!").fullmatch(value) and is_numbered_thing(value)
    return not is_exclaimed and not is_technical_name(value.strip("!*&"))
