"""Reading a session's files, each from its checkpoint if it has one.

The files of a session are read together, and nothing is saved until all have been read: a value
that is recognised as a credential in one of them must be kept out of what is saved for the others.
"""

import os
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import msgspec

from openloops.adapters import paths, privacy
from openloops.adapters.agents import Transcript, agent
from openloops.adapters.files import version
from openloops.adapters.transcripts import checkpoints, raw_text, subagents
from openloops.adapters.transcripts.chunks import Chunk, chunks
from openloops.adapters.transcripts.raw_text import Location
from openloops.adapters.transcripts.subagents import SubagentResult
from openloops.core.digest.cleaning import clean_case
from openloops.core.ids import as_label
from openloops.core.repeats.case import DEFAULT_THRESHOLD, Case
from openloops.core.repeats.detector import Detector
from openloops.core.scrub.spellings import suspicious_words
from openloops.core.scrub.withholding import SessionSecrets
from openloops.core.transcript.one_pass import Pass

if TYPE_CHECKING:
    from openloops.adapters.kept.draft import Draft

# Words are looked up in this much of a transcript's end, so that an append to a huge one is cheap.
LOOKED_UP_BYTES = 16 * 2**20
# Opening and setting out to read a file costs about as much as reading this much of it.
BYTES_LIKE_OPENING = 2**16


class Plan(NamedTuple):
    """How to read a session's files."""

    checkpoints: Path | None = None  # The session's checkpoint folder, or None to use none.
    every: int = 0  # A checkpoint is saved after this many new bytes. Fewer are read again.
    afresh: bool = False  # Save checkpoints, but load none.
    threshold: int = DEFAULT_THRESHOLD


class _Unsaved(NamedTuple):
    """A checkpoint that waits until all of the session's credentials are known."""

    position: checkpoints.Position
    state: bytes
    words: list[str]  # The text that reader and fold held.
    evidence: list[str]  # The text that the detector held.


