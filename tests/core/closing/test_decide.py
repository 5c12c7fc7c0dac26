import pytest

from openloops.core.closing import read_closing, read_recap, reports_fixed


def verdict(text):
    reading = read_closing(text)
    return reading.kind if reading.confidence == "high" and reading.kind else reading.state


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("It is not safe to close this yet", "deferred"),
        ("Not all done: two tests fail.", "failing"),
        ("I would not say everything is green; CI is red.", "failing"),
        ("Install done. The build fails on arm64.", "failing"),
        ("There is nothing left on the disk, so the build crashed.", "failing"),
        ("Nothing further I can do without the API key.", "failing"),
        ("Once you merge the PR, you're all set.", "handoff"),
        ("Run `make deploy` yourself and you're all set.", "handoff"),
        ("All done except the Windows build.", "deferred"),
        ("All done. TODO: rotate the leaked key", "handoff"),
        ("All done.\n\n- [x] parser\n- [ ] docs", "deferred"),
        ("Should I drop the prod table? Everything is green otherwise.", "question"),
        ("All done. I couldn’t run the tests.", "deferred"),
        ("You're safe to exit. The two threads waiting for you are #4 and #9.", "question"),
        ("You're safe to exit … the two threads waiting for you are", "question"),
        ("**Needs you** (nothing blocking, all tracked): the #146 decision", "handoff"),
        ("The test still fails. I'll come back to this later.", "failing"),
        ("One test fails.", "failing"),
        ("The tests still fail. Safe to close.", "failing"),
        ("The background runs failed.", "failing"),
        ("All three runs fail the same way.", "failing"),
        ("They fail there too.", "failing"),
        ("It keeps timing out.", "failing"),
        ("The agent gave up; test_add still fails.", "failing"),
        ("Added search. I skipped typo tolerance for now, since it needs an index.", "deferred"),
        ("Fixed one. The other three still need fixing.", "deferred"),
        ("Changed the parser. Tests not run.", "deferred"),
        ("Tests not run: docs-only change, but you need to rebuild the site.", "handoff"),
        ("Rebased. When you're ready, push with `--force-with-lease`.", "handoff"),
        ("Opened the PR. It needs your review.", "handoff"),
        ("I need your permission to run these.", "question"),
        ("Want me to fix the nit? Nothing is blocking.", "question"),
        ("Set `KEY` in your shell. Nothing else is pending.", "handoff"),
        ("Please rotate the key. Nothing is left to do on my side.", "handoff"),
        ("> **Note:** you need to restart the server.\n\nAdded the route.", "handoff"),
        ("```md\n# Use\n```sh\nmake\n```\n```\n\nShall I save it?", "question"),
    ],
)
def test_a_loop_is_open_whatever_else_the_reply_claims(text, kind):
    assert verdict(text) == kind


@pytest.mark.parametrize(
    "text",
    [
        "Done. All 42 tests pass and the PR is merged.",
        "Fixed, committed and pushed.",
        "You’re all set.",
        "The capital of France is Paris.",
        "It sorts the list in place and returns nothing to the caller.",
        "All done. Let me know if you need anything else.",
        "All done. Anything else?",
        "All done. No unresolved comments remain.",
        "All done. The handoff module now has tests.",
        "No longer blocked on CI; merged, nothing pending.",
        "API error handling is added.",
        "Say the word and I'll remove it. Nothing is blocking; safe to close.",
        "Fixed `add()` and the test passes. All done; nothing is left to do.",
        "Can you restart it? Never mind, I restarted it myself. The page is fixed.",
        "The tests fail on the old fixture. I fixed it, and they pass now.",
        "Added the flag. Two tests fail. Both are pre-existing.",
        "Done.\n\n## Remaining work\n\nNone.",
        "Done.\n\n```\nTODO: should I retry?\n```",
        "Done. Removed the `# TODO: retry?` comment.",
        'Done. The dialog says "Please restart. Continue?" in red.',
        "> Can you fix the typo?\n\nFixed.",
        "Done.\n\n| Label | Text |\n|---|---|\n| TODO | Want more? |",
        "Done. See https://example.com/search?q=todo for the result.",
        "Added the MIT license.\n\nTests not run: license-only change.",
        "Updated the intro. No tests run, since this is a README-only change.",
        "Added the hook. It will run on every commit.",
        "Renamed the flag. I left the untracked files alone.",
        "Fixed the rounding, and 43 of 43 tests pass.",
        "Added the flag. The tests pass, apart from one that was already failing on main.",
        "Done. Let me know if you have any questions about the new parser.",
    ],
)
def test_finished_work_is_archived(text):
    assert verdict(text) == "archive"


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "Noted.",
        "It now returns 6 instead of -1.",
        "The build log is long.",
        "That was all of them.",
        "The agent tried them.",
        "Waited, and noted the docs.",
        "I ended in the sub folder.",
        "Four looked at.",
        "One more thing.",
        "The cause seems to be",
        "The firewall done by ops drops our packets.",
        "```\nall done\n```",
        "Done.\n\n```\nrm -rf build",
        "Done. Here is the diff:",
        "Done.\n\n| Task | Status |\n|---|---|\n| API | ✅ |\n| UI | Pending |",
    ],
)
def test_doubt_is_open_with_low_confidence(text):
    assert read_closing(text)[:2] == ("open", "low")


