"""A cache of the weights that were given to the loops of older digests.

Weighing loads the reader of replies, which takes longer than the rest of a list. The cache holds
checksums and weights, and none of a session's text.
"""

import json
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from openloops.adapters import files, paths
from openloops.adapters.code_version import code_version
from openloops.core.digest.rows import Row
from openloops.core.loops.loop import WEIGHTS
from openloops.core.text import checksum


class OlderWeights:
    def __init__(self) -> None:
        self._has_changed = False

    @cached_property
    def _known(self) -> dict[str, tuple[str, str]]:
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads(_file().read_bytes())
            if stored["rules"] == code_version():
                pairs = stored["weights"].items()
                return {name: (one[0], str(one[1])) for name, one in pairs if one[0] in WEIGHTS}
        return {}

    def weigh(self, row: Row) -> tuple[str, str]:
        words = " ".join(row[field] for field in ("rule", "kind", "confidence", "left_open"))
        name = f"{checksum(row['session']):08x}{checksum(words):08x}"
        if name not in self._known:
            from openloops.core.loops.older import weight_and_topic

            self._known[name] = weight_and_topic(row)
            self._has_changed = True
        return self._known[name]

    def save(self) -> None:
        if not self._has_changed:
            return
        stored = {"rules": code_version(), "weights": self._known}
        with suppress(OSError):  # Without the cache, the next list is only slower.
            files.write_whole(_file(), json.dumps(stored).encode(), durable=False)
        self._has_changed = False


def _file() -> Path:
    return paths.state_dir() / "older-weights.json"
