"""OpenTelemetry spans, through its API alone. Attributes never hold what people typed."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

Expected = tuple[type[Exception], ...]


def span(
    name: str, expected: Expected = (), /, **attributes: str | int | bool
) -> AbstractContextManager[None]:
    """An exception marks the span as failed, unless it is `expected`, as a pause is."""
    # A host that traces has imported the API to set its provider. Others need not pay for it.
    if "opentelemetry.trace" not in sys.modules:
        return nullcontext()
    from opentelemetry import trace

    if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        return nullcontext()
    return _recorded(name, expected, attributes)


@contextmanager
def _recorded(name: str, expected: Expected, attributes: Mapping[str, str | int]) -> Iterator[None]:
    from opentelemetry import trace

    with trace.get_tracer("gatewright").start_as_current_span(
        f"gatewright.{name}",
        attributes={f"gatewright.{key}": value for key, value in attributes.items()},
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
