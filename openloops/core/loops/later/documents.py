"""Plans and other documents, which often carry a piece of work from one session to the next."""

from openloops.core.text import regex, word_set

_EXTENSIONS = (".md", ".mdx", ".rst", ".txt", ".org", ".adoc")
_PATH = r"[A-Za-z0-9_.~/\\-]+"
_TITLE = r"(?<= )[a-z0-9]+(?:-[a-z0-9]+)+(?![\w/-]|\.\w)"
# A document lays out work if its name or one of its folders has such a word.
_PLAN_WORD = (
    r"(?<![a-z])(?:plan|planning|spec|research|design|task|rfc|proposal|prd|outline|roadmap"
    r"|story|stories|brainstorm|change|track|epic|phase)s?(?![a-z])"
)
# Planning tools keep the documents of each piece of work in a folder under one of these.
_PLAN_FOLDERS = word_set("tasks specs changes plans features tracks phases")
# Every project has these, and any session may touch them.
_COMMON = word_set(
    "readme claude agents gemini changelog changes contributing license skill memory"
)
# Only a document this deep in its path is told apart, since the rest differs between worktrees.
_PARTS_KEPT = 3


def is_document(path: str) -> bool:
    return path.lower().endswith(_EXTENSIONS)


def short_path(path: str) -> str:
    """The end of the path of a document or of a plan's folder. It is "" for any other path."""
    parts = [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "~")]
    if is_document(path):
        is_wanted = parts[-1].lower().rpartition(".")[0] not in _COMMON
    else:
        is_wanted = len(parts) > 1 and parts[-2] in _PLAN_FOLDERS and _is_title(parts[-1])
        is_wanted = is_wanted and "." not in parts[-1]
    return "/".join(parts[-_PARTS_KEPT:]) if is_wanted else ""


def named_in(text: str) -> list[str]:
    """The short path of each document that a text names."""
    paths = (word.rstrip(".") for word in regex(_PATH).findall(text) if "." in word or "/" in word)
    return list(dict.fromkeys(filter(None, map(short_path, paths))))


def titles_in(prompt: str) -> list[str]:
    """The words that may name a plan without its path, as in `/apply add-price-cache`."""
    return [word for word in regex(_TITLE).findall(prompt) if _is_title(word)]


def is_plan(path: str) -> bool:
    return bool(regex(_PLAN_WORD).search(path.lower()))


def identities(path: str) -> set[str]:
    """What a short path shares with any other spelling of it, and with the rest of its plan."""
    *folders, name = path.split("/")
    name = name.rpartition(".")[0] if is_document(name) else name
    if len(folders) > 1 and folders[-2] in _PLAN_FOLDERS and _is_title(folders[-1]):
        return {folders[-1], name} if _is_title(name) else {folders[-1]}
    return {name}


def is_distinctive(identity: str) -> bool:
    """A name such as `PLAN.md` is used again for other work, and a dated or titled one is not."""
    return _is_title(identity)


def are_same(one: str, other: str) -> bool:
    """Whether two short paths are of one document, or of one plan's folder."""
    shared = identities(one) & identities(other)
    if any(map(is_distinctive, shared)):
        return True
    return bool(shared) and (f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}"))


def _is_title(name: str) -> bool:
    """Whether a name has several words, other than those that only say what sort of file it is."""
    words = regex(r"[-_ ]+").split(name.lower().partition(".")[0])
    telling = [word for word in words if not is_plan(word) and not word.startswith("implement")]
    return len(words) > 1 and bool(telling)
