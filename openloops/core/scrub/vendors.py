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

# To add a format, add a row here and a sample to tests/core/scrub/made_up.py. A row has the name
# that notices show, the prefixes (with spaces between them), and the pattern of what follows a
# prefix, whose group is the random part. Three things must hold for that pattern:
# - It holds a run of 20 URL-safe characters, counting the prefix. Other text is not searched.
# - It sets no greatest length, because vendors lengthen their tokens.
# - It cannot fail after reading far, or the search would take quadratic time.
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
    ("aws-key", "AKIA ASIA ABIA ACCA", rf"([A-Z0-9]{{16}})(?!{_ALNUM})"),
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
    ("cloudflare-token", "cfut_ cfat_ cfk_", f"({_ALNUM}{{40,}})"),
    ("neon-key", "napi_", f"({_ALNUM}{{40,}})"),
    ("fireworks-key", "fw_", f"({_ALNUM}{{22,}})"),
    ("together-key", "tgp_v1_", f"({_SAFE}{{36,}})"),
    ("firecrawl-key", "fc-", f"({_HEX}{{32}})(?!{_SAFE})"),
    ("jina-key", "jina_", f"({_SAFE}{{50,}})"),
    ("voyage-key", "pa-", f"({_SAFE}{{43}})(?!{_SAFE})"),
    ("sandbox-key", "e2b_", f"({_HEX}{{40,}})"),
    ("runpod-key", "rpa_", f"({_ALNUM}{{40,}})"),
    ("wandb-key", "wandb_v1_", f"({_SAFE}{{40,}})"),
    ("apify-token", "apify_api_", f"({_ALNUM}{{30,}})"),
    ("upstash-key", "ctx7sk-", "([0-9a-f-]{36,})"),
    ("trigger-key", "tr_dev_ tr_prod_ tr_stg_ tr_pat_", f"({_ALNUM}{{20,}})"),
    ("inngest-key", "signkey-prod- signkey-test-", f"({_HEX}{{40,}})"),
    ("axiom-token", "xaat- xapt-", "([0-9a-f-]{36,})"),
    ("datadog-token", "ddpat_ ddapp_", f"({_SAFE}{{30,}})"),
    ("dynatrace-token", "dt0c01. dt0s16.", rf"({_ALNUM}{{8,24}}\.{_ALNUM}{{60,}})"),
    ("deno-token", "ddp_ ddo_", f"({_ALNUM}{{30,}})"),
    ("crates-token", "cio", f"({_ALNUM}{{32}})(?!{_SAFE})"),
    ("nuget-key", "oy2", f"([a-z0-9]{{43}})(?!{_SAFE})"),
    ("prefect-key", "pnu_ pnb_", f"({_ALNUM}{{36,}})"),
    ("aiven-password", "AVNS_", f"({_SAFE}{{16,}})"),
    ("contentful-token", "CFPAT-", f"({_SAFE}{{40,}})"),
    ("paddle-key", "pdl_live_apikey_ pdl_sdbx_apikey_", f"({_SAFE}{{40,}})"),
    ("polar-token", "polar_oat_ polar_pat_", f"({_ALNUM}{{30,}})"),
    ("mercado-pago-token", "APP_USR-", rf"\d{{10,20}}-\d{{6}}-({_HEX}{{32}})-\d+"),
    ("yandex-token", "y0_ AQVN", f"({_SAFE}{{35,}})"),
    ("tencent-key", "AKID", f"({_ALNUM}{{32,}})"),
    ("wallet-key", "xprv yprv zprv tprv", f"({_ALNUM}{{100,}})"),
    ("twitch-token", "oauth:", "([a-z0-9]{30,})"),
    ("square-token", "EAAA", f"(?<![/+]EAAA)({_SAFE}{{60}})(?![\\w+/=-])"),
    ("docker-token", "SWMTKN-1-", f"({_SAFE}{{40,}})"),
    ("cloudflare-token", "v1.0-", f"({_HEX}{{24}}-{_HEX}{{100,}})"),
    ("astra-token", "AstraCS:", f"({_ALNUM}{{20,40}}:{_HEX}{{60,}})"),
    ("razorpay-key", "rzp_live_", f"({_ALNUM}{{14,}})"),
    ("clickup-token", "pk_", r"\d{4,12}_([A-Z0-9]{32,})"),
    ("mailersend-token", "mlsn.", f"({_HEX}{{60,}})"),
    ("openshift-token", "sha256~", f"({_SAFE}{{43,}})"),
    ("google-key", "AQ.Ab8", f"({_SAFE}{{40,}})"),
    # These start a PEM private key that was encoded once more in base64.
    ("private-key", "LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBSU0EgUFJJ", f"({_BASE64}{{40,}})"),
    ("private-key", "LS0tLS1CRUdJTiBFQyBQUklW LS0tLS1CRUdJTiBPUEVOU1NI", f"({_BASE64}{{40,}})"),
)
# A token starts a word, or follows an escape such as `\n`, `%3D` or a colour code.
_STARTS = (
    r"(?:(?<![A-Za-z0-9]{0})|(?<=\\[nrt]{0})|(?<=%[0-9A-F]{{2}}{0})"
    r"|(?<=[\[;]\dm{0})|(?<=[\[;]\d\dm{0}))"
)
_WORD_START = r"(?<![A-Za-z0-9_-])"

