"""A digest's header: `key: value` lines between two `---` lines. It is not YAML: nothing is
quoted, and a value is one line."""

from collections.abc import Iterable, Mapping

from openloops.core.text import one_line

FORMAT = 1


def write(fields: Mapping[str, object]) -> str:
    """The header for some fields. An empty field is left out."""
    lines = ["---"]
    for key, value in fields.items():
        if text := one_line(str(value)):
            lines.append(f"{key}: {text}")
    return "\n".join(lines) + "\n---\n"


def split(text: str) -> tuple[dict[str, str], str]:
    """The fields and the body. A text without a whole header has no fields."""
    first, _, rest = text.lstrip("\ufeff \r\n").partition("\n")
    header, closed, body = rest.partition("\n---")
    if first.rstrip() != "---" or not closed:
        return {}, text
    fields = {}
    for line in header.split("\n"):
        key, colon, text = line.partition(":")
        if colon:
            fields[key.strip()] = text.strip()
    return fields, body.partition("\n")[2]


def pick(data: bytes, keys: Iterable[str]) -> dict[str, str]:
    """A few fields of a whole header. It is several times quicker than `split`."""
    end = end_of(data)
    fields = {}
    for key in keys:
        start = data.rfind(f"\n{key}:".encode(), 0, end)
        if start >= 0:
            line = data[start : data.find(b"\n", start + 1)]
            fields[key] = line.partition(b":")[2].decode("utf-8", "replace").strip()
    return fields


def end_of(data: bytes) -> int:
    """Where the line that closes the header begins, or -1 if there is none."""
    # The search starts past the opening line, which a byte order mark may come before.
    return data.find(b"\n---", 8)


def is_enough(start: bytes) -> bool:
    """Whether the start of a digest is enough to make its row.

    That takes a whole header with a `format`. The rows of openloops 0.1 need the body too.
    """
    return 0 < start.find(b"\nformat: ") < end_of(start)


def number(fields: Mapping[str, str], key: str) -> int:
    """A field as a count, or 0 if it is missing or is no reasonable number."""
    digits = fields.get(key, "")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else 0
