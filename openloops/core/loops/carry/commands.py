"""Which commands do what a loop asks for."""

from openloops.core.closing.words import CODE_SPAN
from openloops.core.loops.carry.clauses import Clause, folded, stems
from openloops.core.loops.carry.matters import DEPLOYMENT, MIGRATION, ROTATION, SECRET
from openloops.core.loops.carry.stated import Stated
from openloops.core.text import regex
from openloops.core.transcript.session import Deed

_COMMANDS = {
    MIGRATION: r"""(?x)
        (?<![\w/.-])(?:db:)?migrate(?![\w/.-]) | \b(?:ecto\.|flyway:?)migrate\b
        | \bdb[ :](?:push|upgrade)\b | \bmigrations?[ :](?:run|up|apply)\b
        | \b(?:alembic|goose|dbmate|liquibase)\b.*\b(?:upgrade|up|update)\b | \bdatabase\ update\b
        | \bdrizzle-kit\ push\b | \b(?:psql|mysql|sqlite3)\b.*\bmigrations?/
    """,
    DEPLOYMENT: r"""(?x)
        (?<!migrate\ )(?<![\w-])(?:re)?deploy(?:\.sh)?(?![\w/.-]) | \bvercel\b.*--prod
        | \b(?:npm|pnpm|yarn|cargo|poetry|uv)\ publish\b | \btwine\ upload\b | \brailway\ up\b
        | \b(?:kubectl|terraform)\ apply\b | \bhelm\ upgrade\b | \bgh\ workflow\ run\ \W?publish
    """,
    SECRET: r"""(?x)
        \b(?:secrets?|variables?|env|config)[ :](?:set|put|add|create)\b | \bcreate[ -]secret\b
        | \bput-(?:secret-value|parameter)\b | >>\ ?\S*\.env(?!\.example|\.sample)
    """,
    ROTATION: r"(?<![\w/.])(?:rotate|revoke|regenerate|roll|delete-access-key)(?![\w/.])",
}
# These only look, talk or prepare, whatever words follow them.
_HARMLESS = r"""(?x)
    ^(?:git|grep|rg|ls|cat|find|sed|head|tail|cd|which|man|mkdir|chmod|test|pytest|\#)(?!\S)(?!.*>>)
    | ^(?:echo|printf)\b(?!.*>>) | ^gh\ (?:pr|issue|run)\b
    | --(?:dry-?run|help|check|plan|create-only|sql|pretend)\b
    | \b(?:status|list|diff|logs|rollback|down|undo|make|new|generate)\b(?<!^make)
"""
_SEPARATOR = r"&&|\|\||[;|]"


def does(deed: Deed, stated: Stated) -> bool:
    """Whether a command that succeeded carried out the loop."""
    if deed.kind != "command" or not deed.ok:
        return False
    # What follows "<<" is a document that the command was given.
    script = deed.text.lower().partition("<<")[0].replace("\n", ";")
    for part in regex(_SEPARATOR).split(script):
        command = " ".join(part.split())
        acts = _is_of_its_kind(command, stated) and not regex(_HARMLESS).search(command)
        if acts and _has_its_target(command, stated):
            return True
    return False


def _is_of_its_kind(command: str, stated: Stated) -> bool:
    if stated.matter in _COMMANDS:
        return regex(_COMMANDS[stated.matter]).search(command) is not None
    quoted = (span.strip("` ").lower() for span in regex(CODE_SPAN).findall(stated.said.source))
    is_in_text = command.count(" ") > 1 and command in stated.loop.text.lower()
    return is_in_text or any(" " in span and span in command for span in quoted)


def _has_its_target(command: str, stated: Stated) -> bool:
    """A migration of the local database is not one of production, and one key is not another."""
    clause = Clause(folded(command), stated.language)
    if stated.words.has("production") and not clause.has("production"):
        return False
    if stated.matter not in (SECRET, ROTATION):
        return True
    if stated.variables:
        is_named = any(name in clause.text for name in stated.variables)
        return is_named and stated.covers_variables(clause)
    owners = stated.words.owners("secrets", stated.matter.verb)
    return any(words and words <= stems(clause.text) for words in owners)
