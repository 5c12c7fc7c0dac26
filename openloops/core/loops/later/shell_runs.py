"""The commands of a session that a loop could have asked for, each in its plainest spelling."""

import posixpath
from collections.abc import Iterator

from openloops.core.repeats.shell import Simple, split
from openloops.core.text import word_set

# A loop names nothing longer, in characters. A longer command is a script that was made up then.
LONGEST_COMMAND = 120

# They only look, or only arrange files.
_TRIVIAL = word_set(
    """cat bat head tail less more grep egrep fgrep rg ag sed awk cut sort uniq wc tr nl tee jq yq
    diff ls tree find fd stat file strings column echo printf pwd export unset set true : sleep wait
    exit [ [[ test read which type command mkdir rm mv touch date kill pkill ps lsof xargs du df
    curl wget open source . cd pushd popd"""
)
# Of these programs' many commands, these change something that a loop may ask for.
_WANTED_VERBS = {
    "git": word_set("push pull tag merge rebase cherry-pick submodule"),
    "docker": word_set("build buildx compose exec login pull push restart run"),
    "gh": word_set("create merge set delete run rerun close ready login refresh upload"),
}
_CONTROL_WORDS = word_set("if for while until case then do { function")
_MOVES_THE_CODE = (["git", "stash"], ["git", "checkout"], ["git", "switch"], ["git", "bisect"])


def commands_in(script: str, folder: str, root: str) -> list[str]:
    """Every command of a script that is worth keeping. `folder` is where the script began.

    One that runs outside `root`, the session's own folder, starts with `cd FOLDER && `.
    """
    return [text for _, text in _kept(split(script), folder, root)]


def succeeded_in(script: str, folder: str, root: str, *, seen_to_pass: bool) -> list[str]:
    """The commands that must have succeeded if the script did.

    With `seen_to_pass` the last of them has said so itself, so a pipe after it hides nothing.
    """
    simples = split(script)
    kept = list(_kept(simples, folder, root))
    if not kept:
        return []
    last = kept[-1][0] if seen_to_pass else len(simples) - 1
    if simples[last].then == "&":
        return []
    first = last
    while first and simples[first - 1].then == "&&":
        first -= 1
    if first and simples[first - 1].then == "||":
        first += 1  # It ran only if the command before it failed.
    return [text for place, text in kept if first <= place <= last]


def _kept(simples: list[Simple], folder: str, root: str) -> Iterator[tuple[int, str]]:
    if any(one.words[0] in _CONTROL_WORDS or one.words[:2] in _MOVES_THE_CODE for one in simples):
        return  # What ran, or on which code, cannot be told.
    root = root.replace("\\", "/")
    folder = folder.replace("\\", "/") or root
    for place, simple in enumerate(simples):
        program, *arguments = simple.words
        if program in ("cd", "pushd") and arguments:
            target = arguments[0]
            folder = target if target.startswith("~") else posixpath.join(folder, target)
        elif _is_worth_keeping(program, arguments):
            text = " ".join(map(_quoted, simple.words))
            if len(text) <= LONGEST_COMMAND and "\n" not in text:
                yield place, _with_folder(text, folder, root)


def _quoted(word: str) -> str:
    return word if set(word).isdisjoint(" |;&()<>#") else f"'{word}'"


def _is_worth_keeping(program: str, arguments: list[str]) -> bool:
    if program in _WANTED_VERBS:
        verb = arguments[1:2] if program == "gh" else arguments[:1]
        return not _WANTED_VERBS[program].isdisjoint(verb)
    is_inline_script = program.startswith(("python", "node")) and arguments[:1] in (
        [],
        ["-"],
        ["-c"],
        ["-e"],
    )
    is_assignment = "=" in program and not arguments
    return program not in _TRIVIAL and not is_inline_script and not is_assignment


def _with_folder(command: str, folder: str, root: str) -> str:
    inside = f"{posixpath.normpath(folder)}/".removeprefix(f"{posixpath.normpath(root)}/")
    if inside in ("", "./"):  # Some readers give a folder relative to the session's own.
        return command
    return f"cd {inside.rstrip('/') or '/'} && {command}"
