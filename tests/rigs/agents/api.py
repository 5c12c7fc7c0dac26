"""A scripted model behind OpenAI's chat completions and Gemini's generateContent.

It is run as a program, with a folder. `script.json` there gives the steps for each prompt, and the
number of tool results since that prompt picks the step. A step is a reply, an HTTP status, or one
of the calls below. A call is left out for a client that offers no such tool.
"""

import json
import sys
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# A call gives its arguments under every client's names. Those in the tool's schema are sent.


def shell(command):
    tools = ["bash", "run_shell_command", "run_commands", "shell"]
    return [tools, {"command": command, "commands": [command], "description": "Run it"}]


def write(path, text):
    arguments = dict.fromkeys(["path", "filePath", "file_path"], str(path))
    arguments |= dict.fromkeys(["content", "file_text", "new_text"], text)
    return [["write", "write_file", "create", "editor"], arguments]


def todo(subject):
    item = {"id": "1", "content": subject, "description": subject, "status": "pending"}
    arguments = {
        "todos": [{**item, "priority": "high"}],
        "description": "Plan",
        "query": f"INSERT INTO todos (id, title) VALUES ('1', '{subject}')",
    }
    return [["todowrite", "write_todos", "todo_write", "sql"], arguments]


def _fitted(schema, value):
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return {name: _fitted(fields[name], value[name]) for name in fields if name in value}
    if isinstance(value, list):
        return [_fitted(schema.get("items", {}), item) for item in value]
    return value


def _next_step(script, turns, tools):
    """`turns` are pairs of a role and a text. A call is returned as a name and its arguments."""
    if not tools:
        return "A title"  # Only a request for a title or a summary offers no tools.
    steps, results = [], 0
    for role, text in turns:
        if role == "user" and (known := [prompt for prompt in script if prompt and prompt in text]):
            steps, results = script[max(known, key=text.rfind)], 0
        results += role == "tool"
    possible = []
    for step in steps:
        if not isinstance(step, list):
            possible.append(step)
        elif name := next((name for name in step[0] if name in tools), None):
            possible.append((name, _fitted(tools[name], step[1])))
    step = possible[results] if results < len(possible) else "OK."
    if isinstance(step, str) and "submit_and_exit" in tools:  # Or else Cline asks again for ever.
        return "submit_and_exit", {"summary": step, "verified": False}
    return step


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        self._send(200, {"object": "list", "data": [{"id": "mock", "object": "model"}]})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if "countTokens" in self.path:
            self._send(200, {"totalTokens": 10})
        elif "contents" in request:
            self._gemini(request)
        else:
            self._openai(request)

    def _step(self, turns, tools):
        """The next step, or None if that was an error, which has been sent."""
        with (FOLDER / "requests.jsonl").open("a") as log:
            log.write(json.dumps(turns) + "\n")
        step = _next_step(json.loads((FOLDER / "script.json").read_text()), turns, tools)
        if not isinstance(step, int):
            return step
        return self._send(step, {"error": {"code": step, "message": "The model refuses"}})

    def _gemini(self, request):
        tools = {
            tool["name"]: tool.get("parametersJsonSchema") or tool.get("parameters") or {}
            for group in request.get("tools", [])
            for tool in group.get("functionDeclarations", [])
        }
        turns = [
            ("tool" if "functionResponse" in part else content.get("role"), part.get("text", ""))
            for content in request["contents"]
            for part in content["parts"]
        ]
        if not (step := self._step(turns, tools)):
            return
        is_text = isinstance(step, str)
        part = {"text": step} if is_text else {"functionCall": {"name": step[0], "args": step[1]}}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 10, "candidatesTokenCount": 5, "totalTokenCount": 15}
        answer = {"candidates": [candidate], "usageMetadata": usage}
        self._send(200, [json.dumps(answer)] if "stream" in self.path else answer)

    def _openai(self, request):
        functions = [tool["function"] for tool in request.get("tools") or [] if "function" in tool]
        tools = {function["name"]: function.get("parameters", {}) for function in functions}
        turns = [(one["role"], json.dumps(one.get("content"))) for one in request["messages"]]
        if not (step := self._step(turns, tools)):
            return
        message, reason = {"role": "assistant", "content": step}, "stop"
        if not isinstance(step, str):
            function = {"name": step[0], "arguments": json.dumps(step[1])}
            call = {"index": 0, "id": uuid.uuid4().hex, "type": "function", "function": function}
            message, reason = {**message, "content": None, "tool_calls": [call]}, "tool_calls"
        usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
        answer = {"id": uuid.uuid4().hex, "created": 0, "model": "mock", "usage": usage}
        if not request.get("stream"):
            choice = {"index": 0, "message": message, "finish_reason": reason}
            self._send(200, {**answer, "object": "chat.completion", "choices": [choice]})
            return
        answer["object"] = "chat.completion.chunk"
        choices = [
            {"index": 0, "delta": message, "finish_reason": None},
            {"index": 0, "delta": {}, "finish_reason": reason},
        ]
        self._send(200, [*(json.dumps({**answer, "choices": [one]}) for one in choices), "[DONE]"])

    def _send(self, status, answer):
        """A list is sent as a stream of events."""
        is_stream = isinstance(answer, list)
        body = "".join(f"data: {one}\n\n" for one in answer) if is_stream else json.dumps(answer)
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if is_stream else "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())


if __name__ == "__main__":
    FOLDER = Path(sys.argv[1])
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    (FOLDER / "port.new").write_text(str(server.server_port))
    (FOLDER / "port.new").rename(FOLDER / "port")
    server.serve_forever()
