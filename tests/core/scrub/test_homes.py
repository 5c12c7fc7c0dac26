"""Paths are written with `¦` inside them, so that this file holds no home."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openloops.core.scrub import mask, rewrite_homes, scrub


def whole(text):
    return text.replace("¦", "")


MAC = {whole("/Us¦ers/me"): "~"}
WINDOWS = {whole(r"C:\Us¦ers\Me Too"): "~"}


@pytest.mark.parametrize(
    ("aliases", "text", "expected"),
    [
        (MAC, "/Us¦ers/me", "~"),
        (MAC, "in `/Us¦ers/me/app` and /Us¦ers/me.", "in `~/app` and ~."),
        (MAC, "/Us¦ers/meg /Us¦ers/me.old /Us¦ers/me-2", "~other ~other ~other"),
        (MAC, "projects/-Us¦ers-me-code-app", "projects/~-code-app"),
        (MAC, "file:///Us¦ers/me/a", "file://~/a"),
        (MAC, "src/Us¦ers/me", "src/Us¦ers/me"),
        (WINDOWS, r"C:\Us¦ers\Me Too\a", r"~\a"),
        (WINDOWS, "c:/Us¦ers/Me Too/a", "~/a"),
        (WINDOWS, r'"C:\\Us¦ers\\Me Too\\a"', r'"~\\a"'),
        (WINDOWS, "/mnt/c/Us¦ers/Me Too/a", "~/a"),
        (WINDOWS, "C--Us¦ers-Me-Too-app", "~-app"),
        ({whole("/ro¦ot"): "~"}, "/ro¦ot/a --root </root> /rootfs", "~/a --root </root> /rootfs"),
        ({"/srv/me/": "~"}, "/srv/me/a", "~/a"),
        ({"/srv": "~", "/srv/app": "$APP"}, "/srv/app/a /srv/b", "$APP/a ~/b"),
        ({"/": "~", "": "~", "C:\\": "~"}, "/a - b / C:\\c", "/a - b / C:\\c"),
    ],
)
def test_an_alias_becomes_its_replacement(aliases, text, expected):
    assert rewrite_homes(whole(text), aliases) == whole(expected)


@pytest.mark.parametrize(
    "home",
    [
        "/ho¦me/bob",
        "/ho¦me/josé",
        "/Us¦ers/john.doe",
        "/ro¦ot",
        "/var/ho¦me/bob",
        "/System/Volumes/Data/Us¦ers/bob",
        "/mnt/c/Us¦ers/bob",
        "/mnt/c/Us¦ers/John Doe",
        r"/mnt/c/Us¦ers/John\ Doe",
        "/c/Us¦ers/bob",
        "C:/Us¦ers/John%20Doe",
        r"C:\Us¦ers\John Doe",
        r"C:\Us¦ers\JOHNDO~1",
        r"c:\us¦ers\bob",
        r"C:\\Us¦ers\\bob",
        r"\/ho¦me\/bob",
        r"\\wsl$\Ubuntu\ho¦me\bob",
        "-Us¦ers-john-doe",
        "C--Us¦ers-bob",
    ],
)
@pytest.mark.parametrize("around", ["{}", "see {}.", "`{}/a`", "A=/bin:{}/bin", "<cwd>{}</cwd>"])
def test_any_other_home_becomes_other(home, around):
    assert rewrite_homes(around.format(whole(home)), MAC) == around.format("~other")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("file:///ho¦me/bob/a", "file://~other/a"),
        ("file:///C:/Us¦ers/bob/a", "file://~other/a"),
        (r"line\n/ho¦me/bob", r"line\n~other"),
        ("cc -I/ho¦me/bob/include", "cc -I~other/include"),
        ("在/ho¦me/bob/a", "在~other/a"),
        ("/backup/ho¦me/bob/.ssh", "/backup/~other/.ssh"),
        (r"C:\Us¦ers\bob and src\a", r"~other and src\a"),
        ("-Us¦ers-mary-jane-doe-code-app", "~other-code-app"),
        ("-ho¦me-bob--claude", "~other--claude"),
        ("projects/-ro¦ot-app", "projects/~other-app"),
    ],
)
def test_the_rest_of_the_path_is_kept(text, expected):
    assert rewrite_homes(whole(text), {}) == expected


@pytest.mark.parametrize(
    "text",
    [
        "pip install --root /x --home-dir y -root-dir z",
        "GET /home/dashboard and POST /home/items",
        'href="/home/items"',
        "https://example.com/home/bob?next=/home/items",
        "src/home/index.ts ./home/a ../home/a ~/home/a ${X}/home/a",
        r"/Users/Shared/a C:\Users\Public /home/linuxbrew",
        "/home/$USER /home/<user> /Users/{id} /Users/12 /users/bob /home/",
        "</root> /rootfs /root.txt non-root-user btn--home-icon",
    ],
)
def test_ordinary_text_is_untouched(text):
    assert rewrite_homes(text, MAC) == text


def test_scrub_and_mask_rewrite_homes():
    text = whole("/Us¦ers/me/a /ho¦me/bob")
    assert scrub(text, aliases=MAC) == mask(text, MAC) == "~/a ~other"
    assert scrub(text) == "~other/a ~other"


PIECES = ["home", "Users", "root", "me", "bob", "C:", "GET ", "file://", *'/\\-. ~"<é']


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, *MAC, "/home/"]), max_size=12).map("".join))
def test_rewriting_twice_changes_nothing(text):
    once = rewrite_homes(text, MAC)
    assert rewrite_homes(once, MAC) == once


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("open?file=%2Fho¦me%2Fada%2Fcode", "open?file=~%2Fcode"),
        ("open?file=%2fho¦me%2fada%2fcode", "open?file=~%2fcode"),
        ("next=%252Fho¦me%252Fada%252Fcode", "next=~%252Fcode"),
        ("uri=file%3A%2F%2F%2Fho¦me%2Fada%2Fa.py", "uri=file%3A%2F%2F~%2Fa.py"),
        ("diff --git a/ho¦me/ada/x b/ho¦me/ada/y", "diff --git a/~/x b/~/y"),
        ("+++ b/ho¦me/ada/x", "+++ b/~/x"),
        ("/mnt/backup/ho¦me/ada/x", "/mnt/backup/~/x"),
        ("open?file=%2Fho¦me%2Fbob%2Fcode", "open?file=~other%2Fcode"),
        ("login?next=%2Fho¦me%2Fitems", "login?next=%2Fhome%2Fitems"),
    ],
)
def test_an_encoded_home_or_one_in_a_diff_is_rewritten(text, expected):
    assert rewrite_homes(whole(text), {whole("/ho¦me/ada"): "~"}) == expected
