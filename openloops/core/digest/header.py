"""A digest's header: `key: value` lines between two `---` lines. It is not YAML: nothing is
quoted, and a value is one line."""

from collections.abc import Mapping

from openloops.core.text import one_line

FORMAT = 1


def write(fields: Mapping[str, object]) -> str:
    values = ((key, one_line(str(value))) for key, value in fields.items())
    return "".join(["---\n", *(f"{key}: {value}\n" for key, value in values if value), "---\n"])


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


def is_enough(start: bytes) -> bool:
    """Whether the start of a digest holds a whole header, of the kind that makes a row alone."""
    return 0 < start.find(b"\nformat: ") < start.find(b"\n---", 8)


def value(data: bytes, key: str) -> str:
    """One field, for when it is not worth reading the rest."""
    start = data.find(f"\n{key}:".encode(), 0, data.find(b"\n---", 8))
    line = data[start + 1 : data.find(b"\n", start + 1)] if start >= 0 else b""
    return line[len(key) + 1 :].decode(errors="replace").strip()


def number(fields: Mapping[str, str], key: str) -> int:
    digits = fields.get(key, "")
    return int(digits) if digits.isdecimal() and len(digits) < 19 else 0
