"""What the writers of plain files share."""

import json

from openloops.core.times import stamp


def iso(milliseconds):
    return stamp(milliseconds / 1000)


def as_bytes(records):
    """Records as a client writes them: a line each, with no spaces."""
    return "".join(json.dumps(one, separators=(",", ":")) + "\n" for one in records).encode()


def save(path, data):
    """`data` is bytes, or a document that is to be laid out."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else json.dumps(data, indent=2).encode())
    return path
