"""Rewrites home paths, which name a person."""

import re
from collections.abc import Mapping
from functools import lru_cache

from openloops.core.text import regex, word_set

Aliases = Mapping[str, str]
"""Literal paths, each with the text that replaces it."""

OTHER = "~other"

# These match the folders that hold homes. There is a pattern for each kind of separator, because
# `re` finds one given character many times faster than any of several.
_ROOTS = (
    ("/", r"/(?:(?:home|[Uu]sers)(?=[/\\])|root(?!\w|[.-]\w))"),
    ("\\", r"\\(?:(?:home|[Uu]sers|USERS)(?=[/\\])|root(?!\w|[.-]\w))"),
    ("-", r"-(?:(?:home|Users)(?=-)|root(?=[-/]))"),
)
# A home's root can be mounted on one of these. They end where the root's own slash begins.
_DRIVE = r"(?:\\\\\?\\|(?<=//)/)?(?<!-)[A-Za-z](?::|%3A)"
_WINDOWS_MOUNT = rf"(?:{_DRIVE}|(?:/mnt|/cygdrive|/host_mnt)?/[a-z])"
_MOUNT = (
    rf"(?:{_WINDOWS_MOUNT}|(?:/private)?/var|/usr|/export|/nfs|/System/Volumes/Data"
    r"|/Volumes/[\w -]+|[\\/]{2,4}wsl(?:\$|\.localhost)[\\/]{1,2}[\w.-]+)$"
)
# A path may start right after these, though they end in a letter or a slash.
_PATH_LEADS = (
    r"(?:\\[nrt]|(?<!\w)-[A-Za-z]|(?<![A-Za-z0-9])_{1,2}|:///?|file://localhost|://file|/@fs"
    r"|\.\.\.|%20|[\[;]\d\d?m)$"
)
# After one of these, a path is the route of a web application.
_ROUTE_LEADS = (
    r"""(?:(?<![^\s"`(*|>])(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +"""
    r"""|(?<![^\s'"`])(?:href|action|to)=["']|\.(?:get|post|route|push)\(["'`]"""
    r"""|(?<!\S)(?:route|page|endpoint|url):? ["'`]?|https?://\S*=)$"""
)
_NAME = r"\w(?:(?:[\w.@'+-]|%[0-9A-F]{2}|\\ ){0,62}[^\W_])?(?:~\d)?"
_MORE_NAME = r"(?: (?!(?:and|or|to|in|is|on|at|for|from|with)\b)[\w(][\w.'()-]{0,30}){1,3}(?=[\\/])"
_SURNAMES = r"(?: [A-ZÀ-Þ][^\W\dA-Z][\w'-]{0,30}){1,2}"
# These show a home even in the middle of a longer path.
_IN_A_HOME = (
    r"/[\w.-]{1,64}(?=/(?:\.(?:ssh|aws|claude|codex|config|cache|local|bashrc|zshrc)"
    r"|Library|Documents|Desktop|Downloads|AppData)\b)"
)
_NOT_PEOPLE = word_set("""
    shared public default all linuxbrew dashboard index page pages settings profile feed about
    login search components assets images overview dir directory folder screen button view
""")
_FILE = r".+\.(?:[jt]sx?|html?|php|vue|s?css|json|md|py|png|svg|txt|aspx|go|rb)"
# In a dash-encoded path a dot in the user's name is a dash too, so the name's end is a guess.
_FOLDERS = word_set("""
    code src dev git github repos repo projects project work workspace workspaces documents
    desktop downloads library developer development source sources go tmp apps sites onedrive
    appdata dropbox personal
""")
# A percent-encoded home must have more path after it, or else it is mostly a web route.
_ENCODED_HOME = (
    r"%(?<![A-Za-z]{2}%)(?:2[Ff]|5[Cc])(?:home|Users)%(?:2[Ff]|5[Cc])"
    r"([A-Za-z][\w.-]{0,62})(?=%2[Ff]|%5[Cc])"
)
# This much of the text before a path is read to tell whether the path starts there.
_REACH = 80


