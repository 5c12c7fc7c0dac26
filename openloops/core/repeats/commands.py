"""What a shell command runs, which tests it picks, and how much of the output it lets through."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from openloops.core.repeats.fingerprints import LONGEST_TEXT, Masker, fingerprint
from openloops.core.repeats.shell import COMMANDS_REMEMBERED, SHELLS, Simple, split
from openloops.core.text import shorten, word_set

# A longer script, or a longer list of paths, is judged by its start.
MOST_STEPS = 16
MOST_SELECTORS = 16


# These programs only show text that something else made. A failure in it did not happen now.
_READERS = word_set(
    "cat bat head tail less more grep egrep fgrep rg ag sed awk cut sort uniq wc tr nl tee jq yq"
    " diff ls tree find fd stat file strings zcat column curl wget gh glab journalctl git"
)
# These verbs of git are exceptions, since its hooks may run the tests.
_RUN_HOOKS = word_set("commit push merge rebase bisect")
# These neither run nor show anything that could fail a check.
_IDLE = word_set(
    "echo printf yes cd pushd popd pwd export unset set source . true : sleep wait exit for done fi"
    " } [ [[ test read which mkdir rm cp mv touch chmod date kill pkill"
)
# These only start the program that is named after them.
_PREFIXES = word_set(
    "if then else elif do while until ! { time env exec command sudo nice nohup timeout gtimeout"
    " stdbuf xargs parallel entr npx bunx uvx xvfb-run"
)
# These options of those programs take a value, which is not the program that they start.
_PREFIX_OPTIONS = {
    "timeout": ("-s", "--signal"),
    "sudo": ("-u", "-g"),
    "env": ("-u", "-C"),
    "xargs": ("-a", "-d"),
}
# These start another program too, with one of their verbs.
_LAUNCHERS = {
    **dict.fromkeys(("uv", "poetry", "pipenv", "pdm", "hatch", "rye", "coverage"), ("run",)),
    **dict.fromkeys(("bundle", "pnpm", "yarn", "npm", "mise"), ("exec", "dlx")),
}
_TASK_RUNNERS = word_set("npm pnpm yarn bun deno make just mise task rake turbo nx")
_WITH_VERBS = _TASK_RUNNERS | word_set("go cargo git gh docker kubectl dotnet pip uv manage.py")
_TOOLS = word_set("jest vitest mocha tsc vue-tsc")  # yarn and pnpm start these by name.
# These run another command after arguments of their own. It is found by a word of `_STARTS`.
_ELSEWHERE = word_set("docker docker-compose podman kubectl nix devbox direnv dotenv conda")
_STARTS = (
    _TASK_RUNNERS | _TOOLS | word_set("pytest python python3 uv npx go cargo bundle rspec mypy")
)
# These turn what is piped to them into commands, so `git diff | xargs pytest` does run the tests.
_RUN_THEIR_INPUT = SHELLS | word_set("xargs parallel entr")
# After one of these options, `find` and `fd` name a command that they run.
_FIND_RUNS = word_set("-exec -execdir --exec --exec-batch -x -X")
# Any other program that a log is piped to, such as a script, is taken to only show it.
_NEVER_A_VIEWER = _RUN_THEIR_INPUT | (_STARTS - word_set("python python3"))
# These are what xargs and find put a file's name in place of, and what ends find's command.
_PLACEHOLDERS = word_set("{} % ; + \\n")

_NAME_FILTERS = word_set(
    "-k -t -run --run -g --grep -e --example --test-name-pattern --testNamePattern"
)
# These options leave tests out, in a way that the command alone does not reveal.
_NARROWING = word_set(
    "-m --deselect --ignore --ignore-glob -skip --skip --filter -F --project -p --package -w -C"
    " --workspace --prefix --test --bin --shard --tag --testPathPattern --testPathPatterns"
    " --testPathIgnorePatterns --exclude"
)
_GIVEN_FILES = "--given-files"  # This is no real option. It stands for what xargs or find adds.
_NARROWING_ALONE = word_set(
    f"--lib --doc -short --changed --onlyChanged --test-only {_GIVEN_FILES}"
)
_WITH_VALUE = word_set(
    "--tb -n -W -o -c --config --config-file --reporter --test-reporter --format -tags --tags"
    " --features --color --cov --cov-report --with --extra --group --python --import --require"
)
_FAIL_FAST = word_set("-x -xq -xv -xvs -xsv --exitfirst --maxfail --bail -failfast --fail-fast")
_NO_RUN = word_set("--collect-only --co --version --help -h --no-run --listTests -list --dry-run")

# How much of the output gets through. "failures" is a search for them, and "some" is any other
# search, or output that is sent to a file.
Keeps = Literal["all", "start", "end", "failures", "some"]


class Step(Struct):
    """One program that a command starts."""

    program: str  # It includes the verb or task, as in "go test".
    suite: int  # A fingerprint of the program and of its `_NARROWING` options.
    gist: int  # One of the suite, targets and names. Two wordings of one run share it.
    targets: list[str]
    names: list[str]
    narrowed: bool
    fails_fast: bool
    reads: bool
    decides: bool = False  # The whole command cannot exit with 0 unless this step did.

    @property
    def task(self) -> str:
        runner, _, task = self.program.partition(" ")
        return task if runner in _TASK_RUNNERS else ""


class ShellCommand(Struct):
    text: str
    steps: list[Step] = []
    folder: str = ""  # The folder that it moves to first.
    keeps: Keeps = "all"
    lines: int = 0  # How many lines a lone `head` or `tail` lets through.
    pauses: bool = False
    stashes: bool = False  # It sets the work aside, to try the code as it was.

    @property
    def runs(self) -> list[Step]:
        return [step for step in self.steps if not step.reads]


@lru_cache(COMMANDS_REMEMBERED)
def plainly_reads(text: str) -> bool:
    """Whether a command plainly runs nothing. This shortcut spares most commands the parsing.

    It ignores quotes, so it may see more commands than there are, and then answers no.
    """
    if "<(" in text or not _FIND_RUNS.isdisjoint(text.split()):
        return False
    piped_to = (piece.split(None, 1)[:1] for piece in text.split("|")[1:])
    if any(not _NEVER_A_VIEWER.isdisjoint(first_word) for first_word in piped_to):
        return False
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
    # Only the steps of the final chain of `&&` have a say in the exit status.
    not_chained = [number for number, simple in enumerate(simples[:-1]) if simple.then != "&&"]
    last_other = max(not_chained, default=-1)
    only_reads = plainly_reads(text)
    piped = False
    viewing = False  # This pipeline began with a program that only shows text.
    for number, simple in enumerate(simples):
        program, arguments = _program(simple.words)
        reads = only_reads or _reads(program, arguments)
        if not piped or simple.words[0] in _NEVER_A_VIEWER:
            viewing = reads
        if program in _IDLE or not program:
            _note_idle(command, program, arguments)
        elif program == "git stash":
            command.stashes |= not command.runs and arguments[:1] not in (["pop"], ["apply"])
        elif reads and command.runs:
            _note_cut(command, program, arguments)
        elif not (piped and viewing) and len(command.steps) < MOST_STEPS:
            if simple.words[0] in ("xargs", "parallel", "find", "fd"):
                # Which tests it is given cannot be told from the command.
                arguments = [*arguments, _GIVEN_FILES]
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
        elif name in ("find", "fd") and not _FIND_RUNS.isdisjoint(words[at:]):
            at = next(n for n in range(at, len(words)) if words[n] in _FIND_RUNS) + 1
        elif following in _PREFIX_OPTIONS.get(name, ()):
            at += 3
        elif word in _WITH_VALUE or following in _LAUNCHERS.get(name, ()):
            at += 2
        elif _only_starts(word, name, words[at + 1 : at + 4]):
            at += 1
        else:
            return _with_verb(name, words[at + 1 :])
    return "", []


def _only_starts(word: str, name: str, following: list[str]) -> bool:
    if "=" in word or word[:1] in "-0123456789" or name in _PREFIXES or word in _PLACEHOLDERS:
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
    if name == "vitest" and arguments[:1] == ["run"]:
        return name, arguments[1:]
    return name, arguments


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
        is_amount = flag[:1] == "-" and word.rstrip("ms").isdecimal()  # As in `-timeout 60s`.
        flag, has_value, value = word.partition("=")
        fails_fast |= flag in _FAIL_FAST
        if flag in _NO_RUN and not reads:
            return None
        if flag == "--run" and not has_value:
            continue  # To vitest this only means "do not watch".
        if flag in _NAME_FILTERS or flag in _NARROWING or flag in _WITH_VALUE:
            value = value if has_value else next(words, "")
            if flag in _NAME_FILTERS and "not " not in value:
                names.append(value)
            elif flag not in _WITH_VALUE and not value.startswith("no:"):
                narrowing.append(f"{flag} {value}")
        elif flag in _NARROWING_ALONE:
            narrowing.append(flag)
        elif word[:1] not in "-" and not is_amount and word not in _PLACEHOLDERS:
            targets.append(word.removeprefix("./").rstrip("/") or ".")
    suite = " ".join([program, *sorted(narrowing)])
    return Step(
        program=shorten(program, LONGEST_TEXT),
        suite=fingerprint(suite),
        gist=fingerprint("\n".join([suite, *sorted(targets), *names])),
        targets=[shorten(target, LONGEST_TEXT) for target in targets[:MOST_SELECTORS]],
        names=[shorten(name, LONGEST_TEXT) for name in _alternatives(names)[:MOST_SELECTORS]],
        narrowed=bool(narrowing),
        fails_fast=fails_fast,
        reads=reads,
    )


def _alternatives(filters: list[str]) -> list[str]:
    return [name for names in filters for name in names.replace(" or ", "|").split("|")]
