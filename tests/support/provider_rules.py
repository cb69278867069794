"""The requests that providers answer with a 400, for the loopback server to refuse too."""

import hashlib
import json
import re

_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_NO_FORCING = re.compile(r"claude-(sonnet|opus)-5-[56]|claude-(fable|mythos)-5-[12]|deepseek")
_STANDARD = {
    *("type", "description", "title", "default", "enum", "const", "format", "pattern", "items"),
    *("properties", "required", "additionalProperties", "anyOf", "allOf", "minimum", "maximum"),
    *("minLength", "maxLength", "minItems", "maxItems"),
}


def broken(api, body, reasoned):
    """Each rule that the request breaks. `reasoned` holds the ids of calls made while thinking."""
    if not body.get("model") or not body.get("messages"):
        yield "model and messages are required"
        return
    tools = [tool.get("function", tool) for tool in body.get("tools", [])]
    names = [tool["name"] for tool in tools]
    if len(set(names)) < len(names):
        yield "tools: names must be unique"
    for tool in tools:
        schema = tool.get("input_schema" if api == "anthropic" else "parameters", {})
        if not all(map(_NAME.fullmatch, [tool["name"], *schema.get("properties", {})])):
            yield f"tools: {tool['name']} or one of its arguments has an invalid name"
        if schema.get("type") != "object" or {"anyOf", "oneOf", "allOf"} & {*schema}:
            yield f"tools: the schema of {tool['name']} must be a plain object"
        yield from _schema(schema)
    choice = body.get("tool_choice")
    choice = choice.get("type") if isinstance(choice, dict) else choice
    if choice not in (None, "auto", "none") and _NO_FORCING.match(body["model"]):
        yield "tool_choice: this model cannot be forced to call a tool"
    yield from _messages_api(body) if api == "anthropic" else _chat_api(body, reasoned)


def signature(body, before):
    """What a thinking block is tied to: the system text, the tools and the messages before it."""
    prefix = [body.get("system"), body.get("tools"), body["messages"][:before]]
    return hashlib.sha256(json.dumps(prefix).encode()).hexdigest()


def _schema(schema):
    # Local servers drop $ref silently, which is worse than a refusal.
    if unknown := {*schema} - _STANDARD:
        yield f"tools: unsupported schema keywords {sorted(unknown)}"
    if schema.get("type") == "array" and "items" not in schema:
        yield "tools: an array needs items"
    parts = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")]
    for part in filter(None, parts):
        yield from _schema(part)


def _messages_api(body):
    messages = body["messages"]
    if not isinstance(body.get("max_tokens"), int):
        yield "max_tokens is required"
    if {"temperature", "top_p", "top_k"} & {*body}:
        yield "sampling parameters are not supported"
    if body.get("thinking", {}).get("type") == "disabled" and _NO_FORCING.match(body["model"]):
        yield "thinking cannot be disabled"
    if not isinstance(body.get("tool_choice", {}), dict):
        yield "tool_choice must be an object"
    if json.dumps(body).count('"cache_control":') > 4:
        yield "at most 4 blocks may have cache_control"
    if messages[-1]["role"] != "user":
        yield "the last message must be the user's"
    unanswered = []
    for place, message in enumerate(messages):
        content = message["content"]
        blocks = content if isinstance(content, list) else [{"type": "text", "text": content}]
        if not blocks or any(b["type"] == "text" and not b["text"].strip() for b in blocks):
            yield "content must not be empty"
        results = [block for block in blocks if block["type"] == "tool_result"]
        if sorted(result["tool_use_id"] for result in results) != sorted(unanswered):
            yield "each tool_use needs one tool_result in the next message"
        if blocks[: len(results)] != results:
            yield "tool_result blocks must come first"
        if any({"is_error", "status"} <= {*result} for result in results):
            yield "is_error and status cannot be sent together"
        thoughts = (block for block in blocks if block["type"] == "thinking")
        if any(thought["signature"] != signature(body, place) for thought in thoughts):
            yield "a thinking block was replayed after its prefix changed"
        uses = [block for block in blocks if block["type"] == "tool_use"]
        unanswered = [use.get("id") for use in uses]
        if not all(unanswered) or len(set(unanswered)) < len(uses):
            yield "tool_use ids must be present and unique"
        if not all(isinstance(use.get("input"), dict) and use.get("name") for use in uses):
            yield "tool_use needs a name, and an object as input"


def _chat_api(body, reasoned):
    model, plain = body["model"], body.get("reasoning_effort") == "none"
    if re.match(r"gpt-6-(luna|sol)|gpt-5\.6", model) and body.get("tools") and not plain:
        yield "function tools need reasoning_effort none on this model"
    if re.match(r"o\d", model) and "max_tokens" in body:
        yield "max_tokens is not supported: use max_completion_tokens"
    if model.startswith("gpt-6") and {"n", "stop"} & {*body}:
        yield "n and stop are not supported"
    if model.startswith("gpt-6") and {"temperature", "top_p"} & {*body} and not plain:
        yield "sampling parameters need reasoning_effort none"
    if len(body.get("tools", [])) > 128 and model.startswith("gpt-"):
        yield "tools: at most 128"
    unanswered = []
    for message in [*body["messages"], {"role": "end"}]:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered:
                yield "a tool message must answer a preceding call"
                return
            unanswered.remove(message["tool_call_id"])
            continue
        if unanswered:
            yield "each tool_call_id needs a tool message"
        calls = message.get("tool_calls", [])
        unanswered = [call.get("id") for call in calls]
        if not all(unanswered) or len(set(unanswered)) < len(calls):
            yield "tool call ids must be present and unique"
        if not all(isinstance(call["function"]["arguments"], str) for call in calls):
            yield "arguments must be a string"
        if reasoned.intersection(unanswered) and "reasoning_content" not in message:
            yield "reasoning_content must be sent back"