def rewrite_homes(text: str, aliases: Aliases) -> str:
    """Replace each alias by its replacement, and any other home by `~other`."""
    for spelling, replacement in _spellings(tuple(aliases.items())):
        if spelling in text:
            text = _replace(text, spelling, replacement)
    for sign, root in _ROOTS:
        if sign in text and regex(root).search(text):
            text = _replace_others(text, root)
    if "%" in text:
        text = regex(_ENCODED_HOME).sub(_encoded_other, text)
    return text


def _encoded_other(home: re.Match[str]) -> str:
    return home[0] if home[1].lower() in _NOT_PEOPLE else OTHER


@lru_cache(maxsize=16)
def _spellings(aliases: tuple[tuple[str, str], ...]) -> list[tuple[str, str]]:
    """Each spelling of each alias, longest alias first, with its replacement."""
    table = []
    for path, replacement in sorted(aliases, key=lambda alias: -len(alias[0])):
        path = path.rstrip("/\\")
        if not path.strip(".") or path.endswith(":"):
            continue
        forms = [path]
        if path[1:2] == ":":
            rest = path[2:].replace("\\", "/")
            forms = [drive + ":" + rest for drive in (path[0].upper(), path[0].lower())]
            forms += [form.replace("/", slash) for form in forms for slash in ("\\", "\\\\")]
            forms += [form.replace(" ", "%20") for form in forms if "/" in form]
            forms += [f"{mount}/{path[0].lower()}{rest}" for mount in ("/mnt", "/cygdrive", "")]
        encoded = [spelling for form in forms for spelling in _percent_encoded(form)]
        forms += [_dashed(form) for form in forms if "\\\\" not in form and not form.isalnum()]
        table += [(form, replacement) for form in dict.fromkeys(forms + encoded)]
    return table


def _percent_encoded(path: str) -> list[str]:
    """The path as URLs spell it, with its slashes kept, encoded, or encoded twice."""
    encoded = regex(r"[^A-Za-z0-9_.~-]").sub(_percent_escape, path)
    lower_case = regex("%..").sub(lambda escape: escape[0].lower(), encoded)
    return [encoded.replace("%2F", "/"), encoded, lower_case, encoded.replace("%", "%25")]


def _percent_escape(character: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in character[0].encode(errors="replace"))


def _dashed(path: str) -> str:
    """The path as Claude Code writes it in the name of a project's folder."""
    return "".join(char if char.isascii() and char.isalnum() else "-" for char in path)


def _replace(text: str, spelling: str, replacement: str) -> str:
    has_slashes = "/" in spelling or "\\" in spelling
    is_encoded = not has_slashes and "%" in spelling
    is_dashed = not has_slashes and not is_encoded and "-" in spelling
    goes_on = regex(r"\w" if is_dashed else r"_?[^\W_]|[.@-]\w")
    pieces = []
    done = 0
    at = text.find(spelling)
    while at >= 0:
        end = at + len(spelling)
        before = text[max(0, at - _REACH) : at]
        starts = _starts_dashed(before, spelling) if is_dashed else _starts_path(before, text, end)
        if at >= done and not goes_on.match(text, end):
            if starts or (is_encoded and regex(r"%\w\w$").search(before)):
                pieces += [text[done:at], replacement]
                done = end
            elif _is_mounted(before, spelling):
                pieces += [text[done:at], "/", replacement]
                done = end
        at = text.find(spelling, at + 1)
    return "".join([*pieces, text[done:]])


def _is_mounted(before: str, path: str) -> bool:
    """Whether an absolute path follows the `a` or `b` of a diff, or another absolute path."""
    if not path.startswith("/"):
        return False
    if regex(r"""(?:^|[\s"'`])[abciwo12]$""").search(before[-2:]):
        return True
    # A home of one part, as the superuser has, is too common a name for a folder.
    return path.count("/") > 1 and bool(regex(r"""(?:^|[\s"'`=(])(?:/[\w.-]+)+$""").search(before))


def _starts_path(before: str, text: str, end: int) -> bool:
    """Whether an absolute path can start after `before`, and is not the tail of another path."""
    last = before[-1:]
    if not last or last.isspace():
        return True
    if last == "<":  # A path can follow, but so can the name of a closing tag.
        return not text.startswith(">", end) or not text.endswith("root", 0, end)
    if last == ":":
        return not regex(r"(?<![^\s\"`(=])[A-Za-z]:$").search(before[-3:])
    # Scripts written without spaces put a path right after a word.
    if (last.isalnum() and last < "\u0800") or last in "_./\\~})#%":
        return bool(regex(_PATH_LEADS).search(before[-24:]))
    return True


