"""The Chat Completions API, through OpenAI's SDK: OpenAI itself or any compatible server."""

import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal, Unpack, cast
from urllib.parse import urlsplit

from gatewright.routing import transport
from gatewright.routing.failures import Failure
from gatewright.routing.model_router import Messages, ModelRouter, Settings
from gatewright.routing.prompt import Prompt
from gatewright.routing.tool_calls import ParsedCall
from gatewright.routing.tools import compact
from gatewright.routing.transport import Ending, Reply, ToolCall

_ENDINGS: Mapping[str, Ending] = {
    "tool_calls": "complete",
    "tool_call": "complete",
    "function_call": "complete",
    "stop": "complete",
    "length": "cut",
    "content_filter": "refusal",
    # DeepSeek and gateways end a 200 with these when the model behind them fails.
    "insufficient_system_resource": "discarded",
    "error": "discarded",
}
_OPENAI_MODEL = re.compile(r"gpt-\d|o\d")
_NO_TOOLS_WHILE_REASONING = re.compile(r"gpt-6-(luna|sol)|gpt-5\.6")


class OpenAIRouter(ModelRouter):
    """Routes with any endpoint that speaks Chat Completions. It needs the `openai` extra.

    Its settings are those of AnthropicRouter. `max_tokens_field` names the reply's limit: by
    default `max_completion_tokens` for OpenAI's own models, and `max_tokens` for the rest.
    """

    provider = "openai"
    _client_class = "OpenAI"
    _home = "https://api.openai.com/v1"
    _key_variables = ("OPENAI_API_KEY",)
    _account_headers = ("OpenAI-Organization", "OpenAI-Project")

    def __init__(
        self,
        model: str = "gpt-6-luna",
        *,
        max_tokens_field: Literal["max_tokens", "max_completion_tokens"] | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        super().__init__(model, **settings)
        usual = "max_completion_tokens" if _OPENAI_MODEL.match(model) else "max_tokens"
        self._max_tokens_field = max_tokens_field or usual

    def _base_urls(self, url: str) -> list[str]:
        url = url.rstrip("/").removesuffix("/chat/completions")
        versioned = re.search(r"/v\d", urlsplit(url).path)
        return [url] if versioned else [f"{url}/v1", url]

    def _request(
        self, prompt: Prompt, repair: Messages, *, force: bool, max_tokens: int
    ) -> dict[str, Any]:
        plain = _NO_TOOLS_WHILE_REASONING.search(self.model)
        return {
            "model": self.model,
            self._max_tokens_field: max_tokens,
            "tools": [{"type": "function", "function": tool.as_json()} for tool in prompt.tools],
            "tool_choice": "required" if force else "auto",
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
                *repair,
            ],
            **({"reasoning_effort": "none"} if plain else {}),
        }

    def _post(self, client: Any, **arguments: Any) -> AbstractContextManager[Any]:
        response = client.chat.completions.with_streaming_response.create(**arguments)
        return cast("AbstractContextManager[Any]", response)

    def _reply(self, body: Mapping[str, Any]) -> Reply:
        choices = body.get("choices")
        choice = transport.fields(choices[0] if isinstance(choices, list) and choices else None)
        if not isinstance(message := choice.get("message"), dict):
            raise Failure("malformed_reply", wait=0)
        made = message.get("tool_calls")
        made = [transport.fields(each) for each in made] if isinstance(made, list) else []
        if not made and message.get("function_call"):
            made = [{"function": message["function_call"]}]
        calls, echoed = [], []
        for each, id in zip(made, transport.call_ids(each.get("id") for each in made), strict=True):
            function = transport.fields(each.get("function"))
            name = transport.short_name(function.get("name"))
            calls.append(ToolCall(id, name, transport.arguments_of(function.get("arguments"))))
            # Servers parse these again, and fail on the broken JSON that they sent.
            arguments = compact(transport.fields(calls[-1].arguments))
            function = {"name": name or "unnamed", "arguments": arguments}
            echoed.append({**each, "id": id, "type": "function", "function": function})
        # Some providers demand their reasoning back with the calls.
        kept = {key: message[key] for key in message if key.startswith("reasoning")}
        text = message.get("content") if isinstance(message.get("content"), str) else None
        usage, reason = (
            transport.fields(body.get("usage")),
            transport.short_name(choice.get("finish_reason")),
        )
        details = transport.fields(usage.get("prompt_tokens_details"))
        ending = _ENDINGS.get(reason, "unknown")
        if not reason and made and all(map(_is_whole, made)):
            ending = "complete"
        return Reply(
            stop_reason=reason,
            ending="refusal" if message.get("refusal") else ending,
            calls=calls,
            turn={"role": "assistant", "content": text, "tool_calls": echoed, **kept},
            input_tokens=transport.count(usage.get("prompt_tokens")),
            output_tokens=transport.count(usage.get("completion_tokens")),
            cached_tokens=transport.count(details.get("cached_tokens")),
            text=text or "",
        )

    def _results(self, parsed_calls: Sequence[ParsedCall]) -> Messages:
        return [
            {"role": "tool", "tool_call_id": parsed.call.id, "content": parsed.result}
            for parsed in parsed_calls
        ]


def _is_whole(call: Mapping[str, Any]) -> bool:
    """Some servers give no finish reason. JSON text that closes was not cut; an object may be."""
    text = transport.fields(call.get("function")).get("arguments")
    return isinstance(text, str) and bool(text) and isinstance(transport.arguments_of(text), dict)
