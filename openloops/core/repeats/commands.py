"""What a shell command runs, which tests it picks, and how much of the output it lets through."""

from typing import Literal

from msgspec import Struct

from openloops.core.repeats.fingerprints import LONGEST_TEXT, Masker, checksum
from openloops.core.repeats.shell import Simple, split
from openloops.core.text import shorten

# A longer script, or a longer list of paths, is judged by its start.
MOST_STEPS = 16
MOST_SELECTORS = 16


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They show text that something else made. A failure in it is not one that happened now.
_READERS = _words(
    "cat bat head tail less more grep egrep fgrep rg ag sed awk cut sort uniq wc tr nl tee jq yq"
    " diff ls tree find fd stat file strings zcat column curl wget gh glab journalctl git"
)
_RUN_HOOKS = _words("commit push merge rebase bisect")  # git's exceptions
_IDLE = _words(
    "echo printf yes cd pushd popd pwd export unset set source . true : sleep wait exit for done fi"
    " } [ [[ test read which mkdir rm cp mv touch chmod date kill pkill"
)
# They only start the word after them.
_PREFIXES = _words(
    "if then else elif do while until ! { time env exec command sudo nice nohup timeout gtimeout"
    " xargs npx bunx uvx xvfb-run"
)
# So do these, with one of their verbs.
_LAUNCHERS = {
    **dict.fromkeys(("uv", "poetry", "pipenv", "pdm", "hatch", "rye", "coverage"), ("run",)),
    **dict.fromkeys(("bundle", "pnpm", "yarn", "npm", "mise"), ("exec", "dlx")),
}
_TASK_RUNNERS = _words("npm pnpm yarn bun deno make just mise task rake turbo nx")
_WITH_VERBS = _TASK_RUNNERS | _words("go cargo git gh docker kubectl dotnet pip uv manage.py")
_TOOLS = _words("jest vitest mocha tsc vue-tsc")  # yarn and pnpm start these by name
# Behind their own arguments, these run a command that is known by how it starts.
_ELSEWHERE = _words("docker docker-compose podman kubectl nix devbox direnv dotenv conda")
_STARTS = _TASK_RUNNERS | _TOOLS | _words("pytest python python3 uv npx go cargo bundle rspec mypy")

_NAME_FILTERS = _words(
    "-k -t -run --run -g --grep -e --example --test-name-pattern --testNamePattern"
)
# They leave tests out, in a way that the command alone does not reveal.
_NARROWING = _words(
    "-m --deselect --ignore --ignore-glob -skip --skip --filter -F --project -p --package -w -C"
    " --workspace --prefix --test --bin --shard --tag --testPathPattern --testPathPatterns"
    " --testPathIgnorePatterns --exclude"
)
_NARROWING_ALONE = _words("--lib --doc -short --changed --onlyChanged --test-only")
_WITH_VALUE = _words(
    "--tb -n -W -o -c --config --config-file --reporter --test-reporter --format -tags --tags"
    " --features --color --cov --cov-report --with --extra --group --python --import --require"
)
_FAIL_FAST = _words("-x -xq -xv -xvs -xsv --exitfirst --maxfail --bail -failfast --fail-fast")
_NO_RUN = _words("--collect-only --co --version --help -h --no-run --listTests -list --dry-run")

# "failures": a search for them; "some": any other search, or output sent to a file.
Keeps = Literal["all", "start", "end", "failures", "some"]


class Step(Struct):
    """One program that a command starts."""

    program: str  # with its verb or task, as in "go test"
    suite: int  # a checksum of the program and of whatever narrows it unaccountably
    gist: int  # of the suite, targets and names: equal for two wordings of one run
    targets: list[str]
    names: list[str]
    narrowed: bool
    fails_fast: bool
    reads: bool
    decides: bool = False  # the command cannot exit with 0 unless this did

    @property
    def task(self) -> str:
        runner, _, task = self.program.partition(" ")
        return task if runner in _TASK_RUNNERS else ""


