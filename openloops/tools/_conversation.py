"""A session's kept conversation, for the operations that show it or hand it over."""

from openloops.adapters import privacy
from openloops.adapters.files import or_failure
from openloops.adapters.kept import folder
from openloops.adapters.paths import home_aliases
from openloops.adapters.store import DigestStore
from openloops.core.kept import record
from openloops.core.kept.turns import KeptTurn as KeptTurn
from openloops.core.kept.turns import turn_at as turn_at
from openloops.core.kept.turns import turns_of


def conversation_of(session: str, store: DigestStore | None = None) -> list[KeptTurn] | None:
    """The turns of the session with this full id, masked; None if no conversation is kept.

    Conversations belong with the default store, so there is none for a caller's own `store`.
    It raises `Failure` if there may be one that cannot be read.
    """
    from openloops.core.scrub.withholding import SessionSecrets

    if store is not None and not store.is_default:
        return None
    with or_failure("could not read its conversation"):
        records = privacy.load()
        copies = [] if records.is_forgotten(session) else folder.copies_of(session)
        each = (list(record.messages_in(folder.blocks_of(path))) for path in copies)
        messages = next(filter(None, each), [])
    # A record that an earlier release wrote, or that somebody edited, may hold a credential.
    secrets = SessionSecrets(home_aliases(), records.redactions)
    messages = [message.with_text_changed(secrets.clean) for message in messages]
    if secrets.origins:
        messages = [message.with_text_changed(secrets.without_known) for message in messages]
    return turns_of(messages) or None
