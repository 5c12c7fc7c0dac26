"""The messages of one reading, scrubbed and waiting to be stored.

They wait because a later turn can show that a word of an earlier one is a credential.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from openloops.adapters import files
from openloops.adapters.kept import folder
from openloops.core.digest.cleaning import clean_time
from openloops.core.digest.rows import FIELD
from openloops.core.kept import record
from openloops.core.kept.message import KeptMessage
from openloops.core.scrub.withholding import Origin, SessionSecrets
from openloops.core.text import shorten
from openloops.core.transcript.script import Script, ScriptPlace

# Past this many characters the messages wait in a file, so that memory does not follow their size.
MOST_HELD = 2**19
# After an append, the words in this many bytes of the record's end are looked up in the new part.
LATEST_KEPT = 2**18


class Draft:
    """The messages after the place `after`, which is where the stored record ends."""

    def __init__(
        self, source: str, session: str, secrets: SessionSecrets, after: ScriptPlace
    ) -> None:
        self.source, self.session, self.after = source, session, after
        self.place = ScriptPlace()  # Where the reading has come to.
        # Whether the transcript has been seen to hold just what the record was made from.
        self.follows_on = False
        self.failure: OSError | None = None
        self.count = 0
        # It has its own, so that keeping a conversation changes nothing that a digest reports.
        self.secrets = SessionSecrets(secrets.aliases, secrets.redactions)
        self.withheld: set[Origin] = set()
        self._merged = 0
        self._held: list[KeptMessage] = []
        self._held_size = 0
        self._last_written: list[KeptMessage] = []
        self._overflow = ""  # The path of the file in which earlier messages wait.
        self._branches: dict[str, str] = {}

    def begin(self, script: Script) -> None:
        """The reading starts here, which is past the transcript's start if it has a checkpoint."""
        self.place = script.place
        self.follows_on = self.place == self.after

    def take(self, script: Script, known: SessionSecrets) -> None:
        """Scrub the new messages now, while the scrubber remembers having searched them."""
        if len(known.origins) > self._merged:
            self.secrets.merge(known)
            self._merged = len(known.origins)
        for self.place, message in script.new:
            if self.follows_on:
                self._hold(self._cleaned(message))
            else:
                self.follows_on = self.place == self.after
        script.new = []

    def _cleaned(self, message: KeptMessage) -> KeptMessage:
        if message.branch not in self._branches:
            self._branches = {message.branch: shorten(self.secrets.clean(message.branch), FIELD)}
        text, origins = self.secrets.withhold(message.text, message.at)
        self.withheld.update(origins)
        return message._replace(
            at=clean_time(message.at),
            text=text.strip("\n"),
            back_to=clean_time(message.back_to),
            branch=self._branches[message.branch],
        ).as_scrubbed()

    def _hold(self, message: KeptMessage) -> None:
        self.count += 1
        self._held.append(message)
        self._held_size += len(message.text) + len(message.at) + 1
        if self._held_size > MOST_HELD:
            try:
                self._write_held()
            except OSError as error:  # The reading goes on, since its digest may yet be stored.
                self.failure = error
            self._last_written, self._held, self._held_size = self._held, [], 0

    def _write_held(self) -> None:
        if not self._overflow:
            folder.prepare(self.source)
            self._overflow = files.sibling_of(folder.path_of(self.source, self.session))
        with open(self._overflow, "ab", opener=files.open_privately) as file:
            file.write("".join(map(record.written, self._held)).encode())

    def latest_text(self) -> str:
        """What the last of the messages say."""
        return "\n".join(message.text for message in (*self._last_written, *self._held))

    def earlier_text(self) -> str:
        """What the last messages of the record say, if this draft is to be added to them."""
        if self.after.messages:
            with suppress(OSError), open(folder.path_of(self.source, self.session), "rb") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - LATEST_KEPT))
                return "\n".join(one.text for one in record.messages_in(folder.blocks_in(file)))
        return ""

    def messages(self) -> Iterator[KeptMessage]:
        earlier = record.messages_in(folder.blocks_of(self._overflow)) if self._overflow else ()
        return chain(earlier, self._held)

    def discard(self) -> None:
        if self._overflow:
            with suppress(OSError):
                os.remove(self._overflow)
