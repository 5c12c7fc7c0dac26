"""What a sync does with the conversation of a session that it has read."""

from contextlib import suppress
from typing import TYPE_CHECKING

from openloops.adapters import paths, privacy
from openloops.adapters.files import cure_for, explain, problem_of
from openloops.adapters.kept.bookmark import Bookmark
from openloops.adapters.kept.save import RecordWriter
from openloops.core.digest import notices
from openloops.core.digest.cleaning import MOST_NOTICES, entry_of
from openloops.core.errors import Failure, Problem, problem
from openloops.core.scrub.spellings import is_distinctive, spellings_of
from openloops.core.scrub.withholding import REDACTED, SessionSecrets

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt


class Keeping:
    """Call `save` before the session's digest is stored, and `finish` afterwards."""

    def __init__(self, attempt: "DigestAttempt", source: str, then: Bookmark) -> None:
        self._attempt, self._source, self._then = attempt, source, then
        self._secrets = attempt.secrets or SessionSecrets({})
        self._writer = RecordWriter(source, attempt.session, self._secrets)
        self.bookmark = Bookmark()
        self.failure: Problem | None = None  # With this, the next sync has to try again.

    def save(self) -> None:
        """With keeping turned off there are no drafts, but a credential still leaves a record."""
        attempt = self._attempt
        try:
            if attempt.drafts and attempt.digest and not attempt.imported:
                agent = attempt.digest.fields["agent"]
                self.bookmark = self._writer.add(attempt.drafts, agent, self._then)
            else:
                self._writer.withhold()
        except OSError as error:
            what = "could not keep its conversation"
            self.failure = problem(what, explain(error), cure_for(error), session=attempt.session)
        finally:
            for draft in attempt.drafts:
                draft.discard()

    def finish(self) -> list[Problem]:
        """Deal with the session's credentials, and return the news of them."""
        if self._secrets.origins and self._writer.credentials != self._then.credentials:
            self._purge_index()
        return self._untold()

    def _purge_index(self) -> None:
        # A search that is making the first index may have read the files before they were cleaned.
        if not (paths.search_lock().exists() or paths.search_index().exists()):
            return
        # An ordinary word stays in a text, wherever it is not given as the password.
        values = [one for one in self._secrets.origins if is_distinctive(one) or not one.isalpha()]
        session = self._attempt.session
        try:
            with suppress(ImportError):  # Without SQLite there is no index.
                from openloops.adapters.kept import index

                index.purge(session, [form for value in values for form in spellings_of(value)])
        except (OSError, Failure) as error:
            what, cause = "a credential may remain in the search index", problem_of(error)["what"]
            self.failure = problem(what, cause, "sync again", session=session)

    def _untold(self) -> list[Problem]:
        """A credential that the digest has reported, or an earlier sync, is no news."""
        origins = sorted(one for one in self._writer.withheld if one.pattern_name != REDACTED)
        if not origins:
            return []
        session = self._attempt.session
        entries = notices.joined(entry_of("conversation", origin) for origin in origins)
        untold = notices.entries_by_notice({"withheld": entries})
        with suppress(OSError):  # The user must hear of it, even if that cannot be recorded.
            records = privacy.load()
            told = records.reported | records.dismissed
            untold = {
                notice: one for notice, one in untold.items() if (session, notice) not in told
            }
            privacy.add(self._source, [privacy.reported(session, notice) for notice in untold])
        if not untold:
            return []
        cause = notices.joined(list(untold.values())[:MOST_NOTICES])
        return [problem(notices.WITHHELD_FROM_CONVERSATION, cause, notices.CURE, session=session)]
