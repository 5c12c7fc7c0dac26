"""Splits a shell command into its simple commands. It is a good guess, not a shell."""

from msgspec import Struct

from openloops.core.repeats.fingerprints import pattern

# A closing quote is optional, so that an unclosed one is read once and not again.
_TOKEN = (
    r"""#.*|\d?>&\d|[\d&]?>>?|<+-?|&&|\|[|&]?|\w+=\$\(|[;&\n()]"""
    r"""|(?:\$\([^()]*\)?|[^\s;|&()<>'"\\$]+|\\[^\n]|'[^']*'?|"(?:[^"\\]+|\\[\s\S])*"?|\$)+"""
)
_HEREDOC = r"""(?<!<)<<-? ?['"\\]?([A-Za-z_]\w*)"""
_SEPARATORS = frozenset(("&&", "||", "|", "|&", ";", "&", "\n", "(", ")"))
_SHELLS = ("bash", "sh", "zsh")


class Simple(Struct):
    words: list[str] = []
    then: str = ""  # the operator after it
    redirected: bool = False  # its standard output goes to a file


def split(command: str) -> list[Simple]:
    text = command.replace("\\\n", " ")
    simples = [Simple()]
    is_target = False
    for token in pattern(_TOKEN).findall(_without_heredocs(text) if "<<" in text else text):
        simple = simples[-1]
        if token in _SEPARATORS or token.endswith("=$("):
            is_target = False
            if simple.words:
                simple.then = token
                simples.append(Simple())
            elif len(simples) > 1 and simples[-2].then == ")":
                simples[-2].then = token
        elif token[0] == "#" or (">&" in token and len(token) <= 4):
            continue
        elif token[0] == "<" or (token[-1] == ">" and len(token) <= 3):
            is_target = True
            simple.redirected |= token[0] in ">1&"
        elif is_target:
            is_target = False
        else:
            simple.words.append(token.replace('"', "").replace("'", ""))
    return [inner for simple in simples if simple.words for inner in _opened(simple)]


def _opened(simple: Simple) -> list[Simple]:
    """The commands inside `bash -c '...'`. Their quotes are gone, so this goes one level deep."""
    program, *arguments = simple.words
    if program.rpartition("/")[2] not in _SHELLS or len(arguments) != 2:
        return [simple]
    inner = split(arguments[1]) if arguments[0] in ("-c", "-lc") else []
    for last in inner[-1:]:
        last.then, last.redirected = simple.then, last.redirected or simple.redirected
    return inner or [simple]


def _without_heredocs(text: str) -> str:
    kept, end = [], ""
    for line in text.split("\n"):
        if end:
            end = "" if line.strip() == end else end
            continue
        kept.append(line)
        if opening := pattern(_HEREDOC).search(line):
            end = opening[1]
    return "\n".join(kept)
