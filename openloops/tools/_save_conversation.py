"""What a sync does with the conversation of a session that it has read."""

from typing import TYPE_CHECKING, NamedTuple

from openloops.adapters.files import cure_for, explain
from openloops.adapters.kept import folder, save
from openloops.adapters.kept.bookmark import Bookmark
from openloops.core.errors import Problem, problem

if TYPE_CHECKING:
    from openloops.adapters.transcripts.sessions import DigestAttempt


class Kept(NamedTuple):
    bookmark: Bookmark = Bookmark()
    failure: Problem | None = None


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
