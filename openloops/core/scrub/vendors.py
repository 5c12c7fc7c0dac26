"""Credentials known by their vendor's format."""

from collections.abc import Iterator
from functools import cache

from openloops.core.scrub.base import Credential
from openloops.core.scrub.placeholders import is_filler
from openloops.core.scrub.randomness import is_slug, reads_as_words
from openloops.core.text import regex

_ALNUM = "[A-Za-z0-9]"
_SAFE = "[A-Za-z0-9_-]"
_HEX = "[0-9a-fA-F]"
_BASE64 = "[A-Za-z0-9+/=]"
_DOTTED = rf"(?:\.{_SAFE}{{2,}}){{0,4}}"

# Pattern name, prefixes, and the body after a prefix. No body has a greatest length or needs
# a certain character after it: vendors lengthen their tokens, and prose ends them anyhow.
# A body that matches its first few characters must match, or the search is not linear.
FORMATS = (
    ("anthropic-key", "sk-ant-", rf"(?:[a-z]{{3,5}}\d\d-)?({_SAFE}{{20,}})"),
    ("openai-key", "sk-proj- sk-svcacct- sk-admin- sk-None-", f"({_SAFE}{{20,}})"),
    ("langfuse-key", "sk-lf-", "([0-9a-f-]{36,})"),
    ("openrouter-key", "sk-or-v1-", f"({_ALNUM}{{32,}})"),
    ("api-key", "sk-", f"(?:[a-z]{{2,8}}-)?({_ALNUM}{{20}}{_SAFE}*)"),
    ("github-token", "ghp_ gho_ ghu_ ghr_", f"({_ALNUM}{{20,}})"),
    ("github-token", "ghs_", f"({_SAFE}{{20,}}){_DOTTED}"),
    ("github-token", "github_pat_", "([A-Za-z0-9_]{30,})"),
    (
        "gitlab-token",
        "glpat- glrt- gldt- glptt- glcbt- glft- gloas- glsoat- glagent- glimt- GR1348941",
        f"({_SAFE}{{20,}}){_DOTTED}",
    ),
    # The secret key has no prefix, but is often pasted right after its id.
    (
        "aws-key",
        "AKIA ASIA ABIA ACCA",
        rf"([A-Z0-9]{{16}})(?!{_ALNUM})(?:[\s,:;|/\"'`]{{1,6}}[A-Za-z0-9+/]{{40,}})?",
    ),
    ("aws-bedrock-key", "ABSK bedrock-api-key-", f"({_BASE64}{{60,}})"),
    ("aws-session-token", "IQoJb3JpZ2lu FwoGZXIvYXdz", f"({_BASE64}{{60,}})"),
    ("google-key", "AIza", f"({_SAFE}{{30,}})"),
    ("google-oauth-token", "ya29.", rf"(?:[a-z]\.)?({_SAFE}{{20,}}){_DOTTED}"),
    ("google-oauth-token", "1//0 GOCSPX-", f"({_SAFE}{{24,}})"),
    ("slack-token", "xoxb- xoxp- xoxe- xoxa- xoxr- xoxs- xoxc- xapp-", rf"(\d{_SAFE}{{18,}})"),
    ("slack-token", "xoxd-", "([A-Za-z0-9%+/=]{30,})"),
    ("stripe-key", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", f"({_ALNUM}{{10,}})"),
    ("webhook-secret", "whsec_", f"({_BASE64}{{20,}})"),
    ("api-key", "sk_", f"({_ALNUM}{{32,}})"),
    ("npm-token", "npm_", f"({_ALNUM}{{30,}})"),
    ("pypi-token", "pypi-AgE", f"({_SAFE}{{40,}})"),
    ("rubygems-key", "rubygems_", f"({_HEX}{{40,}})"),
    ("hugging-face-token", "hf_ api_org_", f"({_ALNUM}{{30,}})"),
    ("sendgrid-key", "SG.", rf"({_SAFE}{{16,32}}\.{_SAFE}{{30,}}|{_SAFE}{{60,}})"),
    ("twilio-key", "SK", f"({_HEX}{{32}})(?!{_ALNUM})"),
    ("digitalocean-token", "dop_v1_ doo_v1_ dor_v1_", f"({_HEX}{{40,}})"),
    ("shopify-token", "shpat_ shpca_ shppa_ shpss_", f"({_HEX}{{32,}})"),
    ("databricks-token", "dapi", rf"({_HEX}{{32,}})(?:-\d)?"),
    ("vault-token", "hvs. hvb. hvr.", f"({_SAFE}{{24,}})"),
    ("linear-key", "lin_api_ lin_oauth_", f"({_ALNUM}{{32,}})"),
    ("notion-token", "ntn_ secret_", f"({_ALNUM}{{40,}})"),
    ("perplexity-key", "pplx-", f"({_ALNUM}{{40,}})"),
    ("one-password-token", "ops_eyJ", "([A-Za-z0-9+/=_-]{60,})"),
    ("age-key", "AGE-SECRET-KEY-1", f"({_ALNUM}{{50,}})"),
    ("xai-key", "xai-", f"({_ALNUM}{{40}}{_SAFE}*)"),
    ("groq-key", "gsk_", f"({_ALNUM}{{40,}})"),
    ("replicate-token", "r8_", f"({_ALNUM}{{30,}})"),
    ("nvidia-key", "nvapi-", f"({_SAFE}{{40,}})"),
    ("cerebras-key", "csk-", f"({_ALNUM}{{40,}})"),
    ("tavily-key", "tvly-", f"(?:dev-|prod-)?({_ALNUM}{{24,}})"),
    ("pinecone-key", "pcsk_", "([A-Za-z0-9_]{40,})"),
    ("langsmith-key", "lsv2_pt_ lsv2_sk_", "([0-9a-f_]{32,})"),
    ("docker-token", "dckr_pat_ dckr_oat_", f"({_SAFE}{{20,}})"),
    ("supabase-key", "sbp_ sb_secret_", f"({_SAFE}{{24,}})"),
    ("planetscale-token", "pscale_tkn_ pscale_pw_ pscale_oauth_", f"({_SAFE}{{30,}})"),
    ("netlify-token", "nfp_", f"({_ALNUM}{{30,}})"),
    ("vercel-token", "vcp_ vck_ vercel_blob_rw_", "([A-Za-z0-9_]{24,})"),
    ("fly-token", "fo1_ fm1r_ fm2_", "([A-Za-z0-9+/=_-]{40,})"),
    ("render-key", "rnd_", f"({_ALNUM}{{24,}})"),
    ("heroku-key", "HRKU-", f"({_SAFE}{{30,}})"),
    ("tailscale-key", "tskey-", f"(?:[a-z]{{3,8}}-)?({_SAFE}{{20,}})"),
    ("doppler-token", "dp.pt. dp.st. dp.sa. dp.ct.", rf"(?:[\w-]{{2,35}}\.)?({_ALNUM}{{40,}})"),
    ("pulumi-token", "pul-", f"({_HEX}{{40,}})"),
    ("grafana-token", "glc_ glsa_", "([A-Za-z0-9+/=_]{32,})"),
    ("sentry-token", "sntrys_ sntryu_", "([A-Za-z0-9+/=_]{40,})"),
    ("new-relic-key", "NRAK- NRII-", f"({_SAFE}{{27,}})"),
    ("posthog-key", "phx_", f"({_ALNUM}{{40,}})"),
    ("postman-key", "PMAK-", "([0-9a-f-]{50,})"),
    ("atlassian-token", "ATATT3 ATCTT3 ATBB", "([A-Za-z0-9_=-]{28,})"),
    ("artifactory-token", "AKCp cmVmdGtu", f"({_ALNUM}{{50,}})"),
    ("circleci-token", "CCIPAT_ CCIPRJ_", "([A-Za-z0-9_]{40,})"),
    ("buildkite-token", "bkua_", f"({_ALNUM}{{40,}})"),
    ("sonar-token", "squ_ sqp_ sqa_", f"({_HEX}{{40,}})"),
    ("sourcegraph-token", "sgp_", "([0-9a-f_]{40,})"),
    ("figma-token", "figd_", f"({_SAFE}{{30,}})"),
    ("airtable-token", "pat", rf"({_ALNUM}{{14}}\.{_HEX}{{64,}})"),
    ("hubspot-token", "pat-na1- pat-eu1-", "([0-9a-f-]{36,})"),
    ("square-token", "sq0atp- sq0csp-", f"({_SAFE}{{22,}})"),
    ("facebook-token", "EAA", f"(?<![/+]EAA)({_ALNUM}{{80,}})"),
    ("mailgun-key", "key-", f"({_HEX}{{32}})(?!{_SAFE})"),
    ("brevo-key", "xkeysib- xsmtpsib-", f"({_SAFE}{{60,}})"),
    ("resend-key", "re_", f"({_ALNUM}{{8}}_{_ALNUM}{{24,}})"),
    ("dropbox-token", "sl.", rf"(?:u\.)?({_SAFE}{{100,}})"),
    ("alibaba-key", "LTAI", f"({_ALNUM}{{16,}})"),
    ("mapbox-token", "sk.eyJ", f"({_SAFE}{{30,}}){_DOTTED}"),
    ("private-key", "LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBSU0EgUFJJ", f"({_BASE64}{{40,}})"),
    ("private-key", "LS0tLS1CRUdJTiBFQyBQUklW LS0tLS1CRUdJTiBPUEVOU1NI", f"({_BASE64}{{40,}})"),
)
# A token starts a word, or follows an escape such as `\n`, `%3D` or a colour code.
_STARTS = (
    r"(?:(?<![A-Za-z0-9]{0})|(?<=\\[nrt]{0})|(?<=%[0-9A-F]{{2}}{0})"
    r"|(?<=[\[;]\dm{0})|(?<=[\[;]\d\dm{0}))"
)
_WORD_START = r"(?<![A-Za-z0-9_-])"

# Formats whose telling part is not a prefix: pattern name, that part, and the whole pattern.
INFIX_FORMATS = (
    (
        "jwt",
        ".ey",
        rf"ey(?<![A-Za-z0-9_-]ey)({_SAFE}{{14,}}\.ey{_SAFE}{{8,}}){_DOTTED}"
        rf"|eyJ({_SAFE}{{14,200}}\.ey{_SAFE}{{8,}}){_DOTTED}",
    ),
    ("azure-secret", "Q~", r"[\w~.-]{3}\dQ~([\w~.-]{30,}[\w~-])"),
    ("telegram-token", ":A", rf"(?<!\d)\d{{7,12}}:(A{_SAFE}{{32,}})"),
    ("terraform-token", ".atlasv1.", rf"{_ALNUM}{{14}}\.atlasv1\.({_SAFE}{{40,}})"),
    ("mailchimp-key", "-us", rf"{_WORD_START}({_HEX}{{32}})-us\d\d?(?!{_SAFE})"),
    (
        "discord-token",
        ".G",
        rf"{_WORD_START}([MNO]{_ALNUM}{{22,27}}\.G{_SAFE}{{5}}\.{_SAFE}{{27,}})",
    ),
    (
        "slack-webhook",
        "hooks.slack.com/",
        r"hooks\.slack\.com/(?:services|workflows|triggers)/(?:\w{1,24}/){0,3}(\w{20,})",
    ),
    (
        "discord-webhook",
        "/api/webhooks/",
        rf"discord(?:app)?\.com/api/webhooks/\d{{1,24}}/({_SAFE}{{40,}})",
    ),
    ("infura-key", "infura.io/", rf"infura\.io/(?:ws/)?v3/({_HEX}{{32}})"),
    ("alchemy-key", "alchemy.com/", rf"alchemy\.com/v2/({_SAFE}{{20,}})"),
    (
        "teams-webhook",
        "IncomingWebhook/",
        rf"IncomingWebhook/({_HEX}{{32}})[A-Za-z0-9/_-]*",
    ),
)

# Every format holds a run of this many URL-safe characters, which ordinary words do not.
_RUN = b"a" * 20
_RUNS = bytes(97 if chr(code).isalnum() or chr(code) in "_-" else 32 for code in range(256))
_NAME = r"(?:[-_]{0,2}(?:[A-Z]?[a-z]{2,16}|To|If|O[fn]|I[nsD]|By|A[st]|No)(?![a-z])){2,16}"
# Few other names and slugs have any of these, and generated text nearly always has.
_GENERATED = r"[A-Z0-9](?:(?<=\d)[A-Za-z]|(?<=[A-Za-z]\d)|[a-z]{1,2}[A-Z]|[A-Z]{12}|[A-Z][a-z])"
# How far before its first long run a token can start.
_REACH = 400


def vendor_tokens(text: str, narrow: bytes) -> list[Credential]:
    """The credentials in a known format. `narrow` is `text` with one byte a character."""
    findings: list[Credential] = []
    runs = narrow.translate(_RUNS)
    start = runs.find(_RUN)
    if start < 0 or not (sample := _around_generated_runs(text, runs, start)):
        return findings
    by_opening = _by_opening()
    for opening in sorted(by_opening.keys() & _openings(sample)):
        for prefix, name, body in by_opening[opening]:
            if prefix in sample:
                literal = prefix.replace(".", r"\.")
                findings += _matches(name, literal + _STARTS.format(literal) + body, text)
    for name, part, pattern in INFIX_FORMATS:
        if part in sample:
            findings += _matches(name, pattern, text)
    return findings


@cache
def _by_opening() -> dict[str, list[tuple[str, str, str]]]:
    """Each prefix with its name and body, by the prefix's first two characters."""
    table: dict[str, list[tuple[str, str, str]]] = {}
    for name, prefixes, body in FORMATS:
        for prefix in prefixes.split():
            table.setdefault(prefix[:2], []).append((prefix, name, body))
    return table


def _openings(sample: str) -> list[str]:
    """The first two characters of each word."""
    if "\\" in sample or "%" in sample or "[" in sample:
        sample += " " + regex(r"\\[nrt]|%\w\w|[\[;]\d\d?m").sub(" ", sample)
    return regex(r"(?=([A-Za-z0-9].))[A-Za-z0-9]+").findall(sample)


def _around_generated_runs(text: str, runs: bytes, start: int) -> str:
    """The few stretches of `text` in which a token could lie, from the run at `start` on."""
    a_name, generated = regex(_NAME).fullmatch, regex(_GENERATED).search
    stretches = []
    done = 0
    while start >= 0:
        end = runs.find(b" ", start)
        if end < 0:
            end = len(runs)
        if not a_name(text, start, end) and (
            generated(text, start, end) or text[end - 20 : end].isalpha()
        ):
            lead = text[max(done, start - _REACH) : start].rpartition(" ")[2]
            stretches.append(lead + text[start : end + 3])
            done = end
        start = runs.find(_RUN, end)
    return " ".join(stretches)


def _matches(name: str, pattern: str, text: str) -> Iterator[Credential]:
    for match in regex(pattern).finditer(text):
        body = match[match.lastindex or 0][:200]
        # The prefix is good evidence, so the body need not prove that it is random.
        if not (is_filler(body) or is_slug(body) or reads_as_words(body)):
            yield Credential(name, *match.span())