class ShellCommand(Struct):
    text: str
    steps: list[Step] = []
    folder: str = ""  # where it moves to first
    keeps: Keeps = "all"
    lines: int = 0  # how many a lone `head` or `tail` lets through
    pauses: bool = False
    stashes: bool = False  # it sets the work aside, to try the code as it was

    @property
    def runs(self) -> list[Step]:
        return [step for step in self.steps if not step.reads]


def plainly_reads(text: str) -> bool:
    """A shortcut that spares most commands the parsing: true if none of them runs anything.

    It ignores quotes, which makes it see more commands than there are, and so answer no.
    """
    lines = text.replace(">&", "").replace("||", "\n").replace("&", "\n").replace(";", "\n")
    for piece in lines.split("\n"):
        words = piece.split(None, 2)
        if not words or (len(words) == 1 and "=" in words[0] and "(" not in piece):
            continue
        if words[0] == "git":
            if len(words) == 1 or words[1] in _RUN_HOOKS or words[1][0] == "-":
                return False
        elif words[0] in _IDLE:
            if "|" in piece or "(" in piece:
                return False
        elif words[0] not in _READERS:
            return False
    return True


def read_command(text: str, masker: Masker) -> ShellCommand:
    masked = masker.whole(text)
    command = ShellCommand(shorten(masked, LONGEST_TEXT))
    # A notice stays one word, or the half after `TOKEN=` would be taken for the program.
    simples = split(masked.replace("[withheld: ", "[withheld:"))
    last_other = max((n for n, s in enumerate(simples[:-1]) if s.then != "&&"), default=-1)
    only_reads = plainly_reads(text)
    piped = viewing = False
    for number, simple in enumerate(simples):
        program, arguments = _program(simple.words)
        reads = only_reads or _reads(program, arguments)
        viewing = viewing if piped else reads
        if program in _IDLE or not program:
            _note_idle(command, program, arguments)
        elif program == "git stash":
            command.stashes |= not command.runs and arguments[:1] not in (["pop"], ["apply"])
        elif reads and command.runs:
            _note_cut(command, program, arguments)
        elif not (piped and viewing) and len(command.steps) < MOST_STEPS:
            _note_step(command, _step(program, arguments, reads), simple, number > last_other)
        piped = simple.then in ("|", "|&")
    # A server that is started and given a moment is being tried, not waited for.
    command.pauses &= all(simple.then != "&" for simple in simples)
    return command


def _program(words: list[str]) -> tuple[str, list[str]]:
    """The program behind any variables and launchers, and its arguments."""
    at = 0
    while at < len(words):
        word = words[at]
        name = word.rpartition("/")[2]
        following = words[at + 1] if at + 1 < len(words) else ""
        if name in _ELSEWHERE and not _STARTS.isdisjoint(words[at:]):
            at = next(n for n in range(at, len(words)) if words[n] in _STARTS)
        elif word in _WITH_VALUE or following in _LAUNCHERS.get(name, ()):
            at += 2
        elif _only_starts(word, name, words[at + 1 : at + 4]):
            at += 1
        else:
            return _with_verb(name, words[at + 1 :])
    return "", []


def _only_starts(word: str, name: str, following: list[str]) -> bool:
    if "=" in word or word[:1] in "-0123456789" or name in _PREFIXES:
        return True
    if name.startswith("python") or name == "py":
        return "-m" in following or any(script.endswith(".py") for script in following[:1])
    return name in _TASK_RUNNERS and not _TOOLS.isdisjoint(following[:1])


def _with_verb(name: str, arguments: list[str]) -> tuple[str, list[str]]:
    if name in ("node", "tsx") and "--test" in arguments:
        return f"{name} --test", [word for word in arguments if word != "--test"]
    if name in _WITH_VERBS:
        for at, word in enumerate(arguments):
            is_value = at and arguments[at - 1] in _NARROWING
            if not (is_value or word[:1] in "-+" or (word == "run" and name in _TASK_RUNNERS)):
                before = [flag for flag in arguments[:at] if flag != "run"]
                return f"{name} {word}", before + arguments[at + 1 :]
    return name, arguments[1:] if name == "vitest" and arguments[:1] == ["run"] else arguments


