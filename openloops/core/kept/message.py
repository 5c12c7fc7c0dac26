"""One entry of a kept conversation."""

from collections.abc import Callable
from typing import NamedTuple

from openloops.core.text import checksum

# The roles, as a record's headings spell them. `CUT_SHORT` is what the agent had last said in a
# turn that it never finished. `REWOUND` is the user going back to an earlier turn.
PROMPT, REPLY, CUT_SHORT, REWOUND = ROLES = ("Prompt", "Reply", "Cut short", "Rewound")


class KeptMessage(NamedTuple):
    role: str
    at: str = ""
    text: str = ""
    deeds: int = 0  # How many commands the agent ran and files it edited before it said this.
    back_to: str = ""  # For a rewind, the time of the last prompt that stays; "" if none does.
    branch: str = ""
    # The checksum of the text as a sync scrubbed it. While it holds, no scrubber need be loaded.
    scrubbed: str = ""

    @property
    def is_as_written(self) -> bool:
        return self.scrubbed == self.as_scrubbed().scrubbed

    def as_scrubbed(self) -> "KeptMessage":
        return self._replace(scrubbed=f"{checksum(self.text):08x}" if self.text else "")

    def with_text_changed(self, change: Callable[[str], str]) -> "KeptMessage":
        changed = self._replace(text=change(self.text), branch=self.branch and change(self.branch))
        return (
            changed.as_scrubbed() if changed.text != self.text and self.is_as_written else changed
        )
