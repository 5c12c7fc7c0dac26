"""All that the inbox says of the loop under the cursor."""

from typing import NamedTuple

from rich.text import Text

from openloops.core.ids import OPEN
from openloops.core.loops.annotations import ADDED
from openloops.core.loops.lists import LoopRow
from openloops.core.loops.passage import excerpt_of
from openloops.core.text import shorten, visible
from openloops.surfaces.inbox.lines import age_of
from openloops.surfaces.loop_words import colour_of_loop, text_of_loop
from openloops.surfaces.screen import local_time
from openloops.tools._context import LoopContext

# In characters. Laying out more of a reply than this would make a key slow.
_BESIDE_THE_LIST, _ON_ITS_OWN = 2500, 20_000
_MOST_PULL_REQUESTS = 3
_ROOMY = 18  # With fewer lines than this, none is left blank.


class Room(NamedTuple):
    width: int
    height: int
    is_whole_screen: bool

    def one_line(self, text: Text) -> Text:
        """Beside the list, a line that matters little may not push the reply out of view."""
        if not self.is_whole_screen:
            text.truncate(self.width, overflow="ellipsis")
        return text

    def share(self, fraction: float) -> int:
        """About how many characters fill a part of the lines."""
        if self.is_whole_screen:
            return _ON_ITS_OWN // 2
        return max(1, int(self.height * fraction)) * max(10, self.width - 10)


def details(row: LoopRow, context: LoopContext | str | None, room: Room) -> Text:
    """`context` is None while it is being read, and says why if it could not be."""
    parts = [Text(visible(text_of_loop(row)), "bold"), room.one_line(_facts(row)), *_standing(row)]
    urls = [row["pull_request"]] if row["pull_request"] else []
    turn = []
    if isinstance(context, str):
        turn = [_labelled("?", context, "red")]
    elif context:
        urls += reversed(context["pull_requests"])
        turn = _turn(row, context, room)
    urls = list(dict.fromkeys(urls))[: None if room.is_whole_screen else _MOST_PULL_REQUESTS]
    return Text("\n").join([*parts, *(_labelled("PR", url, "cyan") for url in urls), *turn])


def _facts(row: LoopRow) -> Text:
    said = f"{age_of(row['at'])} ago" if row["at"] else "undated"
    facts = (row["id"], said, row["project"], row["branch"], row["agent"])
    return Text.assemble(
        (visible(f"{row['weight']} {row['kind']}"), colour_of_loop(row)),
        (visible("".join(f" · {fact}" for fact in facts if fact)), "dim"),
    )


def _standing(row: LoopRow) -> list[Text]:
    """What the user, an agent or the evidence has said of the loop since."""
    lines = []
    if row["snoozed_until"]:
        lines.append(_labelled("Snoozed", f"until {local_time(row['snoozed_until'])}", "green"))
    elif row["mark"]:
        who = "by an agent" if row["by"] else "by you"
        why = f": {row['reason']}" if row["reason"] else ""
        said = f"{who}, {local_time(row['marked_at'])}{why}"
        lines.append(_labelled(row["mark"].capitalize(), said, "green"))
    if row["evidence"]:
        name = "Evidence" if row["mark"] or row["state"] == OPEN else row["state"].capitalize()
        lines.append(_labelled(name, row["evidence"], "green"))
    return lines + [_labelled("Note", note, "green") for note in row["notes"]]


def _turn(row: LoopRow, context: LoopContext, room: Room) -> list[Text]:
    if row["rule"] == ADDED:
        return [Text(f"{visible(row['title'])}, so it has no session.", "dim")]
    lines = [room.one_line(_labelled("Session", row["title"], "blue"))]
    if context["has_transcript"] is False:
        lines.append(Text("Its transcript is gone; r hands it to a new session.", "red"))
    said = [_prompt(context["prompt"], room)] if context["prompt"] else []
    if context["reply"]:
        said.append(_reply(row, context["reply"], room))
    elif earlier := context["earlier_reply"]:
        # A prompt such as "ship it" answers the end of the reply before it.
        longest = room.share(1 / 3)
        end = f"… {earlier[-longest:]}" if len(earlier) > longest else earlier
        said.append(Text.assemble(("Before that, the agent ", "bold blue"), _printable(end)))
    gap = [Text()] if room.height >= _ROOMY else []
    for part in said or [Text("The turn that said this was not kept.", "dim")]:
        lines += [*gap, part]
    return lines


def _prompt(prompt: str, room: Room) -> Text:
    longest = room.share(1 / 6)
    if not room.is_whole_screen:
        prompt = shorten(prompt, longest)
    elif len(prompt) > longest:
        prompt = f"{prompt[:longest]} …"
    return Text.assemble(("You ", "bold blue"), _printable(prompt))


def _reply(row: LoopRow, reply: str, room: Room) -> Text:
    """The reply from a little ahead of the loop, whose words stand out."""
    length = _ON_ITS_OWN if room.is_whole_screen else _BESIDE_THE_LIST
    if room.height < _ROOMY:
        reply = reply.replace("\n\n", "\n")
    ahead = min(room.share(1 / 8), length // 2)
    excerpt = excerpt_of(row["text"], _printable(reply), ahead, length)
    words = Text(excerpt.text)
    for start, end in excerpt.spans:
        words.stylize("bold underline yellow", start, end)
    if not excerpt.is_whole:
        more = f"`ol show {visible(row['id'])} --full`" if room.is_whole_screen else "v"
        words.append(f"\n{more} shows the whole reply.", "dim")
    return Text.assemble(("Agent ", "bold blue"), words)


def _labelled(label: str, text: str, colour: str) -> Text:
    return Text.assemble((f"{visible(label)} ", f"bold {colour}"), visible(text))


def _printable(text: str) -> str:
    return "\n".join(visible(line.expandtabs(4)) for line in text.split("\n"))
