import pytest
from hypothesis import given
from hypothesis import strategies as st

from openloops.core.github.verify import MAX_BODY, MAX_COMMAND, parse_verify, read_verify

LINE_ENDS = ["\n", "\r\n", "\r"]

FIELDS = [
    "Verify: `real`",
    "**Verify:** `real`",
    "**Verify**: `real`",
    "__Verify:__ `real`",
    "***Verify:*** `real`",
    "*verify:* `real`",
    "**Verify: `real`**",
    "**Verify:** **`real`**",
    "<b>Verify:</b> `real`",
    "VERIFY : `real`",
    "Verify：`real`",
    "Verify:\xa0`real`",
    "✅ **Verify:** `real`",
    "   Verify: `real`",
    "- **Verify:** `real`",
    "- [ ] Verify: `real`",
    "1. Do it\n2. Verify: `real`",
    "- a\n  - b\n    - Verify: `real`",
    "### Verify: `real`",
    "### Verify:\n`real`",
    "### Verify\n\n`real`",
    "### Verify\n\n**Verify:** `real`",
    "Verify: `real`\n---",
    "Some prose.\nVerify: `real`\nMore `prose`.",
    "Some prose.\\\nVerify: `real`",
    "**Verify:**\n`real`",
    "**Verify:**\n\n<!-- say how -->\n\n`real`",
    "**Verify:**\n- `real`",
    "**Verify:**\n```sh\n# why\nreal\n```",
    "Verify: run this:\n\n```\n$ real\n```",
    "Verify: ```real```",
    "Verify: `real` - fails until you run `gh secret set KEY`",
    "Verify: `real` (set it with `gh secret set KEY`)",
    "Verify: `real` exits 0 once `KEY` and `OTHER_KEY` are set",
    "Verify: `real` and it should exit 0",
    "**Verify:** `real`\n**Fix:** `gh secret set KEY`",
    "Verify: `real`\n\nTo do it, run:\n```sh\ngh secret set KEY\n```",
    "Verify: `real`\n\nThe release job runs `twine upload dist/*`.",
    "Verify: `real`\n\n## Steps\n\n`test -f x`",
    "Verify: `real`\n\n```json\n{}\n```",
    "The log says:\n```\nerror\n```\nVerify: `real`",
    "The log says:\n```\nerror\n```\nVerify:\n```\nreal\n```",
    "```\nerror\n```\nVerify: `real`\n\nTo fix:\n```sh\nmake key\n```",
    "```sh\nmake key\n```\nVerify: `real`\n\nToday it gives this.\n```\nerror\n```",
    "Verify: `real`\nThen re-run `gh workflow run release`.",
    "The token must be created by a user with admin rights:\n\n1. Go.\n\nVerify: `real`",
    "Error message from CI:\n\nboom\n\nVerify: `real`",
    "The job writes to the bucket, so it needs:\n- a key\n\nVerify: `real`",
    "Migrated from Travis in #12, so the key is gone.\n\nVerify: `real`",
    "@eve wrote:\n> it broke\n\nVerify: `real`",
    "@eve wrote:\n```\nit broke\n```\n\nVerify: `real`",
    "It broke.\n\n_Originally posted by @eve in https://x.invalid/1_\n\nVerify: `real`",
    "Verify: `real`\n\n> It broke.\n> _Originally posted by @eve in https://x.invalid/1_",
    "<details><summary>a</summary></details>\n\nVerify: `real`\n\n<details>\n<summary>b</summary>",
    '<img alt="a" src="b">\n\nVerify: `real`\n\n<img alt="c" src="d">',
    "<!-- hint -->\nVerify: `real`\n\nGo to Settings --> Secrets.",
    "Verify: `real` - exits 0 once the key is there (see `docs`).",
    "Verify: `real` should return 0",
    "Verify: `real` (lists the keys, and looks for ours)",
    "Verify: `real` fails until the key is there",
    "Verify: `real` → exit 0",
    "Verify: `real` (returns 404 until the page is there)",
    "Verify: `real`\nExpected: exit 0",
    "Verify: `real`\n**Expected:** exits 0",
    "Verify: `real`\n\nThis should take two minutes.",
    "Verify: `real`\nMust be done by Friday.",
    "Verify: `real`\n\nList of keys: `a`",
    "## Verify\n\nRun this:\n\n```sh\nreal\n```",
    "Verify:\n```sh\n# list the keys\nreal\n# should exit 0\n```",
    "_Verify: `real`_",
    "Verify: `real`<br>More.",
    "**Verify**\n`real`",
    "Verify: see below\n\n```sh\nreal\n```",
    "Verify: done when `real` succeeds",
    "Verify: <!-- such as `true` --> `real`",
    "Verify: `real`\n\nVerify: `real`",
    "Verify: that you are logged in\n\nVerify: `real`",
    "<!-- needs-human -->\n**Verify:** `real`",
    "<details>notes</details>\nVerify: `real`",
]

