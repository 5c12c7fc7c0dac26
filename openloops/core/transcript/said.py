"""A piece of text that a fold holds on to, with the time at which it was said."""

from collections.abc import Callable

from msgspec import Struct

# Of a text with more characters than this, only the two ends are kept. A digest shows far less.
LONGEST_TEXT = 200_000

Scrub = Callable[[str], str]


class Said(Struct, gc=False, frozen=True, array_like=True):
    text: str = ""
    at: str = ""

    @classmethod
    def of(cls, text: str, at: str) -> "Said":
        return cls(bounded(text), at)

    def scrubbed(self, scrub: Scrub) -> "Said":
        return Said(scrub(self.text), self.at) if self.text else self


NOTHING = Said()


def bounded(text: str) -> str:
    if len(text) <= LONGEST_TEXT:
        return text
    # With a third from each end, the result is short enough to pass through here unchanged.
    end = LONGEST_TEXT // 3
    return f"{text[:end]}\n\n…\n\n{text[-end:]}"