def _reads(program: str, arguments: list[str]) -> bool:
    name, _, verb = program.partition(" ")
    if name in ("docker", "kubectl"):
        return verb == "logs" or "logs" in arguments[:1]
    if name == "go":
        return verb in ("env", "list", "doc", "version")
    return name in _READERS and not (name == "git" and verb in _RUN_HOOKS)


def _note_idle(command: ShellCommand, program: str, arguments: list[str]) -> None:
    if program == "sleep":
        command.pauses = True
    elif program in ("cd", "pushd") and arguments and not command.runs:
        is_relative = command.folder and arguments[0][:1] not in "/~"
        folder = f"{command.folder}/{arguments[0]}" if is_relative else arguments[0]
        command.folder = shorten(folder, LONGEST_TEXT)


def _note_step(command: ShellCommand, step: Step | None, simple: Simple, decides: bool) -> None:
    if step:
        step.decides = decides and simple.then != "&"
        command.steps.append(step)
        if simple.redirected and not step.reads:
            command.keeps = "some"


def _note_cut(command: ShellCommand, program: str, arguments: list[str]) -> None:
    if program in ("head", "tail"):
        if command.keeps == "all":
            command.keeps = "start" if program == "head" else "end"
            numbers = [word.lstrip("-n") for word in arguments]
            count = next((int(n) for n in numbers if n.isdecimal() and len(n) < 9), 10)
            command.lines = 0 if any(word[:2] == "-c" for word in arguments) else count
        elif command.keeps in ("start", "end"):
            command.keeps, command.lines = "some", 0
    elif program in ("grep", "egrep", "rg", "sed", "awk", "wc", "jq"):
        sought = " ".join(arguments).lower()
        finds = "-v" in arguments or "fail" in sought or "error" in sought
        sees_all = command.keeps in ("all", "failures")
        command.keeps, command.lines = "failures" if finds and sees_all else "some", 0


def _step(program: str, arguments: list[str], reads: bool) -> Step | None:
    targets, names, narrowing = [], [], []
    fails_fast = False
    words, flag = iter(arguments), ""
    for word in words:
        is_amount = flag[:1] == "-" and word.rstrip("ms").isdecimal()  # as in `-timeout 60s`
        flag, has_value, value = word.partition("=")
        fails_fast |= flag in _FAIL_FAST
        if flag in _NO_RUN and not reads:
            return None
        if flag == "--run" and not has_value:
            continue  # vitest's "do not watch"
        if flag in _NAME_FILTERS or flag in _NARROWING or flag in _WITH_VALUE:
            value = value if has_value else next(words, "")
            if flag in _NAME_FILTERS and "not " not in value:
                names.append(value)
            elif flag not in _WITH_VALUE and not value.startswith("no:"):
                narrowing.append(f"{flag} {value}")
        elif flag in _NARROWING_ALONE:
            narrowing.append(flag)
        elif word[:1] not in "-" and not is_amount:
            targets.append(word.removeprefix("./").rstrip("/") or ".")
    suite = " ".join([program, *sorted(narrowing)])
    return Step(
        shorten(program, LONGEST_TEXT),
        checksum(suite),
        checksum("\n".join([suite, *sorted(targets), *names])),
        [shorten(target, LONGEST_TEXT) for target in targets[:MOST_SELECTORS]],
        [shorten(name, LONGEST_TEXT) for name in _alternatives(names)[:MOST_SELECTORS]],
        bool(narrowing),
        fails_fast,
        reads,
    )


def _alternatives(filters: list[str]) -> list[str]:
    return [name for names in filters for name in names.replace(" or ", "|").split("|")]