class _FileReading:
    """The reading of one file, with the checkpoint that it starts from and the one it saves."""

    def __init__(self, transcript: Transcript, path: str, plan: Plan, fold: Any, start: int):
        self.transcript, self.path, self.plan = transcript, path, plan
        self._agent = agent(transcript.agent)
        self._open = partial(self._agent.open, transcript)
        detector = Detector(threshold=plan.threshold)
        if not self._agent.only_grows(path):  # No offset lasts in it, so its start counts calls.
            detector.ignored_calls, start = start, 0
        self.state: Pass[Any, Any] = Pass(self._agent.reader()(), fold, detector)
        self.start = start
        self.purpose = f"{plan.threshold}.{start}"
        self.resumed = False
        self.locations: dict[str, Location] = {}
        self.draft: Draft | None = None  # It is given the messages, if they are to be kept.
        self._unsaved: _Unsaved | None = None
        self._checkpoint: Path | None = None

    def read(self, before_reading: Callable[[int], None] | None) -> None:
        is_main = self.path == self.transcript.path
        size = self.transcript.size if is_main else os.path.getsize(self.path)
        if self.plan.checkpoints and size >= self.plan.every and self._agent.only_grows(self.path):
            self._checkpoint = self.plan.checkpoints / os.path.basename(self.path)
        with self._open(self.path) as file:
            self._load_checkpoint(file)
            if self.draft:
                self.draft.begin(self.state.fold.script)
            if not self.resumed:
                self._catch_up()
            if before_reading:
                before_reading(size - self.start)
            file.seek(self.start)
            offset, unended = self.start, None
            for chunk in chunks(file):
                if chunk.ended:
                    self._feed(chunk, offset)
                    offset += chunk.size
                else:
                    unended = chunk
            if self._checkpoint and offset - self.start >= self.plan.every:
                self._take_checkpoint(file, offset)
        # A last line with no newline may still be being written, so no checkpoint includes it.
        if unended:
            self._feed(unended, offset)
        if self.draft:
            self.state.fold.end_of_file()
            self._pass_on_messages()

    def _pass_on_messages(self) -> None:
        if self.draft:
            self.draft.take(self.state.fold.script, self.state.secrets)

    def _load_checkpoint(self, file: IO[bytes]) -> None:
        if self._checkpoint and not self.plan.afresh:
            reader, fold = type(self.state.reader), type(self.state.fold)
            shape = Pass[reader, fold]  # type: ignore[valid-type]
            if loaded := checkpoints.load(self._checkpoint, self.purpose, file, shape):
                self.start, self.state, self.locations = loaded
                self.resumed = True

    def _catch_up(self) -> None:
        """Read what comes before the start: the file's first record, or the earlier files."""
        if self.start:
            # The first record can say how the rest is to be read.
            with self._open(self.path) as file:
                self.state.reader.read(next(chunks(file), Chunk(None, 0)).lines or b"")
        elif self.path == self.transcript.path:
            for earlier in self.transcript.earlier:
                with self._open(earlier) as file:
                    for chunk in chunks(file):
                        self.state.feed(chunk.lines, paths.home_aliases())
                        self._pass_on_messages()

    def _feed(self, chunk: Chunk, offset: int) -> None:
        values = self.state.secrets.origins
        known = len(values)
        self.state.feed(chunk.lines, paths.home_aliases())
        self._pass_on_messages()
        # Locating a value now spares a search of the whole file later.
        if len(values) > known and self.plan.checkpoints:
            new = list(values)[known:]
            self.locations.update(raw_text.locate_in(bytes(chunk.lines or b""), offset, new))

    def _take_checkpoint(self, file: IO[bytes], offset: int) -> None:
        words = self.state.scrub_state(paths.home_aliases())
        position = checkpoints.position_in(file, offset)
        state = msgspec.json.encode(self.state)
        self._unsaved = _Unsaved(position, state, words, self.state.evidence())

    def unsaved_text(self) -> list[str]:
        return [*self._unsaved.words, *self._unsaved.evidence] if self._unsaved else []

    def save_checkpoint(self, secrets: SessionSecrets) -> None:
        """Save the checkpoint with each credential replaced by its location in the transcript.

        If one cannot be located, as when a colour code splits it, nothing is saved.
        """
        if not (self._checkpoint and self._unsaved):
            return
        position, state, words, evidence = self._unsaved
        recognised = SessionSecrets({})
        for text in words:
            recognised.learn(text)
        to_cut = {*self.state.secrets.origins, *recognised.origins}
        for text in (*words, *evidence):
            to_cut.update(text[start:end] for start, end, _ in secrets.known_in(text, cut=True))
        learnt = self.learnt()
        if learnt is not None and self._locate(to_cut):
            locations = {text: self.locations[text] for text in to_cut}
            checkpoints.save(self._checkpoint, self.purpose, position, state, learnt, locations)

    def learnt(self) -> checkpoints.Learnt | None:
        """This file's credentials in a form that can be stored, or None if one has no location."""
        origins = self.state.secrets.origins
        if origins and not (self._agent.only_grows(self.path) and self._locate(origins)):
            return None
        return [(self.locations[value], origin) for value, origin in origins.items()]

    def _locate(self, texts: Collection[str]) -> bool:
        if missing := [text for text in texts if text not in self.locations]:
            with self._open(self.path) as file:
                self.locations.update(raw_text.locate(file, missing))
        return all(text in self.locations for text in missing)


