"""Turning a Copilot chat of VS Code into events. Each request holds a prompt and its response."""

from typing import Any, ClassVar

from openloops.core.agents.settled import SettledReader
from openloops.core.agents.tools import ToolNames
from openloops.core.agents.vscode import responses
from openloops.core.nested import dig
from openloops.core.transcript.events import (
    ClientMessage,
    Damage,
    Event,
    Queue,
    Setting,
    ToolResult,
)
from openloops.core.transcript.markup import ATTACHMENT
from openloops.core.transcript.records import RecordDecoder, list_at, text_at

_LINES: RecordDecoder[dict[str, Any]] = RecordDecoder(dict[str, Any], ())
PENDING, COMPLETE, CANCELLED, FAILED, NEEDS_INPUT = range(5)


class VSCodeReader(SettledReader):
    tools: ClassVar[ToolNames] = ToolNames(
        shells=(responses.TERMINAL,),
        editors=(responses.EDIT,),
        askers=(responses.QUESTION,),
        todo_writers=(responses.TODOS,),
    )

    requests: int = 0

    def read(self, lines: bytes | bytearray | memoryview) -> list[Event]:
        events: list[Event] = []
        for line in _LINES.decode(lines):
            if line is None:
                events.append(Damage(""))
            elif line.get("type") == "start":
                events += self.working_in("", text_at(line, "cwd"))
            elif line.get("type") == "request":
                events += self._request(line.get("request"))
            elif line.get("type") == "end":
                events += self._end(line)
        return events

    def _end(self, line: dict[str, Any]) -> list[Event]:
        # The field is called `customTitle`, but it is mostly a model that fills it.
        events: list[Event] = [Setting("", "ai_title", text_at(line, "title"))]
        waiting = [dig(one, "request") or one for one in list_at(line, "queue")]
        typed = [one for one in waiting if _prompt_in(one) and not one.get("isSystemInitiated")]
        if typed:
            at = self.time_of(typed[-1].get("timestamp"))
            events.append(Queue(at, tuple(map(_prompt_in, typed))))
        return events

    def _request(self, request: Any) -> list[Event]:
        if dig(request, "message") is None and dig(request, "response") is None:
            return [Damage("")]
        self.requests += 1
        at = self.time_of(request.get("timestamp"))
        undone = request.get("shouldBeRemovedOnSend")
        if undone and not dig(undone, "afterUndoStop"):  # The user went back to a checkpoint.
            return [ClientMessage(at)]
        name = text_at(request, "requestId") or str(self.requests)
        if request.get("confirmation"):
            # A button was pressed, which answers the question that showed it.
            events = [ToolResult(at, self._question_id(-1), "ok"), *self.woken(at)]
        elif request.get("isSystemInitiated"):
            events = self.woken(at)
        else:
            events = self.typed(at, _prompt_in(request) or ATTACHMENT, name, scripted=False)
        model = text_at(request, "modelId").rpartition("/")[2]
        return [*events, Setting(at, "model", model), *self._response(at, name, request)]

    def _question_id(self, requests_ago: int = 0) -> str:
        return f"question {self.requests + requests_ago}"

    def _response(self, began: str, name: str, request: dict[str, Any]) -> list[Event]:
        events: list[Event] = []
        words: list[str] = []
        after_edit = False
        for number, part in enumerate(list_at(request, "response")):
            invocation = responses.invocation_in(part)
            if invocation is None:
                words.append(responses.words_of(part))
                continue
            text = responses.without_stray_fences(words, after_edit=after_edit)
            events += self.said(began, text, f"{name}.{number}", final=False)
            words, after_edit = [], invocation.tool == responses.EDIT
            is_question = invocation.tool == responses.QUESTION
            call = self._question_id() if is_question else f"{self.requests}.{number}"
            result = invocation.result(began, call)
            events += self.used(
                began, call, invocation.tool, invocation.given, result, invocation.by
            )
        at, state = self._ended_at(request) or began, _state_of(request)
        text = responses.without_stray_fences(words, after_edit=after_edit)
        events += self.said(at, text, name, final=state == COMPLETE)
        return events + self._ending(at, state, request)

    def _ended_at(self, request: dict[str, Any]) -> str:
        began, took = request.get("timestamp"), dig(request, "result", "timings", "totalElapsed")
        computed = began + took if type(began) is int and type(took) is int else None
        return self.time_of(dig(request, "modelState", "completedAt") or computed)

    def _ending(self, at: str, state: object, request: dict[str, Any]) -> list[Event]:
        if state == CANCELLED:
            return self.interrupted(at)
        if state == FAILED:
            return self.cut_off(at, text_at(request, "result", "errorDetails", "message"))
        if state == NEEDS_INPUT:
            return self._approval(at, list_at(request, "response"))
        return self.finished(at) if state == COMPLETE else []

    def _approval(self, at: str, parts: list[Any]) -> list[Event]:
        """If the response waits but has put no question, its last call waits to be allowed."""
        last = next(filter(None, map(responses.invocation_in, reversed(parts))), None)
        if last is None or last.tool == responses.QUESTION:
            return []
        wanted = text_at(last.given, "command") or last.tool
        question = {"question": f"Allow `{wanted}`?"}
        return self.used(at, self._question_id(), responses.QUESTION, question, None)


def _prompt_in(request: Any) -> str:
    """The first releases kept a prompt as a plain text."""
    return text_at(request, "message", "text") or text_at(request, "message")


def _state_of(request: dict[str, Any]) -> object:
    error = dig(request, "result", "errorDetails")
    is_cancellation = "canceled" in (dig(error, "code"), text_at(error, "message").lower())
    if request.get("isCanceled") or is_cancellation:
        return CANCELLED
    state = dig(request, "modelState", "value")
    if error and state != CANCELLED:
        return FAILED
    return COMPLETE if state is None else state
