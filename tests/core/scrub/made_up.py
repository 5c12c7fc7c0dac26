"""Made-up credentials, built at run time so that no file holds one."""

import base64
import random
import re
import string
from pathlib import Path

from hypothesis import strategies as st

_ALNUM = string.ascii_letters + string.digits
_ALPHABETS = {
    "alnum": _ALNUM,
    "safe": _ALNUM + "-_",
    "base": _ALNUM + "+/",
    "hex": "0123456789abcdef",
    "letters": string.ascii_letters,
    "lower": string.ascii_lowercase + string.digits,
    "upper": string.ascii_uppercase + "234567",
    "digits": string.digits,
    "small": string.ascii_lowercase,
    "symbols": _ALNUM + "!@#$%^&*" * 2,
}
_WORDS = ("Kestrel", "Winter", "Mango", "Harbour", "Lisboa", "Sakura", "Falcon", "Birke", "Tundra")
# The ways in which people make up a password, and then the weaker ways.
_CHOSEN = (
    "{Word}{year}!",
    "{Word}@{year}",
    "{Word}#{number}",
    "{Word}{Other}{number}",
    "{Word}_{Other}{number}!",
    "{Word}-{Other}-{number}",
    "{leet}!{number}",
    "{leet}{Other}",
    "{Word}{year}",
    "{word}${number}{Other}",
)
_WEAK = ("{word}{number}", "{word}{year}", "{word}123", "{word}_{year}")
SAMPLE_FILES = sorted(Path(__file__).parent.glob("secrets*.txt"))
_SLOT = r"\{(?:([a-z]+):(\d+)|(chosen|weak|uuid))\}"
_JWT = "eyJ{alnum:33}.eyJ{safe:60}.{safe:43}"
_PEM_LINES = "{base:64}\n{base:64}\n{base:64}\n{base:22}=="

# Name, then a template that is all secret. `{hex:32}` is 32 random hex digits.
TOKENS = {
    "anthropic": "sk-ant-api03-{safe:93}AA",
    "anthropic admin": "sk-ant-admin01-{safe:93}AA",
    "claude code": "sk-ant-oat01-{safe:95}",
    "openai": "sk-proj-{safe:74}T3BlbkFJ{safe:74}",
    "openai service": "sk-svcacct-{safe:58}T3BlbkFJ{safe:58}",
    "openai old": "sk-{alnum:20}T3BlbkFJ{alnum:20}",
    "openrouter": "sk-or-v1-{hex:64}",
    "deepseek": "sk-{hex:32}",
    "github": "ghp_{alnum:36}",
    "github oauth": "gho_{alnum:36}",
    "github installation": "ghs_{digits:7}_" + _JWT,
    "github fine-grained": "github_pat_{alnum:22}_{alnum:59}",
    "gitlab": "glpat-{safe:20}",
    "gitlab routable": "glrt-{safe:40}.{lower:9}",
    "aws id": "AKIA{upper:16}",
    "aws temporary id": "ASIA{upper:16}",
    "aws bedrock": "ABSK{base:128}",
    "google": "AIza{safe:35}",
    "google oauth": "ya29.{safe:120}",
    "google client": "GOCSPX-{safe:28}",
    "azure": "{alnum:3}8Q~{alnum:33}",
    "slack bot": "xoxb-{digits:12}-{digits:13}-{alnum:24}",
    "slack user": "xoxp-{digits:12}-{digits:12}-{digits:13}-{hex:32}",
    "slack app": "xapp-1-A{upper:10}-{digits:13}-{hex:64}",
    "slack webhook": "hooks.slack.com/services/T{upper:8}/B{upper:10}/{alnum:24}",
    "discord webhook": "discord.com/api/webhooks/{digits:18}/{safe:68}",
    "discord": "M{alnum:25}.G{safe:5}.{safe:38}",
    "stripe": "sk_live_{alnum:24}",
    "stripe restricted": "rk_test_{alnum:99}",
    "stripe webhook": "whsec_{alnum:32}",
    "npm": "npm_{alnum:36}",
    "pypi": "pypi-AgEIcHlwaS5vcmc{safe:120}",
    "hugging face": "hf_{letters:34}",
    "sendgrid": "SG.{safe:22}.{safe:43}",
    "twilio": "SK{hex:32}",
    "digitalocean": "dop_v1_{hex:64}",
    "shopify": "shpat_{hex:32}",
    "databricks": "dapi{hex:32}",
    "vault": "hvs.{safe:95}",
    "linear": "lin_api_{alnum:40}",
    "notion": "ntn_{digits:11}{alnum:35}",
    "perplexity": "pplx-{alnum:48}",
    "ops": "ops_eyJ{base:260}",
    "age": "AGE-SECRET-KEY-1{upper:58}",
    "jwt": _JWT,
    "telegram": "{digits:10}:AA{safe:33}",
    "xai": "xai-{alnum:80}",
    "groq": "gsk_{alnum:52}",
    "docker": "dckr_pat_{safe:27}",
    "tailscale": "tskey-auth-{alnum:12}-{alnum:32}",
    "terraform": "{alnum:14}.atlasv1.{alnum:67}",
    "cloudflare user": "cfut_{alnum:48}",
    "cloudflare account": "cfat_{alnum:48}",
    "mailchimp": "{hex:32}-us14",
}
# Name, then the text around a secret (at `{}`) and the secret's template.
IN_CONTEXT = {
    "private key": (
        "-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
        _PEM_LINES,
    ),
    "pgp key": (
        "-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n{}\n=k3Jd\n-----END PGP PRIVATE KEY BLOCK-----",
        _PEM_LINES,
    ),
    "bearer header": ("Authorization: Bearer {}", "{alnum:40}"),
    "basic header": ("Authorization: Basic {}", "{pair:14}"),
    "cookie": ("Cookie: theme=dark; sessionid={}", "{hex:32}"),
    "env key": ("API_KEY={}", "{alnum:32}"),
    "env password": ("DB_PASSWORD={}", "{password:10}"),
    "json key": ('{"api_key": "{}"}', "{hex:32}"),
    "json password": ('{"password": "{}"}', "{password:12}"),
    "yaml secret": ("client_secret: {}", "{alnum:40}"),
    "markdown": ("**API key:** `{}`", "{alnum:32}"),
    "wallet": ("PRIVATE_KEY={}", "0x{hex:64}"),
    "url password": ("postgres://app:{}@db.internal:5432/app", "{password:14}"),
    "azure storage": ("AccountName=logs;AccountKey={};EndpointSuffix=net", "{base:86}=="),
    "curl": ("curl -u deploy:{} localhost", "{password:12}"),
    "flag": ("deploy --token {}", "{alnum:30}"),
    "mysql": ("mysql -u app -p{} shop", "{password:10}"),
    "prose": ("the password is {}", "{password:12}"),
}


