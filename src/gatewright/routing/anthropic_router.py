"""Anthropic's Messages API, through its SDK."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Unpack, cast

from gatewright.routing import transport
from gatewright.routing.failures import Failure
from gatewright.routing.model_router import Messages, ModelRouter, Settings
from gatewright.routing.prompt import Prompt
from gatewright.routing.tool_calls import ParsedCall
from gatewright.routing.transport import Ending, Reply, ToolCall

_ENDINGS: Mapping[str, Ending] = {
    "tool_use": "complete",
    "end_turn": "complete",
    "stop_sequence": "complete",
    "max_tokens": "cut",
    "model_context_window_exceeded": "overflow",
    "refusal": "refusal",
    # Only server tools pause a turn and none is offered, so there is nothing to resume.
    "pause_turn": "discarded",
    "schema_enforcement_failed": "discarded",
}


class AnthropicRouter(ModelRouter):
    """Routes with Claude, or any endpoint that speaks the Messages API.

    `client` is your own SDK client, such as `AnthropicBedrock()`. Without one, `base_url` and
    `api_key` default to the SDK's environment variables. `force` demands a tool call where the
    model allows that. `deadline` is seconds for a whole turn, within which a passing fault gets
    `retries`. `budget` and `max_tokens` bound a request and a reply, in tokens. `extra_body` is
    merged into every request.
    """

    provider = "anthropic"
    _client_class = "Anthropic"
    _home = "https://api.anthropic.com"
    _key_variables = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN")

    def __init__(self, model: str = "claude-haiku-5-5", **settings: Unpack[Settings]) -> None:
        super().__init__(model, **settings)

    def _base_urls(self, url: str) -> list[str]:
        return [url.rstrip("/").removesuffix("/v1/messages").removesuffix("/v1")]

    def _request(
        self, prompt: Prompt, repair: Messages, *, force: bool, max_tokens: int
    ) -> dict[str, Any]:
        # Writing to the cache costs extra, which a shortlist that changes would never earn back.
        cached = {"cache_control": {"type": "ephemeral"}} if prompt.whole else {}
        # Haiku 5 thinks by default, and its thinking spends max_tokens and the user's patience.
        effort = {"output_config": {"effort": "low"}} if "claude-haiku-5" in self.model else {}
        return {
            "model": self.model,
            "max_tokens": max_tokens,
            "tools": [
                {"name": t.name, "description": t.description, "input_schema": t.parameters}
                for t in prompt.tools
            ],
            "tool_choice": {"type": "any" if force else "auto"},
            "system": [{"type": "text", "text": prompt.system, **cached}],
            "messages": [{"role": "user", "content": prompt.user}, *repair],
            **effort,
        }

    def _post(self, client: Any, **arguments: Any) -> AbstractContextManager[Any]:
        response = client.messages.with_streaming_response.create(**arguments)
        return cast("AbstractContextManager[Any]", response)

    def _reply(self, body: Mapping[str, Any]) -> Reply:
        if not isinstance(body.get("content"), list):
            raise Failure("malformed_reply", wait=0)
        # Thinking blocks go back as they came. An empty text block would be refused.
        blocks = [
            dict(block)
            for block in map(transport.fields, body["content"])
            if block and (block.get("type") != "text" or str(block.get("text") or "").strip())
        ]
        uses = [block for block in blocks if block.get("type") == "tool_use"]
        calls = []
        for use, id in zip(uses, transport.call_ids([use.get("id") for use in uses]), strict=True):
            call = ToolCall(
                id, transport.short_name(use.get("name")), transport.arguments_of(use.get("input"))
            )
            use.update(id=id, name=call.name or "unnamed", input=transport.fields(call.arguments))
            calls.append(call)
        usage, reason = (
            transport.fields(body.get("usage")),
            transport.short_name(body.get("stop_reason")),
        )
        cached = transport.count(usage.get("cache_read_input_tokens"))
        written = transport.count(usage.get("cache_creation_input_tokens"))
        return Reply(
            stop_reason=reason,
            ending=_ENDINGS.get(reason, "unknown"),
            calls=calls,
            turn={"role": "assistant", "content": blocks},
            input_tokens=transport.count(usage.get("input_tokens")) + cached + written,
            output_tokens=transport.count(usage.get("output_tokens")),
            cached_tokens=cached,
            text="".join(str(block["text"]) for block in blocks if block.get("type") == "text"),
        )

    def _results(self, parsed_calls: Sequence[ParsedCall]) -> Messages:
        results = [
            {
                "type": "tool_result",
                "tool_use_id": parsed.call.id,
                "content": parsed.result,
                "is_error": bool(parsed.problems),
            }
            for parsed in parsed_calls
        ]
        return [{"role": "user", "content": results}]
