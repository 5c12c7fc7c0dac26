"""`ol forget`: deleting all that is stored about one session."""

from openloops.adapters import privacy
from openloops.adapters.files import or_failure
from openloops.adapters.kept import folder as conversations
from openloops.adapters.store import Digests, DigestStore, store_of
from openloops.adapters.transcripts.find import find_transcripts
from openloops.core.errors import UsageError
from openloops.core.ids import split_key
from openloops.tools import _catalog
from openloops.tools._removal import NOTHING_REMOVED, Removed, remove_for_good


class Forgotten(Removed):
    session: str


def forget(session: _catalog.SessionId, *, digests_store: Digests | None = None) -> Forgotten:
    """Delete all that is stored about a session, and never make a digest of it again."""
    from openloops.adapters.removal import Removal

    store = store_of(digests_store)
    session = session_to_forget(session, store)
    records = [] if privacy.load().is_forgotten(session) else [privacy.forgotten(session)]
    removed = remove_for_good(Removal(lambda one: one == session), records, store)
    return {"session": session, **removed}


def session_to_forget(given: str, store: DigestStore) -> str:
    """The full id. A session can be forgotten before its first sync, or a second time."""
    with or_failure(NOTHING_REMOVED):
        if privacy.load().is_forgotten(given):
            return given
    stored = {split_key(key).session for key in (*store.keys(), *store.set_aside_keys())}
    if store.is_default:
        with or_failure(NOTHING_REMOVED):
            for source in conversations.sources():
                stored.update(conversations.sessions_in(source))
    if _catalog.session_named(given, stored) != given:
        raise UsageError(f"{given} names one loop; `ol done` marks it, and forget takes a session")
    return _catalog.resolve(given, stored | find_transcripts(given).sessions.keys(), store)
