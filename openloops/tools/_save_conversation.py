"""What a sync does with the conversation of a session that it has read."""

from typing import TYPE_CHECKING, NamedTuple

from openloops.adapters import paths
from openloops.adapters.files import cure_for, explain, problem_of
from openloops.adapters.kept import folder, save
from openloops.adapters.kept.bookmark import Bookmark
from openloops.core.errors import Failure, Problem, problem
from openloops.core.scrub.spellings import is_distinctive, spellings_of

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt


class Kept(NamedTuple):
    bookmark: Bookmark = Bookmark()
    failure: Problem | None = None


def purge_index(attempt: "DigestAttempt", then: Bookmark) -> Problem | None:
    """Take a session's credentials out of the search index, once they have left its files."""
    secrets = attempt.secrets
    if not (secrets and secrets.origins) or save.credentials_checksum(secrets) == then.credentials:
        return None
    try:
        # A search that is making the first index may have read the files before they were cleaned.
        if paths.search_lock().exists() or paths.search_index().exists():
            from openloops.adapters.kept import index

            # An ordinary word stays in a text, wherever it is not given as the password.
            values = [one for one in secrets.origins if is_distinctive(one) or not one.isalpha()]
            index.purge(attempt.session, [form for one in values for form in spellings_of(one)])
    except ImportError:  # Without SQLite there is no index.
        return None
    except (OSError, Failure) as error:
        cause = problem_of(error)["what"]
        what, cure = "a credential may remain in the search index", "sync again"
        return problem(what, cause, cure, session=attempt.session)
    return None


def keep_conversation(attempt: "DigestAttempt", source: str, then: Bookmark) -> Kept:
    """With keeping turned off there are no drafts, but a credential still leaves an old record."""
    try:
        if not attempt.secrets:
            return Kept()
        if attempt.drafts and attempt.digest and not attempt.imported:
            agent = attempt.digest.fields["agent"]
            return Kept(save.save(attempt.drafts, agent, attempt.secrets, then))
        save.withhold_from(folder.path_of(source, attempt.session), attempt.secrets)
        return Kept()
    except OSError as error:
        what, session = "could not keep its conversation", attempt.session
        return Kept(failure=problem(what, explain(error), cure_for(error), session=session))
    finally:
        for draft in attempt.drafts:
            draft.discard()