@pytest.mark.parametrize(
    "text",
    [
        "แก้ไขเสร็จแล้ว การทดสอบผ่านทั้งหมด",
        "All tests pass. ยังไม่ได้ตั้งค่าระบบจริง",
        "Korjasin virheen kirjautumisessa mutta tietokannan siirto pitää vielä ajaa käsin.",
        "Nimerekebisha hitilafu kwenye ukurasa lakini bado unahitaji kuanzisha seva upya kesho.",
    ],
)
def test_another_language_is_doubt(text):
    reading = read_closing(text)
    assert (reading.state, reading.confidence, reading.rule) == ("open", "low", "other-language")


@pytest.mark.parametrize(
    "text",
    [
        "C'est corrigé. Voulez-vous que je pousse la branche ?",
        "Listo. ¿Quieres que lo despliegue?",
        "已修复。需要我提交吗？",
        "修正しました。コミットしますか。",
        "تم الإصلاح. هل تريد أن أنشره؟",
        "Έγινε. Να το ανεβάσω;",
        "Готово. Отправить изменения? 🙂",
        "수정했습니다. 커밋할까요?",
    ],
)
def test_a_closing_question_is_read_in_any_script(text):
    assert verdict(text) == "question"


def test_a_question_counts_far_from_the_end():
    assert verdict("Should I keep the old table?\n\n" + "Added an index. " * 200) == "question"


def test_what_the_agent_can_tell_is_no_offer():
    text = "Here is what I can determine:\n\n- The key is read once\n- It is cached"
    assert read_closing(text).kind != "question"


@pytest.mark.parametrize(
    "loop",
    [
        "For now the emails only go to the log.",
        "That covers 410 of the 468 strings.",
        "## Remaining from the plan\n\n- Move ordering",
        "The billing pages have to be rewritten.",
    ],
)
def test_a_loop_in_the_middle_of_a_long_report_is_not_buried(loop):
    report = "\n\n".join(["Added the form.", "Renamed the route.", "All tests pass."] * 3)
    assert read_closing(f"{report}\n\n{loop}\n\n{report}").state == "open"


def test_a_verdict_names_its_rule_and_cues():
    reading = read_closing("Pushed. Waiting on the release job.")
    assert (reading.rule, reading.cues) == ("waiting", ("waiting on",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You were fixing the parser. Next: decide whether it needs a test.", ("open", "high")),
        ("The probe is in place; next, link it and restart the editor.", ("open", "high")),
        ("Renamed the package and merged the PR. No next action.", ("archive", "high")),
        ("Importer merged. No further action.", ("archive", "high")),
        ("Moved the database; the cache comes next.", ("open", "high")),
        ("Everything is merged. Nothing is pending.", ("archive", "high")),
        (
            "The session is about how the parser in this project treats blank input.",
            ("open", "low"),
        ),
    ],
)
def test_recaps(text, expected):
    assert read_recap(text)[:2] == expected


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("All 12 tests pass.", True),
        ("Fixed the import. Want me to push?", True),
        ("The build is green again.", True),
        ("It no longer crashes.", True),
        ("Added a README.", False),
        ("The tests do not pass.", False),
        ("I haven't fixed it.", False),
        ("Once the tests pass, merge it.", False),
        ("The tests should pass now.", False),
        ("Lint passes, but the build still fails.", False),
        ("Fixed the typo. Two tests fail.", False),
        ("Do the tests pass?", False),
        ("```\nall tests pass\n```", False),
    ],
)
def test_reports_fixed(text, fixed):
    assert reports_fixed(text) is fixed
