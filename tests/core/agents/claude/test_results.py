import pytest

from openloops.core.agents.claude.results import shell_result


def read(text, failed=True, denied=False):
    result = shell_result("", "call", text, failed=failed, denied=denied, cwd="/repo")
    assert result.cwd == "/repo"
    return result.outcome, result.output, result.exit_code


@pytest.mark.parametrize(
    ("text", "output", "code"),
    [
        ("Exit code 2\nno such file", "no such file", 2),
        ("Exit code -1\ngone", "gone", -1),
        ("Exit code 1", "", 1),
        ("Error: Exit code 1", "", 1),
        ("no such file", "no such file", None),
        ("Exit code of it\nwas bad", "Exit code of it\nwas bad", None),
        ("Exit code 1\nno\nShell cwd was reset to /repo", "no", 1),
        ("Exit code 1\nShell cwd was reset to /repo\n", "", 1),
        ("Exit code 1\nno\n[rerun: b2]", "no", 1),
        ("Exit code 1\nError: Command timed out after 5s", "Error: Command timed out after 5s", 1),
        ("Exit code 1\nthe deploy requires approval", "the deploy requires approval", 1),
    ],
)
def test_a_failure_loses_the_clients_framing(text, output, code):
    assert read(text) == ("error", output, code)


@pytest.mark.parametrize(
    "text",
    [
        "The user doesn't want to proceed with this tool use.",
        "Permission to use Bash with command rm has been denied.",
        "This command requires approval",
        "ls in '/etc' was blocked. For security, only some folders may be listed",
        "<tool_use_error>Sibling tool call errored</tool_use_error>",
        "[Tool call interrupted: the session ended]",
        "Command timed out after 2m 0s",
        "Exit code 143\nCommand timed out after 2m 0s\n" + "so far\n" * 200,
        "Exit code 137\n" + "so far\n" * 200 + "This command was cut off: it was killed",
    ],
    ids=lambda text: text[:24],
)
def test_a_command_that_never_ran_or_was_stopped_is_unknown(text):
    assert read(text) == ("unknown", "", None)


def test_so_is_an_interruption_without_the_error_flag():
    assert read("[Request interrupted by user for tool use]", failed=False)[0] == "unknown"


def test_so_is_one_that_was_denied_in_any_words():
    assert read("use the other branch", denied=True)[0] == "unknown"


@pytest.mark.parametrize(
    "text", ["Command running in background with ID: b1", "Command did not complete within its 2s"]
)
def test_so_is_one_that_is_still_running(text):
    assert read(text, failed=False)[0] == "unknown"


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("(Bash completed with no output)", ""),
        ("done\nShell cwd was reset to /repo", "done"),
        ("Exit code 1", "Exit code 1"),
        ("Permission to use it", "Permission to use it"),
    ],
)
def test_a_success(text, output):
    assert read(text, failed=False) == ("ok", output, None)


def test_a_saved_output_is_only_its_preview():
    text = (
        "<persisted-output>\nOutput too large (90KB). Full output saved to: /tmp/b1.txt\n\n"
        "Preview (first 2KB):\none\ntwo\n...\n</persisted-output>"
    )
    result = shell_result("", "call", text, failed=False, denied=False, cwd="")
    assert (result.output, result.partial) == ("one\ntwo", True)
