import json

import pytest

from openloops.core.transcript.events import EditCall, ShellCall, ToolResult
from tests.core.agents.codex.rollouts import CWD, FAILURE, PATCH, Rollout, framed, printed

WAYS_TO_RUN = [Rollout.run, Rollout.run_slowly, Rollout.run_by_script]


def runs(rollout):
    """Each shell call with every result that it got."""
    results = rollout.events(ToolResult)
    return [
        (call.command, call.cwd, *((r.outcome, r.output) for r in results if r.id == call.id))
        for call in rollout.events(ShellCall)
    ]


@pytest.mark.parametrize("run", WAYS_TO_RUN)
def test_a_command_is_one_call_with_one_result(asked, run):
    assert runs(run(asked).finish("It fails.")) == [("cargo build", ".", ("error", FAILURE))]


def test_a_failure_repeats_however_it_was_run(asked):
    for run in WAYS_TO_RUN:
        run(asked).patch()
    [case] = asked.session().cases
    assert (case["command"], case["count"], case["kind"]) == ("cargo build", 3, "edit-retry")


def test_older_shell_tools():
    rollout = Rollout().prompt("Go")
    rollout.call("shell", command=["bash", "-lc", "make"], workdir=f"{CWD}/lib/")
    rollout.output(json.dumps({"output": "no\n", "metadata": {"exit_code": 2}}))
    rollout.call("shell_command", command="make", workdir=f"{CWD}ping")
    rollout.output("Exit code: 0\nWall time: 0 seconds\nTotal output lines: 9\nOutput:\nyes\n")
    rollout.response("local_shell_call", call_id="x", action={"command": ["grep", "-c", "a b"]})
    assert runs(rollout) == [
        ("make", "lib", ("error", "no\n")),
        ("make", f"{CWD}ping", ("ok", "yes\n")),
        ("grep -c 'a b'", "."),
    ]


@pytest.mark.parametrize(
    "order", [(0, 1, 2), (0, 2, 1), (1, 0, 2)], ids=["between", "after", "before"]
)
def test_the_clients_own_record_may_lie_anywhere(order):
    rollout = Rollout(paginated=True).prompt("Go").run()
    rollout.records[-3:] = [rollout.records[-3:][place] for place in order]
    assert runs(rollout) == [("cargo build", ".", ("error", FAILURE))]


@pytest.mark.parametrize(
    "output",
    [
        framed("running with session ID 7", "Compiling"),
        "exec command rejected by user",
        "Wall time: 1.0 seconds\naborted by user",
        "Exit code: 124\nWall time: 0.3 seconds\nOutput:\ncommand timed out after 304 milliseconds",
        framed("exited with code -1"),
    ],
)
def test_a_command_that_did_not_finish_is_unknown(asked, output):
    asked.call("exec_command", cmd="make").output(output).finish("Done.")
    assert runs(asked) == [("make", ".", ("unknown", ""))]
    assert not asked.session().ended_mid_turn


def test_a_command_that_the_agent_stopped_is_unknown():
    rollout = Rollout().prompt("Go").call("exec_command", cmd="serve")
    rollout.output(framed("running with session ID 7"))
    rollout.call("write_stdin", session_id=7, chars="\x03").output(
        framed("exited with code 1", "x")
    )
    assert runs(rollout) == [("serve", ".", ("unknown", ""))]


def test_what_ends_after_the_turn_does_not_reopen_it():
    rollout = Rollout(paginated=True).prompt("Go").finish("Done.").ran("exec-1", "serve", 1, "x")
    rollout.event("task_started").ran("own", "ls", 0, "", source="user_shell")
    assert not runs(rollout)
    assert not rollout.session().ended_mid_turn


def test_the_size_of_a_cut_is_not_part_of_the_output():
    cut = "Total output lines: 900\n\nfirst…3224 tokens truncated…last"
    assert runs(Rollout().prompt("Go").run("make", 2, cut))[0][2] == ("error", "first\n…\nlast")


@pytest.mark.parametrize(
    ("script", "command"),
    [
        ('await tools.exec_command({"cmd":"echo \\"a\\""})', 'echo "a"'),
        ("// don't\nawait tools.exec_command({ cmd: 'echo \\'a\\'' })", "echo 'a'"),
        (
            """text("cmd: 'no'"); tools.exec_command({cmd:`a`}); tools.shell({command:"b"})""",
            "a\nb",
        ),
        ("await tools.exec_command({cmd})", "await tools.exec_command({cmd})"),
    ],
)
def test_the_commands_of_a_script(script, command):
    assert runs(Rollout().prompt("Go").custom("exec", script)) == [(command, ".")]


@pytest.mark.parametrize(
    ("output", "result"),
    [
        (printed("completed", "1 failed"), ("ok", "1 failed")),
        (printed("completed", "no\nexit_code=2"), ("error", "no")),
        (printed("completed", '{"exit_code":0,"output":"a"}', "b\nexit 1"), ("error", "a\nb")),
        (printed("failed", "Script error:\nTypeError"), ("error", "Script error:\nTypeError")),
        (printed("failed", "Script error:\nrejected by user"), ("unknown", "")),
        (printed("terminated"), ("unknown", "")),
    ],
)
def test_the_result_of_a_script(output, result):
    rollout = Rollout().prompt("Go").custom("exec", 'tools.exec_command({cmd:"make"})')
    assert runs(rollout.output(output)) == [("make", ".", result)]


