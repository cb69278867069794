"""A loopback server that speaks the Messages and Chat Completions APIs, from a script.

    with Provider() as provider:
        provider.script(Says(call("refund", reason="late")), Status(529))
        router = provider.router("anthropic")

The SDKs check next to nothing, so this server refuses what the providers are documented to
refuse. Those rules are in `provider_rules`, and were read about, not observed.
"""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from gatewright.routing import AnthropicRouter, OpenAIRouter
from tests.support import provider_rules as rules

APIS = ("anthropic", "openai")
KEY = "test-key-6f1c"
_PATHS = {"/messages": "anthropic", "/chat/completions": "openai"}
_NUMBERS = count(1)


@dataclass
class Call:
    """A tool call. `arguments` is sent as it stands if it is a string, and `id` unless it is ..."""

    name: object
    arguments: object
    id: object = ...


def call(name, /, **arguments):
    return Call(name, arguments)


class Says:
    """A well-formed reply. `stop` is its stop reason, and `message` adds OpenAI message fields."""

    def __init__(self, *calls, text=None, stop=..., thinks=False, message=None):
        self.calls, self.text, self.stop, self.thinks = calls, text, stop, thinks
        self.message = message or {}


@dataclass
class Status:
    code: int
    message: str = "Something went wrong."
    headers: dict = field(default_factory=dict)


@dataclass
class Raw:
    """A 200 with any body: a proxy's HTML, cut JSON, or JSON of the wrong shape."""

    body: bytes | dict | list
    content_type: str = "application/json"


class Hang:
    """Take the request and never answer."""


@dataclass
class Trickle:
    """Send a byte every few milliseconds without end, of the body or of the headers."""

    headers: bool = False


class Drop:
    """Close the connection in the middle of the body."""


@dataclass
class Received:
    api: str | None
    path: str
    headers: dict
    body: dict
    size: int

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", [])]

    @property
    def context(self):
        """What Gatewright said of the conversation, with the user's message."""
        return json.loads(next(m for m in self.body["messages"] if m["role"] == "user")["content"])

    @property
    def message(self):
        return self.context["message"]

    @property
    def results(self):
        """The tool results sent back, by call id."""
        last = self.body["messages"][-1]["content"]
        if self.api == "anthropic":
            blocks = last if isinstance(last, list) else []
            return {block["tool_use_id"]: json.loads(block["content"]) for block in blocks}
        answers = (m for m in self.body["messages"] if m["role"] == "tool")
        return {m["tool_call_id"]: json.loads(m["content"]) for m in answers}


class Provider:
    """Answers from its script, and then with `otherwise`: a step, or a function of the request.

    `requests` holds all that it received, and `violations` the rules that those broke.
    """

    def __init__(self, otherwise=None, *, key=KEY, prefix="/v1"):
        self.otherwise = otherwise or Says(text="The script has ended.")
        self.key, self.prefix = key, prefix
        self.requests, self.violations = [], []
        self.closing = threading.Event()
        self._steps = deque()
        self._reasoned = set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def script(self, *steps):
        self._steps.extend(steps)

    def router(self, api, *model, **settings):
        kind = AnthropicRouter if api == "anthropic" else OpenAIRouter
        return kind(*model, **{"base_url": self.url, "api_key": self.key, **settings})

    def environment(self, api):
        """The variables that point `--model API:...` here."""
        return {f"{api.upper()}_BASE_URL": self.url, f"{api.upper()}_API_KEY": self.key}

    def answer(self, request):
        self.requests.append(request)
        if request.api is None:
            return Status(404, f"No route for {request.path}")
        if self.key and request.headers.get("authorization") != f"Bearer {self.key}":
            return Status(401, f"Incorrect API key: {request.headers.get('authorization')}")
        if violation := next(rules.broken(request.api, request.body, self._reasoned), None):
            self.violations.append(violation)
            return Status(400, violation)
        step = self._steps.popleft() if self._steps else self.otherwise
        step = step(request) if callable(step) else step
        if not isinstance(step, Says):
            return step
        ids = [f"id_{next(_NUMBERS):06}" if each.id is ... else each.id for each in step.calls]
        if step.thinks:
            self._reasoned.update(filter(None, ids))
        reply = _message if request.api == "anthropic" else _completion
        return Raw(reply(step, ids, request))


def _message(step, ids, request):
    signature = rules.signature(request.body, 1)
    content = [{"type": "thinking", "thinking": "Hm.", "signature": signature}] * step.thinks
    content += [] if step.text is None else [{"type": "text", "text": step.text}]
    for each, id in zip(step.calls, ids, strict=True):
        content.append({"type": "tool_use", "id": id, "name": each.name, "input": each.arguments})
    usual = "tool_use" if step.calls else "end_turn"
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": request.body["model"],
        "content": content,
        "stop_reason": usual if step.stop is ... else step.stop,
        "usage": {
            "input_tokens": 100,
            "cache_creation_input_tokens": 50,
            "cache_read_input_tokens": 850,
            "output_tokens": 20,
        },
    }


def _completion(step, ids, request):
    message = {"role": "assistant", "content": step.text}
    if step.thinks:
        message["reasoning_content"] = "Hm."
    for each, id in zip(step.calls, ids, strict=True):
        text = each.arguments if isinstance(each.arguments, str) else json.dumps(each.arguments)
        made = {"id": id, "type": "function", "function": {"name": each.name, "arguments": text}}
        message.setdefault("tool_calls", []).append(made)
    usual = "tool_calls" if step.calls else "stop"
    reason = usual if step.stop is ... else step.stop
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "model": request.body["model"],
        "choices": [{"index": 0, "message": message | step.message, "finish_reason": reason}],
        "usage": {
            "prompt_tokens": 1000,
            "completion_tokens": 20,
            "prompt_tokens_details": {"cached_tokens": 850},
        },
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_POST(self):
        provider = self.server.provider
        data = self.rfile.read(int(self.headers["content-length"]))
        api = {provider.prefix + path: api for path, api in _PATHS.items()}.get(self.path)
        headers = {name.lower(): ", ".join(self.headers.get_all(name)) for name in self.headers}
        step = provider.answer(Received(api, self.path, headers, json.loads(data), len(data)))
        # The client hangs up on a reply that is too slow or too large.
        with suppress(ConnectionError):
            self._perform(step, provider.closing)

    def _perform(self, step, closing):
        self.close_connection = not isinstance(step, Status | Raw)
        match step:
            case Status(code, message, headers):
                error = {"type": "error", "error": {"type": "api_error", "message": message}}
                self._send(code, json.dumps(error).encode(), headers)
            case Raw(body, content_type):
                data = body if isinstance(body, bytes) else json.dumps(body).encode()
                self._send(200, data, {"content-type": content_type})
            case Hang():
                closing.wait()
            case Drop():
                self._send(200, b'{"id": ', {"content-length": "500"})
            case Trickle(headers):
                if headers:
                    self.wfile.write(b"HTTP/1.1 200 OK\r\nx-slow: ")
                else:
                    self._send(200, b"", {"content-length": "900000"})
                while not closing.wait(0.02):
                    self.wfile.write(b" ")

    def _send(self, code, data, headers):
        self.send_response(code)
        usual = {"content-type": "application/json", "content-length": str(len(data))}
        for name, value in (usual | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)