class SessionReading:
    """One session's files. Read them, `look_up` what is about to be stored, and then `save`.

    `starts` gives the offset at which to begin, by file name. `before_reading` is told how many
    bytes of a file are about to be read.
    """

    def __init__(
        self,
        transcript: Transcript,
        plan: Plan,
        *,
        starts: Mapping[str, int] | None = None,
        before_reading: Callable[[int], None] | None = None,
    ) -> None:
        records = privacy.load()
        self.secrets = SessionSecrets(paths.home_aliases(), records.redactions)
        if records.is_forgotten(transcript.session):
            plan = plan._replace(checkpoints=None)
        self._transcript, self._plan = transcript, plan
        self._agent = agent(transcript.agent)
        self._open = partial(self._agent.open, transcript)
        self._starts, self._before_reading = starts or {}, before_reading
        self._files: list[_FileReading] = []
        self._looked_up: set[str] = set()
        self._subagent_results: dict[str, SubagentResult] = {}  # Empty if there is no news to save.

    @property
    def resumed(self) -> bool:
        """Whether any file was read from a checkpoint."""
        return any(file.resumed for file in self._files)

    def read_main(self, fold: Any = None, draft: "Draft | None" = None) -> Pass[Any, Any]:
        """Read the session's own file. This comes first."""
        return self._read(self._transcript.path, fold, draft).state

    def _read(self, path: str, fold: Any = None, draft: "Draft | None" = None) -> _FileReading:
        file = _FileReading(self._transcript, path, self._plan, fold, self._start_of(path))
        file.draft = draft
        file.read(self._before_reading)
        self.secrets.merge(file.state.secrets)
        self._files.append(file)
        return file

    def _start_of(self, path: str) -> int:
        start = self._starts.get(os.path.basename(path), 0)
        is_past_the_end = start and self._agent.only_grows(path) and start > os.path.getsize(path)
        return 0 if is_past_the_end else start

    def read_subagents(self) -> list[Case]:
        """The subagents' repeated failures. They still have to be cleaned."""
        files = self._agent.subagent_files(self._transcript)
        folder = self._plan.checkpoints
        before = subagents.load(folder) if files and folder and not self._plan.afresh else {}
        cases, results, cost = [], {}, 0
        for path in files:
            name = os.path.basename(path)
            with suppress(OSError):  # An unreadable file loses only its own cases.
                status = os.stat(path)
                cost += status.st_size + BYTES_LIKE_OPENING
                current = f"{version(status)} {self._plan.threshold} {self._start_of(path)}"
                if name in before and self._reuse(path, before[name], current):
                    cases += before[name].cases
                    results[name] = before[name]
                    continue
                file = self._read(path)
                found = _credited_to(self._agent.subagent_name(path), file.state.detector.cases())
                cases += found
                if folder and (learnt := file.learnt()) is not None:
                    results[name] = SubagentResult(current, found, learnt)
        if cost >= self._plan.every and results != before:
            self._subagent_results = results
        return cases

    def _reuse(self, path: str, result: SubagentResult, current: str) -> bool:
        """Whether a file's last result is still current. If so, learn its credentials again."""
        if result.version != current:
            return False
        if result.learnt:
            try:
                with self._open(path) as file:
                    checkpoints.relearn(file, result.learnt, self.secrets)
            except ValueError:
                return False
        return True

    def look_up(self, text: str, *, only_new: bool = False) -> bool:
        """Learn whether a word of `text` is a credential that some tool's input or output names.

        Most of a transcript is files that were read or written, which the pass does not decode, and
        scrubbing them all would take several times as long as the rest. Returns True if any is.
        With `only_new`, what a checkpoint covers is not searched again.
        """
        words = [word for word in suspicious_words(text) if word not in self._looked_up]
        self._looked_up.update(words)
        if not words:
            return False
        found = SessionSecrets({}, self.secrets.redactions)
        path, start = self._transcript.path, 0
        if self._agent.only_grows(path):
            start = max(0, self._transcript.size - LOOKED_UP_BYTES)
            start = max(start, self._files[0].start) if only_new else start
        with self._open(path) as file:
            for word, offset, passage in raw_text.passages(file, start, words):
                found.learn_from_tool(passage, offset, word=word)
        known = len(self.secrets.origins)
        self.secrets.merge(found)
        # The main file's checkpoint remembers them, for when the passage is far from the end.
        self._files[0].state.secrets.merge(found)
        return len(self.secrets.origins) > known

    def save(self) -> None:
        """Save the checkpoints that are due, and delete older ones that hold a credential."""
        folder = self._plan.checkpoints
        if folder is None:
            return
        with suppress(OSError):  # Without checkpoints, the next run only takes longer.
            self.look_up("\n".join(text for file in self._files for text in file.unsaved_text()))
            for file in self._files:
                file.save_checkpoint(self.secrets)
            for result in self._subagent_results.values():
                result.cases = [clean_case(case, self.secrets) for case in result.cases]
            if self._subagent_results:
                subagents.save(folder, self._subagent_results)
        checkpoints.delete_those_holding(folder.glob("*"), self.secrets)


def read_cases(
    transcript: Transcript,
    plan: Plan,
    *,
    subagents: bool,
    starts: Mapping[str, int] | None = None,
    before_reading: Callable[[int], None] | None = None,
) -> list[Case]:
    """A session's repeated failures, with their credentials withheld."""
    reading = SessionReading(transcript, plan, starts=starts, before_reading=before_reading)
    cases = reading.read_main().detector.cases()
    if subagents:
        cases += reading.read_subagents()
    reading.look_up("\n".join(f"{case['command']}\n{case['failure']}" for case in cases))
    reading.save()
    return [clean_case(case, reading.secrets) for case in cases]


def _credited_to(name: str, cases: list[Case]) -> list[Case]:
    """Give a subagent's cases its name, where its records did not name it."""
    for case in cases:
        if case["agent"] in ("main", "sidechain"):
            case["agent"] = as_label(name)
    return cases