def test_a_migrated_rollout_has_no_record_of_a_scripts_commands():
    rollout = Rollout(paginated=True).item("UserMessage", id="item-1", content="Go")
    assert runs(rollout.custom("exec", 'tools.exec_command({cmd:"make"})')) == [("make", ".")]


def test_a_script_and_its_command_can_both_outlast_the_call():
    rollout = Rollout().prompt("Go").custom("exec", 'tools.exec_command({cmd:"make"})')
    rollout.output("Script running with cell ID 5\nWall time 0.2 seconds\nOutput:\n")
    rollout.call("wait", cell_id="5").output(printed("completed", '{"session_id":7,"output":"a"}'))
    rollout.custom("exec", 'text(await tools.write_stdin({session_id: 7, chars: ""}))')
    rollout.output(printed("completed", '{"exit_code":2,"output":"b"}'))
    assert runs(rollout) == [("make", ".", ("error", "ab"))]


def test_a_file_has_one_name_however_it_was_patched(asked):
    asked.patch().custom("exec", "await tools.apply_patch(patch)").changed("exec-1")
    asked.call("shell", command=["apply_patch", PATCH])
    assert [call.paths for call in asked.events(EditCall)] == [("src/cart.rs",)] * 3
    assert asked.session().files == ("src/cart.rs",)


def test_a_patch_that_was_not_applied_edits_nothing(asked):
    asked.custom("apply_patch", PATCH).output("apply_patch verification failed: no such file")
    asked.custom("apply_patch", PATCH).changed(asked.call_id, "declined")
    assert [result.outcome for result in asked.events(ToolResult)] == ["error", "unknown"]
    assert not asked.session().files


def test_the_latest_plan_gives_the_tasks(asked):
    assert asked.plan(One="completed", Two="in_progress").session().unfinished_tasks == ("Two",)
    steps = '[{step: "Two", status: "completed"}, {status: "pending", step: "Three"}]'
    asked.custom("exec", f"await tools.update_plan({{plan: {steps}}})")
    assert asked.session().unfinished_tasks == ("Three",)


@pytest.mark.parametrize(
    ("output", "pending"),
    [
        ('{"answers":{"db":{"answers":["SQLite"]}}}', ""),
        ('{"answers":{}}', "Which database? (SQLite)"),
        ("aborted by user after 3.0s", "Which database? (SQLite)"),
    ],
)
def test_a_question_is_pending_until_it_is_answered(asked, output, pending):
    question = {"id": "db", "question": "Which database?", "options": [{"label": "SQLite"}]}
    asked.call("request_user_input", questions=[question]).output(output)
    assert asked.session().pending_question == pending


def test_only_a_pull_request_that_it_opened_is_linked(asked):
    asked.run("gh pr view 3", 0, "https://github.com/acme/shop/pull/3\n")
    asked.run("git push && gh pr create --fill", 0, "https://github.com/acme/shop/pull/7\n")
    assert [link.url[-6:] for link in asked.session().locators] == ["pull/7"]


NOTICE = '<subagent_notification>\n{"agent_path":"/lead/tests"}\n</subagent_notification>'


@pytest.mark.parametrize(
    "end",
    [
        lambda r: r.message("user", NOTICE),
        lambda r: r.item("SubAgentActivity", kind="completed", agent_path="/lead/tests"),
        lambda r: r.response("agent_message", author="/lead/tests"),
        lambda r: r.call("wait_agent").output('{"status":{"/lead/tests":{"completed":"ok"}}}'),
        lambda r: r.call("close_agent", target="tests"),
        lambda r: r.prompt("Something else"),
    ],
)
def test_a_subagent_is_waited_for_until_it_ends(asked, end):
    asked.call("spawn_agent").output('{"task_name":"/lead/tests"}').finish("Started.")
    assert asked.session().background_agents == ("tests",)
    assert not end(asked).session().background_agents


def left_running(rollout, command="./backfill.sh"):
    rollout.call("exec_command", cmd=command).output(framed("running with session ID 7"))
    return rollout.finish("Done.")


def test_a_command_that_outlives_its_turn_is_waited_for(asked):
    session = left_running(asked).session()
    assert (session.background_work, session.ended_mid_turn) == (("./backfill.sh",), False)


def test_a_server_that_outlives_its_turn_is_not(asked):
    assert left_running(asked, "npm run dev").session().background_work == ()


def test_the_wait_ends_with_the_command_or_with_the_next_prompt():
    def started():
        return left_running(Rollout(paginated=True).prompt("Go"))

    polled = started().prompt("<heartbeat>Check</heartbeat>").call("write_stdin", session_id=7)
    assert polled.session().background_work
    assert not polled.output(framed("exited with code 0")).session().background_work
    assert not started().ran("call_1", "./backfill.sh", 0, "").session().background_work
    assert started().ran("call_1", "./backfill.sh", 1, "Killed").session().background_work
    assert not started().prompt("Thanks").session().background_work
