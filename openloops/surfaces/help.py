"""The text of `ol --help`, and the example in each command's own help."""

from textwrap import fill

# Each command has a few words on what it is for, and then its examples.
GROUPS: dict[str, dict[str, tuple[str, ...]]] = {
    "Every day": {
        "brief": ("sync, and list what is still open", "ol", "ol --here --since yesterday"),
        "inbox": ("work through the list, one key for each loop", "ol inbox", "ol inbox --here"),
        "log": ("what you did yesterday, by project", "ol log", "ol log --since monday"),
        "show": (
            "a loop in its context, or a whole session",
            "ol show e1407479.335",
            "ol show e140 --full",
        ),
        "resume": (
            "go back into a loop's session",
            "ol resume e1407479.335 -m 'Thirty days'",
            "ol resume e1407479.335 --with codex",
        ),
    },
    "Dealing with loops": {
        "done": ("mark loops as done", "ol done e1407479.335", "ol done --older-than 30d -n"),
        "snooze": ("hide loops for a while", "ol snooze e140 7103 monday", "ol snooze -p infra 2w"),
        "reopen": ("put loops back on the list", "ol reopen e1407479.335"),
        "add": ("add a loop by hand", "ol add 'Rotate the staging key'"),
        "note": ("write a note on a loop", "ol note e1407479.335 'Ask finance first'"),
        "mute": ("keep a project off the list", "ol mute playground"),
        "unmute": ("list a project again", "ol unmute playground"),
        "undo": ("take back the last of these", "ol undo"),
    },
    "Looking things up": {
        "loops": ("list loops in any state, without syncing", "ol loops --state settled"),
        "ls": ("list sessions", "ol ls --state all --project webshop"),
        "search": ("find words in every conversation", "ol search guest carts"),
        "dashboard": ("one HTML page of all that is open", "ol dashboard --out loops.html"),
    },
    "GitHub": {
        "check": ("settle loops by their pull requests", "ol check"),
        "owed": ("what you owe your agents", "ol owed --no-verify"),
        "blocked": ("which issues are no longer blocked", "ol blocked"),
    },
    "Repeated failures": {
        "loop-report": ("where an agent kept hitting one failure", "ol loop-report --all"),
        "loop-status": ("the same as one line, for a status bar", "ol loop-status -s e140"),
        "loop-pane": ("watch a session for them", "ol loop-pane -s e140"),
        "loop-reset": ("start watching a session afresh", "ol loop-reset -s e140"),
    },
    "Setup and upkeep": {
        "demo": ("try it on made-up sessions", "ol demo"),
        "doctor": ("check the setup", "ol doctor"),
        "status": ("where things are kept, and how many", "ol status"),
        "sync": ("read the transcripts", "ol sync --force"),
        "install-job": ("sync on a timer", "ol install-job"),
        "job-status": ("see whether the timer works", "ol job-status"),
        "uninstall-job": ("remove the timer", "ol uninstall-job"),
        "install-plugin": ("show loops inside Claude Code", "ol install-plugin"),
        "mcp": ("serve loops to an agent over MCP", "claude mcp add openloops -- ol mcp"),
        "redact": ("remove a secret from all that is stored", "ol redact"),
        "forget": ("delete all that is stored of a session", "ol forget e1407479"),
        "dismiss": ("dismiss notices of withheld credentials", "ol dismiss e1407479"),
    },
}
# Programs run these, so `ol --help` leaves them out.
INTERNAL: dict[str, tuple[str, ...]] = {
    "resolve": ("", "ol resolve e1407479.335 'Set to 30 days in 4f2a9c1'"),
    "hook": ("", "ol hook start"),
}
_NAME_WIDTH = 16


def overview(width: int) -> str:
    lines = ["usage: ol [COMMAND] [OPTION...]", ""]
    lines.append(fill("Find the commitments that outlived a coding-agent session.", width))
    for group, commands in GROUPS.items():
        lines += ["", f"{group}:"]
        for name, (purpose, *_) in commands.items():
            shown = "(none)" if name == "brief" else name
            lines.append(f"  {shown:{_NAME_WIDTH}}{purpose}")
    closing = (
        "`ol COMMAND --help` has its options and an example, and `ol brief --help` those of `ol` "
        "alone. Every command takes --json. There are also --version and --completion SHELL."
    )
    return "\n".join([*lines, "", fill(closing, width, break_on_hyphens=False), ""])


def examples_of(command: str) -> list[str]:
    for commands in (*GROUPS.values(), INTERNAL):
        if command in commands:
            return list(commands[command][1:])
    return []
