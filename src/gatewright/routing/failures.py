"""Why an attempt to reach a model failed, and what would repair it."""

from __future__ import annotations

import math
import re
import socket
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from time import time

LOCAL = "local_error"
CALL_AS_TEXT = "tool_call_as_text"
TEMPLATE_REPAIR = (
    "The model wrote its tool call as text, and the server did not parse it. Give the server the "
    "model's own chat template and tool parser: --jinja for llama.cpp, --tool-call-parser for vLLM."
)

_TOO_LONG = re.compile(
    r"too long|context.(length|window|size)|range of input length", re.IGNORECASE
)
_BAD_KEY = re.compile(r"(invalid|incorrect).api.key|api.key.(not.valid|invalid)", re.IGNORECASE)
_UNPAID = re.compile(r"insufficient_quota|credit balance|usage limit|arrearage", re.IGNORECASE)
_TOOL_CHOICE = re.compile(r"tool.?choice", re.IGNORECASE)
# The SDKs, httpx2 and the clouds' credential libraries share no classes, but name them alike.
_NETWORK = re.compile(r"Connection|Transport|Timeout|Retryable|DecodingError")


class Failure(Exception):
    """An attempt that gave no usable reply. `wait` is None if the same request would fail again."""

    def __init__(
        self, code: str, *, wait: float | None = None, status: int = 0, detail: str = ""
    ) -> None:
        super().__init__(code)
        self.code, self.wait, self.status, self.detail = code, wait, status, detail

    @property
    def rejected(self) -> bool:
        """The provider objects to the request: to the message in it, or to how it was set up."""
        lasting = self.wait is None and not _UNPAID.search(self.detail)
        return lasting and self.status in (400, 403, 405, 422)

    @property
    def bad_key(self) -> bool:
        return self.status == 401 or (self.status == 400 and bool(_BAD_KEY.search(self.detail)))

    @property
    def too_long(self) -> bool:
        said = self.status in (400, 422) and bool(_TOO_LONG.search(self.detail))
        return said or self.status == 413

    @property
    def about_tool_choice(self) -> bool:
        return bool(_TOOL_CHOICE.search(self.detail))


def failure_of(error: Exception) -> Failure:
    if isinstance(error, Failure):
        return error
    if isinstance(status := getattr(error, "status_code", None), int):
        headers = getattr(getattr(error, "response", None), "headers", {})
        usual = (status in (408, 409, 429) or status >= 500) and not _UNPAID.search(str(error))
        passing = {"true": True, "false": False}.get(headers.get("x-should-retry", ""), usual)
        wait = _retry_after(headers) if passing else None
        return Failure(f"http_{status}", wait=wait, status=status, detail=str(error))
    kind = type(error).__name__
    if any(map(_of_the_network, _causes(error))):
        return Failure("timeout" if "Timeout" in kind else "connection", wait=0, detail=kind)
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = error.name.partition(".")[0]
        return Failure(LOCAL, detail=f"Its client needs the module {package}. Install it.")
    return Failure(LOCAL, detail=f"Check its client and extra_body. {kind}: {error}")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    for _ in range(10):
        if error is None:
            return
        yield error
        error = error.__cause__


def _of_the_network(error: BaseException) -> bool:
    kinds = type(error).__mro__
    return socket.gaierror in kinds or any(_NETWORK.search(kind.__name__) for kind in kinds)


def _retry_after(headers: Mapping[str, str]) -> float:
    from email.utils import mktime_tz, parsedate_tz

    seconds = math.nan
    with suppress(ValueError):
        seconds = float(headers.get("retry-after-ms", "")) / 1000
    if math.isnan(seconds):
        with suppress(ValueError, OverflowError):
            date = parsedate_tz(header := headers.get("retry-after", ""))
            seconds = mktime_tz(date) - time() if date else float(header)
    return 0 if math.isnan(seconds) else max(seconds, 0)


def repair_of(failure: Failure, provider: str) -> str:
    """What to do about a request that the provider refuses whatever the message."""
    if failure.bad_key or failure.status == 403:
        return (
            f"refused the key (HTTP {failure.status}). Check {provider.upper()}_API_KEY, the "
            "router's api_key or its client's credentials, and that they may use this model."
        )
    if failure.status == 404:
        advice = "Check the model's name and the base URL."
    elif failure.about_tool_choice:
        advice = "Turn on the server's tool calling."
    else:
        advice = "Check the model's name, that it takes tools on this API, and extra_body."
    what = "was not found" if failure.status == 404 else "refuses every request"
    return f"{what} (HTTP {failure.status}). {advice}"


def holds_a_call(text: str, tools: Iterable[str]) -> bool:
    """Whether a reply's text is a tool call in some model's own markup.

    It is only ever reported. Text can be an echo of the user's message, so it is never run.
    """
    name = "(?:{})".format("|".join(map(re.escape, tools)))
    forms = (
        r"[<\[][^\s<>\[\]]{0,20}(?:tool|function).?(?:call|use)",
        rf"""(?:["']\s?:\s?["']|=["']?){name}["'>]""",
        rf"\b{name}(?:\(\w+\s?=|\(\)|\W{{0,3}}\{{)",
        rf"\bfunctions\.{name}\b",
    )
    return re.search("|".join(forms), text[:20_000], re.IGNORECASE) is not None
