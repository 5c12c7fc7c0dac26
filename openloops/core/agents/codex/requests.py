"""What a tool call asks for, whichever of Codex's tools was used to ask it."""

import re
import shlex
from typing import Any, NamedTuple

from openloops.core.agents.codex import scripts
from openloops.core.agents.codex.shapes import Payload
from openloops.core.agents.questions import worded
from openloops.core.agents.tools import patched_files
from openloops.core.nested import dig
from openloops.core.transcript.events import Task
from openloops.core.transcript.records import decode_json, list_at, text_at

_SHELLS = ("exec_command", "shell", "shell_command", "container.exec", "local_shell_call")
_PATCH_COMMAND = re.compile(r"(?:cd \S+ && )?apply_?patch\s")


class Request(NamedTuple):
    name: str
    command: str = ""
    cwd: str = ""
    paths: tuple[str, ...] = ()
    question: str = ""
    plan: tuple[Task, ...] | None = None
    handle: str = ""  # The running command or script that it waits for.
    stops: bool = False  # It also ends what it waits for.
    agent: str = ""  # The subagent that it stops.


def request_of(call: Payload, *, runs_recorded: bool) -> Request:
    """`runs_recorded` means that the commands which a script runs get records of their own."""
    name = call.name or call.type
    given = decode_json(call.arguments) if isinstance(call.arguments, str) else call.arguments
    if name in _SHELLS:
        return _shell(name, given or call.action)
    if name == "exec":
        return _script(text_at(call.input), runs_recorded)
    if name == "apply_patch":
        return Request(name, paths=patched_files(text_at(call.input) or text_at(given, "input")))
    if name == "request_user_input":
        return Request(name, question=worded(list_at(given, "questions")))
    if name == "update_plan" and isinstance(steps := dig(given, "plan"), list):
        subjects = [text_at(step, "step") for step in steps]
        states = [text_at(step, "status") for step in steps]
        return Request(name, plan=_plan(subjects, states))
    if name == "write_stdin":
        handle = f"session {dig(given, 'session_id')}"
        return Request(name, handle=handle, stops="\x03" in text_at(given, "chars"))
    if name == "wait" and (cell := dig(given, "cell_id")):
        return Request(name, handle=f"cell {cell}", stops=bool(dig(given, "terminate")))
    if name in ("close_agent", "interrupt_agent"):
        return Request(name, agent=text_at(given, "target") or text_at(given, "id"))
    return Request(name)


def command_line(command: Any) -> str:
    """The line that the agent wrote, without the `bash -lc` that it is run with."""
    if not isinstance(command, list):
        return text_at(command)
    words = list(map(str, command))
    if len(words) > 2 and words[-2].lower() in ("-lc", "-c", "-command"):
        shell = re.search(r"(?:sh|powershell)(?:\.exe)?$", words[0], re.IGNORECASE)
        return words[-1] if shell else shlex.join(words)
    return shlex.join(words)


def _shell(name: str, given: Any) -> Request:
    command = command_line(dig(given, "cmd") or dig(given, "command"))
    if _PATCH_COMMAND.match(command) and (paths := patched_files(command)):
        return Request(name, paths=paths)
    return Request(name, command, text_at(given, "workdir") or text_at(given, "working_directory"))


def _script(script: str, runs_recorded: bool) -> Request:
    called = scripts.tools_called(script)
    request = Request("exec")
    if "update_plan" in called:
        subjects, states = scripts.values(script, "step"), scripts.values(script, "status")
        if len(subjects) == len(states):  # Otherwise the script computes part of the plan.
            request = request._replace(plan=_plan(subjects, states))
    if called.intersection(_SHELLS) and runs_recorded:
        return request
    if called.intersection(_SHELLS) or not called:
        command = "\n".join(scripts.values(script, "cmd", "command")) or script.strip()
        return request._replace(command=command, cwd=_first(script, "workdir"))
    if "write_stdin" in called:
        handle = f"session {_first(script, 'session_id')}"
        return request._replace(handle=handle, stops="\x03" in _first(script, "chars"))
    return request


def _first(script: str, name: str) -> str:
    return next(iter(scripts.values(script, name)), "")


def _plan(subjects: list[str], states: list[str]) -> tuple[Task, ...]:
    steps = enumerate(zip(subjects, states, strict=True))
    return tuple(Task(str(n), step, state == "completed") for n, (step, state) in steps if step)
