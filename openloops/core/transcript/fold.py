"""Events to a `Session`, one at a time and in bounded memory."""

from collections.abc import Callable, Iterable
from typing import Any
from zlib import crc32

from msgspec import Struct

from openloops.core.projects import project_of
from openloops.core.repeats.case import Case
from openloops.core.text import plain
from openloops.core.transcript import events as e
from openloops.core.transcript.session import Locator, Session

# Each is far above what a digest shows; they only bound the memory of a runaway session.
MOST_LINKS = 1000
MOST_TASKS = 500
MOST_BRANCHES = 50
MOST_FILES = 200
MOST_TURN_IDS = 1000
MOST_EARLIER_WORDS = 3
# Characters. Of a longer text only the two ends are scrubbed and read; a digest shows far less.
LONGEST_TEXT = 200_000


class Said(Struct, gc=False):
    text: str = ""
    at: str = ""

    def __post_init__(self) -> None:
        self.text = _bounded(self.text)


class Fold(Struct):
    """Its state can be stored after `seal`. Collections are keyed by checksum, so that scrubbed
    text and the same text unscrubbed are still one entry."""

    said: dict[str, Said] = {}  # by role: first_prompt, prompt, word, recap, error, ...
    settings: dict[str, str] = {}
    branches: dict[int, str] = {}
    links: dict[int, Said] = {}
    files: dict[int, str] = {}
    editing: dict[str, dict[int, str]] = {}
    todos: list[str] = []
    todo_call: str = ""  # the call that made that list; if it fails, the list before it holds
    replaced_todos: list[str] = []
    tasks: dict[str, tuple[str, bool]] = {}
    queue: list[str] = []
    queued_at: str = ""
    agents: list[str] = []
    launches: int = 0
    earlier_words: list[str] = []
    turn_ids: list[int] = []  # of prompts and replies
    command: e.SlashCommand | None = None
    started: str = ""
    ended: str = ""
    ending: str = ""  # prompt, working, reply, interrupted or cut-off
    message: str = ""  # the message that the last word is part of, while it can still grow
    asking: str = ""  # the call that put a question, until it has a result
    turns: int = 0
    messages: int = 0
    damaged: int = 0
    scripted: bool | None = None
    spoke: bool = False
    woken: bool = False
    recap_stale: bool = False
    damaged_at_end: bool = False

    def feed(self, events: Iterable[e.Event]) -> None:
        for event in events:
            if handle := _HANDLERS.get(type(event)):
                handle(self, event)

    def _turn(self, at: str, ending: str) -> None:
        """Every step of the conversation passes through here."""
        if self.command:
            command, self.command = self.command, None
            self._prompt(command)
        if self.woken and self.ending == "reply":
            self.earlier_words = [*self.earlier_words, self.said["word"].text][-MOST_EARLIER_WORDS:]
        self.ending, self.message, self.woken = ending, "", False
        self.messages += 1
        self.recap_stale, self.damaged_at_end = True, False
        if at > self.ended:
            self.ended = at
        if at and (at < self.started or not self.started):
            self.started = at

    def _prompt(self, event: e.Prompt) -> None:
        self.command = None
        self._turn(event.at, "prompt")
        self.turns += 1
        self.said["prompt"] = Said(event.text, event.at)
        self.said.setdefault("first_prompt", Said(event.text, event.at))
        self.said.pop("question", None)
        self.earlier_words, self.editing, self.spoke = [], {}, False
        if event.scripted is not None:
            self.scripted = event.scripted and self.scripted is not False
        self._name_turn(event.id, event.at)

    def _name_turn(self, record: str, detail: str) -> None:
        """Marks are stored against these, so a release that changes them makes marks lapse."""
        self.turn_ids.append(_checksum(f"{record or self.messages}{detail}"))
        if len(self.turn_ids) > MOST_TURN_IDS:
            del self.turn_ids[0]

    def _command(self, event: e.SlashCommand) -> None:
        self.command = event if event.text else None

    def _reply(self, event: e.Reply) -> None:
        text = event.text
        if event.message and event.message == self.message:
            text = f"{plain(self.said['word'].text)}\n\n{text}"
        self._turn(event.at, "reply" if event.final else "working")
        self.said["word"] = Said(text, event.at)
        self._name_turn(event.message, f"{event.at} {len(event.text)}")
        if not self.asking:
            self.said.pop("question", None)
        self.message, self.spoke = event.message, True

    def _working(self, event: e.Working) -> None:
        message = self.message  # thinking can come between two blocks of one message
        self._turn(event.at, "working")
        self.message = message

    def _woken(self, event: e.Woken) -> None:
        self.woken = True
        if event.needs_reply and self.ending:
            self._turn(event.at, "working")

    def _call(self, event: e.ToolCall) -> None:
        self._turn(event.at, "working")

    def _edit(self, event: e.EditCall) -> None:
        self._call(event)
        if len(self.editing) < MOST_FILES:
            self.editing[event.id] = {_checksum(path): path for path in event.paths if path}

    def _ask(self, event: e.AskCall) -> None:
        self._call(event)
        self.said["question"], self.asking = Said(event.question, event.at), event.id

    def _result(self, event: e.ToolResult) -> None:
        self._turn(event.at, "working")
        edited = self.editing.pop(event.id, None)
        if event.id == self.asking:
            self.asking = ""
            if event.outcome == "ok":
                self.said.pop("question", None)
        if event.outcome != "ok":
            if event.id and event.id == self.todo_call:
                self.todos = self.replaced_todos
            return
        for key, path in (edited or {}).items():
            self.files.pop(key, None)
            self.files[key] = path
            _trim(self.files, MOST_FILES)

    def _interrupted(self, event: e.Interrupted) -> None:
        self._turn(event.at, "interrupted")

    def _cut_off(self, event: e.CutOff) -> None:
        self._turn(event.at, "cut-off")
        self.said["error"] = Said(event.text, event.at)

    def _setting(self, event: e.Setting) -> None:
        if not event.value:
            return
        if event.name == "branch":
            if len(self.branches) < MOST_BRANCHES:
                self.branches.setdefault(_checksum(event.value), event.value)
        elif event.name != "cwd" or "cwd" not in self.settings:
            self.settings[event.name] = _bounded(event.value)

    def _link(self, event: e.Link) -> None:
        self.links.setdefault(_checksum(event.url), Said(event.url, event.at))
        _trim(self.links, MOST_LINKS)

    def _recap(self, event: e.Recap) -> None:
        self.said["recap"], self.recap_stale = Said(event.text, event.at), False

    def _compaction(self, event: e.Compaction) -> None:
        self.said["compaction"] = Said(event.text, event.at)

    def _tasks(self, event: e.Tasks) -> None:
        if event.whole:
            self.todo_call, self.replaced_todos = event.call, self.todos
            self.todos = [task.subject for task in event.tasks if not task.finished][:MOST_TASKS]
            return
        for task in event.tasks:
            subject = task.subject or self.tasks.get(task.id, (f"task {task.id}", False))[0]
            self.tasks[task.id] = (subject, task.finished)
        if len(self.tasks) > MOST_TASKS:
            del self.tasks[max(self.tasks, key=lambda task: self.tasks[task][1])]

    def _queue(self, event: e.Queue) -> None:
        self.queue, self.queued_at = list(event.prompts), event.at

    def _background(self, event: e.Background) -> None:
        self.launches += len(event.agents) > len(self.agents)
        self.agents = list(event.agents)

    def _damage(self, event: e.Damage) -> None:
        self.damaged += 1
        self.damaged_at_end = True

    def closing_words(self) -> list[str]:
        """The text that a verdict can rest on, and so needs whole."""
        return [self.said.get("word", Said()).text, *self.earlier_words]

    def scrub_state(self, clean: Callable[[str], str]) -> None:
        """Scrub the text that is held."""
        for item in (*self.said.values(), *self.links.values(), self.command):
            if item:
                item.text = clean(item.text)
        mappings: list[dict[Any, str]] = [self.settings, self.branches, self.files]
        for mapping in (*mappings, *self.editing.values()):
            mapping.update({key: clean(text) for key, text in mapping.items()})
        for texts in (self.todos, self.replaced_todos, self.queue, self.agents, self.earlier_words):
            texts[:] = map(clean, texts)
        self.tasks = {task: (clean(text), done) for task, (text, done) in self.tasks.items()}

    def session(self, key: str, agent: str, recorded_until: str, cases: Iterable[Case]) -> Session:
        roles = ("first_prompt", "prompt", "word", "recap", "compaction", "error", "question")
        first, prompt, word, recap, compaction, error, question = (
            self.said.get(role, Said()) for role in roles
        )
        cwd = self.settings.get("moved_to") or self.settings.get("cwd", "")
        tasks = [subject for subject, finished in self.tasks.values() if not finished]
        named = self.turn_ids if "copy" in self.settings else self.turn_ids[-1:]
        queued = [_checksum(f"{self.messages} queued {self.queued_at}")] * bool(self.queue)
        turns = [f"{turn:08x}" for turn in named + queued]
        told = (
            self.settings.get("title"),
            self.settings.get("ai_title"),
            recap.text,
            compaction.text,
        )
        return Session(
            key=key,
            title=self.settings.get("title", ""),
            ai_title=self.settings.get("ai_title", ""),
            cwd=cwd,
            project=project_of(cwd),
            git_branches=tuple(self.branches.values()),
            started_at=self.started,
            ended_at=self.ended,
            last_turn_at=max(self.ended, self.queued_at if self.queue else ""),
            last_user_prompt=prompt.text,
            last_prompt_at=prompt.at,
            last_assistant_text=word.text,
            recap=recap.text,
            recap_at=recap.at,
            compaction=compaction.text,
            compaction_at=compaction.at,
            turn_count=self.turns,
            model=self.settings.get("model", ""),
            ended_mid_turn=self.ending in ("prompt", "working", "interrupted"),
            ended_with_error=self.ending == "cut-off",
            locators=tuple(Locator("pr", link.text, at=link.at) for link in self.links.values()),
            agent=agent,
            first_user_prompt=first.text,
            first_prompt_at=first.at,
            last_text_at=word.at,
            error=error.text if self.ending == "cut-off" else "",
            interrupted=self.ending == "interrupted",
            prompt_unanswered=self.ending == "prompt",
            spoke_since_prompt=self.spoke,
            pending_question=question.text,
            queued_prompt=self.queue[0] if self.queue else "",
            earlier_words=tuple(self.earlier_words),
            recap_stale=self.recap_stale,
            unfinished_tasks=(*self.todos, *tasks),
            background_agents=tuple(self.agents),
            cases=tuple(cases),
            files=tuple(self.files.values()),
            messages=self.messages,
            facts=sum(map(bool, told)) + len(self.links) + self.launches,
            recorded_until=recorded_until,
            damaged=self.damaged,
            damaged_at_end=self.damaged_at_end,
            scripted=bool(self.scripted),
            turn_id=turns[-1] if turns else "",
            copied_turns=tuple(turns) if "copy" in self.settings else (),
        )


