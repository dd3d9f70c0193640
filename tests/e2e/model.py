"""A model on loopback that says what it is told to, and remembers what it was sent."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Shell:
    """A call of the client's shell tool."""

    command: str


def text_in(value):
    """Every string in a request, whichever client shaped it."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_in, value)))
    return value if isinstance(value, str) else ""


class ScriptedModel(ThreadingHTTPServer):
    """Plays one step of `script` a turn: a text, a `Shell`, or a list of such parts.

    `stream(parts)` gives the events that carry them in the client's protocol.
    """

    def __init__(self, stream, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.turns = []
        self._stream = stream
        self._script = iter(script)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, request):
        # Clients also ask for titles and the like. Only a turn of the conversation offers tools.
        if not request.get("tools"):
            return self._stream(["ok"])
        self.turns.append(text_in(request))
        step = next(self._script, "The script has no reply for this turn.")
        return self._stream(step if isinstance(step, list) else [step])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not request.get("stream") and "alt=sse" not in self.path:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in self.server.answer(request):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass
