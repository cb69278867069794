"""OpenTelemetry spans, through its API alone. Attributes never hold what people typed."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any
from urllib.parse import urlsplit

Expected = tuple[type[Exception], ...]
_CLOUDS = {"Bedrock": "aws.bedrock", "Vertex": "gcp.vertex_ai", "AzureOpenAI": "azure.ai.openai"}


def span(
    name: str, expected: Expected = (), /, **attributes: str | int | bool
) -> AbstractContextManager[None]:
    """An exception marks the span as failed, unless it is `expected`, as a pause is."""
    return _recorded(name, expected, attributes) if _is_on() else nullcontext()


def _is_on() -> bool:
    # A host that traces has imported the API to set its provider. Others need not pay for it.
    if "opentelemetry.trace" not in sys.modules:
        return False
    from opentelemetry import trace

    return not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)


@contextmanager
def chat(provider: str, model: str, client: object, max_tokens: int) -> Iterator[dict[str, Any]]:
    """The inference span of the GenAI conventions. The caller adds to the attributes it yields."""
    found: dict[str, Any] = {}
    if not _is_on():
        yield found
        return
    from opentelemetry import trace

    clouds = (name for mark, name in _CLOUDS.items() if mark in type(client).__name__)
    url = urlsplit(str(getattr(client, "base_url", "")))
    with trace.get_tracer("gatewright").start_as_current_span(
        f"chat {model}",
        kind=trace.SpanKind.CLIENT,
        attributes={
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": next(clouds, provider),
            "gen_ai.request.model": model,
            "gen_ai.request.max_tokens": max_tokens,
            "server.address": url.hostname or "",
            "server.port": url.port or (80 if url.scheme == "http" else 443),
        },
        record_exception=False,
        set_status_on_exception=False,
    ) as current:
        try:
            yield found
        finally:
            current.set_attributes({key: each for key, each in found.items() if each or each == 0})
            if "error.type" in found:
                current.set_status(trace.StatusCode.ERROR)


@contextmanager
def _recorded(name: str, expected: Expected, attributes: Mapping[str, str | int]) -> Iterator[None]:
    from opentelemetry import trace

    named = {f"gatewright.{key}": value for key, value in attributes.items()}
    if "conversation" in attributes:
        named["gen_ai.conversation.id"] = attributes["conversation"]
    with trace.get_tracer("gatewright").start_as_current_span(
        f"gatewright.{name}",
        attributes=named,
        # An exception's text can quote a message, so only its type is kept.
        record_exception=False,
        set_status_on_exception=False,
    ) as current:
        try:
            yield
        except expected:
            raise
        except Exception as error:
            current.set_attribute("error.type", type(error.__cause__ or error).__name__)
            current.set_status(trace.StatusCode.ERROR)
            raise
