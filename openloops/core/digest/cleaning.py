"""Cleaning each piece of text on its way into a digest, and noting what was withheld."""

from typing import cast

from openloops.core.digest import notices
from openloops.core.digest.rows import FIELD
from openloops.core.digest.stored_text import with_strings_changed
from openloops.core.repeats.case import Case
from openloops.core.scrub.withholding import NOTICE, REDACTED, Origin, SessionSecrets
from openloops.core.text import regex, shorten
from openloops.core.times import in_utc

# A pasted `.env` file can hold hundreds, and the header has to stay short.
MOST_NOTICES = 20

_TEXT_OF_A_CASE = ("agent", "command", "cwd", "failure", "tests", "files")


def clean_time(stamp: str) -> str:
    """A timestamp in UTC, or "" if the transcript has some other text in its place."""
    stamp = in_utc(stamp)
    return stamp if not stamp.strip("0123456789-T:.Z") else ""


def clean_case(case: Case, secrets: SessionSecrets) -> Case:
    """The detector masks by pattern alone, so a case can still repeat a value known elsewhere."""

    def clean(text: str) -> str:
        return secrets.withhold(text, cut=True)[0]

    texts = {name: value for name, value in case.items() if name in _TEXT_OF_A_CASE}
    return cast(Case, {**case, **with_strings_changed(texts, clean)})


def entry_of(section: str, origin: Origin) -> str:
    return notices.entry(section, origin.pattern_name, origin.offset, clean_time(origin.at))


class DigestCleaner:
    """Only the credentials that pass through here are reported: those that a digest would hold."""

    def __init__(self, secrets: SessionSecrets) -> None:
        self.secrets = secrets
        self._sections: dict[Origin, str] = {}  # The first section that each was withheld from.

    def text(self, section: str, text: str, at: str = "") -> str:
        if not text:
            return text
        text, origins = self.secrets.withhold(text, at)
        for origin in origins:
            self._sections.setdefault(origin, section)
        return text

    def line(self, section: str, text: str, limit: int = FIELD) -> str:
        text = self.text(section, text)
        line = shorten(text, limit)
        # Joining lines can put a name beside its value, so the result is cleaned too.
        return line if line == text else self.text(section, line)

    def quotation(self, section: str, text: str, limit: int) -> str:
        """One line that was picked from text which `SessionSecrets.clean` has cleaned already."""
        line = self.line(section, text, limit)
        for notice in regex(NOTICE).finditer(line):
            self._note_by_pattern(section, notice[1])
        return line

    def case(self, case: Case) -> Case:
        case = clean_case(case, self.secrets)
        section = "repeated failure"
        for notice in regex(NOTICE).finditer(f"{case['command']}\n{case['failure']}"):
            if not self._note_by_pattern(section, notice[1]):
                self._sections[Origin(notice[1], notice.start(), case["first_at"])] = section
        return case

    def _note_by_pattern(self, section: str, pattern_name: str) -> bool:
        """A notice names only a pattern, so take it for the session's latest value of that kind.

        Returns False if there is none, as when the session only quotes a notice.
        """
        if any(origin.pattern_name == pattern_name for origin in self._sections):
            return True
        for origin in reversed(self.secrets.origins.values()):
            if origin.pattern_name == pattern_name:
                self._sections[origin] = section
                return True
        return False

    def withheld_field(self) -> str:
        """The header's list of credentials. The user knows already of those that they redacted."""
        entries = [
            entry_of(section, origin)
            for origin, section in self._sections.items()
            if origin.pattern_name != REDACTED
        ]
        return notices.joined(entries[:MOST_NOTICES])
