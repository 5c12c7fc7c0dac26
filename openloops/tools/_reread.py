"""After an upgrade, reading again the loops of the sessions whose transcripts are gone."""

import os
from collections.abc import Callable, Container, Mapping
from time import monotonic

from openloops.adapters import paths, privacy
from openloops.adapters.cache import Cache
from openloops.adapters.files import cure_for, explain
from openloops.adapters.kept import folder
from openloops.adapters.store import DigestStore
from openloops.core.digest import header
from openloops.core.errors import Problem, problem
from openloops.core.ids import STATES, digest_key, is_safe, split_key

SAVE_EVERY = 5  # Seconds between notes of how far it has come, from which the next sync goes on.


class Rereading:
    def __init__(self, store: DigestStore, source: str, cache: Cache) -> None:
        self._store, self._source, self._cache = store, source, cache
        self.errors: list[Problem] = []
        self.written = self.moved = 0

    def run(
        self,
        keys: Mapping[str, list[str]],
        with_transcript: Container[str],
        after: str,
        progress: Callable[[int, int], None] | None,
    ) -> None:
        """`keys` are this source's digests by session. It begins past the session `after`.

        The caller holds the sync's lock.
        """
        kept = folder.sessions_in(self._source)
        gone = {one for one in kept if one in keys and one not in with_transcript and is_safe(one)}
        sessions = sorted(session for session in gone if session > after)
        saved_at = monotonic()
        for count, session in enumerate(sessions, 1):
            try:
                self._reread(session, keys[session])
            except OSError as error:
                what = "could not read its loops again"
                self.errors.append(problem(what, explain(error), cure_for(error), session=session))
            if progress:
                progress(count, len(sessions))
            if monotonic() - saved_at > SAVE_EVERY and not self.errors:
                self._cache.note_reread(session)
                saved_at = monotonic()
        if not self.errors:
            self._cache.note_reread(None)

    def _reread(self, session: str, keys: list[str]) -> None:
        """There are two keys if a move was interrupted."""
        from openloops.core.digest.replace import fullness
        from openloops.core.kept import record
        from openloops.core.kept.reread import reread
        from openloops.core.kept.turns import turns_of
        from openloops.core.scrub.withholding import SessionSecrets

        texts = {key: self._store.read(key) for key in keys}
        key = max(keys, key=lambda key: fullness(header.split(texts[key])[0], key))
        old_state = header.split(texts[key])[0].get("state")
        if old_state != split_key(key).state:
            return  # The user moved the file, and that overrules its words.
        if not os.path.exists(folder.path_of(self._source, session)):
            return  # There is only a conflict copy.
        turns = turns_of(
            record.messages_in(folder.blocks_of(folder.path_of(self._source, session)))
        )
        secrets = SessionSecrets(paths.home_aliases(), privacy.load().redactions)
        text = reread(texts[key], turns, secrets)
        state = header.split(text)[0].get("state", "")
        if text == texts[key] or state not in STATES:
            return
        new_key = digest_key(self._source, state, session)
        self._store.digests[new_key] = text
        self.written += 1
        for superseded in set(keys) - {new_key}:
            del self._store.digests[superseded]
            self.moved += 1
