"""A loopback server that speaks Claude's API to the real SDK, and bills by Claude's caching rules.

    with ScriptedClaude(lambda request: {"score": 60}) as claude:
        provider = ClaudeProvider(claude.key, claude.url)    # or set the variables in claude.environment
        ...
        assert claude.billed_input <= 0.25 * claude.uncached_input

`scripted_server` lists what `answer` may return, and what `claude.requests` holds. `request.task` is the last block.
`request.schema` is as the SDK transformed it: bounds have become prose, and an enum has no "type".

    key=None          accept any key; otherwise a wrong one gets 401
    models=...        names, or whole rows of the listing; any other model gets 404
    listing=False     like a gateway, serve /v1/messages alone
    streams=False     answer in one piece even when asked to stream
    batch_polls=2     a batch ends at the third look; set it to a large number to hold batches, and to 0 to free them

In a batch, Status and StreamError become errored results, and Hang and EarlyEnd expired ones.

A token is four characters. A prefix is cached per model, output schema and effort, up to the breakpoint, if it has
1,024 tokens or more. It can be read only by a request that arrives after the writer's first byte. `totals` sums usage.
"""

import json
import time
from collections import Counter

from tests.support.scripted_server import (
    Cut,
    EarlyEnd,
    Hang,
    Received,
    Refusal,
    ScriptedServer,
    Status,
    Stopped,
    StreamError,
    as_text,
    count_tokens,
)

KEY = "scripted-test-key"
MODELS = ("claude-sonnet-5-6", "claude-haiku-5-5", "claude-opus-5-6")
IMAGE_TOKENS = 1500
SHORTEST_CACHED = 1024
INPUT_WEIGHTS = {"input_tokens": 1, "cache_creation_input_tokens": 1.25, "cache_read_input_tokens": 0.1}
UNSUPPORTED = ("temperature", "top_p", "top_k")
BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "maxItems")
ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}


