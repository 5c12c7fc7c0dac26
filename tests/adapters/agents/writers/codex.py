"""Codex's rollouts, in the dialect of its present releases."""

from pathlib import Path

from tests.adapters.agents import writers as w
from tests.core.agents.codex.rollouts import Rollout, framed


def write(session, steps):
    rollout = Rollout(paginated=True, thread=session)
    for step in steps:
        match step:
            case w.Typed(text):
                rollout.prompt(text)
            case w.Replied(text):
                rollout.finish(text)
            case w.Ran(command, output, code, saying):
                if saying:
                    rollout.say(saying, "commentary")
                rollout.run(command, code, output)
            case w.Edited():
                rollout.patch()
            case w.Viewed(path, text):  # Codex has no tool for reading, and runs a command.
                rollout.call("exec_command", cmd=f"cat {path}")
                rollout.ran(rollout.call_id, f"cat {path}", 0, text)
                rollout.output(framed("exited with code 0", text))
            case _:
                raise NotImplementedError(step)
    folder = Path.home() / ".codex" / "sessions" / "2026" / "07" / "01"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"rollout-2026-07-01T10-00-00-{session}.jsonl"
    path.write_bytes(rollout.data())
    return path
