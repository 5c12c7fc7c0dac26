"""Claude Code's transcripts, with only the fields that its reader needs."""

from tests import transcripts as t
from tests.adapters.agents import writers as w


def _records(call, step):
    match step:
        case w.Typed(text):
            return [t.user(text)]
        case w.Replied(text):
            return [t.says(text)]
        case w.Ran(command, output, code, saying):
            printed = f"Exit code {code}\n{output}" if code else output
            run = [t.calls("Bash", call, command=command), t.result(printed, call, bool(code))]
            return [t.says(saying), *run] if saying else run
        case w.Edited(path):
            return [t.calls("Edit", call, file_path=path), t.result("ok", call)]
        case w.Viewed(path, text):
            return [t.calls("Read", call, file_path=path), t.result(text, call)]
    raise NotImplementedError(step)


def write(session, steps, cwd=w.CWD):
    path = t.write(session, [])
    with path.open("wb") as file:
        for number, step in enumerate(steps):
            file.write(t.lines(_records(f"c{number}", step), first=3 * number, cwd=cwd))
    return path