def _starts_dashed(before: str, path: str) -> bool:
    """Whether a dash-encoded path can start after `before`."""
    last = before[-1:]
    if path.startswith("-root"):
        return last in ("/", "\\")
    if last == "-":
        # This is one encoded path inside another, and not an option such as --home-dir.
        return before[-2:-1].isdigit() or (
            path.startswith("-Users") and len(before.strip("-")) > 0 and not before[-2:-1].isspace()
        )
    return not last.isalnum() and last not in ("~", "_", ".", "}")


def _replace_others(text: str, root: str) -> str:
    pieces = []
    done = 0
    for match in regex(root).finditer(text):
        span = _other_home(text, match)
        if span and span[0] >= done:
            pieces += [text[done : span[0]], OTHER]
            done = span[1]
    return "".join([*pieces, text[done:]])


def _other_home(text: str, match: re.Match[str]) -> tuple[int, int] | None:
    """The span of the home at a match of `_ROOTS`, or None if that is a route or a plain folder."""
    start, root = match.start(), match[0][1:]
    if text[start] == "-":
        return _dashed_home(text, start, root)
    while start and text[start - 1] == "\\" and match.start() - start < 6:
        start -= 1
    slash = text[start : match.end() - len(root)]
    before = text[max(0, start - _REACH) : start]
    mount = regex(_MOUNT).search(before) if before[-1:].strip() else None
    if mount and _starts_path(before[: mount.start()], text, start):
        start -= len(mount[0])
        on_windows = bool(regex(_WINDOWS_MOUNT).fullmatch(mount[0]))
        if on_windows and root in ("home", "root"):
            return None
    elif root in ("users", "USERS") or (slash.endswith("\\") and root != "Users"):
        return None
    elif not _starts_path(before, text, match.end()):
        inside = regex(_IN_A_HOME).match(text, match.end()) if root != "root" else None
        return (match.start() + 1, inside.end()) if inside else None
    elif before and regex(_ROUTE_LEADS).search(before):
        return None
    else:
        on_windows = slash.endswith("\\")
    if root == "root":
        return start, match.end()
    end = _name_end(text, match.end(), on_windows)
    return (start, end) if end else None


def _name_end(text: str, at: int, on_windows: bool) -> int:
    """Where the user's name after the slash at `at` ends, or 0 if it is no person's."""
    match = regex(rf"(?:\\{{1,4}}/?|/)({_NAME})").match(text, at)
    if not match:
        return 0
    name = match[1].removesuffix("'s")
    end = match.start(1) + len(name)
    if name.lower() in _NOT_PEOPLE or name.isdigit():
        return 0
    if "." in name and regex(_FILE).fullmatch(name) and not text.startswith(("/", "\\"), end):
        return 0
    if on_windows:
        more = regex(_MORE_NAME).match(text, end)
        if not more and name[0].isupper():
            more = regex(_SURNAMES).match(text, end)
        return more.end() if more else end
    return end


def _dashed_home(text: str, start: int, root: str) -> tuple[int, int] | None:
    before = text[max(0, start - _REACH) : start]
    end = start + 1 + len(root)
    if mount := regex(r"(?<![\w-])(?:[A-Za-z]-|-mnt-[a-z]|-var)$").search(before[-8:]):
        start -= len(mount[0])
    elif not _starts_dashed(before, "-" + root):
        return None
    if root == "root":
        return (start, end) if before.endswith(("projects/", "projects\\")) else None
    match = regex(r"(?:-\w{1,64}){1,4}").match(text, end)
    parts = match[0].split("-")[1:] if match else []
    if not parts or parts[0].lower() in _NOT_PEOPLE:
        return None
    folders = [index for index, part in enumerate(parts) if index and part.lower() in _FOLDERS]
    return start, end + sum(len(part) + 1 for part in parts[: folders[0] if folders else 2])
