"""Records of which each source keeps its own file of JSON lines, such as marks and evidence."""

from pathlib import Path

from openloops.adapters import files
from openloops.core.errors import Problem, problem

_SUFFIX = ".jsonl"


def path_of(folder: Path, source: str) -> Path:
    return folder / f"{source}{_SUFFIX}"


def read_all(folder: Path, consequence: str) -> tuple[dict[str, str], list[Problem]]:
    """The text of every source's file and of any conflict copy, by path.

    A file that cannot be read gives a problem that begins with `consequence`.
    """
    texts, failures = {}, []
    try:
        entries = files.record_entries(folder)
    except OSError as error:
        entries, failures = [], [error]
    for entry in entries:
        if (name := files.evicted_name(entry.name)).endswith(_SUFFIX):
            failures.append(files.not_downloaded(str(folder / name)))
        elif entry.name.endswith(_SUFFIX) and not entry.name.startswith("."):
            try:
                texts[entry.path] = Path(entry.path).read_text("utf-8-sig", "replace")
            except OSError as error:
                failures.append(error)
    errors = [problem(consequence, files.explain(one), files.cure_for(one)) for one in failures]
    return texts, errors


def read_own(path: Path) -> bytes:
    """The bytes of a file that is about to be rewritten, ending in a newline if there are any."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        # Writing a new file would replace the records that are only out of reach.
        files.refuse_broken_link(path)
        if path.with_name(f".{path.name}.icloud").exists():
            raise files.not_downloaded(str(path)) from None
        return b""
    return data + b"\n" if data and not data.endswith(b"\n") else data