class ScriptedClaude(ScriptedServer):
    stream_type = "text/event-stream"
    heartbeat = 'event: ping\ndata: {"type": "ping"}\n\n'

    def __init__(self, answer, *, key=KEY, models=MODELS, listing=True, streams=True, batch_polls=0):
        super().__init__(answer)
        self.key, self.listing, self.streams, self.batch_polls = key, listing, streams, batch_polls
        rows = [{"id": model} if isinstance(model, str) else model for model in models]
        self.models = {row["id"]: {"type": "model", "max_input_tokens": 200_000} | row for row in rows}
        self.batches = {}
        self._polls = Counter()
        self._readable_from = {}

    @property
    def environment(self):
        return {"ANTHROPIC_API_KEY": self.key or KEY, "ANTHROPIC_BASE_URL": self.url}

    @property
    def totals(self):
        return sum((Counter(request.usage) for request in self.requests), Counter())

    @property
    def billed_input(self):
        """In tokens at the plain input price."""
        return sum(
            request.usage[kind] * weight * (0.5 if request.batched else 1)
            for request in self.requests
            if request.usage
            for kind, weight in INPUT_WEIGHTS.items()
        )

    @property
    def uncached_input(self):
        """What the same requests would have cost without cache or batch."""
        return sum(self.totals[kind] for kind in INPUT_WEIGHTS)

    def route(self, exchange, path, body):
        batch_id, _, results = path.removeprefix("/v1/messages/batches/").partition("/")
        if not self.listing and path != "/v1/messages":
            exchange.send_whole("404 page not found", 404, kind="text/plain")
        elif self.key and exchange.headers.get("authorization") != f"Bearer {self.key}":
            self.send_status(exchange, Status(401, message="invalid API key"))
        elif path == "/v1/models":
            exchange.send_whole({"data": list(self.models.values()), "has_more": False})
        elif path == "/v1/messages":
            if objection := self._objection(body):
                self.send_status(exchange, objection)
            else:
                self.play(exchange, _received(body), None if body.get("stream") and self.streams else self._message)
        elif path == "/v1/messages/batches":
            rows = [{"custom_id": row["custom_id"], "result": self._result(row["params"])} for row in body["requests"]]
            batch_id = f"msgbatch_{time.monotonic_ns()}"
            self.batches[batch_id] = rows[::-1]  # Claude promises no order
            exchange.send_whole(self._batch(batch_id, ended=False))
        elif batch_id not in self.batches:
            self.send_status(exchange, Status(404, message="not found"))
        elif results:
            lines = "".join(json.dumps(row) + "\n" for row in self.batches[batch_id])
            exchange.send_whole(lines, kind="application/binary")
        else:
            self._polls[batch_id] += 1
            exchange.send_whole(self._batch(batch_id, ended=self._polls[batch_id] > self.batch_polls))

    def send_status(self, exchange, status):
        exchange.send_whole(_status_body(status), status.code, status.retry_after)

    def opening(self, request):
        blocks = _blocks(request.body)
        marked = max((index + 1 for index, block in enumerate(blocks) if "cache_control" in block), default=0)
        shared = _tokens(blocks[:marked])
        usage = dict.fromkeys(INPUT_WEIGHTS, 0) | {"input_tokens": _tokens(blocks), "output_tokens": 1}
        if shared >= SHORTEST_CACHED:
            prefix = [block.get("text") or block["source"]["data"] for block in blocks[:marked]]
            entry = hash((request.model, json.dumps(request.body.get("output_config")), *prefix))
            hit = self._readable_from.setdefault(entry, time.monotonic()) < request.arrived
            usage["cache_read_input_tokens" if hit else "cache_creation_input_tokens"] = shared
            usage["input_tokens"] -= shared
        request.usage = usage
        return _event("message_start", message=_envelope(request))

    def closing(self, request, reply):
        message = self._message(request, reply)
        events = []
        for index, block in enumerate(message["content"]):
            kind = block["type"]
            events.append(_event("content_block_start", index=index, content_block=block | {kind: ""}))
            half = len(block[kind]) // 2
            for piece in (block[kind][:half], block[kind][half:]):
                events.append(_event("content_block_delta", index=index, delta={"type": f"{kind}_delta", kind: piece}))
            events.append(_event("content_block_stop", index=index))
        delta = {"stop_reason": message["stop_reason"], "stop_sequence": None}
        events.append(_event("message_delta", delta=delta, usage={"output_tokens": request.usage["output_tokens"]}))
        return "".join(events) + _event("message_stop")

    def stream_error(self, fault):
        return _event("error", error={"type": fault.kind, "message": fault.message})

    def _message(self, request, reply):
        text = as_text(reply)
        reasons = {Refusal: "refusal", Cut: "max_tokens"}
        reason = reply.reason if isinstance(reply, Stopped) else reasons.get(type(reply), "end_turn")
        request.usage["output_tokens"] = count_tokens(text)
        thinking = [{"type": "thinking", "thinking": "Reading.", "signature": "s"}] if "sonnet" in request.model else []
        return _envelope(request) | {"content": [*thinking, {"type": "text", "text": text}], "stop_reason": reason}

    def _objection(self, body):
        """What the real service refuses before any model runs."""
        if body["model"] not in self.models:
            return Status(404, message=f"model: {body['model']}")
        blocks, schema = _blocks(body), json.dumps(body.get("output_config"))
        refused = [name for name in UNSUPPORTED if name in body] + [name for name in BOUNDS if f'"{name}": ' in schema]
        if refused:
            return Status(400, message=f"{refused[0]} is not supported")
        if any(block["type"] == "text" and not block["text"].strip() for block in blocks):
            return Status(400, message="text content blocks must be non-empty")
        window = self.models[body["model"]]["max_input_tokens"]
        if window and _tokens(blocks) > window:
            return Status(400, message=f"prompt is too long: {_tokens(blocks)} tokens > {window} maximum")
        return None

    def _result(self, body):
        request = _received(body)
        request.batched = True
        reply = self._objection(body) or self.ask(request).reply
        if isinstance(reply, Status):
            return {"type": "errored", "error": _status_body(reply)}
        if isinstance(reply, StreamError):
            return {"type": "errored", "error": {"error": {"type": reply.kind, "message": reply.message}}}
        if isinstance(reply, Hang | EarlyEnd):
            return {"type": "expired"}
        self.opening(request)
        return {"type": "succeeded", "message": self._message(request, reply)}

    def _batch(self, batch_id, ended):
        return {
            "id": batch_id,
            "type": "message_batch",
            "processing_status": "ended" if ended else "in_progress",
            "results_url": f"{self.url}/v1/messages/batches/{batch_id}/results" if ended else None,
        }


def _blocks(body):
    parts = [body.get("system") or [], *(message["content"] for message in body["messages"])]
    return [block for part in parts for block in ([{"type": "text", "text": part}] if isinstance(part, str) else part)]


def _tokens(blocks):
    return sum(count_tokens(block["text"]) if block["type"] == "text" else IMAGE_TOKENS for block in blocks)


def _received(body):
    texts = [block["text"] for block in _blocks(body) if block["type"] == "text"]
    schema = body.get("output_config", {}).get("format", {}).get("schema")
    return Received(body["model"], "\n\n".join(texts), texts[-1], schema, body, time.monotonic())


def _envelope(request):
    identity = {"id": "msg_scripted", "type": "message", "role": "assistant", "model": request.model}
    return identity | {"content": [], "stop_reason": None, "stop_sequence": None, "usage": request.usage}


def _event(kind, **fields):
    return f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n"


def _status_body(status):
    error = {"type": ERROR_TYPES.get(status.code, "api_error"), "message": status.message}
    details = {"details": {"error_code": status.error_code}} if status.error_code else {}
    return {"type": "error", "error": error | details}
