"""A scripted Messages API on loopback. Run as a script: `api.py FOLDER`.

The test is outside this network, so the two talk through files. `script.json` maps each prompt to
the model's messages in reply, `requests.jsonl` gets every request, and `port` says that it is up.
"""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from uuid import uuid4


def say(text):
    return {"type": "text", "text": text}


def use(name, **arguments):
    return {"type": "tool_use", "name": name, "input": arguments}


def blocks_of(message):
    content = message["content"]
    return [say(content)] if isinstance(content, str) else content


def next_block(request, script):
    """The reply follows from the conversation alone, so a repeated request gets the same one."""
    if not request.get("tools"):  # a title, or some other aside
        return say('{"title": "A test session"}')
    replies = 0
    for message in reversed(request["messages"]):
        if message["role"] == "assistant":
            replies += 1
            continue
        for block in reversed(blocks_of(message)):
            if steps := script.get(block.get("text", "").strip()):
                return steps[replies] if replies < len(steps) else say("Nothing more.")
    return say("Nothing scripted.")


def events(block, model):
    if block["type"] == "text":
        start, delta = say(""), {"type": "text_delta", "text": block["text"]}
    else:
        start = {**block, "id": f"toolu_{uuid4().hex}", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
    usage = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant", "model": model}
    stop = "end_turn" if block["type"] == "text" else "tool_use"
    return {
        "message_start": {"message": {**message, "content": [], "usage": usage}},
        "content_block_start": {"index": 0, "content_block": start},
        "content_block_delta": {"index": 0, "delta": delta},
        "content_block_stop": {"index": 0},
        "message_delta": {"delta": {"stop_reason": stop}, "usage": usage},
        "message_stop": {},
    }


def serve(folder):
    one_at_a_time = threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            if self.path.partition("?")[0] != "/v1/messages":
                self.send_error(404)
                return
            request = json.loads(body)
            with one_at_a_time, open(folder / "requests.jsonl", "a") as log:
                log.write(json.dumps(request) + "\n")
            block = next_block(request, json.loads((folder / "script.json").read_text()))
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for name, data in events(block, request["model"]).items():
                event = f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n"
                self.wfile.write(event.encode())

        def log_message(self, *words):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    (folder / "port.new").write_text(str(server.server_port))
    (folder / "port.new").rename(folder / "port")
    server.serve_forever()


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
