"""`ol redact`: removing a value that the scrubber missed."""

from functools import partial
from typing import Annotated

from openloops.adapters import paths, privacy
from openloops.adapters.files import or_failure
from openloops.adapters.store import Digests, store_of
from openloops.core.digest.stored_text import with_text_changed
from openloops.core.errors import UsageError
from openloops.core.redaction import redacted_spans, redaction_of
from openloops.core.text import one_line, plain
from openloops.tools._options import Option
from openloops.tools._removal import (
    NOTHING_REMOVED,
    Removed,
    conversation_without_recognised,
    remove_for_good,
    without_recognised,
)

# A shorter value is a part of too many words, and a longer one is no secret but a whole document.
SHORTEST_VALUE = 4
LONGEST_VALUE = 20_000


def redact(
    value: str = "",
    *,
    recognised: Annotated[
        bool, Option("take no value; remove what the scrubber finds in old or edited records")
    ] = False,
    digests_store: Digests | None = None,
) -> Removed:
    """Remove a value from everything that is stored, for good. It is read from stdin.

    The command line has no argument for `value`, since `ps` and the shell's history would show it.
    """
    from openloops.adapters.removal import Removal
    from openloops.core.scrub import rewrite_homes
    from openloops.core.scrub.spellings import spellings_of
    from openloops.core.scrub.withholding import REDACTED, Origin, SessionSecrets

    store = store_of(digests_store)
    with or_failure(NOTHING_REMOVED):
        records = privacy.load()
    if recognised:
        if value:
            raise UsageError("give a value or ask for what is recognised, but not both")
        removal = Removal(
            clean_digest=partial(without_recognised, records=records),
            clean_conversation=partial(conversation_without_recognised, records=records),
        )
        return remove_for_good(removal, [], store)

    value = _checked(value)
    secrets = SessionSecrets({})
    spellings: set[str] = set()
    for form in (value, rewrite_homes(value, paths.home_aliases())):
        if len(form) >= SHORTEST_VALUE:
            secrets.add(form, Origin(REDACTED))
            spellings.update(map(one_line, spellings_of(form)))
    new_records = [
        privacy.redacted(redaction_of(spelling, privacy.new_salt()))
        for spelling in sorted(spellings)
        if not _is_covered(spelling, records)
    ]
    clean_digest = partial(with_text_changed, change=secrets.without_known)
    removal = Removal(clean_digest=clean_digest, clean_text=secrets.without_known)
    return remove_for_good(removal, new_records, store)


def _checked(value: str) -> str:
    """The value as a digest would hold it. No message may quote it."""
    value = plain(value).strip()
    if not value:
        raise UsageError("no value was given; run `ol redact` on a terminal, or pipe the value in")
    if not SHORTEST_VALUE <= len(one_line(value)) <= LONGEST_VALUE:
        raise UsageError(
            f"a value must have {SHORTEST_VALUE} to {LONGEST_VALUE} characters; "
            "`ol forget ID` removes a whole session"
        )
    return value


def _is_covered(spelling: str, records: privacy.PrivacyRecords) -> bool:
    """Whether it was redacted before. Each record costs a little on every later sync."""
    whole = (0, len(spelling))
    return any(whole in redacted_spans(redaction, spelling) for redaction in records.redactions)
