"""Models that say what a test tells them to: in the process, or as an OpenAI-compatible server."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from typing import NamedTuple


class Call(NamedTuple):
    name: str
    arguments: object


class Status(NamedTuple):
    """An HTTP error."""

    code: int
    message: str = "no"


HANG = Status(0)


def runtime(package, module):
    return import_module(f"{package.name}._runtime.{module}")


def entity(id, type, quote, /, **fields):
    """A value may be a list, and `(value, quote)` or `(value, quote, derived)`."""
    facts = [
        dict(zip(("field", "value", "quote", "derived"), (key, *_tuple(v)), strict=False))
        for key, values in fields.items()
        for v in (values if isinstance(values, list) else [values])
    ]
    return {"id": id, "type": type, "quote": quote, "facts": facts}


def _tuple(value):
    return value if isinstance(value, tuple) else (value,)


def submit(*entities, unresolved=()):
    return Call("submit", {"entities": list(entities), "unresolved": list(unresolved)})


def answer(text, *citations, answered=True):
    cited = [dict(zip(("kind", "id", "quote"), each, strict=False)) for each in citations]
    return Call("answer", {"answer": text, "answered": answered, "citations": cited})


class Script:
    """Each turn is a `Call`, a text, a `Status`, or a function of what was last heard.

    The last one repeats.
    """

    def __init__(self, *turns):
        self.turns = turns
        self.heard = []
        self.instructions = ""
        self.tools = []
        self.headers = {}

    def turn(self, instructions, tools, heard):
        turn = self.turns[min(len(self.heard), len(self.turns) - 1)]
        self.instructions, self.tools = instructions, tools
        self.heard.append(heard)
        return turn(heard) if callable(turn) else turn

    def model(self):
        from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
        from pydantic_ai.models.function import FunctionModel

        async def respond(messages, offered):
            tools = [tool.name for tool in (*offered.function_tools, *offered.output_tools)]
            heard = "\n".join(str(part.content) for part in messages[-1].parts)
            turn = self.turn(offered.instructions, tools, heard)
            return ModelResponse([TextPart(turn) if isinstance(turn, str) else ToolCallPart(*turn)])

        return FunctionModel(respond)

    @contextmanager
    def served(self):
        """The base URL of a server on loopback."""

        def respond(request):
            body = json.loads(request.body)
            self.headers = request.headers
            messages = body["messages"]
            tools = [tool["function"]["name"] for tool in body["tools"]]
            turn = self.turn(messages[0]["content"], tools, messages[-1]["content"])
            if turn == HANG:
                return None
            if isinstance(turn, Status):
                return turn.code, {"error": {"message": turn.message}}, {"retry-after": "0"}
            return 200, _completion(turn, len(self.heard)), {}

        with http_server(respond) as url:
            yield url + "/v1"


def _completion(turn, number):
    message = {"role": "assistant", "content": turn}
    if isinstance(turn, Call):
        function = {"name": turn.name, "arguments": json.dumps(turn.arguments)}
        call = {"id": f"call{number}", "type": "function", "function": function}
        message = {"role": "assistant", "content": None, "tool_calls": [call]}
    return {
        "id": f"completion{number}",
        "object": "chat.completion",
        "created": 1,
        "model": "mock",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 3_000, "completion_tokens": 100, "total_tokens": 3_100},
    }


@contextmanager
def http_server(respond):
    """`respond` gives a request's status, JSON and headers, or None to leave it waiting."""
    closing = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("content-length", 0)))
            if (response := respond(self)) is None:
                closing.wait(30)
                return
            status, content, headers = response
            data = json.dumps(content).encode()
            self.send_response(status)
            usual = {"content-type": "application/json", "content-length": len(data)}
            for key, value in (usual | headers).items():
                self.send_header(key, value)
            with suppress(ConnectionError):
                self.end_headers()
                self.wfile.write(data)

        do_POST = do_DELETE = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            closing.set()
            server.shutdown()