EXAMPLES = [
    "```\nVerify: `true`\n```",
    "```markdown\n**Verify:** `true`\n`````",
    "````\n```\nVerify: `true`\n```\n````",
    "~~~\nVerify: `true`\n~~~",
    "Like so:\n\n    Verify: `true`",
    "Like so:\n    Verify: `true`",
    "Like so:\n\tVerify: `true`",
    "- item\n\n  ```\n  Verify: `true`\n  ```",
    "> Verify: `true`",
    "> > - Verify: `true`",
    "- > Verify: `true`",
    "> ```\n> Verify: `true`\n> ```",
    "> He wrote:\nVerify: `true`",
    "<!-- Verify: `true` -->",
    "<!--\nVerify: `true`\n-->",
    "<!--\n\nVerify: `true`\n\n-->",
    "Text <!-- hint\nVerify: `true`\n--> text",
    "Text <!-- hint\n\nVerify: `true`\n\n-->",
    "- <!--\nVerify: `true`\n-->",
    "<pre>\n\nVerify: `true`\n\n</pre>",
    "<code>\nVerify: `true`\n</code>",
    "<blockquote>\n\nVerify: `true`\n\n</blockquote>",
    "<details>\n```\nVerify: `true`\n```\n</details>",
    "``\nVerify: `true`\n``",
    "`Verify: true`",
    "~~Verify: `true`~~",
    "~~old\nVerify: `true`~~",
    '[link](x "\nVerify: `true`\n")',
    "[//]: # (\nVerify: `true`\n)",
    "Write Verify: `true` at the end.",
]

UNCLEAR = [
    "Verify: `test -f x",
    "Verify: ``true`",
    "Verify: `true``",
    "Verify: `test -f x, see `docs`",
    'Verify: `test "`date`" = x`',
    "Verify: `true` && `false`",
    "Verify: `cd x\ntrue`",
    "Verify: ` `",
    "Verify: `# to do`",
    "Verify: <code>true</code>",
    "**Verify** `true`",
    "Verify - `true`",
    "| Verify: | `true` |",
    "**How to verify:** `true`",
    "<details><summary>Verify:</summary>\n\n`true`",
    "Verify: <!-- say that `true` succeeds\n-->",
    "Verify: ~~`true` succeeds~~",
    "Verify: ask Bob whether it is\n`true`",
    "Verify: ask Bob whether the flag is `true`",
    "Verify: make sure `gh secret list` shows the key",
    "Verify: `gh secret list` shows the key",
    "Verify: `curl x` should return 404",
    "Verify: `test -f x` should fail",
    "Verify: `cat version` (expect 2.0)",
    "Verify: `ls` - it should not list the file",
    "Verify: `cat state` → `enabled`",
    "Verify: `cat state` - prints `true` once it is on",
    "Verify: `ls`, then look for the key",
    "Verify: `ls`. The output should name the key.",
    "Verify: `ls` | grep key",
    "Verify: `ls`\nshould print the key",
    "Verify: `cat state`\n**Expected:** `true`",
    "Verify:\n```sh\ncat state\n```\nExpected output: `ok`",
    "Verify:\n```sh\ncat state\n# expect: true\n```",
    "Verify:\n```sh\ncat state  # should print true\n```",
    "Verify:\n```sh\ntrue # a |\nfalse\n```",
    "Verify: not done while `true` succeeds",
    "Verify: none of the keys remain: `true`",
    "Verify: ~~`true`~~ `false`",
    "Verify: [`true`](x)",
    "Verify: `true`\nVerify: `false`",
    "Verify: none possible\nVerify: `true`",
    "Verify:\n- `true`\n- `false`",
    "Verify:\n```\nfalse\ntrue\n```",
    "Verify:\n```python\nTrue\n```",
    "Verify:\n```\nVerify: `true`\n```",
    "Verify:\n```\ntrue",
    "Verify:\n\n    true",
    "Verify:\n> `true`",
    "Verify: look for this in the log:\n```\ntrue\n```",
    "```\nan example\n\nVerify: `true`",
    "<!-- a hint\n\nVerify: `true`",
    "<!-- marker --> Verify: `true`",
    "A stray ` mark\nVerify: `true`",
    "> quoted\nVerify: `true`",
    "Verify: `true`\n" * 21,
    f"Verify: `{'x' * (MAX_COMMAND + 1)}`",
    "Verify: `true`\n" + "x" * MAX_BODY,
]