# These formats have no fixed prefix. A row has the name, text that every such token holds, and the
# whole pattern. A group named "value" is the credential, where that is less than the match.
INFIX_FORMATS = (
    (
        "jwt",
        ".ey",
        rf"ey(?<![A-Za-z0-9_-]ey)({_SAFE}{{14,}}\.ey{_SAFE}{{8,}}){_DOTTED}"
        rf"|eyJ({_SAFE}{{14,200}}\.ey{_SAFE}{{8,}}){_DOTTED}",
    ),
    # AWS's secret key has no prefix, but is often pasted right after its id.
    ("aws-key", "IA", r"A[KS]IA[A-Z0-9]{16}[\s,:;|/\"'`]{1,6}(?P<value>[A-Za-z0-9+/]{40,})"),
    ("azure-key", "JQQJ99", rf"{_WORD_START}({_ALNUM}{{42,52}}JQQJ99{_ALNUM}{{20,}})"),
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
    (
        "webhook-secret",
        "hook",
        r"(?:open-apis/bot/v2/hook|hooks\.zapier\.com/hooks/catch/\d{1,12}|hook\.\w{2,4}\.make\.com)"
        rf"/(?P<value>{_SAFE}{{20,}})",
    ),
    (
        "braintree-token",
        "access_token$",
        rf"access_token\$(?:production|sandbox)\$\w{{16}}\$({_HEX}{{32}})",
    ),
    ("one-password-token", "A3-", r"A3-([A-Z0-9]{6}(?:-[A-Z0-9]{5,6}){5})"),
    ("asana-token", "/", rf"(?<![\w/])[012]/\d{{10,20}}(?:/\d{{10,20}})?:({_HEX}{{32}})"),
    ("firebase-key", ":APA91", rf"AAAA{_SAFE}{{7}}:APA91({_SAFE}{{100,}})"),
    ("infura-key", "infura.io/", rf"infura\.io/(?:ws/)?v3/(?P<value>{_HEX}{{32}})"),
    ("alchemy-key", "alchemy.com/", rf"alchemy\.com/v2/(?P<value>{_SAFE}{{20,}})"),
    (
        "teams-webhook",
        "IncomingWebhook/",
        rf"IncomingWebhook/({_HEX}{{32}})[A-Za-z0-9/_-]*",
    ),
)

# A token can start this far before its first long run.
_REACH = 400


def vendor_tokens(text: str, runs: list[tuple[int, int]]) -> list[Credential]:
    """The credentials in a known format. `runs` are the spans in `text` that look generated."""
    if not runs:
        return []
    found: list[Credential] = []
    sample = _words_around(text, runs)
    by_opening = _by_opening()
    for opening in sorted(by_opening.keys() & _openings(sample)):
        for prefix, name, body in by_opening[opening]:
            if prefix in sample:
                found += matches(name, prefixed_pattern(prefix, body), text)
    for name, part, pattern in INFIX_FORMATS:
        if part in sample:
            found += matches(name, pattern, text)
    return found


def prefixed_pattern(prefix: str, body: str) -> str:
    """The whole pattern of a row of `FORMATS`, for one of its prefixes."""
    literal = prefix.replace(".", r"\.")
    return literal + _STARTS.format(literal) + body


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


def _words_around(text: str, runs: list[tuple[int, int]]) -> str:
    """The words that hold the runs. Only a format whose prefix is in these is searched for."""
    words = []
    done = 0
    for start, end in runs:
        lead = text[max(done, start - _REACH) : start].rpartition(" ")[2]
        words.append(lead + text[start : end + 3])
        done = end
    return " ".join(words)


def matches(name: str, pattern: str, text: str) -> Iterator[Credential]:
    """The matches of one format that are not placeholders."""
    for match in regex(pattern).finditer(text):
        body = match[match.lastindex or 0][:200]
        # The prefix is good evidence, so the body need not prove that it is random.
        if not (is_filler(body) or is_slug(body) or reads_as_words(body)):
            yield Credential(name, *match.span("value" if match.lastgroup else 0))