def fill(template, rng):
    """The template with each slot such as `{hex:32}` filled at random.

    A middle dot is dropped, with a space after it. It breaks up a literal secret, so that no file
    holds one.
    """
    template = re.sub("· ?", "", template)
    return re.sub(_SLOT, lambda slot: _draw(slot[1] or slot[3], int(slot[2] or 0), rng), template)


def sample(line, rng):
    """The text that a line of a sample file stands for, and the span of the secret in it."""
    around, secret = (fill(part, rng).replace("⏎", "\n") for part in line.rsplit("\t", 1))
    start = around.index("{}")
    return around.replace("{}", secret, 1), start, start + len(secret)


def _made_by_hand(styles, rng):
    word, other = rng.sample(_WORDS, 2)
    return rng.choice(styles).format(
        Word=word,
        Other=other,
        word=word.lower(),
        leet=word.translate(str.maketrans("aeio", "4310")),
        year=rng.randrange(1985, 2027),
        number=rng.randrange(10, 100),
    )


def _draw(kind, length, rng):
    if kind in ("chosen", "weak"):
        return _made_by_hand(_CHOSEN if kind == "chosen" else _WEAK, rng)
    if kind == "uuid":
        return fill("{hex:8}-{hex:4}-{hex:4}-{hex:4}-{hex:12}", rng)
    if kind == "password":
        return _draw("letters", 2, rng) + _draw("digits", 2, rng) + _draw("alnum", length - 4, rng)
    if kind == "pair":
        return base64.b64encode(f"deploy:{_draw('password', length, rng)}".encode()).decode()
    return "".join(rng.choices(_ALPHABETS[kind], k=length))


def make(name, seed=0):
    """The text of one credential, and the secret part of it."""
    around, template = IN_CONTEXT.get(name) or ("{}", TOKENS[name])
    secret = fill(template, random.Random(f"{name} {seed}"))
    return around.replace("{}", secret), secret


CREDENTIALS = {name: make(name)[0] for name in [*TOKENS, *IN_CONTEXT]}


def credentials():
    """A strategy of (text, the secret part of it).

    The seeds are few enough that all have been tried: one random value in some thousands
    looks like a placeholder, and a test must not fail by that chance.
    """
    return st.builds(make, st.sampled_from(list(CREDENTIALS)), st.integers(0, 49))