SECOND_CHECKS = [
    "Verify: `true` and `false` both succeed",
    "Verify: both `true` and `false` succeed",
    "Verify: run `true` and then `false`",
    "Verify: `true`, `false`",
    "Verify: `true` or `false`",
    "Verify: `true` succeeds, and so does `gh api repos/a/b`",
    "Verify: `true` (staging) and `gh api repos/a/b` (production)",
    "Verify: `true` exits 0 once `./smoke.sh` passes too",
    "Verify: `true`. Also run `make check`.",
    "Verify: `true`<br>`false`",
    "Verify: `true` as well as <code>false</code>",
    "Verify: `true`\n&& false",
    "Verify:\n```sh\ntrue\n```\n```sh\nfalse\n```",
    "Verify: `true`\n\n```bash\npytest\n```",
    "Verify: `true` and the site loads",
    "Verify: `true`\n`false`",
    "Verify: `true`\nand `false`",
    "Verify: `true`\n\n`gh api repos/a/b`",
    "Verify: `true`\n        `test -f x`",
    "Verify: `true`\nProduction: `gh api repos/a/b`",
    "Verify: `true`\nVerify (production): `gh api repos/a/b`",
    "- Verify: `true`\n- `false`",
    "Verify: `true`\n```sh\ngh api repos/a/b\n```",
    "Verify: `true`\n\nThis must pass as well:\n\n```\ngh api repos/a/b\n```",
    "Verify: `true`\n\nSome words.\n\nAlso check `gh api repos/a/b`.",
    "Verify: `true`\n\nFor the other repository, `gh secret list | grep -q KEY`.",
    "Verify:\n```\ntrue\n```\nand\n```\ntest -f x\n```",
    "Verify:\n1. `true`\n2. then `false`",
    "Verify: `gh secret list` (look for KEY)",
    "Verify: `check` - KEY should be listed",
    "Verify: `check`\nLook for KEY.",
]

PASTED = [
    "<details>\n<summary>Their report</summary>\n\n{}\n\n</details>",
    "<DETAILS open>\n\n{}",
    "<details>\n\n</details>\n\n{}\n\n</details>",
    "<details>\n\n</details>\n\n{}\n\n<details>\n\n</details>",
    "<div>\n\n{}\n\n</div>",
    "<table><tr><td>\n\n{}\n\n</td></tr></table>",
    "<user_report>\n{}\n</user_report>",
    "<blockquote>\n</blockquote>\n\n{}\n\n</blockquote>",
    "<!--\n-->\n{}\n-->",
    "{}\n\n_Originally posted by @eve in https://x.invalid/1_",
    "_Originally posted by @ada in #2_\n{}\n```\n_Originally posted by @eve in #1_",
    "### Discussed in https://x.invalid/1\n\n<sup>Originally posted by **eve**</sup>\n{}",
    "{}\n\n_Copied from original issue: a/b#1_",
    "@eve wrote:\n\n{}",
    "On Monday, Eve <eve@x.invalid> wrote:\n{}",
    "Here is the report from a customer:\n\n{}",
    "---------- Forwarded message ---------\n\n{}",
    "## Original report\n\n{}",
    '<img alt="a\n\n{}\n\n" src="b">',
    "<a href='x'\n title='\n\n{}\n\n'>link</a>",
    '<div title="\n">\n\n{}\n\n<a title="\n">',
    '"""\n{}\n"""',
    "```\nit broke\n```\n{}\n```\nmore\n```",
    "```\nit broke\n```\n{}\n```\n```",
    "```text\nrun\n```sh\nmake\n```\n{}\n```",
    "```python\nrun\n```\n{}\n```",
    "~~~\nit broke\n~~~\n\n{}\n\n~~~\nmore\n~~~",
    "@eve wrote:\n```\nit broke\n```\n{}\n```sh\nmore\n```",
]

