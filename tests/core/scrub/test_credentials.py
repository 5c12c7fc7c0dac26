import pickle
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openloops.core.scrub import CredentialFound, find_credential, mask, scrub
from openloops.core.scrub.credentials import find_credentials
from openloops.core.scrub.vendors import FORMATS, INFIX_FORMATS

from .made_up import CREDENTIALS, SAMPLE_FILES, credentials, fill, make, sample

QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
PATTERN_NAMES = sorted(
    {row[0] for row in FORMATS + INFIX_FORMATS}
    | {"password", "named-secret", "url-password", "signed-url", "authorization-header", "cookie"}
)


def lines_of(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


def expand(template):
    return fill(template, random.Random(0)).replace("⏎", "\n")


def assert_withheld(text, secret):
    assert find_credential(text)
    masked = mask(text, {})
    assert secret[:6] not in masked
    assert secret[-4:] not in masked.replace("[withheld: ", "")
    assert find_credential(masked) is None


@pytest.mark.parametrize("path", SAMPLE_FILES, ids=lambda path: path.name)
def test_every_sample_secret_is_found_whole_and_masked(path):
    missed = []
    for number, line in enumerate(lines_of(path.name)):
        text, start, end = sample(line, random.Random(number))
        is_found = any(one.start <= start and end <= one.end for one in find_credentials(text))
        if not is_found or find_credential(mask(text, {})):
            missed.append(text)
    assert missed == []


@pytest.mark.parametrize("line", lines_of("ordinary.txt"))
def test_ordinary_text_is_left_alone(line):
    text = expand(line)
    assert scrub(text) == text


@pytest.mark.parametrize(
    "around",
    [
        "password: {}",
        "the password is {}",
        "contraseña: {}",
        "la contraseña es {}",
        "senha: {}",
        "a senha é {}",
        "mot de passe : {}",
        "le mot de passe est {}",
        "Passwort: {}",
        "das Kennwort lautet {}",
        "пароль: {}",
        "Пароль от базы: {}",
        "密码：{}",
        "密码是{}。",
        "パスワード：{}",
        "パスワードは{}です",
        "비밀번호: {}",
        "비밀번호는 {}입니다",
    ],
)
@pytest.mark.parametrize("template", ["{chosen}", "{weak}", "{digits:8}", "marmalade"])
def test_a_password_is_found_in_every_language(around, template):
    masked = mask(around.format(expand(template)), {})
    assert masked == around.format("[withheld: password]")


@pytest.mark.parametrize("name", CREDENTIALS)
def test_every_made_up_credential_is_found(name):
    for seed in range(50):
        text, secret = make(name, seed)
        assert find_credential(text)
        assert secret[-8:] not in mask(text, {})


@QUICK
@given(
    credentials(),
    st.text(max_size=30),
    st.sampled_from([" ", "\n", " (", " `", " **", ' "', " é "]),
    st.sampled_from(["", ".", ",", ")", "`", "**", '"', ";", "。"]),
    st.text(max_size=30),
)
def test_a_credential_is_found_in_any_context(credential, before, opening, closing, after):
    text, secret = credential
    whole = f"{before}{opening}{text}{closing}\n{after}"
    assert find_credential(whole)
    assert secret[-8:] not in mask(whole, {})


PIECES = [
    *["password", "token", "key", "Bearer ", "cookie: ", "curl -u ", "://", "@", " is "],
    *["[withheld: github-token]", "/home", "/bob", "Xk" + "29f" + "jw!", "\ud800", "İ"],
    *" =:\"'`\n\\|,;()<>",
    *list(CREDENTIALS.values())[::9],
]


@QUICK
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_masked_text_is_final(text):
    masked = mask(text, {})
    assert mask(masked, {}) == masked
    assert find_credential(masked) is None


@pytest.mark.parametrize("name", PATTERN_NAMES)
def test_a_notice_is_no_credential(name):
    commit = expand("{hex:40}")
    assert not find_credential(f"[withheld: matched the {name} pattern at offset 12]")
    assert not find_credential(f"[withheld: {name}] {commit}")
    assert not find_credential(str(CredentialFound(name, 123456, "last word")))


def test_the_earliest_credential_is_reported_at_its_offset_in_characters():
    text = f"İß😀 {CREDENTIALS['env password']} {CREDENTIALS['github']}"
    name, start, end = find_credential(text)
    assert (name, text[start:end]) == ("password", make("env password")[1])


def test_a_vendor_is_named_even_after_a_telling_name():
    assert mask("TOKEN=" + CREDENTIALS["github"], {}) == "TOKEN=[withheld: github-token]"


def test_mask_keeps_the_text_around_each_credential():
    text = f"a {CREDENTIALS['private key']} b {CREDENTIALS['url password']} c"
    assert mask(text, {}) == (
        "a [withheld: private-key] b postgres://app:[withheld: url-password]@db.internal:5432/app c"
    )


@pytest.mark.parametrize("around", ["API_KEY={}", 'token: "{}"', "Bearer {}", "ghp_{}"])
def test_a_very_long_value_is_masked_to_its_end(around):
    secret = expand("{alnum:5000}")
    assert_withheld(around.format(secret), secret)


def test_the_error_says_where_and_never_what():
    with pytest.raises(CredentialFound) as caught:
        scrub("see " + CREDENTIALS["github"], where="last prompt")
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError)
    assert (error.pattern_name, error.offset, error.where) == ("github-token", 4, "last prompt")
    assert str(error) == "matched the github-token pattern at offset 4 in last prompt"
    assert "ghp_" not in repr(error)


BODIES = [
    *["{alnum:120}", "{hex:64}", "{hex:32}", "{upper:16}", "1{alnum:40}"],
    *["{alnum:14}.{hex:64}", "{alnum:8}_{alnum:24}"],
    *[
        "{alnum:43}",
        "{lower:43}",
        "{alnum:60}",
        "{digits:8}_{upper:32}",
        "{alnum:24}:{hex:64}",
        "{hex:24}-{hex:146}",
        "{digits:16}-{digits:6}-{hex:32}-{digits:9}",
    ],
]


@pytest.mark.parametrize(
    ("name", "prefix"), [(row[0], prefix) for row in FORMATS for prefix in row[1].split()]
)
def test_no_prefilter_hides_a_prefix(name, prefix):
    findings = [find_credential(f"see {prefix}{expand(body)}.") for body in BODIES]
    assert name in [finding.pattern_name for finding in findings if finding]


@pytest.mark.parametrize("colour", ["\x1b[1m", "\x1b[0;32m", "\\u001b[31m"])
def test_a_colour_code_hides_nothing(colour):
    assert find_credential(colour + expand("ghp_{alnum:36}"))
    assert scrub(f"{colour}/ho" + "me/bob/a") == f"{colour}~other/a"
