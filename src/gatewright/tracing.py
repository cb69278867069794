"""OpenTelemetry spans, through its API alone. Attributes never hold what people typed."""

import sys
from contextlib import AbstractContextManager, nullcontext


def span(name: str, **attributes: str | int | bool) -> AbstractContextManager[object]:
    # A host that traces has imported the API to set its provider. Others need not pay for it.
    if "opentelemetry.trace" not in sys.modules:
        return nullcontext()
    from opentelemetry import trace

    if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        return nullcontext()
    return trace.get_tracer("gatewright").start_as_current_span(
        f"gatewright.{name}",
        attributes={f"gatewright.{key}": value for key, value in attributes.items()},
        # An exception's text can quote a message, and a pause is an exception too.
        record_exception=False,
        set_status_on_exception=False,
    )