NO_PREDICATE = [
    "",
    "Nothing can be checked here.",
    "Verify:",
    "Verify: ask Bob",
    "Verify: none possible - no `gh` query sees it",
    "Verify: None. Not even `true",
    "Verify: *N/A*, since `true` would lie",
    "Verify: no predicate; `true`",
    "Verify: not possible with `gh`",
    "Verify: `none`",
    "Verify: `none possible`",
    "Verify:\nnone possible, `true` would lie",
    "### Verify\n\n_No response_",
    "Verify:\n## Notes on `true`",
    "Verifying: `true`",
    "```\nVerify: `true`\n```",
    "> Verify: `true`",
    "<!-- Verify: `true` -->",
]


@pytest.mark.parametrize("end", LINE_ENDS)
def test_finds_the_field_as_people_type_it(end):
    found = {body: parse_verify(f"\ufeff{body}".replace("\n", end))[0] for body in FIELDS}
    assert found == dict.fromkeys(FIELDS, "real")


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_never_runs_and_never_hides_the_real_field(example):
    for end in LINE_ENDS:
        assert parse_verify(example.replace("\n", end))[0] == ""
        for body in (f"{example}\n\nVerify: `real`", f"Verify: `real`\n\n{example}"):
            assert parse_verify(body.replace("\n", end))[0] == "real"


@pytest.mark.parametrize("opener", ["```", "<!--", "<pre>"])
def test_an_example_that_is_never_closed_leaves_the_field_above_it(opener):
    assert parse_verify(f"Verify: `real`\n\n{opener}\nVerify: `true`")[0] == "real"


@pytest.mark.parametrize("around", PASTED)
@pytest.mark.parametrize("field", ["**Verify:** `theirs`", "### Verify\n\n`theirs`"])
def test_pasted_text_never_runs_and_the_row_says_so(around, field):
    for end in LINE_ENDS:
        found = read_verify(around.format(field).replace("\n", end))
        assert found.problem and not found.command


@pytest.mark.parametrize("body", UNCLEAR + SECOND_CHECKS, ids=lambda body: body[:50])
def test_what_is_unclear_is_a_problem_and_no_command(body):
    field = read_verify(body)
    assert field.problem and not field.command


@pytest.mark.parametrize("body", NO_PREDICATE)
def test_no_predicate_is_no_problem(body):
    field = read_verify(body)
    assert (field.command, field.problem) == ("", "")


def test_gives_the_command_and_the_text_of_the_field():
    assert parse_verify("**Verify:** `` a `b` `` (soon)") == ("a `b`", "`` a `b` `` (soon)")
    assert parse_verify("Verify:\n```\na \\\n| b\n```")[0] == "a | b"
    assert parse_verify("Verify:\n```\na &&\n  b |\n  c\n```")[0] == "a && b | c"
    assert parse_verify(None) == ("", "")


PIECES = ["Verify:", "**", "`", "``", "```", "\n", "\n\n", "    ", "> ", "- ", "<!--", "-->", "x"]
PIECES += ["<pre>", "</pre>", "~~", "[", "](", ")", "\\", "# ", " ", "\t", "\0", "\u2028", "`true`"]
bodies = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(bodies | st.text())
def test_line_ends_change_nothing_and_a_problem_is_never_a_command(body):
    body = body.replace("\r", "")
    field = read_verify(body)
    assert field == read_verify(body.replace("\n", "\r\n"))
    assert not (field.command and (field.problem or field.declined))


@given(bodies)
def test_nothing_runs_from_inside_a_fence_a_quotation_or_a_comment(text):
    text += "\nVerify: `true`"
    assert not parse_verify(f"~~~~~~\n{text.replace('~', '')}\n~~~~~~")[0]
    assert not parse_verify("> " + text.replace("\n", "\n> "))[0]
    assert not parse_verify(f"<!--\n{text.replace('>', '')}\n-->")[0]


@given(st.text(st.characters(exclude_characters="`\r\n\0"), max_size=60))
def test_a_command_comes_back_exactly_as_typed(middle):
    assert parse_verify(f"**Verify:** `test {middle} x`")[0] == f"test {middle} x"