_HANDLERS: dict[type[e.Event], Callable[[Fold, Any], None]] = {
    e.Prompt: Fold._prompt,
    e.SlashCommand: Fold._command,
    e.Reply: Fold._reply,
    e.Working: Fold._working,
    e.Woken: Fold._woken,
    e.ToolCall: Fold._call,
    e.ShellCall: Fold._call,
    e.EditCall: Fold._edit,
    e.AskCall: Fold._ask,
    e.ToolResult: Fold._result,
    e.Interrupted: Fold._interrupted,
    e.CutOff: Fold._cut_off,
    e.Setting: Fold._setting,
    e.Link: Fold._link,
    e.Recap: Fold._recap,
    e.Compaction: Fold._compaction,
    e.Tasks: Fold._tasks,
    e.Queue: Fold._queue,
    e.Background: Fold._background,
    e.Damage: Fold._damage,
}


def _bounded(text: str) -> str:
    end = LONGEST_TEXT // 3  # so that bounding it again changes nothing
    return text if len(text) <= LONGEST_TEXT else f"{text[:end]}\n\n…\n\n{text[-end:]}"


def _checksum(text: str) -> int:
    return crc32(text.encode())


def _trim(mapping: dict[int, Any], most: int) -> None:
    if len(mapping) > most:
        del mapping[next(iter(mapping))]
