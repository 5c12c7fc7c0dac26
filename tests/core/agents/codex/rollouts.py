"""Made-up rollouts, in the shapes that Codex 0.139, 0.147 and 0.177 write."""

import json

from openloops.core.agents.codex.reader import CodexReader
from openloops.core.repeats.detector import Detector
from openloops.core.times import moment, stamp
from openloops.core.transcript.fold import Fold
from openloops.core.transcript.fold_result import session_from
from openloops.core.transcript.one_pass import Pass

THREAD = "019f0000-2000-7000-8000-00000000000a"
PARENT = "019f0000-1000-7000-8000-00000000000b"
CWD = "/srv/shop"
CONTEXT = f"<environment_context>\n  <cwd>{CWD}</cwd>\n</environment_context>"
FAILURE = "error[E0425]: cannot find value `total` in this scope\n"
PATCH = "*** Begin Patch\n*** Update File: src/cart.rs\n@@\n-a\n+b\n*** End Patch\n"


def framed(status, output=""):
    return (
        f"Chunk ID: 1a2b3c\nWall time: 0.2515 seconds\nProcess {status}\n"
        f"Original token count: 2\nOutput:\n{output}"
    )


def printed(status, *texts):
    head = f"Script {status}\nWall time 0.1 seconds\nOutput:\n"
    return [{"type": "input_text", "text": text} for text in (head, *texts)]


def spawned_by(parent, nickname="Ada"):
    source = {"subagent": {"thread_spawn": {"parent_thread_id": parent, "depth": 1}}}
    return {"source": source, "agent_nickname": nickname}


class Rollout:
    """Each method adds records and returns the rollout."""

    def __init__(self, paginated=False, thread=THREAD, **meta):
        self.paginated, self.records, self.calls = paginated, [], 0
        self.meta(thread, **meta)

    def add(self, record_type, payload):
        number = len(self.records)
        record = {"timestamp": stamp(moment("2026-07-01T10:00:00") + number), "type": record_type}
        ordinal = {"ordinal": number} if self.paginated else {}
        self.records.append({**record, **ordinal, "payload": payload})
        return self

    def meta(self, thread, **fields):
        mode = "paginated" if self.paginated else "legacy"
        meta = {"id": thread, "cwd": CWD, "source": "cli", "history_mode": mode}
        return self.add("session_meta", {**meta, "git": {"branch": "main"}, **fields})

    def event(self, event_type, **fields):
        return self.add("event_msg", {"type": event_type, **fields})

    def item(self, item_type, **fields):
        return self.event("item_completed", item={"type": item_type, **fields})

    def response(self, item_type, **fields):
        return self.add("response_item", {"type": item_type, **fields})

    def message(self, role, *texts, **fields):
        content = [{"type": "input_text", "text": text} for text in texts]
        return self.response("message", role=role, content=content, **fields)

    def prompt(self, text, **started):
        self.event("task_started", **started).message("user", CONTEXT)
        self.add("turn_context", {"cwd": CWD, "model": "gpt-5.5"}).message("user", text)
        if self.paginated:
            return self.item("UserMessage", content=[{"type": "text", "text": text}])
        return self.event("user_message", message=text)

    def say(self, text, phase="final_answer"):
        if self.paginated:
            self.item("AgentMessage", content=[{"type": "Text", "text": text}], phase=phase)
        else:
            self.event("agent_message", message=text, phase=phase)
        return self.message("assistant", text, phase=phase)

    def finish(self, text):
        return self.say(text).event("task_complete", last_agent_message=text)

    def call(self, name, **arguments):
        self.calls += 1
        given = json.dumps(arguments)
        return self.response("function_call", name=name, arguments=given, call_id=self.call_id)

    def custom(self, name, text):
        self.calls += 1
        return self.response("custom_tool_call", name=name, input=text, call_id=self.call_id)

    @property
    def call_id(self):
        return f"call_{self.calls}"

    def output(self, output):
        return self.response("function_call_output", call_id=self.call_id, output=output)

    def ran(self, call, command, code, output, **fields):
        """Only the paginated dialect has this record."""
        run = {"command": ["/bin/bash", "-lc", command], "cwd": f"file://{CWD}", **fields}
        if self.paginated:
            self.item("CommandExecution", id=call, exit_code=code, aggregated_output=output, **run)
        return self

    def run(self, command="cargo build", code=1, output=FAILURE):
        self.call("exec_command", cmd=command).ran(self.call_id, command, code, output)
        return self.output(framed(f"exited with code {code}", output))

    def run_slowly(self, command="cargo build", cut=9):
        start = self.call("exec_command", cmd=command, workdir=CWD).call_id
        self.output(framed(f"running with session ID {self.calls}", FAILURE[:cut]))
        self.call("write_stdin", session_id=self.calls, chars="").ran(start, command, 1, FAILURE)
        return self.output(framed("exited with code 1", FAILURE[cut:]))

    def run_by_script(self, command="cargo build"):
        self.custom("exec", f"text(await tools.exec_command({{cmd: {json.dumps(command)}}}))")
        result = json.dumps({"chunk_id": "1a2b3c", "exit_code": 1, "output": FAILURE})
        self.ran(f"exec-{self.calls}", command, 1, FAILURE)
        return self.output(printed("completed", result))

    def changed(self, call, status="completed"):
        changes = {f"{CWD}/src/cart.rs": {"type": "update"}}
        if self.paginated:
            return self.item("FileChange", id=call, changes=changes, status=status)
        return self.event("patch_apply_end", call_id=call, changes=changes, status=status)

    def patch(self):
        self.custom("apply_patch", PATCH).changed(self.call_id)
        return self.output("Exit code: 0\nOutput:\nSuccess. Updated the following files:\n")

    def plan(self, **steps):
        plan = [{"step": step, "status": status} for step, status in steps.items()]
        return self.call("update_plan", plan=plan).output("Plan updated")

    def lines(self):
        return [json.dumps(record).encode() + b"\n" for record in self.records]

    def data(self):
        return b"".join(self.lines())

    def events(self, *types):
        return [one for one in CodexReader().read(self.data()) if not types or type(one) in types]

    def session(self):
        return session_of(self.data())


def session_of(data):
    state = Pass(CodexReader(), Fold(), Detector())
    state.feed(data, {})
    return session_from(state.fold, THREAD, "codex", state.reader.latest, state.detector.cases())
